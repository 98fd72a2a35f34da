"""Choosing, bringing, reading and counting a corpus."""
