"""Bring a corpus, check how it was read, and choose what to count."""

import streamlit as st

from splogcore.ui import (
    corpus_picker,
    counting_panel,
    messages,
    reading_panel,
    receipt_panel,
    state,
    upload_panel,
    work,
)

session = state.current()
with st.sidebar:
    corpus_picker.draw(session, with_uploader=False)
    upload_panel.draw(session)
    corpus_picker.about(session)

with st.container():
    corpus_picker.problem(session)
documents_tab, terms_tab = st.tabs(["Documents", "Terms"])

with documents_tab:
    settings, results = st.columns([1, 2.4], gap="medium")
    corpus = None
    with results, messages.showing_errors(session), work.showing_progress():
        corpus = work.corpus(session)
        receipt_panel.draw(corpus)
    with settings:
        reading_panel.draw(session, corpus)

with terms_tab:
    if corpus is None:
        st.caption("There are no terms until the documents can be read.")
        st.stop()
    settings, results = st.columns([1, 2.4], gap="medium")
    counts = None
    with results, messages.showing_errors(session), work.showing_progress():
        counts = work.counts(session)
        counting_panel.vocabulary(counts)
    with settings:
        counting_panel.draw(session, corpus, counts)
