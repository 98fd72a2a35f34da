"""One set: its name, note and colour, what can be done with it, and its documents."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.neighbours import likeness, nearest_outside
from splogcore.analysis.words import distinctive_terms
from splogcore.figures import snippets
from splogcore.figures.passages import highlighted
from splogcore.findings.conditions import following_name, pins_following_name, set_condition
from splogcore.findings.found import Findings
from splogcore.findings.history import renamed_sets
from splogcore.findings.sets import NamedSet
from splogcore.latent.space import Space
from splogcore.settings.kinds import COLUMN, Switch
from splogcore.ui import components, frame, messages, typed, widgets, work
from splogcore.ui.findings import contents
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, keeping, pinning
from splogcore.ui.widgets import bound
from splogcore.values.arrays import Mask, fingerprint_of
from splogcore.values.frames import as_text, title_column
from splogcore.values.messages import SplogError, counted, shortened

_WORDS, _BEGINNING, _MOST_LISTED = 12, 160, 5_000
_COMBINATIONS = {"and": "In both", "or": "In either", "not": "In this one only"}
_AHEAD, _MARKED_WORDS, _LONGEST = 15, 20, 4_000
_APPLIED = "proposals-applied"


def draw(session: Session, chosen: NamedSet) -> None:
    _naming(session, chosen)
    is_proposing = links.page_value(session, "more", False, Switch())
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Back to its documents" if is_proposing else "More like these",
            "more",
            type="secondary" if is_proposing else "primary",
            on_click=session.page_values.update,
            kwargs={"more": not is_proposing},
        )
        _on_the_map(session, chosen)
        _with_another(session, chosen)
        st.button("Delete", on_click=_delete, args=(session, chosen))
    with work.showing_progress():
        corpus, space = session.study.corpus(), work.counted_study(session).space()
    if space.counts.corpus.noun != "document":
        messages.notices(["Sets hold documents. Set the rows back to documents to list them."])
    elif is_proposing:
        _proposals(session, chosen, space)
    else:
        _documents(session, chosen, space, chosen.among(corpus))


def _name_now(session: Session, chosen: NamedSet) -> str:
    """Give a set's present name, as it may have been renamed since the page was drawn."""
    with suppress(SplogError):
        return session.findings.latest(chosen).name
    return chosen.name


def _delete(session: Session, chosen: NamedSet) -> None:
    name = _name_now(session, chosen)
    said = f"Deleted the set “{name}”, but none of its documents. Undo brings it back."
    _replace(session, name, "", lambda findings: findings.without(name), said)


def _naming(session: Session, chosen: NamedSet) -> None:
    def edit(**changes: str) -> None:
        session.note(lambda findings: findings.editing(findings.latest(chosen).name, **changes))

    def rename(text: str) -> None:
        old, new = session.findings.latest(chosen).name, " ".join(text.split())
        _replace(session, old, new, lambda findings: findings.editing(old, name=new))

    with widgets.row(wrap=False):
        colour = bound(
            f"set-{chosen.identity}", chosen.colour, lambda new: edit(colour=new.lower())
        )
        st.color_picker("Colour", label_visibility="collapsed", **colour)
        typed.part_box(session, chosen, "name", rename)
    typed.part_box(session, chosen, "note", lambda text: edit(note=text), lines=2)


def _replace(
    session: Session, old: str, new: str, edit: Callable[[Findings], Findings], said: str = ""
) -> None:
    """Edit the set `old`. Settings that named it follow it, or go with it."""
    columns = session.study.changed(where=(), ids=()).corpus().metadata.columns
    changes = following_name(session.settings, old, new, columns).differences(session.settings)
    if changes and not new:
        said += " The settings that named it went too."
    session.note(lambda f: pins_following_name(edit(f), old, new, columns), said, **changes)
    if new and not session.problem:
        session.page_values["item"] = f"set:{session.findings.named(new).name}"


