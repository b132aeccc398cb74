"""The mathematics of the course, on numpy and SciPy alone."""
