"""The plane of two coefficients: the problems that have one, and its picture."""
