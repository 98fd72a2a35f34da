"""Lesson 8: angles and distances."""
