"""`Study`: the one route to every view, answer and picture, in the app, the command or code."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, Self, TypeAlias, cast

import numpy as np
import pandas as pd

from splogcore.analysis.attribution import nearest_groups, told_apart
from splogcore.analysis.chance import NO_RING, why_no_ring
from splogcore.analysis.diagnoses import diagnoses_table
from splogcore.analysis.questions import trends
from splogcore.analysis.questions.concordances import Concordance, concordance_of
from splogcore.analysis.questions.crosses import Cross, Means, cross_of, means_of, of_every_document
from splogcore.analysis.questions.groupings import Grouping, by_column, by_sets, by_themes
from splogcore.analysis.questions.periods import Periods
from splogcore.analysis.questions.shuffling import USUAL_CARE
from splogcore.analysis.search import search
from splogcore.analysis.theme_tables import themes_table, verdict
from splogcore.embedding.models import identity_of
from splogcore.figures.paths import periods_along
from splogcore.figures.pictures import PICTURE_SUFFIXES, MapPicture, checked_looks, picture_of
from splogcore.figures.places import wants_places
from splogcore.figures.screen import UNTOUCHED, Screen
from splogcore.findings.conditions import without
from splogcore.findings.found import Findings
from splogcore.findings.sets import names_by_document, read_sets, with_sets
from splogcore.latent.fitting import default_recipe
from splogcore.project_file.settings import entries_of
from splogcore.project_file.vectors import EMBEDDED, packed_vectors
from splogcore.project_file.writing import packed_tables, project_writer, with_its_texts_named
from splogcore.reading.narrowing import with_usual_split
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.reading.paths import file_at
from splogcore.reading.tables.columns import find_column
from splogcore.runtime import files
from splogcore.runtime.memory import BudgetError
from splogcore.settings import declared
from splogcore.settings.declared import NARROWING, TURNS, UNTURNED, Settings, Stage, naming_findings
from splogcore.settings.kinds import one_text, several
from splogcore.settings.starting_points import has_short_texts, suited_start
from splogcore.study import questions
from splogcore.study.cache import Cache, Latest
from splogcore.study.questions import Answer, Question, care_of
from splogcore.study.sources import (
    Source,
    files_named_by,
    listed_ids,
    refuse_to_overwrite,
    source_of,
)
from splogcore.study.stages import Stages, is_large
from splogcore.values.arrays import Floats
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.frames import SET, THEME, own_column, with_metadata
from splogcore.values.messages import SplogError, naming_wrong_arguments
from splogcore.values.vectors import NoModelError

Several: TypeAlias = str | Sequence[str] | None
Location: TypeAlias = str | os.PathLike[str]
_KEPT_IN_A_PROGRAM = 4  # results of each kind
_WHEEL_DOCUMENTS, _WHEEL_SHARE = 300, 0.05
_NOTEBOOK_PIXELS = 640


class Study(Stages):
    """A corpus with its settings and findings, and all that can be asked of it.

    `source` is a DataFrame, a list of texts, a path, a project or "sample:NAME". Any setting may
    follow, by the name of its flag, over those that a project or a sample brings; `corpus_only`
    leaves a project's aside. `sets` is the path of a table of named sets. See docs/library.md.
    """

    notices: tuple[str, ...] = ()  # on how a project's settings and the sets were taken

    @naming_wrong_arguments
    def __init__(
        self,
        source: object,
        /,
        *,
        sets: Location | None = None,
        corpus_only: bool = False,
        **settings: Any,
    ) -> None:
        bare = self.of(source_of(source), cache=Latest(_KEPT_IN_A_PROGRAM))
        vars(self).update(vars(bare.opened(sets, corpus_only, **settings)))

    @classmethod
    def of(
        cls,
        source: Source,
        settings: Settings | None = None,
        cache: Cache | None = None,
        findings: Findings | None = None,
    ) -> Self:
        """Assemble one from its parts, reading nothing. What is not given is the source's own."""
        findings = source.findings if findings is None else findings
        study = cls.__new__(cls)
        Stages.__init__(study, source, settings or source.defaults, findings, cache or Latest())
        return study

    def opened(self, sets: Location | None = None, corpus_only: bool = False, **given: Any) -> Self:
        """Apply a person's choices to a new source. One with no recipe gets the one that suits."""
        source, given = self.source.taking_in(given)
        given = declared.checked(given)
        is_bare = source.is_project and corpus_only
        saved = Settings() if is_bare else self.settings
        # Only a rotation has axes beyond the second.
        is_beyond = max(given.get("axes", [0])) > 2 and not saved.rotate
        if given.keys() & TURNS or is_beyond or given.get("layout") == "wheel":
            given = UNTURNED | given
        flip = saved.changed(**given).mirroring(saved.mirrored_axes).flip
        study = self.replaced(source=source, settings=saved.changed(**{"flip": flip} | given))
        study.notices = () if is_bare else source.notices
        where, held = study.settings.where, study.settings.hold_out
        loose = study._with(
            where=without(where, naming_findings(where)),
            hold_out=without(held, naming_findings(held)),
        )
        corpus = loose.corpus()
        if path := one_text(sets):
            named, notices = read_sets(file_at(path), corpus)
            study.findings = study.findings.taking_in(named, corpus)
            study.notices += notices
        if is_bare or not (source.sample or source.is_project):
            rows = corpus if study.settings.rows == "documents" else loose.word_counts().corpus
            steps = asdict(default_recipe(rows))
            study = study._with(**{name: given.get(name, usual) for name, usual in steps.items()})
        return study._with_looks_checked(given)

    @naming_wrong_arguments
    def changed(self, **settings: Any) -> Self:
        """Return a study with other settings, which shares what this one has computed."""
        source, given = self.source.taking_in(settings)
        given = declared.checked(given)
        return self.replaced(source=source)._with(**given)._with_looks_checked(given)

    def with_suited_start(self) -> Self:
        """Choose the counting and the recipe that suit new texts. Its source says what they are."""
        if (corpus := self.corpus()).table or self.source.sample:
            return self
        changes, said = suited_start(corpus, self.language(), self.settings.split)
        suited = self._with(**changes).replaced(source=replace(self.source, chosen_start=said))
        try:
            suited.word_counts()
        except SplogError:  # such as passages that would not fit in the memory
            return self
        return suited

    def with_first_layout(self) -> Self:
        """Choose the wheel for many short answers, or for many texts whose plane shows little."""
        plane = self if self.cache.holds(self.key(Stage.FIT)) else self._with(dimensions=2)
        if len(self.counts().ids) < _WHEEL_DOCUMENTS:
            return self
        if has_short_texts(self.corpus()):
            return self._with(layout="wheel")
        # Many copies of one short answer can fill a plane that shows nothing of the others.
        shown = min((view := plane.view()).shown_overall, 2 * float(np.median(view.shown)))
        return self._with(layout="wheel") if shown < _WHEEL_SHARE else self

    def __repr__(self) -> str:
        return f"<Study of {len(self.corpus()):,} documents>"

    def _repr_html_(self) -> str:
        """Show the interactive map in a notebook, in a frame that needs no server."""
        picture = self.picture(can_zoom=True)
        page = files.in_memory(picture.writer(".html")).decode()
        said = *self.notices, *self.counts().notices, *picture.view.notices, *picture.notices
        return (
            f'<iframe title="Splog map" sandbox="allow-scripts" srcdoc="{escape(page)}" '
            f'style="width:100%;height:{_NOTEBOOK_PIXELS}px;border:0"></iframe>'
            f"<small>{escape(' '.join(said))}</small>"
        )

    # Tables. Each has its verdict and any other remarks in `attrs["notices"]`.

    @naming_wrong_arguments
    def themes(self, by: str | None = None) -> pd.DataFrame:
        """List the themes, or the opened theme's parts. `by` counts them by a column's values."""
        found = self.found_themes(self.settings.theme)
        if by is None:
            said = *found.notices, *found.about_names, verdict(found)
            return _noted(themes_table(self.space(), found), *said)
        cross, themes = self.themes_by(by), found.by_number
        names = {"theme": [one.number for one in themes], "name": [one.name for one in themes]}
        table = pd.DataFrame(cross.counts, columns=cross.by and cross.by.values)
        return _noted(with_metadata(names, table), *found.notices, cross.verdict, *cross.notices)

    @naming_wrong_arguments
    def renamed(self, names: Mapping[int | str, str]) -> Self:
        """Return a study whose themes of these numbers have these names, under any settings."""
        if not isinstance(names, Mapping):
            raise SplogError("Give the names by the themes' numbers, as in {3: 'Sound'}.")
        findings, themes = self.findings, self.found_themes()
        for number, name in names.items():
            findings = findings.naming(themes, one_text(number), one_text(name))
        return self.replaced(findings=findings)

    @naming_wrong_arguments
    def chance(self) -> pd.DataFrame:
        """Give the view's chance `ring`, and the share of the points `beyond` it."""
        if not (found := self.ring()):
            raise SplogError(why_no_ring(self.counts()) or NO_RING)
        return found.to_frame()

    @naming_wrong_arguments
    def diagnose(self) -> pd.DataFrame:
        """List what may mislead on the map."""
        return diagnoses_table(self.space(), self.view())

    @naming_wrong_arguments
    def search(self, query: str, top: int | None = 10) -> pd.DataFrame:
        """Rank the `top` documents, or all with None, by their likeness to `query`."""
        found = search(space := self.space(), query, top)
        return space.roster.corpus.indexed(found)

    @naming_wrong_arguments
    def contrast(
        self, a: Several, b: Several = None, *, apart: str | None = None, any_length: bool = False
    ) -> pd.DataFrame:
        """List the words on which the documents that meet `a` differ from `b`, or from the rest.

        In this and the next three, `apart` is "auto", "none" or a column whose documents move
        together, and `any_length` compares documents whatever their lengths.
        """
        if not (a := several(a)):
            raise SplogError("Give group A as a condition, such as party=Whig.")
        return self._table(questions.HowDiffer(a, several(b), care_of(apart, any_length)))

    @naming_wrong_arguments
    def trend(
        self,
        over: str,
        terms: Several = None,
        *,
        by: str | None = None,
        period: str | float | None = None,
        movers: bool = False,
        apart: str | None = None,
        any_length: bool = False,
    ) -> pd.DataFrame:
        """Give the rates of `terms`, or the shares of the values of `by`, in periods of `over`.

        With neither, it follows the words that moved most. With `movers`, it ranks every word.
        """
        what = one_text(over), several(terms), one_text(by), one_text(period), movers
        return self._table(questions.trend_question(*what, care_of(apart, any_length)))

    @naming_wrong_arguments
    def cross(
        self,
        rows: str = THEME,
        by: str | None = None,
        *,
        mean: str | None = None,
        apart: str | None = None,
        any_length: bool = False,
    ) -> pd.DataFrame:
        """Count each theme's, set's or value's documents, `by` another or with a `mean`."""
        names = one_text(rows), one_text(by), one_text(mean)
        return self._table(questions.HowMany(*names, care_of(apart, any_length)))

    @naming_wrong_arguments
    def attribute(
        self,
        label_column: str,
        apart: str | None = None,
        summary: bool = False,
        confusion: bool = False,
        *,
        any_length: bool = False,
    ) -> pd.DataFrame:
        """Give each document's `label`, the group that it is `nearest`, and the `next`.

        It is left out of its own group, with the rest of its source. `summary` gives the balanced
        accuracy instead, and `confusion` where each group went.
        """
        label_column, care = one_text(label_column), care_of(apart, any_length)
        questions.require_switches(summary=summary, confusion=confusion)
        if summary and confusion:
            raise SplogError("The summary and the confusion table are two tables. Ask for one.")
        if summary or confusion:
            found = self.answer(questions.CanTellApart(label_column, care))
            table = found.summary if summary else found.confusion
            return _noted(table, found.verdict, found.method, *found.notices)
        nearest = nearest_groups(space := self.space(), label_column, care)
        corpus, column = space.roster.corpus, find_column(label_column, [*space.roster.metadata])
        every = space.roster.for_every_document(dict(nearest[["nearest", "next"]].items()))
        table = every[["id", "nearest", "next"]]
        table.insert(1, "label", corpus.metadata[column].astype("str").fillna(""))
        return _noted(corpus.lined_up(table), *nearest.attrs["notices"])

    @naming_wrong_arguments
    def concordance(
        self, term: str, *, where: Several = None, sort: str = "document"
    ) -> pd.DataFrame:
        """List each use of a word, a phrase or a `prefix*`, in the documents that meet `where`.

        `sort` is "document", "left" or "right".
        """
        found = self.answer(questions.WhereIs(one_text(term), several(where), one_text(sort)))
        return _noted(found.table, found.verdict, *found.notices)

    @naming_wrong_arguments
    def save(self, path: Location) -> list[str]:
        """Write the whole study as .splog, or its map as .svg, .pdf, .png or .html."""
        files.check_destination(path := files.as_path(path), (PROJECT_SUFFIX, *PICTURE_SUFFIXES))
        if (suffix := path.suffix.lower()) == PROJECT_SUFFIX:
            if self.settings.model:
                self.counts()  # makes the vectors, so that the project opens without the model
            return files.save({path: self.project_writer()})
        self.refuse_to_overwrite(path)
        return files.save({path: self.picture(can_zoom=suffix == ".html").writer(suffix)})

    # The same answers as values, for the app, the command and the exports.

    def themes_by(self, column: str) -> Cross:
        """Count the themes, or the opened theme's parts, by a column."""
        counts, themes = self.counts(), by_themes(self.found_themes(self.settings.theme), THEME)
        return self.run(cross_of, counts, themes, self._grouping(counts, column), USUAL_CARE)

    def answer(self, asked: Question[Answer]) -> Answer:
        """Answer a question. All but attribution are about documents, whatever the map's rows."""
        if isinstance(asked, questions.CanTellApart):
            space = self.space()
            found = self.run(
                told_apart, space, asked.column, asked.care, is_large=is_large(space.counts)
            )
            return cast(Answer, found)
        if isinstance(asked, questions.HowMany):
            return cast(Answer, self._with(rows="documents")._how_many(asked))
        if self.word_counts().is_signed:
            raise SplogError("That needs counts, and this table has negative numbers.")
        return cast(Answer, self._with(rows="documents")._from_counts(asked))

    def picture(
        self, layout: Floats | None = None, screen: Screen = UNTOUCHED, can_zoom: bool = False
    ) -> MapPicture:
        """Dress the map, or UMAP's `layout` of it. One that can be zoomed names themes' parts."""
        is_named = wants_places(self.view(), layout)
        view, parts = self.view(with_themes_too=is_named), []
        has_parts = is_named and view.points == "documents" and not view.opened
        if view.themes and has_parts and (can_zoom or screen.zoom):
            parts = [self.found_themes(theme.number) for theme in view.themes.members]
        (periods, notices), chance = self.path(), None
        try:
            chance = self.ring() if layout is None else None
        except (BudgetError, NoModelError) as refusal:  # the map is sound without its ring
            notices = [*notices, f"No chance ring is drawn. {refusal}"]
        picture = picture_of(
            self.space(),
            view,
            self.settings,
            layout=layout,
            chance=chance,
            parts=parts,
            periods=periods,
            set_colours=self.findings.set_colours,
            screen=screen,
        )
        return picture._replace(notices=(*picture.notices, *notices))

    def path(self) -> tuple[Periods | None, list[str]]:
        """Give the periods that the map's path joins, or a notice if its column does not suit."""
        if not (column := self.settings.path):
            return None, []
        try:
            return self.run(periods_along, self.counts(), column), []
        except SplogError as error:
            return None, [f"No path is drawn. {error}"]

    def project_writer(self) -> files.Writer:
        """Write every document, uncut, with the filter and the way to cut them as settings."""
        settings, sample, corpus = self.lasting_settings(), self.source.sample, self.uncut()
        settings = replace(settings, split=settings.split or (sample.split if sample else None))
        pins = tuple(with_its_texts_named(pin, settings) for pin in self.findings.pins)
        settings, tables = self.packed(settings, corpus)
        choices, findings = entries_of(settings, self.corpus()), replace(self.findings, pins=pins)
        return project_writer(corpus, tables, choices, findings)

    def packed(
        self, settings: Settings, corpus: Corpus, is_subset: bool = False
    ) -> tuple[Settings, dict[str, bytes]]:
        """Pack a corpus and the model's vectors for a project, whose settings then name it."""
        tables, store = self.run(packed_tables, corpus), self.source.embedded
        pinned = (pin.settings.model for pin in self.findings.pins if pin.settings.model)
        if not (model := self._with(model=self.settings.model or next(pinned, None)).model()):
            return settings, tables
        if is_subset and store.size(model):
            vectors = packed_vectors(store.saved(model, self.texts_to_embed()), EMBEDDED)
        else:
            key = self.source.key, "packed vectors", model, store.size(model)
            vectors = self.cache.get(key, lambda: packed_vectors(store.saved(model), EMBEDDED))
        return replace(settings, model=settings.model and identity_of(model)), tables | vectors

    def uncut(self) -> Corpus:
        """Read every document whole. If they are cut even when nobody asks, it remembers how."""
        plain = self.replaced(will_fit=False)._with(**declared.defaults_of(*NARROWING))
        if (self.settings.vectors or "").endswith(".npy") and (cut := self.corpus()).split:
            # The array may have a row for each passage, and so not fit the whole texts.
            return replace(plain._with(vectors=None).uncut(), vectors=cut.vectors)
        usual = ""
        with suppress(BudgetError):  # then nothing can rest on that cut
            if not (usual := (corpus := plain.corpus()).split):
                return corpus
        whole = plain._with(split="none").corpus()
        return whole if whole.split else with_usual_split(whole, usual)

    def lasting_settings(self) -> Settings:
        """Give the settings with no path, and no theme that another fit could mean otherwise."""
        settings = self.resolved(Stage.COUNT) if self.may_name_themes else self.settings
        return replace(settings, ids=listed_ids(settings.ids))

    def refuse_to_overwrite(self, path: Path) -> None:
        refuse_to_overwrite(path, [*self.source.inputs, *files_named_by(vars(self.settings))])

    def _with_looks_checked(self, given: dict[str, Any]) -> Self:
        if given.get("path"):
            self.run(periods_along, self.counts(), given["path"])
        if not (given.get("colour") or given.get("label")):
            return self
        corpus = self.word_counts().corpus
        metadata, noun = with_sets(corpus, self.findings.sets).metadata, corpus.noun
        if self.settings.points == "terms":
            metadata, noun = pd.DataFrame(), "term"
        return self._with(**checked_looks(metadata, noun, given))

    def _from_counts(self, asked: Question[Any]) -> Any:
        counts = self.word_counts()
        rows = counts.roster.rows
        run: Callable[..., Any] = partial(self.run, is_large=is_large(counts))
        match asked:
            case questions.HowDiffer(a, b):
                sides = self.meeting(a)[rows], self.meeting(b)[rows] if b else None
                return run(questions.contrast_between, counts, *sides, asked)
            case questions.WhatMoved(over, period, care):
                return run(trends.movers, counts, over, period, care)
            case questions.WhatChanged(over, period, _, by, care) if by:
                return run(trends.share_trend, counts, over, period, self._labels(counts, by), care)
            case questions.WhatChanged(over, period, terms, _, care) if terms:
                return run(trends.word_trend, counts, over, period, terms, care)
            case questions.WhatChanged(over, period):
                moved = self.answer(questions.WhatMoved(over, period, asked.care))
                followed = replace(asked, terms=trends.leading_movers(moved))
                return trends.with_verdict_of(moved, self.answer(followed))
            case questions.WhereIs(term, within, order):
                found = run(concordance_of, counts, term.strip())
                found = found.among(self.meeting(within)) if within else found
                return found if order == "document" else run(Concordance.ordered, found, order)

    def _how_many(self, asked: questions.HowMany) -> Cross | Means:
        counts, care = self.counts(), asked.care
        is_long = is_large(counts)
        columns = [self._column(counts, name) for name in (asked.rows, asked.by) if name]
        if own_column(THEME, counts.metadata) not in columns:
            counts = self.run(of_every_document, counts, self.sets_column in columns)
        groups = self._grouping(counts, asked.rows)
        if asked.mean:
            numbers = counts.metadata[find_column(asked.mean, [*counts.metadata])]
            return self.run(means_of, counts, groups, numbers, care, is_large=is_long)
        others = self._grouping(counts, asked.by) if asked.by else None
        return self.run(cross_of, counts, groups, others, care, is_large=is_long)

    def _table(self, asked: Question[Any]) -> pd.DataFrame:
        found = self.answer(asked)
        return _noted(found.table, found.verdict, found.method, *found.notices)

    def _grouping(self, counts: Counts, name: str) -> Grouping:
        labels = self._labels(counts, name)
        if labels.name in counts.metadata:
            return by_column(labels)
        if str(labels.name).startswith(THEME):
            return by_themes(self.found_themes(), str(labels.name))
        if not self.findings.sets:
            raise SplogError(
                "There are no named sets to count. Keep some, or give a table of them."
            )
        return by_sets(labels, [one.name for one in self.findings.sets])

    @staticmethod
    def _column(counts: Counts, name: str) -> str:
        own = list(counts.metadata.columns)
        return find_column(name, [*own, own_column(THEME, own), own_column(SET, own)])

    def _labels(self, counts: Counts, by: str) -> pd.Series:
        """Give each row's value in a column of the corpus, or else its theme or its sets."""
        if (column := self._column(counts, by)) in counts.metadata:
            return counts.metadata[column]
        if column.startswith(THEME):
            return self.themes_column().iloc[counts.roster.rows]
        return names_by_document(self.findings.sets, counts.corpus).iloc[counts.roster.rows]


def _noted(table: pd.DataFrame, *notices: str) -> pd.DataFrame:
    """Return a copy, since the cache may hold the table."""
    table = table.copy()
    table.attrs["notices"] = list(notices)
    return table
