"""Numbers and stories drawn from a seed, for the review and the exam. It needs NumPy alone."""
