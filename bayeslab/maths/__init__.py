"""The mathematics of the course, on NumPy and SciPy alone."""
