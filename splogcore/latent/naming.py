"""The words that tell groups of documents apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Space
from splogcore.values.arrays import Floats, Indices, Sparse, highest
from splogcore.values.counts import Counts

_TOO_FEW_FOR_PRESENCE = 0.5
_WORDS_IN_NAME, _CANDIDATES = 3, 40
_MOST_READ = 2_000  # documents of each group
_STEM = 4  # letters
LEAST_TELLING, _LEAST_USED = 0.03, 0.1  # of a group's documents: for its words, and its name
_LEAST_BESIDE_BEST = 0.25  # of the strength of a name's first word
_TEXTS_READ, _CHARACTERS_READ, _FEWEST_IN_PHRASE = 80, 2_000, 4
_AFTER, _BEFORE = re.compile(r"[ -](\w+)(?![\w'’])"), re.compile(r"(?<![\w'’])(\w+)[ -]$")
_LEAST_LIKE, _MOST_GROWTH = 0.3, 2


class ThemeName(NamedTuple):
    """A name, with what its theme is known by under other settings."""

    name: str
    words: tuple[str, ...]  # the most telling first
    size: int = 0  # in rows
    share: float = 0  # of all the rows

    def likeness(self, other: "ThemeName") -> float:
        """Compare the words. A theme that has swallowed others, or fallen apart, is another one.

        A filter changes a theme's size, and a cut may change its share; a merger changes both.
        """
        if self.size and other.size:
            ratios = other.size / self.size, other.share / (self.share or 1)
            if min(ratios) > _MOST_GROWTH or max(ratios) < 1 / _MOST_GROWTH:
                return 0
        return _likeness(self.words, other.words)


def is_mostly_filled(matrix: Sparse) -> bool:
    """Whether so many cells occur that counts must be compared, as presence says little."""
    return bool(matrix.nnz > _TOO_FEW_FOR_PRESENCE * matrix.shape[0] * matrix.shape[1])


def excess(hits: Floats, tries: float, other_hits: Floats, other_tries: float) -> Floats:
    """Give half of Dunning's G² where the first rate is the higher, and 0 elsewhere."""

    def x_log_x(x: Floats | float) -> Floats:
        return np.asarray(x * np.log(np.where(np.greater(x, 0), x, 1)))

    def likelihood(k: Floats, n: float) -> Floats:
        return x_log_x(k) + x_log_x(np.maximum(n - k, 0)) - x_log_x(n)

    other_hits = np.maximum(other_hits, 0)
    apart = likelihood(hits, tries) + likelihood(other_hits, other_tries)
    together = likelihood(hits + other_hits, tries + other_tries)
    return np.where(hits * other_tries > other_hits * tries, apart - together, 0.0)


def telling_words(space: Space, groups: Sequence[Indices]) -> list[dict[str, float]]:
    """Find, for each group, the words that set it apart from the others, by falling strength.

    The first rows of a large group stand for it. A group like all the rest gets its commonest.
    """
    matrix = space.counts.matrix
    by_uses, tallies = is_mostly_filled(matrix), []
    for rows in groups:
        cells = matrix[rows[:_MOST_READ]]
        weight, uses = len(rows) / cells.shape[0], np.maximum(cells.data, 0) if by_uses else None
        hits = np.bincount(cells.indices, uses, matrix.shape[1]) * weight
        used = np.flatnonzero(hits)
        tallies.append((used, hits[used], hits.sum() if by_uses else len(rows)))
    all_hits, all_tries = np.zeros(matrix.shape[1]), sum(tally[2] for tally in tallies)
    for used, hits, _ in tallies:
        all_hits[used] += hits
    found = []
    for used, hits, tries in tallies:
        strength = excess(hits, tries, all_hits[used] - hits, all_tries - tries).round(9)
        rivals = np.flatnonzero(by_uses | (hits >= min(LEAST_TELLING * tries, hits.max(initial=0))))
        weakest = strength[rivals[highest(strength[rivals], _CANDIDATES)]].min(initial=np.inf)
        rivals = rivals[strength[rivals] >= weakest]
        order = rivals[np.lexsort((-hits[rivals], -strength[rivals]))][:_CANDIDATES]
        order = order[strength[order] > 0] if strength.any() else order
        found.append({space.counts.terms[used[i]]: float(strength[i]) for i in order.tolist()})
    return found


