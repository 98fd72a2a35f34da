"""The library's stages as the pages call them: cached, and with progress."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st

from splogcore.analysis.groups import group
from splogcore.counting.counter import count
from splogcore.figures.map_scene import KEPT
from splogcore.latent.fitting import DEFAULT_DIMENSIONS, fit
from splogcore.latent.space import Space
from splogcore.latent.view import View, flipped, matching_flip, project, seen_like
from splogcore.reading.filters import NOT_CHOSEN
from splogcore.reading.parts import ReadOptions
from splogcore.transform.recipe import Recipe
from splogcore.ui import messages
from splogcore.ui.serving.lanes import stepping_aside
from splogcore.ui.serving.memory import LARGE_JOBS, RESULTS, SMALL_JOBS, UPLOADS
from splogcore.ui.session import links
from splogcore.ui.session.sources import Source
from splogcore.ui.session.state import Picture, Session
from splogcore.values.arrays import fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.progress import pausing_for, reporting_to
from splogcore.values.threads import on_one_thread_while, on_threads_apart
from splogcore.values.wording import counted, listed

Value = TypeVar("Value")
_MANY_CELLS, _MANY_ROWS = 200_000, 1_000
_HUGE_CELLS, _FEW_DIMENSIONS = 2_500_000, 10
_LARGE_UPLOAD, _LARGE_TEXT = 5_000_000, 20_000_000  # bytes, characters
_QUIET_SECONDS, _REDRAW_SECONDS = 0.6, 0.2


def cached(
    session: Session, key: tuple[Hashable, ...], compute: Callable[[], Value], large: bool = False
) -> Value:
    """A result that all visitors share. `key` must tell it apart from the corpus's other results.

    Say `large` if it may take over a few seconds: such work queues apart.
    """
    return in_turn((session.key, *key), compute, large)


def in_turn(key: tuple[Hashable, ...], compute: Callable[[], Value], large: bool) -> Value:
    def in_lane() -> Value:
        if large:
            with LARGE_JOBS.turn(), on_threads_apart(), pausing_for(SMALL_JOBS.give_way):
                return compute()
        with SMALL_JOBS.turn(), on_one_thread_while(SMALL_JOBS.is_crowded):
            return compute()

    with nullcontext() if RESULTS.holds(key) else stepping_aside():
        return RESULTS.get(key, in_lane)


def is_large(counts: Counts) -> bool:
    """Whether a fit of all the dimensions takes long enough to hold up other people."""
    return bool(counts.matrix.nnz > _MANY_CELLS and min(counts.matrix.shape) > _MANY_ROWS)


def read(source: Source, options: ReadOptions) -> Corpus:
    upload = UPLOADS.get(source.key)
    large = upload is not None and upload.size > _LARGE_UPLOAD
    return in_turn((source.key, options), lambda: source.read(options), large)


def corpus(session: Session) -> Corpus:
    return read(session.source, session.settings.reading)


def counts(session: Session) -> Counts:
    documents, options = corpus(session), dict(session.settings.counting)
    key = session.key, documents.fingerprint, tuple(sorted(options.items()))
    large = not RESULTS.holds(key) and sum(map(len, documents.texts)) > _LARGE_TEXT
    return in_turn(key, lambda: count(documents, **options), large)


def fit_of(session: Session, counts: Counts, recipe: Recipe, dimensions: int | None) -> Space:
    return _fitting(session, counts, recipe, dimensions)[1]()


def _fitting(
    session: Session, counts: Counts, recipe: Recipe, dimensions: int | None
) -> tuple[tuple[Hashable, ...], Callable[[], Space]]:
    key = session.key, counts.fingerprint, recipe, dimensions
    is_few = dimensions is not None and dimensions <= _FEW_DIMENSIONS
    large = counts.matrix.nnz > _HUGE_CELLS or (is_large(counts) and not is_few)
    return key, partial(in_turn, key, lambda: fit(counts, recipe, dimensions), large)


def space(session: Session) -> Space:
    """The whole fit, with the k-means groups if they were asked for."""
    settings = session.settings
    whole = fit_of(session, counts(session), Recipe(**settings.steps), settings.dimensions)
    return _grouped(session, whole)


def _grouped(session: Session, space: Space) -> Space:
    if not (groups := session.settings.groups):
        return space
    key = space.fingerprint, "groups", groups
    try:
        return cached(session, key, lambda: group(space, groups), is_large(space.counts))
    except SplogError as error:
        session.settings.groups = None
        messages.notices([str(error)])
        return space


class Fit(NamedTuple):
    space: Space
    identity: str  # the same for the leading dimensions as for the whole
    is_partial: bool


def fitted(session: Session) -> Fit:
    """The whole space if it is at hand or quick; else its leading axes, with the rest to follow."""
    settings = session.settings
    recipe, terms = Recipe(**settings.steps), counts(session)
    key, whole = _fitting(session, terms, recipe, settings.dimensions)
    identity, leading = fingerprint_of(key[:-1]), max(settings.axes)
    session.backfill.keep_only(key)
    needs_all = settings.scale == "retained" or settings.colour == KEPT
    needs_all = needs_all or settings.is_turned or bool(settings.groups)
    can_preview = not needs_all and 4 * leading < (settings.dimensions or DEFAULT_DIMENSIONS)
    if (finished := session.backfill.take(key)) is not None:
        return Fit(_grouped(session, finished), identity, is_partial=False)
    if is_large(terms) and can_preview and not RESULTS.holds(key):
        first = fit_of(session, terms, recipe, leading)
        session.backfill.start(key, whole)
        return Fit(first, identity, is_partial=True)
    return Fit(_grouped(session, whole()), identity, is_partial=False)


def finish(session: Session, fit: Fit) -> None:
    """After the page is drawn: wait for the remaining dimensions, then draw it again."""
    if fit.is_partial:
        links.show(session)
        with showing_progress():
            session.backfill.wait()
        st.rerun()


def view(session: Session, space: Space) -> View:
    settings, last = session.settings, session.last_picture
    try:
        result = project(space, **settings.view_arguments)
    except SplogError as error:  # the plane was chosen for other documents, or more dimensions
        messages.notices([f"Back on axes 1 and 2. {error}"])
        settings.turn()
        result = project(space, **settings.view_arguments)
    picture = Picture(
        space.fingerprint, (settings.toward, settings.separate, settings.rotate), result
    )
    is_moved = last and last[:2] != picture[:2]
    if last and is_moved and (last.view.points, last.view.axes) == (result.points, result.axes):
        settings.flip = matching_flip(result, last.view)
        result = flipped(result, settings.flip)
    session.last_picture = picture._replace(view=result)
    return result


def document_view(session: Session, space: Space) -> View:
    """The Map page's plane, for a page that is about documents whatever that one shows."""
    chosen = view(session, space)
    return chosen if chosen.points == "documents" else seen_like(chosen, space)


def notices(space: Space, view: View) -> list[str]:
    """What someone looking at this map must know about it."""
    receipt = space.counts.corpus.receipt
    lines = [*space.counts.notices, *space.notices, *view.notices]
    if view.points == "terms":
        lines += space.documents.notices
    if names := [name for name, reason in receipt.set_aside if reason != NOT_CHOSEN]:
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
