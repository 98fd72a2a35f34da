"""The visitor's pipeline as the pages want it: with progress, and giving a map where it can."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeVar

import streamlit as st

from splogcore.analysis.groups import group_column
from splogcore.figures.map_scene import FOUND_GROUPS
from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.latent.wheel import with_themes
from splogcore.runtime.memory import OUT_OF_MEMORY, BudgetError
from splogcore.runtime.progress import report, reporting_to
from splogcore.settings.changes import described
from splogcore.settings.declared import KEPT, UNTURNED, Stage, defaults_of
from splogcore.study.stages import Pipeline, is_large
from splogcore.ui import messages
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.values.arrays import fingerprint_of
from splogcore.values.errors import SplogError, StepError

Value = TypeVar("Value")
# The jobs that run behind a page.
WHOLE_FIT, UMAP, EXTRAS, REPEATS = "whole fit", "umap", "extras", "repeats"
_QUIET_SECONDS, _REDRAW_SECONDS = 0.6, 0.2


class ShownMap(NamedTuple):
    pipeline: Pipeline  # its settings give this very picture
    space: Space
    view: View
    is_partial: bool = False  # the space has only the leading dimensions so far

    @property
    def identity(self) -> str:
        """The same for the leading dimensions as for the whole."""
        return fingerprint_of(self.space.counts.fingerprint, self.space.recipe)

    def title_of(self, column: str) -> str:
        return FOUND_GROUPS if column == group_column(self.space) else column

    def of_documents(self) -> "ShownMap":
        """For a page that is about documents, whatever the Map page shows."""
        is_already = self.view.points == "documents"
        return self if is_already else self._replace(view=seen_like(self.view, self.space))


def counted_study(session: Session) -> Pipeline:
    """A pipeline that is known to get as far as the counts."""
    pipeline = session.pipeline
    session.jobs.keep_only_for(WHOLE_FIT, pipeline.key(Stage.FIT))
    session.jobs.keep_only_for(UMAP, session.settings.with_umap and umap_key(session))
    for name in (EXTRAS, REPEATS):
        session.jobs.keep_only_for(name, session.view_key)
    pipeline.corpus()
    return _or_without(pipeline, Pipeline.counts, "hold_out")[0]


def umap_key(session: Session) -> object:
    return session.pipeline.key(Stage.FIT), session.settings.points


def picture(session: Session, may_be_partial: bool = False) -> ShownMap:
    """The whole space if it is at hand or quick; else its leading axes, with the rest to follow."""
    pipeline = counted_study(session)
    job = session.jobs.get(WHOLE_FIT)
    is_partial = may_be_partial and _has_a_preview(pipeline) and (not job or job.is_pending())
    drawn = pipeline.changed(dimensions=max(pipeline.settings.axes)) if is_partial else pipeline
    drawn.space()
    drawn, space = _or_without(drawn, Pipeline.grouped, "groups")
    steadier = session.steadier
    if drawn.settings.has_themes:
        drawn = steadier.numbered(
            _or_without(drawn, Pipeline.themes, "themes")[0], session.settings
        )
    drawn, view = _or_without(drawn, Pipeline.view, *UNTURNED)
    if drawn.settings.has_themes and not view.themes:
        view = with_themes(view, space, drawn.themes())
    view = session.last_view = steadier.steadied(view, session.settings, session.last_view)
    if is_partial:  # only now, or it would take the cores while the browser draws
        session.jobs.is_waiting_for(WHOLE_FIT, session.pipeline.key(Stage.FIT), pipeline.space)
    settings = replace(drawn.settings, dimensions=pipeline.settings.dimensions, flip=view.flip)
    return ShownMap(replace(pipeline, settings=settings), space, view, is_partial)


def finish(session: Session, picture: ShownMap) -> None:
    """After the page is drawn: wait for the remaining dimensions, then draw it again."""
    if picture.is_partial:
        links.show(session)
        with showing_progress():
            while (job := session.jobs.get(WHOLE_FIT)) and job.is_pending():
                report("The map is ready. Finding the other dimensions", job.done)
                job.join(_REDRAW_SECONDS / 2)
        st.rerun()


def _has_a_preview(pipeline: Pipeline) -> bool:
    settings = pipeline.settings
    needs_all = settings.scale == "retained" or settings.colour == KEPT
    return (
        not (needs_all or settings.is_turned or settings.groups or settings.has_themes)
        and 4 * max(settings.axes) < (settings.dimensions or DEFAULT_DIMENSIONS)
        and is_large(pipeline.counts())
        and not pipeline.cache.holds(pipeline.key(Stage.FIT))
    )


def _or_without(
    pipeline: Pipeline, stage: Callable[[Pipeline], Value], *names: str
) -> tuple[Pipeline, Value]:
    """Settings that were chosen for other documents are left aside, but stay the visitor's."""
    try:
        return pipeline, stage(pipeline)
    except BudgetError:  # it has a remedy of its own
        raise
    except SplogError as error:
        without = pipeline.changed(**defaults_of(*names))
        if not (aside := pipeline.settings.differences(without.settings)):
            raise
        result, titles = stage(without), "; ".join(described(*one) for one in aside.items())
        messages.notices([f"Left aside, as it does not apply here: {titles}. {error}"])
        return without, result


@contextmanager
def showing_progress() -> Iterator[None]:
    """Each redraw is also a moment at which Streamlit can cancel work that nobody wants now."""
    slot = st.empty()
    due = time.monotonic() + _QUIET_SECONDS

    def show(stage: str, done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            slot.progress(done, stage)
            due = time.monotonic() + _REDRAW_SECONDS

    try:
        with reporting_to(show):
            yield
    finally:
        slot.empty()


@contextmanager
def showing_errors(session: Session) -> Iterator[None]:
    try:
        yield
    except (SplogError, MemoryError) as failure:
        messages.error(str(failure) if isinstance(failure, SplogError) else OUT_OF_MEMORY)
        if isinstance(failure, BudgetError) and failure.remedy:
            st.button(
                f"Set {failure.remedy_text()}",
                type="primary",
                on_click=session.change,
                kwargs=failure.remedy,
            )
        if isinstance(failure, StepError):
            st.button(
                f"Set {failure.step} to none",
                type="primary",
                on_click=session.change,
                kwargs={failure.step: "none"},
            )
