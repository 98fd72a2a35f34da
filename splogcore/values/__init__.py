"""The values that pass between stages, with errors and progress."""
