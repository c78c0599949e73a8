"""Numbers and stories drawn from a seed, for the exam and the review. NumPy alone."""
