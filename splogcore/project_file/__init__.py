"""The project file, which docs/project-file.md describes."""
