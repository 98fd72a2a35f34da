"""Each lesson's experiment, as plain functions."""
