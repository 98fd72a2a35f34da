"""Lesson 9: finding the vowels."""
