"""The way from a source to a view: each stage of the work, and the key under which it is kept."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import Any, Self, TypeVarTuple, cast

import numpy as np
import pandas as pd

from splogcore.analysis.chance import Chance, chance_in, deals_of, ring_of
from splogcore.counting.counter import NoTermsError, count, without_words
from splogcore.counting.stop_words import StopWords, chosen_language
from splogcore.embedding import permission
from splogcore.embedding.documents import texts_to_embed, with_embedded, with_own
from splogcore.embedding.models import default_for
from splogcore.findings.conditions import NAMING_SETS, meeting, on_findings, without
from splogcore.findings.found import Findings
from splogcore.findings.sets import members_of, names_by_document
from splogcore.latent.fitting import DEFAULT_DIMENSIONS, fit
from splogcore.latent.planes import Basis, chosen_basis, require_one_turn
from splogcore.latent.space import Space
from splogcore.latent.themes import (
    Themes,
    checked_number,
    find_parts,
    find_themes,
    groups_as_themes,
    numbered,
    renamed,
)
from splogcore.latent.view import View, plane_view, themed_view, with_themes
from splogcore.reading.building import UNFILTERED
from splogcore.reading.filters import id_conditions
from splogcore.reading.tables.columns import find_column
from splogcore.runtime.memory import BudgetError
from splogcore.settings.declared import (
    EMBEDDING,
    SETTINGS,
    Settings,
    Stage,
    defaults_of,
    naming_findings,
)
from splogcore.study.cache import Cache, Key, Value
from splogcore.study.sources import Source
from splogcore.values.arrays import Mask, fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Cleaning, Counts
from splogcore.values.frames import JOINER, SET, THEME, as_text, own_column
from splogcore.values.messages import SplogError, listed, naming_wrong_arguments
from splogcore.values.vectors import BOTH, WORDS

Arguments = TypeVarTuple("Arguments")
_LARGE_FILES, _LARGE_TEXT = 5_000_000, 20_000_000  # bytes, characters
_DENSE_AS_FAST = 10  # so many cells of vectors cost a fit as much as one count
_MANY_CELLS, _MANY_ROWS, _HUGE_CELLS, _FEW_DIMENSIONS = 200_000, 1_000, 2_500_000, 10


@dataclass(eq=False, repr=False)
class Stages:
    """The half of `Study` that computes a view. Nothing in it changes once it is made."""

    source: Source
    settings: Settings
    findings: Findings
    cache: Cache
    will_fit: bool = True  # then what could be read, but never fitted, is refused at once

    def replaced(self, **fields: Any) -> Self:
        """Return a copy with another source, settings, findings, cache or `will_fit`."""
        vars(other := copy(self)).update(fields)
        return other

    def up_to(self, last: Stage) -> Self:
        """Return a copy without what comes after `last`, so that it has no part in a key."""
        first = Stage.TURN if self.may_name_themes else last
        later = [name for name, setting in SETTINGS.items() if setting.stage > max(first, last)]
        return self._with(**defaults_of(*later)).replaced(
            findings=Findings(sets=self.findings.sets, theme_names=self.findings.theme_names)
        )

    def unfiltered(self) -> Self:
        """Return a copy that leaves no document out."""
        return self._with(**UNFILTERED)

    @property
    def fingerprint(self) -> Key:
        """All that a function of this study could read."""
        return self.source.key, self.settings, self.findings

    def key(self, stage: Stage) -> Key:
        """All that the work as far as `stage` reads."""
        key = self.source.key, stage, *self.resolved(stage).up_to(stage)
        named = self.settings.separate, self.settings.look_past, self.settings.wedges
        if stage >= Stage.TURN and any(name.lower().startswith(SET) for name in named):
            return *key, *self.findings.fingerprint
        return key

    def run(
        self, work: Callable[[*Arguments], Value], *arguments: *Arguments, is_large: bool = False
    ) -> Value:
        """Do any other work once, for its function and the fingerprints of its arguments."""
        return self.cache.get(self._key_of(work, *arguments), partial(work, *arguments), is_large)

    def has_run(self, work: Callable[..., object], *arguments: Any) -> bool:
        return self.cache.holds(self._key_of(work, *arguments))

    def corpus(self) -> Corpus:
        """Read the documents, and cut and filter them."""

        def read() -> Corpus:
            settings = self.resolved(Stage.READ)
            return self.source.read(self.source.options(settings, self._planned_dimensions))

        return self._unless_refused(self.key(Stage.READ), read, self.source.size > _LARGE_FILES)

    def word_counts(self) -> Counts:
        """Count each document's terms. This never waits for a model."""
        if self.source.counts:
            return self.source.counts
        plain = self if self.may_name_themes else self._with(**defaults_of(*EMBEDDING))
        corpus, key = self.corpus(), plain.key(Stage.COUNT)
        passes = self.settings.ngrams[1] * (3 if self.settings.unit == "characters" else 1)
        is_long = not self.cache.holds(key) and has_much_text(corpus, passes)
        options = self.resolved(Stage.COUNT).of(Stage.COUNT)
        work = partial(count, corpus, **{n: options[n] for n in options if n not in EMBEDDING})
        try:
            return self._unless_refused(key, work, is_long)
        except NoTermsError:
            if self.features() == WORDS:
                raise
            return self.run(without_words, corpus, options["hold_out"])

    def counts(self) -> Counts:
        """Give all that is to be fitted: the counts, with the documents' vectors if they are."""
        words, features = self.word_counts(), self.features()
        if features == WORDS:
            return words
        with_words = features == BOTH and bool(words.matrix.nnz)

        def with_vectors() -> Counts:
            if not (model := self.model()):
                return with_own(words, with_words)
            texts, store = self.texts_to_embed(), self.source.embedded
            return with_embedded(words, texts, store, model, with_words)

        return self.cache.get(self._vectors_key, with_vectors, is_large(words))

    def features(self) -> str:
        """Say what is fitted: words, vectors or both."""
        settings = self.settings
        if self.source.counts or settings.features == WORDS or settings.rows != "documents":
            return WORDS
        if settings.model and settings.vectors:
            raise SplogError("Vectors come from a model or from your own data. Drop one of them.")
        if settings.model or self.corpus().vectors:
            return settings.features or BOTH
        if settings.features:
            raise SplogError("There are no vectors to fit. Give a model, or vectors of your own.")
        return WORDS

    def model(self) -> str:
        """Name the model that is set, with the one that suits the texts in place of `default`."""
        if self.settings.model != permission.DEFAULT:
            return self.settings.model or ""
        name = self.run(_default_model, self.corpus(), self.language())
        if permission.was_asked_for(permission.DEFAULT):
            permission.ask_for(name)
        return name

    def language(self) -> str:
        """Give the code of the language that is set, or else of the one that is guessed."""
        return self.run(_language, self.corpus(), self.settings.language, self.settings.stop_words)

    def texts_unembedded(self) -> list[str]:
        """List the texts that the model has yet to embed, before there can be a fit."""
        if (
            not self.settings.model
            or self.features() == WORDS
            or self.cache.holds(self._vectors_key)
        ):
            return []
        return self.source.embedded.missing(self.model(), self.texts_to_embed())

    def texts_to_embed(self) -> list[str]:
        return self.run(_cleaned_texts, self.corpus(), self.word_counts().cleaning)

    def size(self) -> tuple[Counts, int]:
        """Give the counts and dimensions of the fit, for estimates that are made before it."""
        return self.counts(), self.settings.dimensions or DEFAULT_DIMENSIONS

    def space(self) -> Space:
        """Fit the counts. The named sets are one more column of its documents."""
        space = self._fit()
        if self.findings.sets and space.roster.corpus.noun == "document":
            return self.run(_with_sets, space, self.findings)
        return space

    def found_themes(self, inside: str = "") -> Themes:
        """Find the corpus's themes, or the parts of the theme whose number is `inside`."""
        count, numbers = self.settings.themes, self.settings.theme_numbers
        if not inside:
            work = partial(find_themes, self._fit(), count)
            themes = numbered(self._of_fit("themes", work, count), numbers)
            return renamed(themes, self.findings.theme_names)
        unnamed = self.replaced(findings=replace(self.findings, theme_names=()))
        parent = unnamed.found_themes(inside.rpartition(".")[0])
        work = partial(find_parts, self._fit(), parent, inside)
        parts = self._of_fit(("parts", inside.count(".")), work, count, numbers, inside)
        return renamed(parts, self.findings.theme_names)

    def wedges(self) -> Themes:
        """Give the groups that the wheel shows: the themes, the sets or a column's values."""
        if not (wanted := self.settings.wedges):
            return self.found_themes()
        metadata = self.space().documents.metadata
        labels = as_text(metadata[find_column(wanted, [*metadata])])
        colours = {}
        if labels.name not in self.counts().metadata:  # one in several sets is drawn in the first
            labels = labels.str.partition(JOINER)[0].rename(labels.name)
            colours = self.findings.set_colours
        groups = self._fit(), labels, tuple(colours.items())
        return self.run(groups_as_themes, *groups, is_large=is_large(self.counts()))

    def themes_column(self) -> pd.Series:
        """Give the number and name of each document's theme, as a column of the corpus."""
        space, themes = self._fit(), self.found_themes()
        corpus, names = space.roster.corpus, [one.title for one in themes.members]
        positions = np.full(len(corpus), -1)
        positions[space.roster.rows] = themes.of_points(space.documents)
        cells = pd.array([*names, ""], dtype="str")[positions]
        return pd.Series(cells, name=own_column(THEME, corpus.metadata))

    @naming_wrong_arguments
    def view(self, *, with_themes_too: bool = False) -> View:
        """Place the points, with what the map shows of each. See docs/library.md."""
        space, settings = self.space(), self.settings
        looking = settings.axes, settings.points, settings.scale, settings.flip
        turns = settings.toward, settings.separate, settings.rotate, settings.theme
        require_one_turn(*turns, *settings.own_plane.turns)
        if settings.theme or settings.is_wheel:
            themes = self.found_themes(settings.theme) if settings.theme else self.wedges()
            view = self.cache.get(
                self.key(Stage.VIEW), partial(themed_view, space, themes, *looking)
            )
            # The sets and the themes' names may have changed since it was kept.
            metadata, roster = space.cloud(view.points).metadata, view.roster and space.roster
            return replace(
                view, metadata=metadata, roster=roster, themes=themes, opened=themes.whole
            )
        view = plane_view(space, *looking, self._basis(space) if settings.is_turned else None)
        if settings.has_themes or with_themes_too:
            return with_themes(view, space, self.found_themes())
        return view

    def ring(self) -> Chance | None:
        """Find the view's chance ring. Returns None for a view that cannot have one."""
        view, settings = self.view(), self.settings
        turn = settings.rotate, settings.rotate_dimensions
        way: Hashable = view.axis_names, turn
        if view.wedges or view.opened:
            # An opened theme shares the wheel's ring, and parts of one depth share another.
            is_of_column = bool(view.themes and view.themes.column)
            way = settings.themes, settings.theme.count("."), is_of_column
        is_kept = self.counts().vectors or not is_large(self.counts())
        deals = self._kept_deals if is_kept else deals_of
        work = partial(ring_of, self._fit(), view, *turn, deals)
        return chance_in(view, self._of_fit("chance", work, way, view.points, view.scale))

    def members(self) -> Mask:
        """Mark each set's documents, in a row for each set."""
        key = self.source.key, "members", *self.key(Stage.READ), *self.findings.fingerprint
        return self.cache.get(key, partial(members_of, self.findings.sets, self.corpus()))

    @property
    def sets_column(self) -> str:
        return own_column(SET, self.corpus().metadata.columns)

    def meeting(self, conditions: Sequence[str]) -> Mask:
        """Mark the corpus's documents that meet conditions on columns, sets and themes."""
        corpus = self.corpus()
        named = on_findings(conditions, corpus.metadata.columns).values()
        if wrong := [one.column for one in named if one.relation not in ("=", "!=")]:
            raise SplogError(f"A {wrong[0]} can only be tested by = or !=.")
        members = {(kind, name): self._members_of(kind, name) for kind, _, name in named}
        return meeting(conditions, corpus, members)

    def resolved(self, last: Stage) -> Settings:
        """Give the settings as far as `last`, with ids wherever they name a set or a theme."""
        settings = self.settings
        for name in NAMING_SETS:
            stage = SETTINGS[name].stage
            if stage <= last and naming_findings(getattr(self.settings, name)):
                read = self.settings.up_to(Stage.TURN if self.may_name_themes else stage)
                key = self.source.key, name, *read, *self.findings.fingerprint
                work, is_long = partial(self._as_ids, name), self.source.size > _LARGE_FILES
                settings = replace(settings, **self.cache.get(key, work, is_long))
        return settings

    @property
    def may_name_themes(self) -> bool:
        """Whether the documents that are read or held out can depend on the recipe."""
        return bool(naming_findings(self.settings.where + self.settings.hold_out, THEME))

    def _with(self, **changes: Any) -> Self:
        return self.replaced(settings=self.settings.changed(**changes))

    @property
    def _vectors_key(self) -> Key:
        return self.source.key, "vectors", *self.key(Stage.COUNT)[2:]

    def _key_of(self, *work: Any) -> Key:
        return self.source.key, *map(_identity, work)

    def _fit(self) -> Space:
        if self.source.space:
            return self.source.space
        (counts, dimensions), settings = self.size(), self.settings
        is_few = dimensions <= _FEW_DIMENSIONS
        is_long = counts.matrix.nnz > _HUGE_CELLS or (is_large(counts) and not is_few)
        work = partial(fit, counts, settings.recipe, settings.dimensions)
        return self.cache.get(self.key(Stage.FIT), work, is_long)

    def _of_fit(self, kind: Hashable, work: Callable[[], Value], *choices: Hashable) -> Value:
        """Do work that depends on the fit and on only these later choices."""
        key = self.source.key, kind, *self.key(Stage.FIT)[2:], *choices
        return self.cache.get(key, work, is_large(self.counts()))

    def _basis(self, space: Space) -> Basis:
        own, settings = self.settings.own_plane, self.resolved(Stage.TURN)
        if own_column(THEME, space.roster.metadata) in (
            settings.separate.lower(),
            settings.look_past.lower(),
        ):
            space = space.with_column(self.themes_column())
        if any(own):

            def find() -> Basis:
                sides = self._rows_meeting(own.group_a), self._rows_meeting(own.group_b)
                return own.basis(space, *sides)

            return self.cache.get((*self.key(Stage.TURN), own), find)
        turn = settings.toward, settings.separate, settings.rotate, settings.rotate_dimensions
        # A name can be both a document's and a term's.
        key = *self.key(Stage.TURN), settings.toward and settings.points
        is_long = bool(settings.rotate) and is_large(space.counts)
        return self.cache.get(key, partial(chosen_basis, space, settings.points, *turn), is_long)

    def _kept_deals(self, counts: Counts) -> Iterable[Counts]:
        return self.run(_all_deals, counts)

    def _rows_meeting(self, conditions: Sequence[str]) -> Mask:
        """Mark the rows of the fit that meet conditions, whether they are documents or words."""
        roster = self._fit().roster
        if roster.corpus.noun == "document":
            return self.meeting(conditions)[roster.rows]
        return meeting(conditions, roster.corpus, {})[roster.rows]

    @property
    def _planned_dimensions(self) -> int:
        """Those of the fit to come, if its rows will be about all that are read; or else 0."""
        chosen = self.settings
        is_narrowed = chosen.only or any(getattr(chosen, name) for name in UNFILTERED)
        is_planned = self.will_fit and chosen.rows == "documents" and not is_narrowed
        return (chosen.dimensions or DEFAULT_DIMENSIONS) if is_planned else 0

    def _unless_refused(self, key: Key, work: Callable[[], Value], is_large: bool) -> Value:
        """Do work, and remember a refusal too, as finding no room can take seconds."""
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

    def _members_of(self, kind: str, name: str) -> Mask:
        corpus = self.corpus()
        if kind == SET:
            return self.findings.named(name).among(corpus)
        space = self._fit()
        if space.roster.corpus.noun != "document":
            raise SplogError("These themes are not of documents. Set rows to documents.")
        themes = self.found_themes(checked_number(name).rpartition(".")[0])
        is_member = themes.of_points(space.documents) == themes.members.index(themes.named(name))
        return np.isin(np.arange(len(corpus)), space.roster.rows[is_member])

    def _as_ids(self, name: str) -> dict[str, Any]:
        """Give the changes that put ids in place of the sets and themes in one setting."""
        conditions = getattr(self.settings, name)
        if name == "toward":
            ids = self.counts().ids
            named = without(naming_findings(conditions), ids)
            members = set(self._ids(named)) if named else set()
            return {"toward": (*without(conditions, named), *filter(members.__contains__, ids))}
        loose = self._with(where=without(conditions, naming_findings(conditions)))
        metadata = (loose if name == "where" else self).corpus().metadata
        if not (found := on_findings(conditions, metadata.columns)):
            return {}
        if name == "where":
            # Themes are those of the documents that all the other conditions leave.
            last = [text for text, one in found.items() if one.column == THEME] or list(found)
            rest = self._before(where=without(conditions, last))
            return {"where": rest.resolved(Stage.READ).where, "ids": rest._ids(last)}
        if name != "hold_out":
            return {name: id_conditions(metadata, self._ids(conditions))}
        if self.settings.rows != "documents":
            return {}
        return {name: id_conditions(metadata, self._before(hold_out=())._ids(conditions))}

    def _before(self, **changes: Any) -> Self:
        """Give the study whose themes a condition means, numbered as their source numbers them."""
        held = self.settings.hold_out
        usual = {"hold_out": without(held, naming_findings(held, THEME))}
        return self._with(**usual | changes, theme_numbers=self.source.defaults.theme_numbers)

    def _ids(self, conditions: Sequence[str]) -> tuple[str, ...]:
        if not (ids := tuple(compress(self.corpus().ids, self.meeting(conditions)))):
            raise SplogError(f"No document here meets {listed(conditions)}. Loosen or remove that.")
        return ids