def _on_the_map(session: Session, chosen: NamedSet) -> None:
    if not (menu := st.popover("On the map", key="set-map", on_change="rerun")).open:
        return
    settings, corpus = session.settings, session.study.corpus()
    condition, other = (set_condition(chosen.name, corpus.metadata, sign) for sign in ("=", "!="))
    uses: dict[str, dict[str, Any]] = {
        "Select its documents": {},
        "Colour by sets": {"colour": COLUMN + session.study.sets_column},
        "Turn toward it": {"toward": (condition,)},
        "Map only these": {"where": tuple(dict.fromkeys([*settings.where, condition]))},
        "Map all but these": {"where": tuple(dict.fromkeys([*settings.where, other]))},
        "Hold out of the fit": {"hold_out": (condition,)},
    }
    for label, changes in uses.items():
        if menu.button(label, type="tertiary"):
            members = () if changes else compress(corpus.ids, chosen.among(corpus))
            session.show_documents(members, **changes)
            st.switch_page(frame.MAP_PAGE)


def _with_another(session: Session, chosen: NamedSet) -> None:
    def merge() -> None:
        name, other, corpus = closing()
        said = f"Merged “{other}” into “{name}”. Undo parts them again."
        _replace(session, other, name, lambda findings: findings.merging(name, other, corpus), said)

    def combine(how: str) -> None:
        name, other, corpus = closing()
        session.note(lambda findings: findings.combining(name, how, other, corpus))
        if not session.problem:
            contents.show(session, f"set:{session.findings.sets[-1].name}")

    def closing() -> tuple[str, str, Any]:
        st.session_state["set-other"] = False
        return _name_now(session, chosen), st.session_state["other-set"], session.study.corpus()

    others = [one.name for one in session.findings.sets if one.name != chosen.name]
    menu = st.popover("Merge or combine", key="set-other", on_change="rerun", disabled=not others)
    if menu.open and others:
        with menu, st.container(width=360, gap="xsmall"):
            st.selectbox("The other set", others, key="other-set")
            st.button("Merge it into this one", type="primary", on_click=merge)
            st.caption("Or keep both, and make a new set of the documents that are:")
            with st.container(horizontal=True, gap="xsmall"):
                for how, label in _COMBINATIONS.items():
                    st.button(label, size="small", on_click=combine, args=(how,))


def _documents(session: Session, chosen: NamedSet, space: Space, members: Mask) -> None:
    counts, corpus, size = space.counts, space.counts.corpus, int(members.sum())
    about = f"{counted(size, corpus.piece)}."
    if beyond := len(chosen.in_terms_of(corpus).ids) - size:
        about += f" It also holds {beyond:,} that the filter or the reading leaves out."
    if chosen.is_cut_unlike(corpus):
        about += " It was made of passages cut another way, so here it holds their whole texts."
    cut = f" The first {_MOST_LISTED:,} are listed." if size > _MOST_LISTED else ""
    messages.aside(f"{about} The most typical come first.{cut} Tick some to read or move.")
    words = (
        distinctive_terms(space, np.flatnonzero(members[counts.roster.rows]), _WORDS)["term"]
        if size
        else []
    )
    if len(words):
        st.html(snippets.chips(words))
    cosines = np.full(len(corpus), np.nan)
    cosines[counts.roster.rows] = likeness(space, members[counts.roster.rows])
    rows = np.flatnonzero(members)[np.argsort(-cosines[members], kind="stable")][:_MOST_LISTED]
    table = pd.DataFrame({"name": [corpus.ids[row] for row in rows], "likeness": cosines[rows]})
    table["begins"] = [" ".join(corpus.texts[row][:_BEGINNING].split()) for row in rows]
    about = "Its cosine with the set's mean direction. A document with no terms has none."
    ticked = widgets.table(
        table,
        300,
        column_config={"likeness": st.column_config.NumberColumn(format="%.2f", help=about)},
        on_select="rerun",
        key=f"members-{fingerprint_of(rows)}",
    )["selection"]["rows"]
    ids = [corpus.ids[row] for row in rows[ticked]]
    with st.container(horizontal=True, gap="xsmall"):
        said = f"Took {counted(len(ids), 'document')} out of “{chosen.name}”."
        take_out = (
            lambda findings: findings.excluding(_name_now(session, chosen), ids, corpus),
            said,
        )
        st.button("Take out", size="small", disabled=not ids, on_click=session.note, args=take_out)
        keeping.keep_button(session, "members", ids, "Set")
        if ids:
            pinning.quote_button(session, "member", ids[-1], corpus.texts[rows[ticked[-1]]])
    if ids:
        messages.title(ids[-1])
        if (row := space.documents.find(ids[-1:])[0]) >= 0:
            document_panel.text(session, space, int(row), dict.fromkeys(words, "shown"))


