"""Counts + Recipe -> Transformed, in NumPy and SciPy alone."""