def _language(corpus: Corpus, language: str | None, stop_words: StopWords) -> str:
    return chosen_language(language, stop_words, corpus.texts)


def _default_model(corpus: Corpus, language: str) -> str:
    return default_for(corpus.texts, language)


def _cleaned_texts(corpus: Corpus, cleaning: Cleaning) -> list[str]:
    return texts_to_embed(corpus.texts, cleaning)


def _with_sets(space: Space, findings: Findings) -> Space:
    return space.with_column(names_by_document(findings.sets, space.counts.corpus))


def _all_deals(counts: Counts) -> tuple[Counts, ...]:
    """Keep the deals for the next recipe, since dealing costs more than a small fit."""
    return tuple(deals_of(counts))


def has_much_text(corpus: Corpus, passes: int = 1) -> bool:
    return passes * sum(map(len, corpus.texts)) > _LARGE_TEXT


def is_large(counts: Counts) -> bool:
    """Whether a fit of all the dimensions takes long enough to hold up other people."""
    (rows, terms), vectors = counts.matrix.shape, counts.features.vectors
    cells, columns = counts.matrix.nnz + vectors.size / _DENSE_AS_FAST, terms + vectors.shape[1]
    return bool(cells > _MANY_CELLS and min(rows, columns) > _MANY_ROWS)


def _identity(argument: Any) -> Hashable:
    if isinstance(argument, np.ndarray):
        return fingerprint_of(argument)
    if isinstance(argument, pd.Series):
        return fingerprint_of(argument.name, pd.util.hash_pandas_object(argument).to_numpy())
    return cast(Hashable, getattr(argument, "fingerprint", argument))
