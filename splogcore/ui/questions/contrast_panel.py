"""How do these differ?"""

from functools import partial
from html import escape

import streamlit as st

from splogcore.analysis.questions.contrasts import Contrast
from splogcore.settings.declared import BY_THEME
from splogcore.settings.kinds import COLUMN
from splogcore.study.questions import HowDiffer, columns_in
from splogcore.study.study import Study
from splogcore.ui import clickable, frame, messages, widgets, work
from splogcore.ui.questions import answering
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, group_picker, word_dialog
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.frames import THEME, own_column

_MARKED = 10


def draw(session: Session, study: Study) -> None:
    usual, shared = study.run(_choices, study.corpus())
    a = answering.group(session, study, "a", "Compare", usual)
    b = answering.group(session, study, "b", "with", nobody="all the rest")
    if not a:
        messages.aside("Choose a group, to see the words that set it apart.")
        return
    top, bottom = st.container(gap="xsmall"), widgets.row(gap="xsmall")
    with bottom:
        care = answering.care(session, shared)
    study, asked = group_picker.numbered(session, study, a + b), HowDiffer(a, b, care)
    with top, st.container(), work.showing_progress():
        found, counts = study.answer(asked), study.word_counts()

    with top:
        answering.heading(session, study, asked, found.verdict)
        messages.notices(found.notices)
        answering.bars(session, study, found, asked.sides, asked.sides)
    with bottom:
        if counts.rules and counts.rules.stop_words:
            about = "Words like upon and whilst are left out so far. They are where authors differ."
            count_them = partial(session.change, stop_words="none")
            st.button("Count the function words too", "function-words", about, count_them)
        if st.button(
            "Map the two groups", "map-groups", "Turn the map to run from one to the other."
        ):
            colour = _colour_for(a + b, study) or session.settings.colour
            session.change(group_a=a, group_b=b, points="documents", flip="none", colour=colour)
            st.switch_page(frame.MAP_PAGE)
    _typical(session, counts, found, asked.sides)
    answering.footing(session, asked, found)


def _choices(corpus: Corpus) -> tuple[tuple[str, ...], dict[str, int]]:
    """The group to start with, and the columns that could be shuffled whole."""
    column = group_picker.usual_column(metadata := corpus.metadata)
    usual = group_picker.first_group(metadata[column]) if column else ()
    return usual, answering.shared_columns(metadata)


def _colour_for(conditions: tuple[str, ...], study: Study) -> str:
    """Give the colour setting that shows the groups, if they are parted by one column."""
    metadata = study.corpus().metadata
    colours = {str(name).casefold(): f"{COLUMN}{name}" for name in [*metadata, study.sets_column]}
    colours[own_column(THEME, metadata.columns)] = BY_THEME
    first, *others = columns_in(conditions)
    return "" if others else colours.get(first, "")


def _typical(session: Session, counts: Counts, found: Contrast, names: tuple[str, str]) -> None:
    words = [found.leading(side, _MARKED)["term"].tolist() for side in (0, 1)]
    parts = []
    for side, rows in enumerate(found.typical):
        style, title = ("shown", "lost")[side], escape(f"Most typical of {names[side]}")
        listing = document_panel.excerpt_rows(session.study, counts, rows, words[side], style)
        parts.append(f"<div><h6>{title}</h6>{listing}</div>")

    def read(row: str) -> None:
        side = int(found.sides[1][int(row)])
        word_dialog.open_documents(session, [counts.ids[int(row)]], names[side], words[side])

    clickable.draw("typical", f'<div class="splog-contrast">{"".join(parts)}</div>', read)
