"""Every use of a word, a phrase or a prefix, found by the steps that count them."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.counting.own_terms import spelled
from splogcore.counting.spans import uses_in
from splogcore.counting.stems import stems_of
from splogcore.counting.tally import APART, tally
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.corpus import Corpus
from splogcore.values.counts import NO_CLEANING, Counts, TermRules
from splogcore.values.errors import SplogError, require_choice
from splogcore.values.wording import counted, listed, shortened

ORDERS = ("document", "left", "right")
_AROUND, _LONGEST_CUT = 80, 25  # characters
_LONGEST_PHRASE = 30  # words
_WORD = re.compile(r"\w+")


class Concordance(NamedTuple):
    term: str  # as it is counted, or else as it was given
    is_counted: bool
    lines: pd.DataFrame  # id, left, match, right; then the corpus's row, and start and stop in it
    notices: tuple[str, ...]

    @property
    def table(self) -> pd.DataFrame:
        return self.lines[["id", "left", "match", "right"]]

    @property
    def ids(self) -> list[str]:
        return list(self.lines["id"].unique())

    @property
    def verdict(self) -> str:
        return f"{counted(len(self.lines), 'use')} in {counted(len(self.ids), 'document')}."

    def among(self, rows: Mask) -> "Concordance":
        """`rows` are the corpus's."""
        return self._replace(lines=self.lines[rows[self.lines["row"].to_numpy()]])

    def ordered(self, order: str) -> "Concordance":
        """By the word beside the match, then by the next one out."""
        require_choice("order", order, ORDERS)
        if order == "document":
            return self
        way = -1 if order == "left" else 1
        keys = [_WORD.findall(side.casefold())[::way] for side in self.lines[order].tolist()]
        return self._replace(lines=self.lines.iloc[sorted(range(len(keys)), key=keys.__getitem__)])


def concordance_of(counts: Counts, text: str) -> Concordance:
    """Of the whole corpus. A word that is not counted is found too."""
    corpus, column = counts.corpus, _column_of(counts, text)
    if not any(corpus.texts):
        raise SplogError("A table of counts has no running text, so there are no uses to show.")
    rules, notices = counts.rules, []
    if column is None:
        rows, terms, rules = _in_running_text(counts, text)
        if text.endswith("*"):
            notices = [f"{counted(len(terms), 'form')}: {listed(terms, 12)}."]
        elif " " not in terms[0]:
            notices = ["It is not among the counted terms: a stop word, ignored, or too rare."]
    else:
        rows, terms = counts.rows[counts.matrix[:, [column]].nonzero()[0]], [counts.terms[column]]
    found = uses_in([corpus.texts[row] for row in rows.tolist()], terms, rules)
    places = [
        (row, *span) for row, uses in zip(rows.tolist(), found, strict=True) for span, _ in uses
    ]
    if not places and column is None:
        raise _not_found(text)
    term = text.strip() if column is None else terms[0]
    return Concordance(term, column is not None, _lines(corpus, places), tuple(notices))


def uses_of(counts: Counts, text: str) -> Floats:
    """How often each row of the counts uses it."""
    if (column := _column_of(counts, text)) is not None:
        return np.asarray(counts.matrix[:, [column]].toarray()[:, 0])
    if counts.corpus.table:
        raise _not_found(text)
    return uses_in_rows(counts, concordance_of(counts, text))


def uses_in_rows(counts: Counts, found: Concordance) -> Floats:
    return np.bincount(found.lines["row"], minlength=len(counts.corpus))[counts.rows].astype(float)


