"""The lessons, a folder each: its experiments as plain functions, beside its steps."""
