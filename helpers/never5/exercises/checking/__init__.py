"""How any answer is judged, and how its mistake is named. It needs NumPy alone."""
