"""Planes of one's own: along some words, between two groups, or past a column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from splogcore.counting.counter import count_like
from splogcore.latent.planes import Axis, Basis, leading_directions
from splogcore.latent.space import Space
from splogcore.latent.svd import axis_signs
from splogcore.reading.filters import parse_conditions
from splogcore.reading.tables.columns import find_column
from splogcore.values.arrays import Floats, Mask
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, counted, listed, shortened

_REST = Axis("Best of the rest")
_NEGLIGIBLE = 1e-8  # of a unit vector
_WORD = re.compile(r'["“]([^"”]+)["”]|([^\s,]+)')


class OwnPlane(NamedTuple):
    x_words: str = ""
    y_words: str = ""
    group_a: tuple[str, ...] = ()
    group_b: tuple[str, ...] = ()
    look_past: str = ""

    @property
    def turns(self) -> tuple[object, ...]:
        return self.x_words or self.y_words, self.group_a or self.group_b, self.look_past

    @property
    def in_words(self) -> str:
        if self.look_past:
            return f"the plane that shows most among those uncorrelated with “{self.look_past}”"
        rest = "the direction at right angles to that which shows most"
        if self.group_a or self.group_b:
            a, b = group_name(self.group_a), group_name(self.group_b)
            return (
                f"the line from the centroid of {b} to that of {a} (chosen with those labels, and "
                f"so no evidence that the groups differ) and {rest}"
            )
        first, *second = (f"“{words}”" for words in (self.x_words, self.y_words) if words)
        other = f"the part at right angles to that of {second[0]}" if second else rest
        return f"the mean direction of the words {first} (less any after the slash) and {other}"

    def basis(self, space: Space, a: Mask, b: Mask) -> Basis:
        """Find the plane. `a` and `b` are the rows that meet `group_a` and `group_b`."""
        if self.look_past:
            return _past(space, self.look_past)
        if self.group_a or self.group_b:
            sides = a if self.group_a else ~b, b if self.group_b else ~a
            return _between(space, sides, (group_name(self.group_a), group_name(self.group_b)))
        return _along_words(space, self.x_words, self.y_words)


def sides_of(text: str) -> list[list[str]]:
    """The words for an axis's high end, then any for its low end."""
    sides = re.split(r"(?<!\S)/(?!\S)", text) if " / " in text else text.split("/")
    words = [["".join(word) for word in _WORD.findall(side)] for side in sides]
    if len(words) > 2 or not all(words):
        raise SplogError(f"Cannot follow {text!r}. Write it like: war army / peace treaty")
    return words


def group_name(conditions: Sequence[str]) -> str:
    if not (parsed := parse_conditions(conditions)):
        return "the rest"
    if len({one[:2] for one in parsed}) > 1 or parsed[0].relation != "=":
        return listed([" ".join(one) for one in parsed], 3, 40)
    if len(parsed) > 2 and parsed[0].column in ("id", "id_2"):
        return counted(len(parsed), "chosen document")
    values = listed([one.value or "(blank)" for one in parsed], 2, 30)
    return f"{shortened(parsed[0].column, 30)}: {values}"


def _along_words(space: Space, x_words: str, y_words: str) -> Basis:
    given = [_word_axis(space, text) for text in (x_words, y_words) if text]
    pulls, axes, notices = (list(some) for some in zip(*given, strict=True))
    found, notes = _completed(space, pulls), [line for some in notices for line in some]
    if len(given) == 2:
        if abs(found[:, 1] @ pulls[1]) < _NEGLIGIBLE:
            raise SplogError("The words across and the words up point the same way. Change some.")
        if (cosine := abs(pulls[0] @ pulls[1])) > 0.3:
            notes.append(
                f"The two axes' words overlap (cosine {cosine:.2f}). Up shows only the part of "
                "its words that across does not."
            )
    order = slice(None, None, 1 if x_words else -1)
    return Basis(found[:, order], notices=tuple(notes), titles=(*axes, _REST)[:2][order])


