"""Shapes in the plane of two coefficients. A curve is an array of points, x and y last."""
