"""Keep or leave out documents by their metadata."""

import operator
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from splogcore.reading.parts import Condition
from splogcore.reading.tables.columns import find_column
from splogcore.reading.tables.dates import read_dates
from splogcore.reading.tables.numbers import readings
from splogcore.values.arrays import Mask
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text
from splogcore.values.wording import listed

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FEW = 20
_CONDITION = re.compile(r"(.+?)(!=|<=|>=|==?|<|>)(.*)", re.DOTALL)


def parse_condition(text: str) -> Condition:
    match = _CONDITION.fullmatch(text) if isinstance(text, str) else None
    if not match:
        raise SplogError(f"Cannot follow {text!r}. Write it like party=Whig or year>=1900.")
    return Condition(match[1].strip(), match[2].replace("==", "="), match[3].strip())


def parse_conditions(given: str | Sequence[str] | None) -> tuple[Condition, ...]:
    return tuple(map(parse_condition, [given] if isinstance(given, str) else given or ()))


def reasons_to_leave_out(
    ids: Sequence[str],
    metadata: pd.DataFrame,
    conditions: Sequence[Condition],
    only: Sequence[str] = (),
) -> list[str]:
    """For each document, why it fails; empty if it passes. Several `=` on a column mean any."""
    frame = metadata if "id" in metadata else metadata.assign(id=pd.array(ids, dtype="str"))
    tests: dict[object, list[Condition]] = {}
    for condition in conditions:
        found = condition._replace(column=find_column(condition.column, list(frame.columns)))
        tests.setdefault(found.column if found.relation == "=" else found, []).append(found)
    reasons = [""] * len(ids)
    if only:
        reasons = np.where(_among(ids, only), "", "It is not among the chosen ids.").tolist()
    for either in tests.values():
        if either[0].column == "id" and either[0].relation == "=" and len(either) > _FEW:
            passes = _among(as_text(frame["id"]), [one.value for one in either])
        else:
            passes = np.any([_holds(frame[one.column], one) for one in either], axis=0)
        reason = f"It does not meet {' or '.join(map(''.join, either[:_FEW]))}"
        reason += " or another such." if either[_FEW:] else "."
        for row in np.flatnonzero(~passes).tolist():
            reasons[row] = reasons[row] or reason
    return reasons


def _among(ids: Sequence[str], wanted: Sequence[str]) -> Mask:
    if unknown := sorted(set(wanted).difference(ids)):
        raise SplogError(f"No document has the id {listed(unknown, quoted=True)}. Check the ids.")
    return np.asarray(pd.Index(ids).isin(wanted))


def _holds(column: pd.Series, condition: Condition) -> Mask:
    name, relation, text = condition
    if relation in _ORDERINGS:
        holds = _ORDERINGS[relation](column, _bound(column, text))
        return np.asarray(holds.to_numpy(bool, na_value=False))
    cells = as_text(column)
    if pd.api.types.is_string_dtype(column) or not text:
        equal = cells == text
        equal = equal if equal.any() else cells.str.casefold() == text.casefold()
    else:
        equal = column == _bound(column, text)
    if not equal.any():
        raise SplogError(
            f"No document has {text!r} as its {name}. Choose from: {listed(cells.unique(), 12)}."
        )
    matches: Mask = equal.to_numpy(bool, na_value=False)
    return matches if relation == "=" else ~matches


def _bound(column: pd.Series, text: str) -> Any:
    if pd.api.types.is_string_dtype(column):
        raise SplogError(f"Column {column.name} holds text, so it can only be tested by = or !=.")
    if pd.api.types.is_numeric_dtype(column):
        if numbers := readings([text]):
            return numbers[0][0]
        raise SplogError(f"Column {column.name} holds numbers, and {text!r} is not one.")
    dates = read_dates([text])
    if not dates or dates[1]:
        raise SplogError(f"Column {column.name} holds dates. Write {text!r} as year-month-day.")
    return dates[0][0]
