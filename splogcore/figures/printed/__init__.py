"""The map as a figure for print, in Matplotlib. All lengths here are in points, 72 to an inch."""
