"""The Questions page: a file for each question."""
