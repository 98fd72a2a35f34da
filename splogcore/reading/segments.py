"""The Unicode word breaker, which finds words even in scripts written without spaces."""

from collections.abc import Iterator

from icu4py.breakers import WordBreaker


def segments(text: str) -> Iterator[str]:
    """Words, spaces and punctuation marks in order; joined, they give `text` back."""
    return iter(WordBreaker(text, "und"))
