"""Bring a corpus, check how it was read, and choose what to count."""

import streamlit as st

from splogcore.ui import work
from splogcore.ui.corpus import (
    counting_panel,
    reading_panel,
    receipt_panel,
    upload_panel,
    vocabulary_panel,
)
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, corpus_picker

COLUMNS = [1, 2.1]

session = state.current()
with st.sidebar:
    corpus_picker.draw(session, with_uploader=False)
    upload_panel.draw(session)
    corpus_picker.about(session)
    corpus_picker.forget_menu(session)

changes_line.draw(session)
top = st.container()
# A tab that is opened runs the page, so that Cleaning looks through the text only when it shows.
documents_tab, cleaning_tab, terms_tab = st.tabs(
    ["Documents", "Cleaning", "Terms"], key="corpus-tab", on_change="rerun"
)
reading, receipt = documents_tab.columns(COLUMNS, gap="medium")
counting, vocabulary = terms_tab.columns(COLUMNS, gap="medium")

corpus = counts = None
with top, work.showing_errors(session), work.showing_progress():
    corpus = session.study.corpus()
    counts = work.counted_study(session).counts()

with reading:
    if corpus is not None and not corpus.table:
        counting_panel.language(session, counts)
    reading_panel.draw(session, corpus)
if corpus is not None:
    with receipt:
        receipt_panel.draw(corpus)
    with counting:
        counting_panel.draw(session, corpus, counts)
if counts is not None:
    with vocabulary:
        vocabulary_panel.draw(session, counts)
if corpus is not None and cleaning_tab.open:
    with cleaning_tab:
        counting_panel.draw_cleaning(session, corpus, counts, COLUMNS)
