"""Lesson 5: normalizing afterwards."""
