"""Letters, known only by their neighbours."""

import unicodedata
from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.lesson import require
from splogcore.values.arrays import Floats, unit
from splogcore.values.counts import Counts

SPACE = "space"
# Latin, Cyrillic and Greek, without their accents. Only the marking uses them, never the method.
_VOWELS = "aeiouæøœıаеиоуыэюяієαεηιουω"
_LEAST_VOWELS, _MOST_LETTERS = 4, 120


def kind_of(letter: str) -> str:
    if letter in (SPACE, "y"):
        return letter
    is_vowel = letter != "й" and unicodedata.normalize("NFD", letter)[0] in _VOWELS
    return "vowel" if is_vowel else "consonant"


def vowels_of(counts: Counts) -> list[str]:
    """The unaccented ones, commonest first."""
    common_first = (counts.ids[row] for row in np.argsort(-counts.totals, kind="stable"))
    vowels = [letter for letter in common_first if len(letter) == 1 and letter in _VOWELS]
    require(
        len(vowels) >= _LEAST_VOWELS and len(counts.ids) <= _MOST_LETTERS,
        "Marking the answer needs text in the Latin, Cyrillic or Greek alphabet.",
    )
    return vowels


class NextVowel(NamedTuple):
    """How often the next letter is a vowel."""

    after_vowel: float
    after_consonant: float


def following(counts: Counts) -> Floats:
    """Shape (letters, letters): how often the column's letter comes right after the row's."""
    column_of = {term: column for column, term in enumerate(counts.terms)}
    table = np.column_stack([counts.matrix.toarray(), np.zeros(len(counts.ids))])
    return np.asarray(table[:, [column_of.get(f"before {letter}", -1) for letter in counts.ids]])


def next_vowel(counts: Counts) -> NextVowel:
    vowels_of(counts)
    kinds, table = np.array([kind_of(letter) for letter in counts.ids]), following(counts)
    shares = (
        table[kinds == kind][:, kinds == "vowel"].sum() / max(table[kinds == kind].sum(), 1)
        for kind in ("vowel", "consonant")
    )
    return NextVowel(*map(float, shares))


class VowelEnd(NamedTuple):
    order: list[str]  # along an axis, from the end that the vowels favour
    run: list[str]  # from that end to the last vowel
    branch: list[str]  # the smallest branch of the tree that holds every vowel
    sign: int  # of that end

    @property
    def intruders(self) -> list[str]:
        return [letter for letter in self.run if kind_of(letter) == "consonant"]

    @property
    def next_in_line(self) -> str:
        return self.order[min(len(self.run), len(self.order) - 1)]


def tree(space: Space) -> Floats:
    """Cluster the letters' directions by Ward's method, into SciPy's linkage matrix."""
    from scipy.cluster.hierarchy import linkage

    return np.asarray(linkage(unit(space.documents.scores), "ward"))


def vowel_end(space: Space, axis: int = 1) -> VowelEnd:
    letters, vowels = space.roster.ids, set(vowels_of(space.counts))
    x = plane_view(space).xy[:, axis - 1]

    def from_end(sign: int) -> tuple[list[str], int]:
        order = [letters[row] for row in np.argsort(-sign * x, kind="stable")]
        return order, max(map(order.index, vowels)) + 1

    sign = min((1, -1), key=lambda sign: from_end(sign)[1])
    order, reach = from_end(sign)
    branches = [[letter] for letter in letters]
    for left, right in tree(space)[:, :2].astype(int):
        branches.append(branches[left] + branches[right])
    branch = min((branch for branch in branches if vowels <= set(branch)), key=len)
    return VowelEnd(order, order[:reach], branch, sign)
