"""Keep documents as a named set, or put them into one."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from splogcore.figures.colours import theme_colour
from splogcore.findings.found import Findings
from splogcore.findings.sets import NamedSet
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.settings.kinds import COLUMN
from splogcore.ui import messages
from splogcore.ui.session.state import Session
from splogcore.ui.shared import pinning
from splogcore.values.messages import counted

_EDITS = {
    "Add": (Findings.including, "Added {} to “{}”.", "They stay in any other sets."),
    "Move here": (Findings.moving, "Moved {} to “{}”.", "They leave all other sets."),
    "Take out": (Findings.excluding, "Took {} out of “{}”.", None),
}


def keep_button(
    session: Session,
    key: str,
    ids: Sequence[str],
    suggested_name: str,
    label: str = "",
    **details: Any,
) -> None:
    label = label or ("Keep or move" if session.findings.sets else "Keep as a set")
    details.setdefault("size", "small")
    menu = st.popover(label, key=f"keep-{key}", on_change="rerun", disabled=not len(ids), **details)
    if menu.open:
        with menu, st.container(width=320, gap="xsmall"):
            messages.title(counted(len(ids), "document"))
            if session.findings.sets:
                _into_a_set(session, key, ids)
            _as_a_new_set(session, key, ids, session.findings.unused_name(suggested_name or "Set"))


def for_document(session: Session, space: Space, view: View, row: int) -> None:
    """The buttons beside one that is being read."""
    if view.noun == "document":
        name, counts = view.ids[row], space.counts
        keep_button(session, "document", (name,), "Set")
        pinning.quote_button(session, "document", name, counts.roster.text_of(row))


def keep_themes(session: Session, themes: Themes) -> None:
    """Keep the themes as sets, which then colour the map. None is kept twice."""

    def add(findings: Findings) -> Findings:
        for theme, ids in fresh.items():
            name = findings.unused_name(theme.name or f"Theme {theme.number}")
            findings = findings.adding(
                NamedSet(name, ids, "", theme_colour(theme.number), (), split)
            )
        return findings

    split, known = session.study.corpus().split, {one.ids for one in session.findings.sets}
    members = {one: tuple(themes.ids[row] for row in one.rows.tolist()) for one in themes.by_number}
    fresh = {theme: ids for theme, ids in members.items() if ids not in known}
    said = f"Kept {counted(len(fresh), themes.noun)} as sets. Findings can rename and merge them."
    colour = COLUMN + session.study.sets_column
    session.note(add, said if fresh else f"These {themes.noun}s are sets already.", colour=colour)


def _as_a_new_set(session: Session, key: str, ids: Sequence[str], suggested: str) -> None:
    def submit() -> None:
        name, note = (st.session_state[f"keep-{key}-{part}"] for part in ("name", "note"))
        name, split = name.strip() or suggested, session.study.corpus().split
        said = f"Kept {counted(len(ids), 'document')} as “{name}”. Sets are listed under Findings."
        new = NamedSet(name, tuple(ids), note.strip(), split=split)
        session.note(lambda findings: findings.adding(new), said)
        _close(key)

    with st.form(f"keep-{key}-form", border=False, clear_on_submit=True):
        label = "Or make a new set, named" if session.findings.sets else "Name"
        st.text_input(label, placeholder=suggested, key=f"keep-{key}-name")
        note = f"keep-{key}-note"
        st.text_input("Note", placeholder="A note", label_visibility="collapsed", key=note)
        st.form_submit_button("Keep", type="primary", on_click=submit)


def _into_a_set(session: Session, key: str, ids: Sequence[str]) -> None:
    def apply(label: str) -> None:
        (edit, said, _), name = _EDITS[label], st.session_state[f"keep-{key}-set"]
        corpus = session.study.corpus()
        said = said.format(counted(len(ids), "document"), name)
        session.note(lambda findings: edit(findings, name, ids, corpus), said)
        _close(key)

    st.selectbox("Set", [one.name for one in session.findings.sets], key=f"keep-{key}-set")
    with st.container(horizontal=True, gap="xsmall"):
        for label, (_, _, about) in _EDITS.items():
            st.button(label, f"keep-{key}-{label}", about, apply, (label,))


def _close(key: str) -> None:
    st.session_state[f"keep-{key}"] = False
    st.rerun()  # the whole page, even from a dialog
