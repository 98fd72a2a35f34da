"""The experiments: plain functions from counts or a fitted space to numbers."""
