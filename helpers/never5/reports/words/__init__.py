"""The findings in words and tables, for the terminal and the page alike."""
