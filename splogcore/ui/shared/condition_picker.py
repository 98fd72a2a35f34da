"""Choose documents by one column: some of its values, or a range of its numbers or dates."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.reading.filters import condition_text, parse_conditions, values_to_offer
from splogcore.reading.parts import Condition
from splogcore.ui import messages, widgets
from splogcore.ui.widgets import bound
from splogcore.values.frames import as_text

_RANGE = "range"
_WAYS = {_RANGE: "is between", "=": "is", "!=": "is not"}
_RELATIONS = _WAYS | {">=": "is at least", "<=": "is at most", ">": "is over", "<": "is under"}
_MOST_VALUES = 5000
_NUMBER_WIDTH = 100  # a little wider, and Streamlit adds − and +, which cover the number
_DAY = timedelta(days=1)

Propose = Callable[[list[Condition]], object]


def pick(
    column: pd.Series, key: str, chosen: Sequence[str], change: Callable[[tuple[str, ...]], object]
) -> tuple[str, ...]:
    """Show the `chosen` conditions, as `--where` takes them, and report new ones to `change`.

    Returns those that it shows: any on another column, or on a value that is gone, are left out.
    """
    name = str(column.name)
    key, has_range = f"{key}-{name}", _has_range(column)
    ways = {way: title for way, title in _WAYS.items() if has_range or way != _RANGE}
    own = [one for one in parse_conditions(chosen) if one.column == name and _way_of(one) in ways]
    way = _way_of(own[0]) if own else st.session_state.get(f"{key}-way", "")
    way = way if way in ways else next(iter(ways))
    own = [one for one in own if _way_of(one) == way]

    def propose(conditions: list[Condition]) -> None:
        change(tuple(map(condition_text, conditions)))

    def turn(new: str) -> None:
        propose([] if _RANGE in (way, new) else [one._replace(relation=new) for one in own])

    widgets.choose("Relation", ways, **bound(f"{key}-way", way, turn))
    draw = _range if way == _RANGE else partial(_values, way)
    return tuple(map(condition_text, draw(column, key, own, propose)))


def in_words(condition: Condition) -> str:
    column, relation, value = condition
    return f"{column} {_RELATIONS[relation]} {value or '(blank)'}"


def _has_range(column: pd.Series) -> bool:
    return not pd.api.types.is_string_dtype(column) and bool(column.notna().any())


def _way_of(condition: Condition) -> str:
    return condition.relation if condition.relation in _WAYS else _RANGE


def _values(
    relation: str, column: pd.Series, key: str, chosen: list[Condition], propose: Propose
) -> list[Condition]:
    def change(new: list[str]) -> None:
        propose([Condition(str(column.name), relation, one) for one in new])

    values = values_to_offer(column)
    known, is_cut = {*values, *as_text(column).unique()}, len(values) > _MOST_VALUES
    chosen = [one for one in chosen if is_cut or one.value in known]
    shown = [one.value for one in chosen]
    state = bound(f"{key}-values", shown, change)
    widgets.some_values("Values", values[:_MOST_VALUES] + shown, accept_new_options=is_cut, **state)
    return chosen


def _range(
    column: pd.Series, key: str, chosen: list[Condition], propose: Propose
) -> list[Condition]:
    """Ask for a range. Both ends count, and either may be left open."""
    ends = {one.relation[0]: one for one in chosen if _end_of(column, one) is not None}

    def move(side: str, value: Any) -> None:
        moved = ends | {side: _end_at(column, side, value)}
        propose([one for side in "><" if (one := moved.get(side))])

    with st.container(horizontal=True, wrap=False):
        for side, label in ((">", "From"), ("<", "To")):
            value = _end_of(column, ends[side]) if side in ends else None
            state = bound(f"{key}-{label}", value, partial(move, side))
            if not pd.api.types.is_numeric_dtype(column):
                days = [column.min().date(), column.max().date(), *filter(None, [value])]
                first, last = date(min(days).year, 1, 1), date(max(days).year, 12, 31)
                st.date_input(label, None, first, last, format="YYYY-MM-DD", **state)
            elif pd.api.types.is_integer_dtype(column):
                st.number_input(label, value=None, step=1, width=_NUMBER_WIDTH, **state)
            else:
                st.number_input(label, value=None, format="%g", width=_NUMBER_WIDTH, **state)
    least, most = as_text(column.agg(["min", "max"]))
    blanks = " Those with none are left out." if column.isna().any() else ""
    messages.aside(f"They run from {least} to {most}.{blanks}")
    return list(ends.values())


def _end_at(column: pd.Series, side: str, value: Any) -> Condition | None:
    return None if value is None else Condition(str(column.name), f"{side}=", str(value))


def _end_of(column: pd.Series, condition: Condition) -> Any:
    """The inverse of `_end_at`. None for a condition that the widgets cannot show."""
    _, relation, text = condition
    try:
        if not pd.api.types.is_numeric_dtype(column):
            return date.fromisoformat(text) + _DAY * {"<": -1, ">": 1}.get(relation, 0)
        value = int(text) if pd.api.types.is_integer_dtype(column) else float(text)
    except (ValueError, OverflowError):
        return None
    if relation.endswith("="):
        return value
    # The widgets include their ends, so show the nearest value that the condition lets in.
    if relation == ">":
        return min(column[column > value].tolist(), default=value + 1)
    return max(column[column < value].tolist(), default=value - 1)
