"""Choose a group of documents: by a column's values or range, a theme, a set or the selection."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import pandas as pd
import streamlit as st

from splogcore.reading.filters import condition_text, each_value, id_conditions, parse_conditions
from splogcore.reading.parts import Condition
from splogcore.study.study import Study
from splogcore.ui import messages, widgets, work
from splogcore.ui.session.state import Session
from splogcore.ui.shared import condition_picker
from splogcore.ui.widgets import bound
from splogcore.values.frames import THEME, grouping_columns, own_column
from splogcore.values.messages import SplogError, counted

Group = tuple[str, ...]  # conditions, or just LASSO
LASSO = "lasso"
_SELECTION, _NOBODY = "\tselection", "\tnone"  # kinds that no column can be
_FEW_VALUES = 12


def usual_column(metadata: pd.DataFrame) -> str | None:
    """The likeliest to name the groups that someone has in mind."""

    def awkwardness(name: str) -> tuple[bool, bool]:
        return metadata[name].dtype != "str", metadata[name].nunique() > _FEW_VALUES

    return min(grouping_columns(metadata), key=awkwardness, default=None)


def first_group(column: pd.Series, place: int = 0) -> Group:
    """Its commonest value or its upper half; in `place` 1, the next commonest."""
    name, known = str(column.name), column.dropna()
    if column.dtype != "str" and known.nunique() > 2:
        middle = known.sort_values().iloc[len(known) // 2]
        half = Condition(name, ">=", str(middle.date() if known.dtype.kind == "M" else middle))
        return () if place else (condition_text(half),)
    values = each_value(column)
    commonest = values[values != ""].value_counts().index[place : place + 1]
    return tuple(condition_text(Condition(name, "=", value)) for value in commonest)


def numbered(session: Session, study: Study, conditions: Sequence[str] = (THEME,)) -> Study:
    """Number the themes as the visitor has seen them, if the conditions may name one."""
    if not any(one.lstrip(' "').lower().startswith(THEME) for one in conditions):
        return study
    with work.showing_progress():
        return session.steadier.numbered(study, session.settings)


def pick(
    session: Session,
    study: Study,
    key: str,
    chosen: Group,
    change: Callable[[Group], object],
    nobody: str = "",
) -> Group:
    """Ask for a group, and return its conditions. `nobody` says what choosing none means."""
    metadata = study.corpus().metadata
    themes, sets = own_column(THEME, metadata.columns), study.sets_column
    kinds = {_NOBODY: nobody} if nobody else {}
    kinds |= {str(name): str(name) for name in metadata.columns} | {themes: "a theme"}
    kinds |= {sets: "a set"} if session.findings.sets else {}
    kinds[_SELECTION] = "selected on the map"
    kind = _kind_of(chosen) if chosen else st.session_state.get(f"{key}-kind")
    if kind not in kinds:
        kind, chosen = next(iter(kinds)), ()

    def choose(new: str) -> None:
        if new in metadata:
            change(first_group(metadata[new], bool(nobody)))
        else:
            change((LASSO,) if new == _SELECTION else ())

    widgets.choose("Group by", kinds, width=190, **bound(f"{key}-kind", kind, choose))
    if kind in metadata:
        return condition_picker.pick(metadata[kind], key, chosen, change)
    if kind == _SELECTION:
        return _selection(session, study)
    if kind == _NOBODY:
        return ()
    if kind == sets:
        titles = {one.name: one.name for one in session.findings.sets}
    else:
        found = numbered(session, study).found_themes().by_number
        titles = {theme.number: theme.title for theme in found}
    return _among(kind, titles, key, chosen, change)


def _kind_of(chosen: Group) -> str | None:
    if chosen == (LASSO,):
        return _SELECTION
    with suppress(SplogError):  # a link can say anything
        return parse_conditions(chosen)[0].column
    return None


def _selection(session: Session, study: Study) -> Group:
    corpus, selected = study.corpus(), set(session.selected.get("documents", ()))
    ids = [name for name in corpus.ids if name in selected]
    if not ids:
        raise SplogError("No document is selected. Lasso some on the Map page, then come back.")
    messages.sentence(f"{counted(len(ids), 'document')}. A link cannot hold them; a set can.")
    return id_conditions(corpus.metadata, ids)


def _among(
    column: str, titles: dict[str, str], key: str, chosen: Group, change: Callable[[Group], object]
) -> Group:
    def conditions(values: list[str]) -> Group:
        return tuple(condition_text(Condition(column, "=", value)) for value in values)

    shown = [value for value in titles if conditions([value])[0] in chosen]
    state = bound(f"{key}-{column}-among", shown, lambda new: change(conditions(new)))
    widgets.some_values("Which", titles, format_func=titles.__getitem__, **state)
    return conditions(shown)
