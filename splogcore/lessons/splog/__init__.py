"""Lesson 6: splog."""
