"""Rows of cells -> documents, counts and metadata, whatever format they came in."""
