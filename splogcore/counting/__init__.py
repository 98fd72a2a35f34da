"""Corpus -> Counts."""
