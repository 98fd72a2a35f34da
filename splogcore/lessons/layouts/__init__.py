"""Lesson 10: the SVD against UMAP."""
