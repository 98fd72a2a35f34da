"""Ways to measure between two documents, and which survive a rotation."""

from typing import NamedTuple

import numpy as np

from splogcore.latent.planes import ica
from splogcore.latent.space import Space
from splogcore.lessons.common import EXACT, distances, some_rows
from splogcore.values.arrays import Floats, Indices, unit

METRICS = {"euclidean": "Euclidean", "cityblock": "Manhattan", "canberra": "Canberra"}


class Pairs(NamedTuple):
    degrees: Floats
    dots: Floats
    chords: Floats
    worst_error: float  # of the two formulas for the chord
    reordered: int  # neighbouring pairs that the dot product and the chord put in opposite orders


def pairs(space: Space) -> Pairs:
    """Each measured by itself, between documents scaled to length 1."""
    units = unit(space.documents.scores[some_rows(space, 60)])
    first, second = (units[side] for side in np.triu_indices(len(units), 1))
    dots, chords = np.sum(first * second, axis=1), np.linalg.norm(first - second, axis=1)
    angles = np.arctan2(np.linalg.norm(second - first * dots[:, None], axis=1), dots)
    errors = [chords - 2 * np.sin(angles / 2), chords**2 - (2 - 2 * dots), dots - np.cos(angles)]
    reordered = int(np.sum(np.diff(chords[np.argsort(-dots)]) < -EXACT))
    return Pairs(np.degrees(angles), dots, chords, float(np.abs(errors).max()), reordered)


def cloud(space: Space) -> tuple[Indices, Floats]:
    """Pick some documents, and give their places on the map."""
    rows = some_rows(space)
    return rows, space.documents.unit_scores(rows)[:, :2]


def turned(xy: Floats, degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(xy @ np.array([[cos, sin], [-sin, cos]]))


class Change(NamedTuple):
    largest: float  # the largest relative change in a distance
    new_neighbours: float  # the share of points whose nearest is no longer the nearest


def change(before: Floats, after: Floats, metric: str = "euclidean") -> Change:
    old, new = distances(before, metric), distances(after, metric)
    apart = distances(before) > 1e-6 * np.abs(before).max()
    largest = float(np.abs(new[apart] / old[apart] - 1).max(initial=0))
    old[~apart] = new[~apart] = np.inf
    to_old_nearest = new[np.arange(len(new)), old.argmin(axis=1)]
    moved = to_old_nearest > new.min(axis=1) * (1 + EXACT)
    return Change(largest if largest > EXACT else 0.0, float(moved.mean()))


class Unmixing(NamedTuple):
    scores: Floats
    whitened: Floats
    independent: Floats
    degrees: float


def unmixing(space: Space) -> Unmixing:
    """The two steps of ICA, on the first two axes of a demeaned space."""
    scores = space.documents.scores[:, :2]
    whitened = scores / scores.std(axis=0)
    turn = ica(whitened).matrix
    # The order and signs of ICA's axes are arbitrary, so take the smallest turn that gives them.
    degrees = (np.degrees(np.arctan2(-turn[1, 0], turn[0, 0])) + 45) % 90 - 45
    return Unmixing(scores, whitened, turned(whitened, degrees), float(degrees))


class Squashing(NamedTuple):
    values: Floats  # ascending, with median 0 and standard deviation 1
    outputs: Floats
    gap: float  # the largest between the sigmoid and the cumulative distribution
    middle: float  # the share of outputs between ¼ and ¾


def squashing(values: Floats, gain: float) -> Squashing:
    standard = np.sort(values - np.median(values)) / values.std()
    outputs = (1 + np.tanh(gain * standard / 2)) / 2
    gap = np.abs(outputs - (np.arange(len(values)) + 0.5) / len(values)).max()
    return Squashing(standard, outputs, float(gap), float(np.mean(np.abs(outputs - 0.5) < 0.25)))


def infomax_gain(values: Floats, gains: tuple[float, ...]) -> float:
    """The gain whose outputs have the most entropy, which is what infomax ICA maximizes."""
    standard = squashing(values, 1).values

    def entropy(gain: float) -> float:
        u = gain * standard
        return float(np.log(gain) - np.mean(np.logaddexp(0, u) + np.logaddexp(0, -u)))

    return max(gains, key=entropy)


def most_sigmoid_axis(space: Space, gains: tuple[float, ...]) -> int:
    """Find the axis, counted from 0, whose cumulative distribution is nearest to a sigmoid."""
    axes = space.documents.rows.T
    return int(np.argmin([squashing(axis, infomax_gain(axis, gains)).gap for axis in axes]))
