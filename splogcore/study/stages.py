"""Each stage of the work, computed when it is asked for, through a cache that the caller gives."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar, cast

import numpy as np

from splogcore.analysis.chance import Chance, chance_in, deals_of, ring_of
from splogcore.analysis.groups import group
from splogcore.analysis.repeats import repeats_of
from splogcore.counting.counter import count
from splogcore.findings.conditions import naming_findings
from splogcore.findings.found import Findings
from splogcore.findings.sets import members_of, names_by_document
from splogcore.latent.fitting import DEFAULT_DIMENSIONS, default_preset, fit
from splogcore.latent.planes import chosen_basis, principal_axes, require_one_turn
from splogcore.latent.space import Space
from splogcore.latent.themes import (
    Themes,
    find_parts,
    find_themes,
    numbered,
    parts_along,
)
from splogcore.latent.view import View, themed_view, view_in
from splogcore.reading.building import UNFILTERED
from splogcore.reading.reader import read_options
from splogcore.runtime.memory import BudgetError
from splogcore.settings.declared import SETTINGS, Settings, Stage, preset_steps
from splogcore.study import resolving
from splogcore.study.sources import Source
from splogcore.values.arrays import Floats, Mask, fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.frames import SET, THEME, own_column

Value = TypeVar("Value")
Key = tuple[Hashable, ...]  # the source's key, the kind of work, then all that it depends on
_LARGE_FILES, _LARGE_TEXT = 5_000_000, 20_000_000  # bytes, characters
_MANY_CELLS, _MANY_ROWS, _HUGE_CELLS, _FEW_DIMENSIONS = 200_000, 1_000, 2_500_000, 10


class Cache(Protocol):
    def holds(self, key: Key) -> bool: ...

    def get(self, key: Key, compute: Callable[[], Value], is_large: bool = False) -> Value:
        """`is_large` says that the work may take over a few seconds."""


class Latest:
    """A cache for one caller: the newest result of each kind of work."""

    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[Key, object]] = {}

    def holds(self, key: Key) -> bool:
        return key[1] in self._results and self._results[key[1]][0] == key

    def get(self, key: Key, compute: Callable[[], Value], is_large: bool = False) -> Value:
        known, value = self._results.get(key[1], (None, None))
        if known != key:
            del value  # so that the old result is freed before the new one is made
            self._results.pop(key[1], None)
            self._results[key[1]] = key, (value := compute())
        return cast(Value, value)


@dataclass(frozen=True)
class Pipeline:
    source: Source
    settings: Settings
    cache: Cache = field(default_factory=Latest)
    findings: Findings = field(default_factory=Findings)
    will_fit: bool = True  # then what could be read, but never fitted, is refused at once

    def changed(self, **changes: Any) -> "Pipeline":
        return replace(self, settings=self.settings.changed(**changes))

    def key(self, stage: Stage) -> Key:
        turn = self.settings.of(Stage.TURN).values() if stage >= Stage.TURN else ()
        is_by_sets = any(isinstance(one, str) and one.lower().startswith(SET) for one in turn)
        sets = self.findings.fingerprint * is_by_sets
        return self.source.key, stage, *self.plain(stage).up_to(stage), *sets

    @property
    def fingerprint(self) -> Key:
        """As an argument of `run`, a pipeline stands for its space and its sets."""
        return *self.key(Stage.FIT), *self.findings.fingerprint

    def corpus(self) -> Corpus:
        def read() -> Corpus:
            arguments = self.plain(Stage.READ).arguments(Stage.READ)
            metadata = (name := arguments.pop("metadata", "")) and self.source.file_named(name)
            options = read_options(**arguments, dimensions=self._planned_dimensions)
            return self.source.read(replace(options, metadata=metadata or None))

        return self._unless_refused(self.key(Stage.READ), read, self.source.size > _LARGE_FILES)

    @property
    def _planned_dimensions(self) -> int:
        """Those of the fit to come, if its rows will be about all that are read."""
        chosen = self.settings
        is_narrowed = chosen.only or any(getattr(chosen, name) for name in UNFILTERED)
        is_planned = self.will_fit and chosen.rows == "documents" and not is_narrowed
        return (chosen.dimensions or DEFAULT_DIMENSIONS) if is_planned else 0

    def _unless_refused(self, key: Key, work: Callable[[], Value], is_large: bool) -> Value:
        """Finding that there is no room can take seconds, so that is remembered too."""
        if self.cache.holds(key):
            return self.cache.get(key, work, is_large)
        refusal = key[0], "refusal", *key[1:], self._planned_dimensions
        known: tuple[Any, ...] = self.cache.get(refusal, tuple) if self.cache.holds(refusal) else ()
        if known:
            raise BudgetError(*known)
        try:
            return self.cache.get(key, work, is_large)
        except BudgetError as error:
            self.cache.get(refusal, partial(tuple, error.args))
            raise

    def counts(self) -> Counts:
        corpus, key = self.corpus(), self.key(Stage.COUNT)
        passes = self.settings.ngrams[1] * (1 + 2 * (self.settings.unit == "characters"))
        is_long = not self.cache.holds(key) and has_much_text(corpus, passes)
        work = partial(count, corpus, **self.plain(Stage.COUNT).of(Stage.COUNT))
        return self._unless_refused(key, work, is_long)

    def size(self) -> tuple[Counts, int]:
        """The counts and dimensions of the fit, for estimates that are made before it."""
        return self.counts(), self.settings.dimensions or DEFAULT_DIMENSIONS

    def space(self) -> Space:
        counts, settings = self.counts(), self.settings
        is_few = (settings.dimensions or DEFAULT_DIMENSIONS) <= _FEW_DIMENSIONS
        is_long = counts.matrix.nnz > _HUGE_CELLS or (is_large(counts) and not is_few)
        work = partial(fit, counts, settings.recipe, **settings.of(Stage.FIT))
        return self.cache.get(self.key(Stage.FIT), work, is_long)

    def grouped(self) -> Space:
        """The space, with columns for its k-means groups, if they are asked for, and its sets."""
        space = self.space()
        if self.settings.groups:
            work = partial(group, space, **self.settings.of(Stage.GROUP))
            space = self.cache.get(self.key(Stage.GROUP), work, is_large(space.counts))
        return self.with_sets(space)

    def with_sets(self, space: Space) -> Space:
        is_bare = not self.findings.sets or space.counts.corpus.noun != "document"
        return space if is_bare else self.run(_with_sets, space, self.findings)

    def members(self) -> Mask:
        """Sets by the corpus's documents."""
        key = self.source.key, "members", *self.key(Stage.READ), *self.findings.fingerprint
        return self.cache.get(key, partial(members_of, self.findings.sets, self.corpus()))

    @property
    def sets_column(self) -> str:
        return own_column(SET, self.corpus().metadata.columns)

    @property
    def set_colours(self) -> dict[str, str]:
        return {one.name: one.colour for one in self.findings.sets}

    def themes(self) -> Themes:
        work = partial(find_themes, self.space(), self.settings.themes)
        return numbered(self._of_fit("themes", work, self.settings.themes), self._numbers)

    def parts(self, number: str) -> Themes:
        """Of the theme with this number; with none, the corpus's themes."""

        def find(themes: Themes, step: str) -> Themes:
            work = partial(find_parts, self.space(), themes, step)
            kind = "parts", step.count(".")
            return self._of_fit(kind, work, self.settings.themes, self._numbers, step)

        return parts_along(self.themes(), number, find)

    def view(self) -> View:
        space, settings = self.grouped(), self.plain(Stage.VIEW)
        looking = settings.axes, settings.points, settings.scale, settings.flip
        turn = settings.toward, settings.separate, settings.rotate, settings.rotate_dimensions
        own = self.settings.own_plane  # its groups keep their names
        require_one_turn(*turn[:3], settings.theme, *own.turns)
        if settings.theme or settings.is_wheel:
            themed = partial(themed_view, space, self.parts(settings.theme), *looking)
            view = self.cache.get(self.key(Stage.VIEW), themed)
            return replace(view, metadata=space.cloud(view.points).metadata)  # sets may change
        basis = principal_axes(space)
        if any(own):
            key = *self.key(Stage.TURN), own
            basis = self.cache.get(key, partial(own.basis, space, self.meeting))
        elif settings.is_turned:
            # A name can be both a document's and a term's.
            key = *self.key(Stage.TURN), settings.toward and settings.points
            work = partial(chosen_basis, space, settings.points, *turn)
            basis = self.cache.get(key, work, bool(settings.rotate) and is_large(space.counts))
        return view_in(space, basis, *looking)

    def chance(self) -> Chance | None:
        view, settings = self.view(), self.settings
        turn = settings.rotate, settings.rotate_dimensions
        # An opened theme shares the wheel's ring, and parts of one depth share another.
        is_themed = view.themes is not None
        way = (settings.themes, settings.theme.count(".")) if is_themed else (view.axis_names, turn)
        deals = deals_of if is_large(self.counts()) else partial(self.run, _all_deals)
        work = partial(ring_of, self.space(), view, *turn, deals)
        return chance_in(view, self._of_fit("chance", work, way, view.points, view.scale))

    def repeats(self, number: str = "") -> Floats | None:
        """For each member of `parts(number)`, or None if it cannot be tested."""
        work = partial(repeats_of, self.space(), self.parts(number))
        return self._of_fit("repeats", work, self.settings.themes, number and self._numbers, number)

    @property
    def _numbers(self) -> tuple[int, ...]:
        return self.settings.theme_numbers

    def _of_fit(self, kind: Hashable, work: Callable[[], Value], *choices: Hashable) -> Value:
        """Work that depends on the fit and on only these later choices."""
        key = self.source.key, kind, *self.key(Stage.FIT)[2:], *choices
        return self.cache.get(key, work, is_large(self.counts()))

    def run(self, work: Callable[..., Value], *arguments: Any, is_large: bool = False) -> Value:
        """Any other work, known by its function and the fingerprints of its arguments."""
        return self.cache.get(self._key_of(work, *arguments), partial(work, *arguments), is_large)

    def has_run(self, work: Callable[..., object], *arguments: Any) -> bool:
        return self.cache.holds(self._key_of(work, *arguments))

    def _key_of(self, *work: Any) -> Key:
        return self.source.key, *map(_identity, work)

    def meeting(self, conditions: Sequence[str]) -> Mask:
        """Of the corpus's documents. Conditions are as for `where`, on sets and themes too."""
        return resolving.meeting(self, conditions)

    def plain(self, last: Stage) -> Settings:
        """The settings as far as `last`, with ids wherever they name a set or a theme."""
        settings = self.settings
        for name, conditions in self._likely.items():
            if conditions and SETTINGS[name].stage <= last:
                settings = replace(settings, **self._resolved(name))
        return settings

    @cached_property
    def _likely(self) -> dict[str, tuple[str, ...]]:
        return {name: naming_findings(getattr(self.settings, name)) for name in resolving.RESOLVERS}

    @property
    def may_name_themes(self) -> bool:
        """If so, which documents are read or held out can depend on the recipe."""
        return bool(naming_findings(self._likely["where"] + self._likely["hold_out"], THEME))

    def _resolved(self, name: str) -> dict[str, Any]:
        last = Stage.TURN if self.may_name_themes else SETTINGS[name].stage
        key = self.source.key, name, *self.settings.up_to(last), *self.findings.fingerprint
        work = partial(resolving.RESOLVERS[name], self)
        return self.cache.get(key, work, self.source.size > _LARGE_FILES)

    def suited(self) -> "Pipeline":
        """With the recipe that suits these counts, for a source that brings none of its own."""
        return self.changed(**preset_steps(default_preset(self.counts().corpus)))


def _with_sets(space: Space, findings: Findings) -> Space:
    column = names_by_document(findings.sets, space.counts.corpus)
    return space.with_column(str(column.name), column.iloc[space.counts.rows].tolist())


def _all_deals(counts: Counts) -> tuple[Counts, ...]:
    """Dealing costs more than a small fit, so they are kept for the next recipe."""
    return tuple(deals_of(counts))


def has_much_text(corpus: Corpus, passes: int = 1) -> bool:
    return passes * sum(map(len, corpus.texts)) > _LARGE_TEXT


def is_large(counts: Counts) -> bool:
    """Whether a fit of all the dimensions takes long enough to hold up other people."""
    return bool(counts.matrix.nnz > _MANY_CELLS and min(counts.matrix.shape) > _MANY_ROWS)


def _identity(argument: Any) -> Hashable:
    if isinstance(argument, np.ndarray):
        return fingerprint_of(argument)
    return cast(Hashable, getattr(argument, "fingerprint", argument))
