"""Tools for the course itself: copying it to a folder, assignments and exams."""
