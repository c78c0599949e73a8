"""The data that ships with the course, with its notices."""
