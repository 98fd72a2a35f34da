"""The ways to bring a corpus: files, a folder, or pasted text."""

import streamlit as st

from splogcore.reading.decoding import encodable
from splogcore.reading.formats import FORMATS
from splogcore.reading.parts import PROJECT_SUFFIX, File
from splogcore.ui.session.corpora import PASTED
from splogcore.ui.session.state import Session
from splogcore.ui.shared import intake


def draw(session: Session) -> None:
    files, folder, pasted = st.tabs(["Files", "Folder", "Paste"])
    with files:
        intake.uploader(session, "A table with a text column, texts, or a zip of them")
        st.caption(f"CSV, Excel, Word, PDF, text and more, or a saved {PROJECT_SUFFIX} project.")
        with st.popover("All formats", type="tertiary"):
            lines = (f"**{one.name}** {' '.join(one.suffixes).strip()}" for one in FORMATS)
            st.markdown("  \n".join(lines))
    with folder:
        intake.uploader(session, "A folder of texts; subfolders become a column", folder=True)
    with pasted, st.form("paste", border=False):
        text = st.text_area("One document to a paragraph, or to a line", height=220)
        is_table = st.checkbox("It is a table with a header")
        if st.form_submit_button("Read this text", type="primary"):
            name = PASTED + (".csv" if is_table else ".txt")
            intake.take(session, [File(name, encodable(text).encode())])
