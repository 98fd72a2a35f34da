"""The server, and what it holds and runs for all its visitors."""
