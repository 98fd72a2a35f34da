"""The library's stages as the pages call them: cached, and with progress."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from splogcore.counting.counter import count
from splogcore.latent.fitting import fit
from splogcore.latent.space import Space
from splogcore.latent.view import View, matching_flip, project
from splogcore.reading.parts import ReadOptions
from splogcore.transform.recipe import Recipe
from splogcore.ui.memory import RESULTS
from splogcore.ui.sources import Source
from splogcore.ui.state import Picture, Session
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.progress import reporting_to
from splogcore.values.wording import counted, listed

_QUIET_SECONDS, _REDRAW_SECONDS = 0.25, 0.1


def read(source: Source, options: ReadOptions) -> Corpus:
    return RESULTS.get((source.key, options), lambda: source.read(options))


def corpus(session: Session) -> Corpus:
    return read(session.source, session.settings.reading)


def counts(session: Session) -> Counts:
    documents, options = corpus(session), dict(session.settings.counting)
    key = session.key, documents.fingerprint, tuple(sorted(options.items()))
    return RESULTS.get(key, lambda: count(documents, **options))


def space(session: Session) -> Space:
    recipe, dimensions = Recipe(**session.settings.steps), session.settings.dimensions
    counted_terms = counts(session)
    key = session.key, counted_terms.fingerprint, recipe, dimensions
    return RESULTS.get(key, lambda: fit(counted_terms, recipe, dimensions))


def view(session: Session, space: Space) -> View:
    settings, last = session.settings, session.last_picture
    if max(settings.axes) > max(space.dimensions, 2):
        settings.axes = (1, 2)
    look = partial(project, space, settings.axes, points=settings.points, scale=settings.scale)
    result = look(flip=settings.flip)
    if last and last.space != space.fingerprint and last.view.points == result.points:
        settings.flip = matching_flip(result, last.view)
        result = look(flip=settings.flip)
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
