"""Lesson 11: the theme wheel."""
