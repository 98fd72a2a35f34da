"""Keep a picture familiar from one setting to the next, without changing any setting.

A fit's signs are arbitrary, and so are its themes' numbers. When a plane or a set of themes is
first seen, it gets those that best match the last picture, and it keeps them for good. Links and
exports carry them, as `flip` and `theme_numbers`, so that they give the picture on the screen.
"""

import itertools
from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.themes import Themes
from splogcore.latent.view import View, flipped, matching_flip
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.settings.declared import Settings, Stage
from splogcore.study.sources import Source
from splogcore.study.study import Study
from splogcore.values.arrays import Floats, Indices

_MOST_KEPT = 50_000  # documents
_LEAST_OVERLAP = 0.1


class Steadier:
    """Remembers the mirrors and the themes' numbers that one visitor has seen of one corpus."""

    def __init__(self, source: Source) -> None:
        self._defaults, self._first_mirrors = source.defaults, source.mirrors
        self._mirrors = {source.defaults.up_to(Stage.TURN): source.mirrors}
        self._numbers = {_partition(source.defaults): source.defaults.theme_numbers}
        self._last_mirrors = source.mirrors
        self._last_themes: tuple[Hashable, Membership] | None = None

    def for_more_documents(self) -> "Steadier":
        """Go on from the last picture. The same settings now give other themes than they did."""
        other = deepcopy(self)
        other._numbers.clear()
        return other

    def as_drawn(self, settings: Settings) -> Settings:
        """Add the steadying mirror and numbers to settings.

        The visitor's own mirror goes on top.
        """
        mirrors = self._mirrors.get(settings.up_to(Stage.TURN), self._last_mirrors)
        if settings.has_named_ends:
            mirrors = frozenset()
        numbers = self._numbers.get(_partition(settings), ()) if settings.has_themes else ()
        return replace(settings.mirroring(settings.mirrored_axes ^ mirrors), theme_numbers=numbers)

    def as_chosen(self, drawn: Settings) -> Settings:
        """Take a link's mirror and numbers as the steady ones, and give its other settings."""
        if drawn.has_themes:
            self._numbers[_partition(drawn)] = drawn.theme_numbers
        settings = replace(drawn, theme_numbers=self._defaults.theme_numbers)
        self._mirrors.setdefault(settings.up_to(Stage.TURN), self._first_mirrors)
        return replace(settings, flip=self.as_drawn(settings).flip)

    def numbered(self, study: Study, chosen: Settings) -> Study:
        """Number the themes as last seen. `study` has the `chosen` settings that apply."""
        key, last = _partition(chosen), self._last_themes
        if study.settings.features != chosen.features:  # the words stand in for awaited vectors
            return study.changed(theme_numbers=self._as_last_seen(study))
        if key not in self._numbers:
            self._numbers[key] = self._as_last_seen(study)
        study = study.changed(theme_numbers=self._numbers[key])
        if not last or last[0] != (key, self._numbers[key]):
            self._last_themes = (key, self._numbers[key]), membership(study.found_themes())
        return study

    def _as_last_seen(self, study: Study) -> tuple[int, ...]:
        last = self._last_themes
        return matching_numbers(last[1], study.found_themes()) if last else ()

    def steadied(self, view: View, chosen: Settings, last: View | None) -> View:
        chosen = replace(chosen, axes=view.axes)
        has_signs = not (view.wedges or chosen.has_named_ends)
        if (plane := chosen.up_to(Stage.TURN)) not in self._mirrors and has_signs:
            usual, self._mirrors[plane] = self.as_drawn(chosen), self._last_mirrors
            if last and (last.points, last.axes) == (view.points, view.axes):
                best = replace(usual, flip=matching_flip(flipped(view, usual.flip), last))
                self._mirrors[plane] ^= best.mirrored_axes ^ usual.mirrored_axes
        self._last_mirrors = self._mirrors.get(plane, self._last_mirrors)
        return flipped(view, self.as_drawn(chosen).flip)


def _partition(settings: Settings) -> Hashable:
    return settings.up_to(Stage.FIT), settings.themes


class Membership(NamedTuple):
    """Who was in which theme: under a megabyte, with no ids or text."""

    hashes: Indices  # of each document's id
    sources: Indices  # of the id of the document that a passage was cut from, or else its own
    positions: Indices
    numbers: tuple[int, ...]  # of the theme at each position, by falling size


def membership(themes: Themes) -> Membership:
    """Record who is in each theme. Of a large corpus it keeps the lowest hashes, as a sample."""
    by_size = themes.by_size
    rows = np.concatenate([theme.rows for theme in by_size])
    positions = np.repeat(np.arange(len(by_size), dtype=np.int16), [len(t.rows) for t in by_size])
    hashes = _hashed(themes.ids)[rows]
    kept = np.argsort(hashes)[:_MOST_KEPT]
    sources = _hashed(PASSAGE_NUMBER.sub("", themes.ids[row]) for row in rows[kept].tolist())
    numbers = tuple(int(theme.number) for theme in by_size)
    return Membership(hashes[kept], sources, positions[kept], numbers)


def matching_numbers(earlier: Membership, later: Themes) -> tuple[int, ...]:
    """The `theme_numbers` that let most of `later` keep the numbers of `earlier`."""
    from scipy.optimize import linear_sum_assignment

    now = membership(later)
    shared = _shared(now, earlier, now.hashes, earlier.hashes)
    if not shared.any():  # one was cut into passages
        shared = _shared(now, earlier, now.sources, earlier.sources)
    dice = 2 * shared / np.maximum(shared.sum(axis=1)[:, None] + shared.sum(axis=0), 1e-9)
    pairs = zip(*linear_sum_assignment(dice, maximize=True), strict=True)
    kept = {new: earlier.numbers[old] for new, old in pairs if dice[new, old] >= _LEAST_OVERLAP}
    free = (number for number in itertools.count(1) if number not in kept.values())
    numbers = tuple(kept.get(position) or next(free) for position in range(len(dice)))
    return () if numbers == tuple(range(1, len(numbers) + 1)) else numbers


def _shared(first: Membership, second: Membership, *keys: Indices) -> Floats:
    """How many keys each theme of `first` has in common with each of `second`."""
    distinct, codes = np.unique(np.concatenate(keys), return_inverse=True)
    a, b = (
        sparse.csr_array(
            (np.ones(len(own)), (one.positions, own)), (len(one.numbers), len(distinct))
        )
        for one, own in zip((first, second), np.split(codes, [len(keys[0])]), strict=True)
    )
    return np.asarray((a @ b.T).toarray())


def _hashed(ids: Iterable[str]) -> Indices:
    return np.asarray(pd.util.hash_array(np.array([*ids], object), categorize=False), np.int64)
