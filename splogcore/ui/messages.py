"""Text on the page. Streamlit's own messages render Markdown, so users' words go through here."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from splogcore.figures import snippets


def sentence(text: str, style: str = "sentence") -> None:
    st.html(f'<p class="splog-{style}">{escape(text)}</p>')


def title(text: str) -> None:
    sentence(text, "title")


def aside(text: str) -> None:
    sentence(text, "aside")


def error(text: str) -> None:
    st.html(f'<p class="splog-error" role="alert">{escape(text)}</p>')


def notices(lines: Sequence[str]) -> None:
    if lines:
        st.html(snippets.notices(lines, " ".join(lines) if lines[1:] else ""))
