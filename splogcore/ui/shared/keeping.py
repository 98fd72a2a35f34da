"""Keep documents as a named set, or put them into one."""

from collections.abc import Sequence

import streamlit as st

from splogcore.findings.found import Findings
from splogcore.reading.sets import NamedSet
from splogcore.settings.kinds import COLUMN
from splogcore.ui import messages
from splogcore.ui.session.state import Session
from splogcore.values.wording import counted

_EDITS = {
    "Add": (Findings.including, "Added {} to “{}”.", "They stay in any other sets."),
    "Move": (Findings.moving, "Moved {} to “{}”.", "They leave all other sets."),
    "Take out": (Findings.excluding, "Took {} out of “{}”.", None),
}


def keep_button(
    session: Session, key: str, ids: Sequence[str], suggested_name: str, label: str = ""
) -> None:
    label = label or ("Keep or move" if session.findings.sets else "Keep as a set")
    menu = st.popover(label, key=f"keep-{key}", on_change="rerun", disabled=not len(ids))
    if menu.open:
        with menu, st.container(width=320, gap="xsmall"):
            messages.sentence(counted(len(ids), "document"), "title")
            if session.findings.sets:
                _into_a_set(session, key, ids)
            _as_a_new_set(session, key, ids, session.findings.unused_name(suggested_name or "Set"))


def keep(session: Session, sets: Sequence[NamedSet], said: str) -> bool:
    """The first sets also colour the map."""

    def add(findings: Findings) -> Findings:
        for one in sets:
            findings = findings.adding(one)
        return findings

    is_first = not session.findings.sets and len(sets) > 1
    colouring = {"colour": COLUMN + session.pipeline.sets_column} if is_first else {}
    return session.note(add, said, **colouring)


def _as_a_new_set(session: Session, key: str, ids: Sequence[str], suggested: str) -> None:
    def submit() -> None:
        name, note = (st.session_state[f"keep-{key}-{part}"] for part in ("name", "note"))
        name, split = name.strip() or suggested, session.pipeline.corpus().split
        said = f"Kept {counted(len(ids), 'document')} as “{name}”. Sets are listed under Findings."
        keep(session, [NamedSet(name, tuple(ids), note.strip(), split=split)], said)
        st.session_state[f"keep-{key}"] = False

    with st.form(f"keep-{key}-form", border=False, clear_on_submit=True):
        st.text_input("Name of a new set", placeholder=suggested, key=f"keep-{key}-name")
        st.text_input("Note", key=f"keep-{key}-note")
        st.form_submit_button("Keep", type="primary", on_click=submit)


def _into_a_set(session: Session, key: str, ids: Sequence[str]) -> None:
    def apply(label: str) -> None:
        (edit, said, _), name = _EDITS[label], st.session_state[f"keep-{key}-set"]
        corpus = session.pipeline.corpus()
        said = said.format(counted(len(ids), "document"), name)
        session.note(lambda findings: edit(findings, name, ids, corpus), said)
        st.session_state[f"keep-{key}"] = False

    st.selectbox("Set", [one.name for one in session.findings.sets], key=f"keep-{key}-set")
    with st.container(horizontal=True, gap="xsmall"):
        for label, (_, _, about) in _EDITS.items():
            st.button(label, f"keep-{key}-{label}", about, apply, (label,))
