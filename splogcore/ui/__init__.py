"""Widgets, state, the cache and the map component."""
