"""Lesson 7: scales."""
