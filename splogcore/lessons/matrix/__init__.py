"""Lesson 1: from text to a matrix to a map."""
