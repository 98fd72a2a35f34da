"""What a person has found: named sets, pins and notes, and their history with the settings."""
