"""The visitor's study as the pages want it: with progress, and giving a map where it can."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st

from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.runtime.memory import OUT_OF_MEMORY, BudgetError
from splogcore.runtime.progress import report, reporting_to
from splogcore.settings.changes import described
from splogcore.settings.declared import KEPT, UNTURNED, Stage, defaults_of
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import messages
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.values.arrays import fingerprint_of
from splogcore.values.messages import SplogError, StepError
from splogcore.values.vectors import WORDS

Value = TypeVar("Value")
# The jobs that run behind a page.
WHOLE_FIT, UMAP, EXTRAS = "whole fit", "umap", "extras"
_QUIET_SECONDS, _REDRAW_SECONDS = 0.6, 0.2


class ShownMap(NamedTuple):
    study: Study  # its settings give this very picture
    space: Space
    view: View
    is_partial: bool = False  # the space has only the leading dimensions so far

    @property
    def identity(self) -> str:
        """A hash of the fit, which is the same for its leading dimensions as for the whole."""
        return fingerprint_of(self.space.counts.fingerprint, self.space.recipe)

    def of_documents(self) -> "ShownMap":
        """Show the documents, whatever the Map page shows."""
        is_already = self.view.points == "documents"
        return self if is_already else self._replace(view=seen_like(self.view, self.space))


def counted_study(session: Session) -> Study:
    """Give the visitor's study once it is counted, and cancel the jobs that no longer suit it."""
    study = session.study
    session.jobs.keep_only_for(WHOLE_FIT, study.key(Stage.FIT))
    session.jobs.keep_only_for(UMAP, session.settings.with_umap and umap_key(session))
    session.jobs.keep_only_for(EXTRAS, session.view_key)
    study.corpus()
    return _or_without(study, Study.counts, "hold_out")[0]


def umap_key(session: Session) -> object:
    return session.study.key(Stage.FIT), session.settings.points


def shown_map(session: Session, may_be_partial: bool = False, by_words: bool = False) -> ShownMap:
    """Give the map to draw. If it `may_be_partial`, a slow fit's leading axes come first."""
    study = counted_study(session)
    if by_words and study.features() != WORDS:  # not the Map page's picture, so it steadies nothing
        study, view = _or_without(study.changed(features=WORDS), Study.view, *UNTURNED)
        return ShownMap(study, study.space(), view)
    job = session.jobs.get(WHOLE_FIT)
    is_partial = may_be_partial and _has_a_preview(study) and (not job or job.is_pending())
    drawn = study.changed(dimensions=max(study.settings.axes)) if is_partial else study
    drawn.space()
    if drawn.settings.has_themes:
        drawn = _or_without(drawn, Study.found_themes, "themes")[0]
        drawn = session.steadier.numbered(drawn, session.settings)
    if drawn.settings.is_wheel and drawn.settings.wedges:
        drawn = _or_without(drawn, Study.wedges, "wedges")[0]
    drawn, view = _or_without(drawn, Study.view, *UNTURNED)
    view = session.steadier.steadied(view, session.settings, session.last_view)
    session.last_view = replace(view, roster=None)  # a tab must not keep a forgotten corpus
    if is_partial:  # only now, or it would take the cores while the browser draws
        session.jobs.is_waiting_for(WHOLE_FIT, session.study.key(Stage.FIT), study.space)
    settings = replace(drawn.settings, dimensions=study.settings.dimensions, flip=view.flip)
    return ShownMap(study.replaced(settings=settings), drawn.space(), view, is_partial)


def finish(session: Session, picture: ShownMap) -> None:
    """Wait for the remaining dimensions once the page is drawn, then draw it again."""
    if picture.is_partial:
        links.show(session)
        with showing_progress():
            while (job := session.jobs.get(WHOLE_FIT)) and job.is_pending():
                report("The map is ready. Finding the other dimensions", job.done)
                job.join(_REDRAW_SECONDS / 2)
        st.rerun()


def _has_a_preview(study: Study) -> bool:
    settings = study.settings
    needs_all = settings.scale == "retained" or settings.colour == KEPT
    return (
        not (needs_all or settings.is_turned or settings.has_themes or settings.is_wheel)
        and 4 * max(settings.axes) < (settings.dimensions or DEFAULT_DIMENSIONS)
        and is_large(study.counts())
        and not study.cache.holds(study.key(Stage.FIT))
    )


def _or_without(study: Study, stage: Callable[[Study], Value], *names: str) -> tuple[Study, Value]:
    """Run a stage, leaving aside settings that were chosen for other documents if they fail."""
    try:
        return study, stage(study)
    except BudgetError:  # it has a remedy of its own
        raise
    except SplogError as error:
        without = study.changed(**defaults_of(*names))
        if not (aside := study.settings.differences(without.settings)):
            raise
        result, titles = stage(without), "; ".join(described(*one) for one in aside.items())
        messages.notices([f"Left aside, as it does not apply here: {titles}. {error}"])
        return without, result


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show a bar for long work. At each redraw, Streamlit can cancel work that nobody wants now."""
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
            remedy = partial(session.change, **failure.remedy)
            st.button(f"Set {failure.remedy_text()}", type="primary", on_click=remedy)
        if isinstance(failure, StepError):
            remedy = partial(session.change, **{failure.step: "none"})
            st.button(f"Set {failure.step} to none", type="primary", on_click=remedy)
