"""What is worked out once the map is drawn: the chance ring, and a large map's names."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from splogcore.analysis.chance import Chance, why_no_ring
from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.runtime.memory import BudgetError
from splogcore.settings.declared import Stage
from splogcore.study.study import Study
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session.state import Session
from splogcore.ui.work import EXTRAS, ShownMap
from splogcore.values.messages import SplogError, percent
from splogcore.values.vectors import NoModelError

_POLL_SECONDS, _SLOWEST_POLL = 0.7, 3.0  # in a busy class, the polls would be much of the work
_NO_MEMORY = "The server has no memory to spare for the chance ring just now."


class Extras(NamedTuple):
    chance: Chance | None = None
    numbers: tuple[int, ...] | None = None  # of the themes, once they can name a large map's places
    parts: tuple[Themes, ...] = ()  # for finer names
    no_ring: str = "This view has no chance ring."

    def about_chance(self, view: View) -> str:
        """Say what the ring shows. There is always a line, or the map would jump when it comes."""
        if not self.chance:
            return self.no_ring
        whole_lies = f"theme {view.opened.number} lies" if view.opened else f"the {view.noun}s lie"
        return (
            f"{percent(self.chance.beyond)} of {whole_lies} beyond the dashed ring. "
            "If the words were shuffled among the texts, 5% would."
        )


def extras(session: Session, picture: ShownMap) -> Extras:
    view, work, whose = picture.view, _ring, ""
    is_named = view.opened or (view.wedges and not session.settings.with_umap)
    if len(view.ids) > MOST_IN_SVG and not is_named:
        numbered = partial(session.steadier.numbered, chosen=session.settings)
        work, whose = partial(_ring_and_names, numbered), session.visitor
    return _later(session, picture, work, whose) or Extras(no_ring="Finding the chance ring…")


def watch(session: Session) -> None:
    """Draw the page again when that work ends."""
    if (job := session.jobs.get(EXTRAS)) and job.is_awaited:

        @st.fragment(run_every=min(_POLL_SECONDS * max(QUEUE.large_jobs, 1), _SLOWEST_POLL))
        def poll() -> None:
            if not job.is_alive():
                job.is_awaited = False
                st.rerun()

        poll()


def _later(
    session: Session, picture: ShownMap, work: Callable[[Study], Extras], whose: str
) -> Extras | None:
    """Work behind the page. The result is everybody's, unless it is for the visitor `whose`."""

    def attempt() -> Extras:
        try:
            return work(picture.study)
        except SplogError:  # the map is sound without it
            return Extras()

    key = *picture.study.key(Stage.VIEW), EXTRAS, whose
    find = partial(QUEUE.get, key, attempt, is_large=True, is_spare=True)
    if picture.is_partial:
        return None
    is_due, crowded_out = not QUEUE.holds(key), Extras(no_ring=_NO_MEMORY)
    return session.jobs.if_there_is_memory(EXTRAS, session.view_key, find, is_due, crowded_out)


def _ring(study: Study) -> Extras:
    try:
        return Extras(study.ring(), no_ring=why_no_ring(study.counts()) or Extras().no_ring)
    except BudgetError as refusal:
        return Extras(no_ring=str(refusal))
    except NoModelError:
        return Extras(no_ring="There is no chance ring, as that needs the model itself.")


def _ring_and_names(numbered: Callable[[Study], Study], study: Study) -> Extras:
    try:
        themes = (study := numbered(study)).found_themes()
    except BudgetError:
        return _ring(study)
    parts = tuple(study.found_themes(theme.number) for theme in themes.members)
    return _ring(study)._replace(numbers=study.settings.theme_numbers, parts=parts)
