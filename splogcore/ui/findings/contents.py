"""The list of sets and pins. One of them is open beside it."""

from contextlib import suppress

import streamlit as st

from splogcore.export.data_files import sets_table
from splogcore.findings import lists
from splogcore.findings.sets import NamedSet, read_sets
from splogcore.settings.kinds import Text
from splogcore.ui import clickable, messages, widgets, work
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, intake, keeping
from splogcore.values.messages import SplogError, counted, listed

_FORMATS = {"Excel": ".xlsx", "CSV": ".csv"}


def draw(session: Session) -> NamedSet | int | None:
    """List the sets and pins. Returns the open set, or the position of the open pin."""
    findings = session.findings
    items: dict[str, NamedSet | int] = {f"set:{one.name}": one for one in findings.sets}
    items |= {f"pin:{at + 1}": at for at in range(len(findings.pins))}
    picked = links.page_value(session, "item", "", Text())
    picked = picked if picked in items else next(iter(items), "")
    sizes, coded = [len(one.ids) for one in findings.sets], ""
    with suppress(SplogError):  # the list is of use even while the corpus cannot be read
        members = session.study.members()
        sizes = members.sum(axis=1).tolist()
        every = counted(members.shape[1], session.study.corpus().piece)
        coded = f"{members.any(axis=0).sum():,} of {every} are in a set."
    with widgets.row(wrap=False):
        messages.title("Sets")
        _spreadsheet(session)
    messages.aside(coded if findings.sets else "None yet.")
    html = lists.set_list(findings.sets, sizes, picked)
    clickable.draw("set-list", html, lambda item: show(session, item))
    messages.title("Pins")
    if not findings.pins:
        messages.aside("None yet. Maps, charts, tables and texts have a Pin button.")
    html = lists.pin_list(findings.pins, picked)
    clickable.draw("pin-list", html, lambda item: show(session, item))
    return items.get(picked)


def show(session: Session, item: str) -> None:
    session.page_values.update(item=item, more=False)


def introduce(session: Session) -> None:
    messages.title("Keep what you find")
    messages.sentence(
        "A set is a named group of documents: a lasso, a theme, search results or a filter. It "
        "survives any change of recipe, and can colour, filter and turn the map. A pin keeps a "
        "picture, table or quotation with your note. Both go into the project and the report."
    )
    if st.button("Start from the themes", type="primary"):
        with work.showing_progress():
            drawn = work.shown_map(session).study
            themes = session.steadier.numbered(drawn, session.settings).found_themes()
        keeping.keep_themes(session, themes)
        st.rerun()


def _spreadsheet(session: Session) -> None:
    if not (menu := st.popover("Spreadsheet", size="small", key="sheet", on_change="rerun")).open:
        return
    with menu, st.container(width=340):
        st.caption("A row for each document and each of its sets. Edit it, and bring it back.")
        with st.container(horizontal=True):
            for label, suffix in _FORMATS.items():
                name = f"{downloads.stem_of(session.source)}-sets{suffix}"
                downloads.table(label, name, session.study, sets_table)
        if file := intake.one_file(session, "sets", "Bring sets: a table of id and set"):
            with session.noting_problems():
                _take_in(session, *read_sets(file, session.study.corpus()))
            st.rerun()


def _take_in(session: Session, sets: tuple[NamedSet, ...], notices: tuple[str, ...]) -> None:
    corpus = session.study.corpus()
    said = [f"Read {counted(len(sets), 'set')}.", *notices]
    if replaced := [one.name for one in sets if session.findings.has_set(one.name)]:
        said.append(f"The sheet now decides who is in {listed(replaced, quoted=True)}.")
    session.note(lambda findings: findings.taking_in(sets, corpus), " ".join(said))
