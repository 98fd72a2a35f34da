"""The Compare page's three parts."""
