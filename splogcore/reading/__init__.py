"""Names and bytes -> Corpus."""
