"""Lesson 3: size is not meaning."""
