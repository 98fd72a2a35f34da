"""How do these differ?"""

from html import escape
from itertools import compress

import streamlit as st

from splogcore.analysis.questions.contrasts import Contrast
from splogcore.figures import answers, snippets
from splogcore.figures.passages import excerpts
from splogcore.settings.declared import BY_THEME
from splogcore.settings.kinds import COLUMN
from splogcore.study.questions import HowDiffer, columns_in
from splogcore.study.study import Study
from splogcore.ui import clickable, frame, messages, work
from splogcore.ui.questions import answering
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, word_dialog
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.frames import THEME, own_column

_MARKED = 10


def draw(session: Session, study: Study) -> None:
    usual, shared = study.run(_choices, study.corpus())
    a = answering.group(session, study, "a", "Compare", usual)
    b = answering.group(session, study, "b", "with", nobody="all the rest")
    if not a:
        messages.sentence("Choose a group, to see the words that set it apart.", "aside")
        return
    top, bottom = st.container(gap="xsmall"), answering.row()
    with bottom:
        care = answering.care(session, shared)
    study, asked = group_picker.numbered(session, study, a + b), HowDiffer(a, b, care)
    with top, st.container(), work.showing_progress():
        found, counts = study.answer(asked), study.word_counts()

    def open_word(pick: str) -> None:
        side, _, term = pick.partition(" ")
        ids = list(compress(counts.ids, found.sides[int(side)]))
        word_dialog.open_word(session, term, ids, asked.sides[int(side)])

    with top:
        answering.heading(session, study, asked, found.verdict)
        messages.notices(found.notices)
        clickable.draw("contrast", answers.contrast_bars(found, asked.sides), open_word)
    with bottom:
        if counts.rules and counts.rules.stop_words:
            about = "Words like upon and whilst are left out so far. They are where authors differ."
            st.button(
                "Count the function words too",
                "function-words",
                about,
                session.change,
                kwargs={"stop_words": "none"},
            )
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
        style = ("shown", "lost")[side]
        lines = session.study.run(
            excerpts, counts, counts.roster.rows[rows], tuple(words[side]), style
        )
        entries = (
            (f"{side} {row}", counts.ids[row], "", line)
            for row, line in zip(rows, lines, strict=True)
        )
        title = escape(f"Most typical of {names[side]}")
        parts.append(f"<div><h6>{title}</h6>{snippets.rows_of(entries)}</div>")

    def read(pick: str) -> None:
        side, row = map(int, pick.split())
        word_dialog.open_documents(session, [counts.ids[row]], names[side], words[side])

    clickable.draw("typical", f'<div class="splog-contrast">{"".join(parts)}</div>', read)
