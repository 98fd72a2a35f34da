"""Every setting, declared once in `declared`, and the ways that settings are written down."""
