"""The machine that the work runs on: threads, progress, memory and files."""
