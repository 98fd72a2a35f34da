"""Lesson 4: demeaning."""
