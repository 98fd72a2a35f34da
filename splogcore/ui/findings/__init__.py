"""The Findings page: named sets, pins, and the ways to keep and hand them on."""
