"""The library's stages as the pages call them: cached, and with progress."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import streamlit as st

from splogcore.counting.counter import count
from splogcore.latent.fitting import DEFAULT_DIMENSIONS, fit
from splogcore.latent.space import Space
from splogcore.latent.view import View, matching_flip, project
from splogcore.reading.parts import ReadOptions
from splogcore.transform.recipe import Recipe
from splogcore.ui.memory import RESULTS
from splogcore.ui.sources import Source
from splogcore.ui.state import Picture, Session
from splogcore.values.arrays import fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.progress import reporting_to
from splogcore.values.wording import counted, listed

_MANY_CELLS, _MANY_ROWS = 200_000, 1_000
_QUIET_SECONDS, _REDRAW_SECONDS = 0.6, 0.2


def read(source: Source, options: ReadOptions) -> Corpus:
    return RESULTS.get((source.key, options), lambda: source.read(options))


def corpus(session: Session) -> Corpus:
    return read(session.source, session.settings.reading)


def counts(session: Session) -> Counts:
    documents, options = corpus(session), dict(session.settings.counting)
    key = session.key, documents.fingerprint, tuple(sorted(options.items()))
    return RESULTS.get(key, lambda: count(documents, **options))


class Fit(NamedTuple):
    space: Space
    identity: str  # the same for the leading dimensions as for the whole
    is_partial: bool


def fitted(session: Session) -> Fit:
    """The whole space if it is at hand or quick; else its leading axes, with the rest to follow."""
    settings = session.settings
    recipe, terms, source = Recipe(**settings.steps), counts(session), session.key

    def stage(dimensions: int | None) -> tuple[tuple[Hashable, ...], Callable[[], Space]]:
        key = source, terms.fingerprint, recipe, dimensions
        return key, lambda: RESULTS.get(key, lambda: fit(terms, recipe, dimensions))

    key, whole = stage(settings.dimensions)
    identity, leading = fingerprint_of(key[:-1]), max(settings.axes)
    session.backfill.keep_only(key)
    is_slow = terms.matrix.nnz > _MANY_CELLS and min(terms.matrix.shape) > _MANY_ROWS
    # The retained scale is the only one whose picture depends on the other dimensions.
    can_preview = 4 * leading < (settings.dimensions or DEFAULT_DIMENSIONS)
    if (finished := session.backfill.take(key)) is not None:
        return Fit(finished, identity, is_partial=False)
    if is_slow and can_preview and settings.scale != "retained" and not RESULTS.holds(key):
        space = stage(leading)[1]()
        session.backfill.start(key, whole)
        return Fit(space, identity, is_partial=True)
    return Fit(whole(), identity, is_partial=False)


def finish(session: Session, fit: Fit) -> None:
    """After the page is drawn: wait for the remaining dimensions, then draw it again."""
    if fit.is_partial:
        with showing_progress():
            session.backfill.wait()
        st.rerun()


def view(session: Session, fit: Fit) -> View:
    settings, last, space = session.settings, session.last_picture, fit.space
    if max(settings.axes) > max(space.dimensions, 2):
        settings.axes = (1, 2)
    look = partial(project, space, settings.axes, points=settings.points, scale=settings.scale)
    result = look(flip=settings.flip)
    is_refit = last and last.fit != space.fingerprint
    if last and is_refit and (last.view.points, last.view.axes) == (result.points, result.axes):
        settings.flip = matching_flip(result, last.view)
        result = result if settings.flip == result.flip else look(flip=settings.flip)
    session.last_picture = Picture(space.fingerprint, result)
    return result


def notices(space: Space, view: View) -> list[str]:
    """What someone looking at this map must know about it."""
    receipt = space.counts.corpus.receipt
    lines = [*space.counts.notices, *space.notices, *view.notices]
    if view.points == "terms":
        lines += space.documents.notices
    if names := [name for name, _ in receipt.set_aside]:
        lines.append(
            f"{counted(receipt.read, 'document')} read; set aside: {listed(names, 3)}. "
            "The Corpus page says why."
        )
    return [*lines, *receipt.notices]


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
