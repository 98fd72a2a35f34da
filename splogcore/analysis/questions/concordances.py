"""Every use of a word, a phrase or a prefix, found by the steps that count them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.own_terms import term_form
from splogcore.counting.spans import uses_in
from splogcore.counting.tally import APART, room_to_count, tally
from splogcore.counting.word_forms import keys_of, keys_of_terms
from splogcore.latent.room import job_of
from splogcore.runtime import costs, memory
from splogcore.runtime.progress import report
from splogcore.values.arrays import Floats, Indices, Mask, fingerprint_of
from splogcore.values.counts import NO_CLEANING, Counts, TermRules
from splogcore.values.messages import SplogError, counted, listed, require_choice, shortened

ORDERS = ("document", "left", "right")
_NARROWER = "Give a rarer word or a longer start"
_STREAM = f"{_NARROWER}, write them as CSV with splog concordance"
_AROUND, _LONGEST_CUT = 80, 25  # characters
_LONGEST_PHRASE = 30  # words
_LINES_AT_ONCE, _LINES_MEASURED = 10_000, 200
_PLACE: np.dtype[Any] = np.dtype((np.int32, 3))
_WORD, _SIGN = re.compile(r"\w+"), re.compile("[+#%$£€@&]")


class Concordance(NamedTuple):
    """Only the places of the uses. Their lines are made when they are asked for."""

    term: str  # as it is counted, or else as it was given
    is_counted: bool
    counts: Counts
    places: Indices  # (uses, 3): the corpus's row, and the start and stop in its text
    notices: tuple[str, ...]

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.counts.fingerprint, self.term, self.places)

    @property
    def ids(self) -> list[str]:
        return [self.counts.corpus.ids[row] for row in pd.unique(self.places[:, 0]).tolist()]

    @property
    def verdict(self) -> str:
        return f"{counted(len(self.places), 'use')} in {counted(len(self.ids), 'document')}."

    @property
    def by_row(self) -> Floats:
        """The number of uses in each row of the counts."""
        uses = np.bincount(self.places[:, 0], minlength=len(self.counts.corpus))
        return uses[self.counts.roster.rows].astype(float)

    def among(self, rows: Mask) -> "Concordance":
        """Keep the uses in the marked rows of the corpus."""
        return self._replace(places=self.places[rows[self.places[:, 0]]])

    def ordered(self, order: str) -> "Concordance":
        """Sort by the word beside the match, then by the next one out."""
        require_choice("order", order, ORDERS)
        if order == "document":
            return self
        way = -1 if order == "left" else 1

        def keys(sides: pd.Series) -> pa.Array:
            """A space sorts before any letter, so these compare as lists of words would."""
            words = (_WORD.findall(side.casefold())[::way] for side in sides.tolist())
            return pa.array(list(map(" ".join, words)), pa.string())

        with self.room_to("Sorting", 0.8, f"Leave them in order, {_NARROWER.lower()}"):
            every = pa.chunked_array([keys(part[order]) for part in self.parts("Sorting the uses")])
            return self._replace(places=self.places[pc.sort_indices(every).to_numpy()])

    def lines(self, which: slice) -> pd.DataFrame:
        """Tabulate `id`, `left`, `match` and `right` of some of the uses."""
        corpus, places = self.counts.corpus, self.places[which].tolist()
        lines = [(corpus.ids[row], *_line(corpus.texts[row], *span)) for row, *span in places]
        return pd.DataFrame(lines, columns=["id", "left", "match", "right"], dtype="str")

    def parts(self, stage: str = "Writing the lines") -> Iterator[pd.DataFrame]:
        """All the lines, a few thousand at a time. With no uses, one empty table."""
        for start in range(0, total := len(self.places) or 1, _LINES_AT_ONCE):
            report(stage, start / total)
            yield self.lines(slice(start, start + _LINES_AT_ONCE))

    @property
    def table(self) -> pd.DataFrame:
        """All the lines at once."""
        with self.room_to("Holding", 1.4):
            return pd.concat(self.parts(), ignore_index=True)

    def room_to(self, verb: str, copies: float, otherwise: str = _STREAM) -> memory.Room:
        """Take room for work that holds this many copies of the lines' text."""
        sample = self.lines(slice(None, None, len(self.places) // _LINES_MEASURED + 1))
        each = sample.memory_usage(index=False, deep=True).sum() / max(len(sample), 1)
        need = job_of(self.counts).held(0) + costs.of_lines(len(self.places), copies * each)
        return memory.taking(need, f"{verb} {counted(len(self.places), 'line')}", dict, otherwise)


def concordance_of(counts: Counts, text: str) -> Concordance:
    """Find every use of `text` in the whole corpus, even if it is not counted."""
    corpus, column = counts.corpus, _column_of(counts, text)
    if not any(corpus.texts):
        raise SplogError("A table of counts has no running text, so there are no uses to show.")
    rules, notices = counts.rules, []
    if column is None:
        rows, most, terms, rules = _in_running_text(counts, text)
        if text.endswith("*") and " " not in terms[0]:
            notices = [f"{counted(len(terms), 'form')}: {listed(terms, 12)}."]
        elif " " not in terms[0]:
            notices = ["It is not among the counted terms: a stop word, ignored, or too rare."]
    else:
        cells, terms = counts.matrix[:, [column]], [counts.terms[column]]
        rows, most = counts.roster.rows[cells.nonzero()[0]], int(cells.sum())
    texts = [corpus.texts[row] for row in rows.tolist()]
    with _room_to_find(counts, texts, most):
        found = zip(rows.tolist(), uses_in(texts, terms, rules), strict=True)
        places = np.fromiter(((row, *span) for row, uses in found for span, _ in uses), _PLACE)
    if not len(places) and column is None:
        raise _not_found(text)
    if rules and rules.merges_forms:
        notices += _forms_merged(corpus.texts, places)
    if rules and rules.lemmas and text in terms and (own := keys_of([text], rules)[0]) != text:
        notices.append(f"The form “{text}” itself counts as “{own}”.")
    if signs := [sign for sign in _SIGN.findall(text) if not any(sign in one for one in terms)]:
        notices.append(
            f"{signs[0]} is no part of a word, so these are the uses of “{terms[0]}”. "
            "To find it with its signs, list it among your own terms."
        )
    term = text.strip() if column is None else terms[0]
    return Concordance(term, column is not None, counts, places, tuple(notices))


def _forms_merged(texts: Sequence[str], places: Indices) -> list[str]:
    forms = Counter(
        " ".join(texts[row][start:stop].lower().split())
        for row, start, stop in map(np.ndarray.tolist, places)
    )
    each = [f"{form} ({uses:,})" for form, uses in forms.most_common()]
    return [f"{len(each):,} forms count as one: {listed(each, 20)}."] if each[1:] else []


def uses_of(counts: Counts, text: str) -> Floats:
    """How often each row of the counts uses it."""
    if (column := _column_of(counts, text)) is not None:
        return np.asarray(counts.matrix[:, [column]].toarray()[:, 0])
    if counts.corpus.table:
        raise _not_found(text)
    return concordance_of(counts, text).by_row


def _room_to_find(counts: Counts, texts: list[str], uses: int) -> memory.Room:
    held, longest = job_of(counts).held(0), max(map(len, texts), default=0)

    def need(longest: int) -> float:
        return held + costs.of_finding(sum(map(len, texts)), longest, uses)

    work = f"Finding {counted(uses, 'use')} in texts of up to {counted(longest, 'character')}"
    remedy = {"split": 1_000} if memory.fits(need(0)) else {}
    return memory.taking(need(longest), work, lambda: remedy, _NARROWER)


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
        names = term_form(text, rules.language), " ".join(_units(text, _loosened(rules)))
        keys, wanted = list(terms), [dict(rules.spellings).get(name, name) for name in names]
        keys, wanted = keys_of_terms(keys, rules), keys_of(wanted, rules)
    return next((keys.index(name) for name in wanted if name in keys), None)


def _loosened(rules: TermRules | None) -> TermRules:
    """Every word counts, as it is written. What is struck stays struck, but for names."""
    loose = TermRules(rules.language if rules else "en", (), True, False, (1, 1), "words")
    if rules and rules.unit != "characters":
        loose = replace(loose, unit=rules.unit, separator=rules.separator, keep=rules.keep)
    return replace(loose, cleaning=rules.cleaning._replace(names=())) if rules else loose


def _units(text: str, rules: TermRules) -> list[str]:
    rules = replace(rules, cleaning=NO_CLEANING)
    if (length := int(tally([text], rules)[0].sum())) > _LONGEST_PHRASE:
        raise SplogError(f"A phrase may have {_LONGEST_PHRASE} words, and this has {length:,}.")
    whole = length and tally([text], replace(rules, ngrams=(length, length)), APART)[1]
    return str(whole[0]).split(APART) if whole else []


def _in_running_text(counts: Counts, text: str) -> tuple[Indices, int, list[str], TermRules]:
    """The corpus's rows with all its words, its uses at most, its spellings, and its rules."""
    rules, is_prefix = _loosened(counts.rules), text.endswith("*")
    if not (words := _units(text.rstrip("*"), rules)):
        raise _not_found(text)
    with room_to_count(counts.corpus.texts, rules):
        matrix, found = tally(counts.corpus.texts, rules)
    if (own := counts.rules) and not is_prefix:
        rules = replace(rules, stem=own.stem, lemmas=own.lemmas, nouns=own.nouns)
    keys, wanted = keys_of(found.to_pylist(), rules), keys_of(words, rules)
    words = wanted if rules.lemmas else words
    keys, most = pd.Series(keys, dtype="str"), np.full(matrix.shape[0], np.inf)
    for n, word in enumerate(wanted, 1):
        matches = keys.str.startswith(word) if is_prefix and n == len(words) else keys == word
        most = np.minimum(most, matrix @ matches.to_numpy(np.int32))
    if not most.any():
        raise _not_found(text)
    endings = sorted(keys[matches]) if is_prefix else words[-1:]
    terms = [" ".join([*words[:-1], ending]) for ending in endings]
    rules = replace(rules, ngrams=(len(words),) * 2)
    return np.flatnonzero(most), int(most.sum()), terms, rules


def _not_found(text: str) -> SplogError:
    return SplogError(
        f"“{shortened(text.strip(), 80)}” is not in this corpus. Check its spelling, or give its "
        "start with * after it."
    )


def _line(text: str, start: int, stop: int) -> list[str]:
    """Cut a use into left, match and right, each on one line and between words where it can."""
    first, last = max(start - _AROUND, 0), stop + _AROUND
    if first:
        first = text.find(" ", first, first + _LONGEST_CUT) + 1 or first
    if last < len(text):
        last = max(text.rfind(" ", last - _LONGEST_CUT, last), 0) or last
    cells = text[first:start], text[start:stop], text[stop:last]
    return [" ".join(f"|{cell}|".split())[1:-1] for cell in cells]  # the bars keep an end's space