def _column_of(counts: Counts, text: str) -> int | None:
    if not isinstance(text, str) or not text.strip(" *"):
        raise SplogError("Give a word, a phrase, or the start of a word with * after it.")
    rules, terms = counts.rules, counts.terms
    if text in terms:
        return terms.index(text)
    if not rules:
        keys, wanted = [term.casefold() for term in terms], [text.strip().casefold()]
    elif text.endswith("*"):
        return None
    else:
        names = spelled(text, rules.language), " ".join(_units(text, _loosened(rules)))
        keys, wanted = list(terms), [dict(rules.spellings).get(name, name) for name in names]
        if rules.stem:
            keys, wanted = stems_of(keys, rules.language), stems_of(wanted, rules.language)
    return next((keys.index(name) for name in wanted if name in keys), None)


def _loosened(rules: TermRules | None) -> TermRules:
    """Every word counts, as it is written. What is struck from the text stays struck."""
    loose = TermRules(rules.language if rules else "en", (), True, False, (1, 1), "words")
    if rules and rules.unit != "characters":
        loose = replace(loose, unit=rules.unit, separator=rules.separator, keep=rules.keep)
    return replace(loose, cleaning=rules.cleaning) if rules else loose


def _units(text: str, rules: TermRules) -> list[str]:
    rules = replace(rules, cleaning=NO_CLEANING)
    if (length := int(tally([text], rules)[0].sum())) > _LONGEST_PHRASE:
        raise SplogError(f"A phrase may have {_LONGEST_PHRASE} words, and this has {length:,}.")
    whole = length and tally([text], replace(rules, ngrams=(length, length)), APART)[1]
    return str(whole[0]).split(APART) if whole else []


def _in_running_text(counts: Counts, text: str) -> tuple[Indices, list[str], TermRules]:
    """The corpus's rows that hold all its words, each way to spell it, and the rules to find it."""
    rules, is_prefix = _loosened(counts.rules), text.endswith("*")
    if not (words := _units(text.rstrip("*"), rules)):
        raise _not_found(text)
    stems = bool(counts.rules and counts.rules.stem and not is_prefix)
    matrix, found = tally(counts.corpus.texts, rules)
    names = found.to_pylist()
    keys, wanted = (stems_of(some, rules.language) if stems else some for some in (names, words))
    keys, is_held = pd.Series(keys, dtype="str"), np.ones(matrix.shape[0], bool)
    for n, word in enumerate(wanted, 1):
        matches = keys.str.startswith(word) if is_prefix and n == len(words) else keys == word
        is_held &= matrix @ matches.to_numpy(np.int32) > 0
    if not is_held.any():
        raise _not_found(text)
    endings = sorted(keys[matches]) if is_prefix else words[-1:]
    terms = [" ".join([*words[:-1], ending]) for ending in endings]
    return np.flatnonzero(is_held), terms, replace(rules, stem=stems, ngrams=(len(words),) * 2)


def _not_found(text: str) -> SplogError:
    return SplogError(
        f"“{shortened(text.strip(), 80)}” is not in this corpus. Check its spelling, or give its "
        "start with * after it."
    )


def _lines(corpus: Corpus, places: list[tuple[int, int, int]]) -> pd.DataFrame:
    """What stands on each side is on one line, and ends with a whole word where it can."""
    cells: dict[str, list[str]] = {"left": [], "match": [], "right": []}
    for row, start, stop in places:
        text = corpus.texts[row]
        first, last = max(start - _AROUND, 0), stop + _AROUND
        if first:
            first = text.find(" ", first, first + _LONGEST_CUT) + 1 or first
        if last < len(text):
            last = max(text.rfind(" ", last - _LONGEST_CUT, last), 0) or last
        cells["left"].append(text[first:start])
        cells["match"].append(text[start:stop])
        cells["right"].append(text[stop:last])
    lines = pd.DataFrame(np.array(places, np.intp).reshape(-1, 3), columns=["row", "start", "stop"])
    lines["id"] = pd.array(corpus.ids, dtype="str").take(lines["row"].to_numpy())
    for name, texts in cells.items():
        # The bars keep a space at either end.
        lines[name] = pd.array([" ".join(f"|{text}|".split())[1:-1] for text in texts], dtype="str")
    return lines
