"""What cleaning would take from a corpus: how many documents it touches, and examples."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from splogcore.analysis.remedies import Remedy
from splogcore.counting.cleaning import REMOVALS, cleaned_in_place, struck_sheet, struck_spans
from splogcore.counting.footers import repeated_lines
from splogcore.reading.near_duplicates import first_of_family
from splogcore.values.arrays import Indices, evenly
from splogcore.values.batches import batches_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import NO_CLEANING, Cleaning
from splogcore.values.threads import in_threads
from splogcore.values.wording import counted, series, shortened

COPIES, PATTERNS = "near-duplicates", "patterns"
NAMES = REMOVALS | {COPIES: COPIES, PATTERNS: "matches of your patterns"}
# docs/cleaning.md gives these. Fewer do no harm to a map.
_FEWEST, _SHARE_OF_DOCUMENTS, _SHARE_OF_LETTERS = 2, 0.02, 0.01
_SHARE_OF_COPIES, _LARGE_FAMILY, _SHORTEST_COPY = 0.01, 5, 100
_EXAMPLES, _AROUND, _LONGEST_STRUCK = 3, 45, 110  # then characters
_IS_LETTER = bytes(code > 127 or chr(code).isalnum() for code in range(256))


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
    matters: bool

    @property
    def message(self) -> str:
        share = f"{self.documents:,} of {counted(self.total, 'document')}"
        if self.code == COPIES:
            return f"Near-duplicates: {share}. Reprints pull the axes their way."
        return f"{NAMES[self.code].capitalize()}: in {share}."


def offered(clutter: Iterable[Clutter], removed: tuple[str, ...]) -> list[Clutter]:
    return [one for one in clutter if one.matters and one.code not in removed]


def remedy_for(clutter: Sequence[Clutter], removed: tuple[str, ...]) -> Remedy:
    codes = [one.code for one in clutter]
    changes: dict[str, object] = {"drop_near_duplicates": True} if COPIES in codes else {}
    if any(code in REMOVALS for code in codes):
        changes["remove"] = tuple(code for code in REMOVALS if code in (*removed, *codes))
    return Remedy(f"Leave out {series([NAMES[code] for code in codes])}", changes)


def clutter_in(corpus: Corpus) -> tuple[Clutter, ...]:
    """Each kind that is there at all. The others are sought in what the markup leaves."""
    if corpus.table:
        return ()
    plain = Cleaning(("markup",))
    letters, unmarked = _letters(corpus, NO_CLEANING), _letters(corpus, plain)
    found = [_struck(corpus, "markup", NO_CLEANING, plain, letters, unmarked)]
    if not found[0].matters:
        plain, unmarked = NO_CLEANING, letters
    lines = repeated_lines(corpus.texts, found[0].matters)
    for code in [*REMOVALS][1:]:
        cleaning = Cleaning((*plain.removals, code), (), lines)
        found.append(_struck(corpus, code, plain, cleaning, unmarked, _letters(corpus, cleaning)))
    return tuple(one for one in [*found, _copies(corpus)] if one.documents)


def matches_in(corpus: Corpus, patterns: tuple[str, ...]) -> Clutter:
    """Only for patterns that `count` has been given for this corpus, and so found to be quick."""
    cleaning = Cleaning((), patterns)
    letters = _letters(corpus, NO_CLEANING), _letters(corpus, cleaning)
    return _struck(corpus, PATTERNS, NO_CLEANING, cleaning, *letters)


def _letters(corpus: Corpus, cleaning: Cleaning) -> Indices:
    batches = batches_of(corpus.texts, "Looking for what to clean")
    return np.concatenate(list(in_threads(partial(_letters_left, cleaning), batches)))


def _letters_left(cleaning: Cleaning, texts: Sequence[str]) -> Indices:
    sheet = struck_sheet(texts, cleaning)
    are_letters, ends = sheet.data.translate(_IS_LETTER), sheet.starts.tolist()
    return np.array([are_letters.count(1, *span) for span in pairwise(ends)], np.intp)


def _struck(
    corpus: Corpus, code: str, base: Cleaning, cleaning: Cleaning, before: Indices, after: Indices
) -> Clutter:
    lost = before - after
    rows = np.flatnonzero(lost > len("Re") * (code == "quoted-replies"))
    matters = len(rows) >= max(_FEWEST, _SHARE_OF_DOCUMENTS * len(corpus))
    # A greeting that opens many long speeches changes nothing, nor does a stray address in two.
    least = _SHARE_OF_LETTERS / (1 if code == "repeated-lines" else 10)
    matters &= bool(lost.sum() >= least * before.sum())
    examples = (_example(corpus, row, base, cleaning) for row in _some(rows))
    return Clutter(code, len(rows), len(corpus), tuple(examples), matters)


def _some(rows: Indices) -> list[int]:
    return list(rows[evenly(len(rows), _EXAMPLES)].tolist())


def _example(corpus: Corpus, row: int, base: Cleaning, cleaning: Cleaning) -> Example:
    text = corpus.texts[row]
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
    return Example(corpus.ids[row], tuple(parts), opening + after + closing)


def _squeezed(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _copies(corpus: Corpus) -> Clutter:
    """Exact copies have a diagnosis of their own, and short answers may well be alike."""
    texts = corpus.texts
    first = first_of_family(texts)
    rows = np.flatnonzero(first != np.arange(len(texts)))
    inexact = {texts[row]: first[row] for row in rows if texts[row] != texts[first[row]]}
    families = Counter(row for text, row in inexact.items() if len(text) >= _SHORTEST_COPY)
    is_common = families.total() >= max(_FEWEST, _SHARE_OF_COPIES * len(texts))
    examples = (
        Copy(corpus.ids[row], ("", _opening(texts[row]), ""), corpus.ids[first[row]])
        for row in _some(rows)
    )
    matters = is_common or max(families.values(), default=0) + 1 >= _LARGE_FAMILY
    return Clutter(COPIES, len(rows), len(texts), tuple(examples), matters)


def _opening(text: str) -> str:
    return shortened(_squeezed(text[: 10 * _LONGEST_STRUCK]), _LONGEST_STRUCK)
