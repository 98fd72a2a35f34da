"""Transformed -> Space -> View: the SVD, planes and shares."""
