"""The questions that people bring to a corpus. Each answer is tried against chance."""
