"""The project file, as docs/project-file.md describes it."""
