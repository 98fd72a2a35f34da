"""What cleaning would take from a corpus: how many documents it touches, and examples."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from splogcore.analysis.remedies import Remedy
from splogcore.counting.cleaning import REMOVALS, cleaned_in_place, struck_spans
from splogcore.counting.copies import SHORTEST_COPY, copies_among
from splogcore.counting.footers import repeated_lines
from splogcore.counting.needs import Loss, ends_of, letters_left, needed_by, sample_of
from splogcore.reading.near_duplicates import first_of_family
from splogcore.values.arrays import Indices, evenly
from splogcore.values.corpus import Corpus
from splogcore.values.counts import NO_CLEANING, Cleaning, Counts
from splogcore.values.wording import counted, shortened

COPIES, PATTERNS = "near-duplicates", "patterns"
NAMES = REMOVALS | {COPIES: COPIES, PATTERNS: "matches of your patterns"}
_FEWEST_COPIES, _SHARE_OF_COPIES, _LARGE_FAMILY = 2, 0.01, 5  # fewer do no harm to a map
_EXAMPLES, _AROUND, _LONGEST_STRUCK = 3, 45, 110  # then characters


class Example(NamedTuple):
    id: str
    before: tuple[str, ...]  # kept and struck parts, by turns
    after: str

    def __str__(self) -> str:
        return f"In {self.id}, “{''.join(self.before)}” becomes “{self.after}”."


class Copy(Example):
    def __str__(self) -> str:
        return f"{self.id} nearly repeats {self.after}."


class Clutter(NamedTuple):
    code: str
    documents: int
    total: int
    examples: tuple[Example, ...]
    is_of_sample: bool = False

    @property
    def message(self) -> str:
        share = f"{self.documents:,} of {counted(self.total, 'document')}"
        if self.code == COPIES:
            return f"Near-duplicates: {share}."
        return f"{NAMES[self.code].capitalize()}: in {share}{' looked at' * self.is_of_sample}."


def still_counted(counts: Counts) -> list[tuple[Clutter, Remedy]]:
    """What the defaults would have dealt with, but these settings do not."""
    if not counts.rules:
        return []
    corpus, cleaning = counts.corpus, counts.rules.cleaning
    held_out = np.zeros(len(corpus), bool)
    held_out[counts.roster.rows] = counts.held_out
    needed = {*needed_by([*compress(corpus.texts, ~held_out)])} - {*cleaning.removals}
    remedies: dict[str, dict[str, object]] = {
        code: {"remove": (*cleaning.removals, code)} for code in needed
    }
    # If there are long copies and none is unfitted, then each has a say.
    has_reprints = not counts.copies.any() and _has_many_reprints(corpus.texts)
    if has_reprints and copies_among(corpus.texts, cleaning, held_out)[counts.roster.rows].any():
        remedies[COPIES] = {"drop_near_duplicates": True}
    found = clutter_in(corpus, "markup" in {*needed, *cleaning.removals}) if remedies else ()
    return [
        (one, Remedy(f"Leave out {NAMES[one.code]}", remedies[one.code]))
        for one in found
        if one.code in remedies
    ]


def clutter_in(corpus: Corpus, without_markup: bool) -> tuple[Clutter, ...]:
    """Each kind that is there at all."""
    lines = repeated_lines(corpus.texts, without_markup)
    found = _each_of(Cleaning(tuple(REMOVALS), (), lines), corpus.ids, corpus.texts, without_markup)
    return tuple(one for one in [*found, _copies(corpus)] if one.documents)


def left_out_of(counts: Counts) -> tuple[Clutter, ...]:
    """Each removal that was made. In a large corpus, only a sample is looked at."""
    assert counts.rules
    corpus, cleaning = counts.corpus, counts.rules.cleaning
    # Non-answers may be too few for a sample to hold one, but they have no terms.
    empty = np.setdiff1d(np.arange(len(corpus)), counts.roster.rows)
    chosen = {*sample_of(corpus.texts), *(corpus.texts[row] for row in _some(empty))}
    rows = [row for row, text in enumerate(corpus.texts) if text in chosen]
    ids, texts = [corpus.ids[row] for row in rows], [ends_of(corpus.texts[row]) for row in rows]
    found = _each_of(cleaning, ids, texts, "markup" in cleaning.removals)
    return tuple(one._replace(is_of_sample=len(rows) < len(corpus)) for one in found)


def matches_in(corpus: Corpus, patterns: tuple[str, ...]) -> Clutter:
    """Only for patterns that `count` has been given for this corpus, and so found to be quick."""
    both = NO_CLEANING, Cleaning((), patterns)
    before, after = (letters_left(corpus.texts, cleaning) for cleaning in both)
    return _struck(PATTERNS, corpus.ids, corpus.texts, Loss(*both, before, after))


def _each_of(
    every: Cleaning, ids: Sequence[str], texts: Sequence[str], without_markup: bool
) -> list[Clutter]:
    base, before, found = NO_CLEANING, letters_left(texts, NO_CLEANING), []
    for code in every.removals:
        cleaning = Cleaning((*base.removals, code), (), every.lines)
        after = letters_left(texts, cleaning)
        found.append(_struck(code, ids, texts, Loss(base, cleaning, before, after)))
        if code == "markup" and without_markup:  # the others are sought in what it leaves
            base, before = cleaning, after
    return found


def _struck(code: str, ids: Sequence[str], texts: Sequence[str], loss: Loss) -> Clutter:
    rows = loss.rows
    examples = (_example(ids[row], texts[row], loss.base, loss.cleaning) for row in _some(rows))
    return Clutter(code, len(rows), len(ids), tuple(examples))


def _some(rows: Indices) -> list[int]:
    return list(rows[evenly(len(rows), _EXAMPLES)].tolist())


def _example(name: str, text: str, base: Cleaning, cleaning: Cleaning) -> Example:
    [(clean, places)] = cleaned_in_place([text], cleaning)
    spans = set(struck_spans(text, cleaning)).difference(struck_spans(text, base))
    if not spans:  # only an entity was read
        at = int(np.argmax(np.diff(places) > 1))
        spans = {(at, int(places[at + 1]))}
    start, stop = max(sorted(spans), key=lambda span: min(span[1] - span[0], _LONGEST_STRUCK))
    first, last = max(start - _AROUND, 0), min(stop + _AROUND, len(text))
    if first:  # at a word's edge
        first = text.find(" ", first, start) + 1 or first
    if last < len(text):
        last = max(text.rfind(" ", stop, last), stop)
    edges = [at for span in sorted(spans) if span[1] > first and span[0] < last for at in span]
    edges = [first, *np.clip(edges, first, last).tolist(), last]
    parts = [shortened(_squeezed(text[a:b]), _LONGEST_STRUCK) for a, b in pairwise(edges)]
    opening, closing = "…" * (first > 0), "…" * (last < len(text))
    parts[0], parts[-1] = opening + parts[0], parts[-1] + closing
    after = _squeezed(clean[slice(*np.searchsorted(places, [first, last]))]).strip()
    return Example(name, tuple(parts), opening + after + closing)


def _squeezed(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _copies(corpus: Corpus) -> Clutter:
    texts = corpus.texts
    first = first_of_family(texts)
    rows = np.flatnonzero(first != np.arange(len(texts)))
    examples = (
        Copy(corpus.ids[row], ("", _opening(texts[row]), ""), corpus.ids[first[row]])
        for row in _some(rows)
    )
    return Clutter(COPIES, len(rows), len(texts), tuple(examples))


def _has_many_reprints(texts: Sequence[str]) -> bool:
    """Exact copies have a diagnosis of their own, and short answers may well be alike."""
    long = [text for text in dict.fromkeys(texts) if len(text) >= SHORTEST_COPY]
    families = Counter(first_of_family(long).tolist())
    is_common = len(long) - len(families) >= max(_FEWEST_COPIES, _SHARE_OF_COPIES * len(texts))
    return is_common or max(families.values(), default=0) >= _LARGE_FAMILY


def _opening(text: str) -> str:
    return shortened(_squeezed(text[: 10 * _LONGEST_STRUCK]), _LONGEST_STRUCK)
