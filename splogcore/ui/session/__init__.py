"""One visitor's state, and the link that restores it."""
