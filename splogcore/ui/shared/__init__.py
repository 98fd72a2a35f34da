"""The panels that more than one page draws."""
