"""What changed?"""

import re
from itertools import compress

import streamlit as st

from splogcore.analysis.questions.periods import POSITION, ordered_columns, periods_of
from splogcore.figures import SCRIPTS, answers
from splogcore.figures.screen_charts import chart_scene
from splogcore.settings.kinds import COLUMN, Text
from splogcore.study.questions import WhatChanged, WhatMoved
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, widgets
from splogcore.ui.questions import answering
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, word_dialog
from splogcore.values.counts import Counts
from splogcore.values.frames import THEME, grouping_columns, own_column

_WORDS, _MOVERS = "words", "movers"
_FOLLOWED = {_WORDS: "Words", _MOVERS: "What rose and fell", THEME: "The themes"}


def draw(session: Session, study: Study) -> None:
    counts = study.word_counts()
    groupings, ordered, shared = study.run(_columns, counts)
    columns = groupings + ([study.sets_column] if session.findings.sets else [])
    times = {name: name for name in ordered}
    times.setdefault(POSITION, "position in the text")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        titles = _FOLLOWED | {COLUMN + name: f"Column: {name}" for name in columns}
        follow = answering.choice(session, "follow", "Follow", titles)
        over = answering.choice(session, "over", "Over", times)
        lengths, usual = study.run(_lengths, counts, over)
        period = answering.choice(session, "period", "In periods of", lengths, usual)
        typed = ""
        if follow == _WORDS:
            typed = links.page_value(session, "words", "", Text())
            st.text_input(
                "Words or phrases, with commas between",
                placeholder="Those that moved most",
                **widgets.page_bound(session, "words", typed),
            )
        care = answering.care(session, [name for name in shared if name != over])
    if follow == _MOVERS:
        with answering.answered(session, study, asked := WhatMoved(over, period, care)) as found:
            answering.bars(
                session, study, found, asked.sides, ("the later half", "the earlier half")
            )
        return
    by = "" if follow == _WORDS else follow.removeprefix(COLUMN)
    if follow == THEME:
        study, by = group_picker.numbered(session, study), own_column(THEME, counts.metadata)
    terms = tuple(filter(None, map(str.strip, re.split("[,，、،]", typed))))
    _lines(session, study, WhatChanged(over, period, terms, by, care))


def _columns(counts: Counts) -> tuple[list[str], list[str], list[str]]:
    metadata = counts.metadata
    return (
        grouping_columns(metadata),
        ordered_columns(metadata),
        [*answering.shared_columns(metadata)],
    )


def _lengths(counts: Counts, over: str) -> tuple[dict[str, str], str]:
    periods = periods_of(counts.ids, counts.metadata, over)
    is_years = periods.are_dates or periods.column.casefold() == "year"
    unit = "%" if over not in counts.metadata else (" years" if is_years else "")
    lengths = dict.fromkeys([*periods.lengths, periods.length])
    titles = {one: f"one {one}" if one.isalpha() else one + unit for one in lengths}
    return titles | {"1": "one year"} if is_years and "1" in titles else titles, periods.length


def _lines(session: Session, study: Study, asked: WhatChanged) -> None:
    def open_point(pick: str) -> None:
        series, period = map(int, pick.split())
        ids = study.word_counts().ids
        name, periods = found.series[series], found.periods
        place = periods.labels[period] if period >= 0 else ""
        is_then = (periods.of == period) | (period < 0)
        if found.is_share:
            members = compress(ids, is_then & (found.uses[:, [series]].toarray()[:, 0] > 0))
            word_dialog.open_documents(
                session, list(members), ", ".join(filter(None, [name, place]))
            )
        else:
            word_dialog.open_word(
                session, name, [*compress(ids, is_then)] if place else None, place
            )

    with answering.answered(session, study, asked) as found:
        st.html(SCRIPTS / "chart.css")
        scene = {"drawing": chart_scene(answers.trend_plots(found)), "look": "trend"}
        clickable.charts("trend", scene, open_point)
        messages.aside(f"{answers.measure_of(found)} Click a point to read the texts behind it.")
