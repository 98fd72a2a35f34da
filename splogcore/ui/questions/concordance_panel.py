"""Where is this word?"""

from functools import partial

import streamlit as st

from splogcore.analysis.questions.concordances import ORDERS
from splogcore.analysis.questions.contrasts import concentration
from splogcore.settings.kinds import Text
from splogcore.study.questions import WhereIs, columns_in, rest_of
from splogcore.study.study import Study
from splogcore.ui import messages, widgets, work
from splogcore.ui.questions import answering
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, word_dialog


def draw(session: Session, study: Study) -> None:
    term = links.page_value(session, "term", "", Text())
    order = links.page_value(session, "sort", ORDERS[0], ORDERS)
    with widgets.row(gap="xsmall"):
        st.markdown("Find", width=70)
        st.text_input(
            "Word",
            placeholder="A word, a phrase, or a start with * after it",
            label_visibility="collapsed",
            **widgets.page_bound(session, "term", term),
        )
        word_dialog.order_picker(**widgets.page_bound(session, "sort", order))
    within = answering.group(session, study, "within", "in", nobody="all documents")
    if not term.strip():
        messages.aside("Or click any word, on any page.")
        return
    study, asked = group_picker.numbered(session, study, within), WhereIs(term, within, order)
    with st.container(), work.showing_progress():
        found, counts = study.answer(asked), study.word_counts()
    actions = partial(word_dialog.actions, session, "uses", found.ids, found.term)
    answering.heading(session, study, asked, f"“{found.term}”: {found.verdict}", actions)
    if within:
        uses = study.answer(WhereIs(term)).by_row
        inside = study.meeting(within)[counts.roster.rows]
        rest, about = rest_of(counts, inside, within)[0], columns_in(within)
        messages.aside(study.run(concentration, counts, uses, inside, rest, about))
    messages.notices(found.notices)
    word_dialog.lines(counts, found, "uses")
