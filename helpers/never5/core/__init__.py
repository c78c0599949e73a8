"""Checked labels and scores, and what is counted from them. It needs NumPy alone."""
