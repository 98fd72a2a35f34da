"""The values that pass between stages, and the errors."""