def _word_axis(space: Space, text: str) -> tuple[Floats, Axis, list[str]]:
    terms, means, names, unknown = space.terms, [], [], []
    for words in sides_of(text):
        counts, exact = count_like(space.counts, words).matrix, terms.find(words)
        rows = [[row] if row >= 0 else counts[[n]].indices for n, row in enumerate(exact)]
        rows = [
            [r for r in some if terms.has_direction[r] and not terms.erased[r]] for some in rows
        ]
        unknown += [word for word, some in zip(words, rows, strict=True) if not some]
        if not (known := list(dict.fromkeys(row for some in rows for row in some))):
            raise SplogError(
                f"No axis can point along {listed(words, quoted=True)}: the map has no such term. "
                "It may be misspelt, a stop word, too rare, or in every document."
            )
        means.append(np.mean(terms.scores_of(np.array(known)).T / terms.retained_lengths[known], 1))
        names.append(listed([terms.ids[row] for row in known], 3, 20))
    high, low = (*names, f"away from {names[0]}")[:2]
    pull = _unit(means[0] - sum(means[1:]), f"The two ends of {text!r} point the same way.")
    notices = [f"Left out of the axis, as not on the map: {listed(unknown, quoted=True)}."]
    return pull, Axis(" against ".join(names), low, high), notices if unknown else []


def _between(space: Space, sides: tuple[Mask, Mask], names: tuple[str, str]) -> Basis:
    if both := int(np.sum(sides[0] & sides[1])):
        raise SplogError(f"The groups overlap in {counted(both, 'document')}. Narrow one of them.")
    means = []
    for name, side in zip(names, sides, strict=True):
        if not (side := side & ~space.roster.unfitted).any():
            raise SplogError(f"No fitted document is in the group “{name}”. Choose another.")
        means.append(space.documents.unit_scores(side).mean(axis=0))
    pull = _unit(means[0] - means[1], "The two groups lie in the same place.")
    notice = (
        "This plane was chosen to part these two groups, so it would part even random ones "
        "somewhat. It is no evidence that they differ."
    )
    axis = Axis(" against ".join(names), names[1], names[0])
    return Basis(_completed(space, [pull]), notices=(notice,), titles=(axis, _REST))


def _unit(pull: Floats, failing: str) -> Floats:
    if (length := np.linalg.norm(pull)) < _NEGLIGIBLE:
        raise SplogError(f"{failing} No axis runs between them, so change one.")
    return np.asarray(pull / length)


def _completed(space: Space, pulls: list[Floats]) -> Floats:
    """Make a plane of one or two directions. A missing one shows most of what is left."""
    documents = space.documents.unit_scores(~space.roster.unfitted)
    found = leading_directions(space, *(pull[None] for pull in pulls), documents)
    signs = axis_signs(space.loadings @ found)
    signs[: len(pulls)] = np.where(np.sum(found.T[: len(pulls)] * pulls, axis=1) < 0, -1, 1)
    return np.asarray(found * signs)


def _past(space: Space, wanted: str) -> Basis:
    metadata, is_fitted = space.documents.metadata, ~space.roster.unfitted
    name = find_column(wanted, list(metadata.columns))
    is_known = is_fitted & (as_text(metadata[name]) != "").to_numpy()
    if (column := metadata[name][is_known]).nunique() < 2:
        raise SplogError(f"Column {name} never varies, so there is nothing to look past.")
    unit = space.documents.unit_scores(is_known)
    _, sizes, tied = np.linalg.svd(
        np.linalg.qr(_design(column).T @ (unit - unit.mean(axis=0)), "r")
    )
    free = tied[np.count_nonzero(sizes > _NEGLIGIBLE) :].T
    if free.shape[1] < 2:
        raise SplogError(
            f"No plane is left once {name} is set aside: it takes {len(free) - free.shape[1]} of "
            f"the {counted(len(free), 'kept dimension')}. Keep more dimensions, or choose a "
            "column with fewer values."
        )
    rest = space.documents.unit_scores(is_fitted) @ free
    found = free @ np.linalg.eigh(rest.T @ rest)[1][:, :-3:-1]
    blanks = int(np.sum(is_fitted & ~is_known))
    notice = f"{counted(blanks, 'document')} with no {name} had no say in what was set aside."
    past = shortened(name, 24)
    axes = Axis(f"Best past {past}"), Axis(f"Next best past {past}")
    return Basis(found * axis_signs(space.loadings @ found), "", (notice,) if blanks else (), axes)


def _design(column: pd.Series) -> Floats:
    """Make orthonormal columns: a dummy for each group, or a quadratic spline with three knots."""
    if pd.api.types.is_string_dtype(column):
        groups = pd.factorize(column)[0]
        layout = np.bincount(groups)[groups] ** -0.5, (np.arange(len(groups)), groups)
        dummies: Floats = sparse.csr_array(layout)
        return dummies
    x = np.asarray(((column - column.min()) / (column.max() - column.min())).to_numpy(float))
    bends = [np.maximum(x - knot, 0) ** 2 for knot in np.quantile(x, [0, 0.25, 0.5, 0.75])]
    return np.asarray(linalg.orth(np.column_stack([np.ones(len(x)), x, *bends])))
