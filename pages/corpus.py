"""Bring a corpus, check how it was read, and choose what to count."""

import streamlit as st

from splogcore.ui import messages, work
from splogcore.ui.corpus import (
    corpus_picker,
    counting_panel,
    reading_panel,
    receipt_panel,
    upload_panel,
    vocabulary_panel,
)
from splogcore.ui.map import advice_panel
from splogcore.ui.session import state

COLUMNS = [1, 2.1]

session = state.current()
with st.sidebar:
    corpus_picker.draw(session, with_uploader=False)
    upload_panel.draw(session)
    corpus_picker.about(session)

with st.container():
    corpus_picker.problem(session)
top = st.container()
documents_tab, terms_tab = st.tabs(["Documents", "Terms"])
reading, receipt = documents_tab.columns(COLUMNS, gap="medium")
counting, vocabulary = terms_tab.columns(COLUMNS, gap="medium")

corpus = counts = None
with top, messages.showing_errors(session), work.showing_progress():
    corpus = work.corpus(session)
    if not corpus.table:
        counting_panel.starting_points(session)
    counts = work.counts(session)
if counts is None:
    with top:
        advice_panel.reminders(session, has_failed=True)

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
        vocabulary_panel.draw(counts)
