"""Tools for writing the course. They are not part of the installed package."""
