"""Text on the page. Streamlit's own messages render Markdown, so users' words go through here."""

from collections.abc import Sequence, Sized
from html import escape
from typing import Literal

import streamlit as st

from splogcore.figures import snippets

_ROW_PIXELS = 33


def sentence(text: str, style: str = "sentence") -> None:
    st.html(f'<p class="splog-{style}">{escape(text)}</p>')


def error(text: str) -> None:
    st.html(f'<p class="splog-error" role="alert">{escape(text)}</p>')


def notices(lines: Sequence[str]) -> None:
    if lines:
        st.html(snippets.notices(lines, " ".join(lines) if lines[1:] else ""))


def table_height(rows: Sized, most: int) -> int | Literal["content"]:
    return "content" if (len(rows) + 1) * _ROW_PIXELS <= most else most