def names_for(
    counts: Counts,
    groups: Sequence[tuple[dict[str, float], Indices, Indices]],
    taken: Iterable[str] = (),
) -> list[str]:
    """Name each group from its telling words, its fitted rows and all its rows; or give "".

    A word or phrase names only the group that it suits best, and no name holds two forms of one.
    """
    columns = {term: column for column, term in enumerate(counts.terms)}
    usages = [_Usage(counts, columns, fitted, rows) for _, fitted, rows in groups]
    offers = [
        {word: strength for word, strength in words.items() if usage.is_common(word)}
        for (words, _, _), usage in zip(groups, usages, strict=True)
    ]
    names: list[dict[str, float]] = [{} for _ in groups]
    used = set(taken)
    claims = [(strength, n, word) for n, own in enumerate(offers) for word, strength in own.items()]
    for strength, n, word in sorted(claims, key=lambda claim: -claim[0]):
        name, best = names[n], max(names[n].values(), default=0)
        if len(name) == _WORDS_IN_NAME or strength < _LEAST_BESIDE_BEST * best:
            continue
        own = " ".join(name).split()
        if any(_alike(part, other) for part in word.split() for other in own):
            continue
        phrase = usages[n].phrase_with(word)
        if phrase not in used and not set(phrase.split()) & set(own):
            name[phrase] = strength
            used.add(phrase)
    return [", ".join(name or [*own][:1]) for name, own in zip(names, offers, strict=True)]


class _Usage:
    """How one group's documents use words."""

    def __init__(
        self, counts: Counts, columns: dict[str, int], fitted: Indices, rows: Indices
    ) -> None:
        self._columns, self._rules = columns, counts.rules
        holders = np.zeros(len(columns))
        for some in np.array_split(rows, len(rows) // _MOST_READ + 1):
            holders += np.bincount(counts.matrix[some].indices, minlength=len(columns))
        self._is_common = holders >= _LEAST_USED * len(rows)
        openings = (counts.roster.text_of(row)[:_CHARACTERS_READ] for row in fitted[:_TEXTS_READ])
        self._texts = [text.lower() for text in openings]

    def is_common(self, word: str) -> bool:
        return word in self._columns and bool(self._is_common[self._columns[word]])

    def phrase_with(self, word: str) -> str:
        """Give the two words in which most of its uses stand, or else the word alone."""
        if not (self._rules and self._rules.unit == "words" and word.isalpha()):
            return word
        uses, pairs, holders = 0, Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for text in self._texts:
            found = []
            for start, stop in self._places(word, text):
                uses += 1
                if after := _AFTER.match(text, stop):
                    found.append((word, after[1]))
                if before := _BEFORE.search(text[max(start - 30, 0) : start]):
                    found.append((before[1], word))
            pairs.update(found)
            holders.update(set(found))
        least = max(_FEWEST_IN_PHRASE, 1.5 * _LEAST_USED * len(self._texts))  # it is a sample
        for pair, times in pairs.most_common(2):
            if 2 * times > uses and holders[pair] >= least and self._is_phrase(pair, times):
                return " ".join(pair)
        return word

    def _is_phrase(self, pair: tuple[str, str], times: int) -> bool:
        """Whether both words count, or the second is a particle, as in top up but not easy to."""
        if not self.is_common(pair[0]) or pair[0] == pair[1]:
            return False
        if self._rules and pair[1] in self._rules.stop_words:
            # A particle seldom stands elsewhere, and can end a clause.
            uses = sum(len(self._places(pair[1], text)) for text in self._texts)
            ending = re.compile(rf"{re.escape(pair[0])}[ -]{re.escape(pair[1])} ?(?:[.,;!?]|$)")
            return 2 * times > uses and sum(map(bool, map(ending.search, self._texts))) > times / 20
        return self.is_common(pair[1])

    @staticmethod
    def _places(word: str, text: str) -> list[tuple[int, int]]:
        spans = (match.span() for match in re.finditer(rf"{re.escape(word)}(?!\w)", text))
        return [span for span in spans if not text[span[0] - 1 : span[0]].isalnum()]


def holders_of(names: Sequence[ThemeName], themes: Sequence[ThemeName]) -> dict[int, ThemeName]:
    """Pair names with the positions of the themes that are most like theirs, one each."""
    pairs = [
        (name.likeness(theme), order, position)
        for order, name in enumerate(names)
        for position, theme in enumerate(themes)
    ]
    given: dict[int, ThemeName] = {}
    for likeness, order, position in sorted(pairs, reverse=True):
        if likeness >= _LEAST_LIKE and position not in given and names[order] not in given.values():
            given[position] = names[order]
    return given


def _likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """Give the cosine of two lists of words, in which the earlier weigh more."""
    weights = [(np.arange(len(words)) + 1.0) ** -1 for words in (first, second)]
    shared = [
        weights[0][n] * weights[1][second.index(word)]
        for n, word in enumerate(first)
        if word in second
    ]
    return float(sum(shared) / np.prod([*map(np.linalg.norm, weights)])) if shared else 0.0


def _alike(first: str, second: str) -> bool:
    """Whether two words are forms of one, as car and cars, or study and studies."""
    short, long = sorted((first, second), key=len)
    stem = short[:-1] if len(short) > _STEM else short
    return len(stem) >= _STEM - 1 and long.startswith(stem) and len(long) - len(stem) <= _STEM