def _proposals(session: Session, chosen: NamedSet, space: Space) -> None:
    counts, sets = space.counts, session.findings.sets
    members = session.study.members()[:, counts.roster.rows]
    if not (own := members[[one.name for one in sets].index(chosen.name)]).any():
        messages.notices(["No document of this set is on the map, so there is nothing to go by."])
        return
    only_free = links.page_value(session, "free", False, Switch())
    passed_over = np.array(members.any(axis=0) if only_free else own)
    rejected = space.documents.find(chosen.in_terms_of(counts.corpus).rejected)
    passed_over[rejected[rejected >= 0]] = True
    cosines = likeness(space, own)
    marks = dict.fromkeys(
        distinctive_terms(space, np.flatnonzero(own), _MARKED_WORDS)["term"], "shown"
    )

    column = title_column(counts.metadata)
    titles = as_text(counts.metadata[column]) if column else None

    def card(row: int) -> dict[str, Any]:
        text = shortened(counts.roster.text_of(row), _LONGEST)
        return {
            "id": counts.ids[row],
            "title": titles.iloc[row] if titles is not None else "",
            "html": highlighted(text, marks, counts.rules),
            "likeness": f"{cosines[row]:.2f}",
            "sets": [sets[at].name for at in np.flatnonzero(members[:, row]).tolist()],
        }

    data = {
        "tab": session.tab,
        "name": chosen.name,
        "size": int(own.sum()),
        "others": [(one.name, one.colour) for one in sets if one.name != chosen.name],
        "cards": list(map(card, nearest_outside(space, cosines, passed_over, _AHEAD).tolist())),
        "applied": st.session_state.get(_APPLIED, 0),
    }
    box, apply = '<div class="splog-proposals"></div>', partial(_apply, session, sets)
    components.mount("proposals", "proposals", data, html=box, steps=apply)
    with widgets.row():
        st.toggle("Only documents in no set", **widgets.page_bound(session, "free", only_free))
        if chosen.rejected:
            again = [lambda findings: findings.editing(findings.latest(chosen).name, rejected=())]
            label = f"Propose the {len(chosen.rejected):,} rejected again"
            st.button(label, type="tertiary", on_click=session.note, args=again)


def _apply(session: Session, drawn: tuple[NamedSet, ...], sent: list[dict[str, Any]]) -> None:
    """Apply the verdicts on proposals. The browser sends each until it hears that it was."""
    corpus, applied = session.study.corpus(), st.session_state.get(_APPLIED, 0)
    steps = [step for step in sent if step["at"] > applied]

    def judge(findings: Findings) -> Findings:
        renamed = renamed_sets(Findings(sets=drawn), findings)
        for step in steps:
            edit = findings.taking_back if step["isTakenBack"] else findings.judging
            name, into = (renamed.get(step[part]) or step[part] for part in ("set", "into"))
            findings = edit(name, step["id"], into, corpus)
        return findings

    if steps:
        st.session_state[_APPLIED] = steps[-1]["at"]
        session.note(judge)
