"""The Search page's three parts."""
