"""Lesson 2: why points fall toward the centre."""
