"""A source and its settings -> each stage of the work, for the command, the app and the lessons."""
