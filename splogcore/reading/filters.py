"""Keep or leave out documents by their metadata."""

import operator
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from splogcore.reading.parts import Condition
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.reading.tables.columns import find_column
from splogcore.reading.tables.dates import span_of
from splogcore.reading.tables.numbers import amount_readings, numbers_in
from splogcore.values.arrays import Mask
from splogcore.values.frames import as_text, unused_name
from splogcore.values.messages import SplogError, counted, listed

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
NOT_CHOSEN, _NOT_MET = "It is not among the chosen ids.", "It does not meet"
BY_A_FILTER = NOT_CHOSEN, _NOT_MET  # how its reasons start
_FEW = 20
_MOST_VALUES, _LONGEST_CONDITION = 4, 60
_RELATION, _IN_QUOTES = "(!=|<=|>=|==?|<|>)", '"((?>(?:[^"]|"")*))"'
_PLAIN = re.compile(f"(.+?){_RELATION}(.*)", re.DOTALL)
_QUOTED = re.compile(rf"\s*{_IN_QUOTES}\s*{_RELATION}(?:\s*{_IN_QUOTES}\s*|(.*))", re.DOTALL)


def parse_condition(text: str) -> Condition:
    if not isinstance(text, str) or not (condition := _parsed(text)):
        raise SplogError(f"Cannot follow {text!r}. Write it like party=Whig or year>=1900.")
    return condition


def parse_conditions(given: str | Sequence[str] | None) -> tuple[Condition, ...]:
    return tuple(map(parse_condition, [given] if isinstance(given, str) else given or ()))


def condition_text(condition: Condition) -> str:
    """The inverse of `parse_condition`."""
    column, relation, value = condition
    if value != value.strip() or value.startswith(('"', "=")):
        value = _in_quotes(value)
    return _without_quotes(condition) or _in_quotes(column) + relation + value


def in_brief(conditions: Sequence[str]) -> list[str]:
    """Shorten conditions for a caption. Ids, long values and long lists are counted, not given."""
    alike: dict[tuple[str, str], list[str]] = {}
    for text in conditions:
        alike.setdefault(parse_condition(text)[:2], []).append(text)
    brief = []
    for (column, relation), texts in alike.items():
        is_id = re.fullmatch(r"id(_\d+)?|parent", column, re.IGNORECASE)
        if is_id or len(texts) > _MOST_VALUES or max(map(len, texts)) > _LONGEST_CONDITION:
            values = (
                counted(len(texts), "id")
                if is_id
                else f"{counted(len(texts), 'value')} of {column}"
            )
            texts = [f"{'leaving out' if relation == '!=' else 'a list of'} {values}"]
        brief += texts
    return brief


def _parsed(text: str) -> Condition | None:
    # Quotation marks that the condition could do without may be part of its name or value.
    if (quoted := _as_quoted(text)) and not _without_quotes(quoted):
        return quoted
    match = _PLAIN.fullmatch(text)
    return _condition(*match.groups()) if match else None


def _condition(column: str, relation: str, value: str) -> Condition:
    return Condition(column.strip(), relation.replace("==", "="), value.strip())


def _as_quoted(text: str) -> Condition | None:
    if not (match := _QUOTED.fullmatch(text)):
        return None
    value = match[4].strip() if match[3] is None else match[3].replace('""', '"')
    return Condition(match[1].replace('""', '"'), match[2].replace("==", "="), value)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _without_quotes(condition: Condition) -> str:
    """Write a condition without quotes, or give "" if it would not read back the same."""
    column, relation, value = condition
    text = column + ("==" if relation == "=" and value.startswith("=") else relation) + value
    return text if _parsed(text) == condition else ""


def _on_a_column(condition: Condition, names: list[str]) -> Condition:
    """Part a condition elsewhere if its column is not among `names`: a=b=1 can test `a=b`."""

    def key(name: str) -> str:  # all that parsing leaves of a name with a relation in it
        return re.sub(r"\s*([=<>!])\s*", r"\1", name).replace("==", "=").casefold()

    try:
        return condition._replace(column=find_column(condition.column, names))
    except SplogError:
        text, by_key = condition_text(condition), {key(name): name for name in reversed(names)}
        relations = re.finditer(f"(?={_RELATION})", text)
        others = [_condition(text[: at.start()], at[1], text[at.end(1) :]) for at in relations]
        for other in filter(None, [*others, _as_quoted(text)]):
            if key(other.column) in by_key:
                return other._replace(column=by_key[key(other.column)])
        raise


def id_conditions(metadata: pd.DataFrame, ids: Iterable[str]) -> tuple[str, ...]:
    """Write conditions that just these documents meet."""
    return tuple(condition_text(Condition(_id_column(metadata), "=", name)) for name in ids)


def _id_column(metadata: pd.DataFrame) -> str:
    return unused_name("id", metadata.columns)


def reasons_to_leave_out(
    ids: Sequence[str],
    metadata: pd.DataFrame,
    conditions: Sequence[Condition],
    only: Sequence[str] = (),
    set_aside: Sequence[str] = (),
) -> list[str]:
    """Say why each document fails, or "" if it passes. Several `=` on a column mean any.

    A cell like `a; b` equals `a`, `b` and itself.
    An id also names the passages cut from it, and may be that of a document that was `set_aside`.
    """
    own = _id_column(metadata)
    frame = metadata.assign(**{own: pd.array(ids, dtype="str")})
    tests: dict[object, list[Condition]] = {}
    for condition in conditions:
        found = _on_a_column(condition, list(frame.columns))
        tests.setdefault(found.column if found.relation == "=" else found, []).append(found)
    reasons = [""] * len(ids)
    if only:
        reasons = np.where(_among(ids, only), "", NOT_CHOSEN).tolist()
    for either in tests.values():
        if either[0].column == own and either[0].relation in ("=", "!="):
            named = _among(ids, [one.value for one in either], set_aside)
            passes = named if either[0].relation == "=" else ~named
        else:
            passes = _holds(frame[either[0].column], either)
        reason = f"{_NOT_MET} {' or '.join(map(condition_text, either[:_FEW]))}"
        reason += " or another such." if either[_FEW:] else "."
        for row in np.flatnonzero(~passes).tolist():
            reasons[row] = reasons[row] or reason
    return reasons


def _among(ids: Sequence[str], wanted: Sequence[str], set_aside: Sequence[str] = ()) -> Mask:
    found = np.asarray(pd.Index(ids).isin(wanted))
    if inexact := {name.casefold(): name for name in set(wanted).difference(ids)}:
        names = [name.casefold() for name in [*ids, *set_aside]]
        parents = [PASSAGE_NUMBER.sub("", name) for name in names]
        if unknown := sorted(inexact[name] for name in inexact.keys() - {*names, *parents}):
            raise SplogError(
                f"No document has the id {listed(unknown, quoted=True)}. Check the ids."
            )
        found = (
            found | (pd.Index(names).isin(inexact) | pd.Index(parents).isin(inexact))[: len(ids)]
        )
    return found


def each_value(column: pd.Series) -> pd.Series:
    """A column as text, with a row for each value in a cell like `a; b`. The index is the row."""
    cells = as_text(column).reset_index(drop=True)
    is_several = cells.str.contains(";", regex=False) & cells.str.contains(r"[^;\s]")
    parts = cells[is_several].str.split(";").explode().astype("str").str.strip()
    return pd.concat([cells[~is_several], parts[parts != ""]]).sort_index(kind="stable")


def holds_lists(column: pd.Series) -> bool:
    """Whether cells that differ share a value, as `a; b` and `b` do. Titles have semicolons too."""
    return bool(each_value(column.drop_duplicates()).duplicated().any())


def values_to_offer(column: pd.Series) -> list[str]:
    cells = column.drop_duplicates().sort_values()
    return sorted(set(each_value(cells))) if holds_lists(cells) else as_text(cells).tolist()


def _holds(column: pd.Series, either: list[Condition]) -> Mask:
    name, relation, text = either[0]
    if relation in _ORDERINGS:
        column = column if (numbers := numbers_in(column)) is None else numbers
        first, last = _bounds(column, text)
        holds = _ORDERINGS[relation](column, last if relation in ("<=", ">") else first)
        return np.asarray(holds.to_numpy(bool, na_value=False))
    cells, values = as_text(column).reset_index(drop=True), each_value(column)
    matches = np.zeros(len(column), bool)
    for _, _, text in either:
        if pd.api.types.is_string_dtype(column) or not text:
            rows = np.union1d(_rows_with(cells, text), _rows_with(values, text))
        else:
            within = column.between(*_bounds(column, text))
            rows = np.flatnonzero(within.to_numpy(bool, na_value=False))
        if not len(rows):
            choices = listed([value or "(blank)" for value in values.unique()], 12)
            raise SplogError(f"No document has {text!r} as its {name}. Choose from: {choices}.")
        matches[rows] = True
    return matches if relation == "=" else ~matches


def _rows_with(cells: pd.Series, text: str) -> pd.Index:
    equal = cells == text
    return cells.index[equal if equal.any() else cells.str.casefold() == text.casefold()]


def _bounds(column: pd.Series, text: str) -> tuple[Any, Any]:
    """The least and the most that `text` stands for: a day, a month or a year is all of it."""
    if pd.api.types.is_string_dtype(column):
        raise SplogError(f"Column {column.name} holds text, so it can only be tested by = or !=.")
    if pd.api.types.is_numeric_dtype(column):
        if numbers := amount_readings([text])[0]:
            return numbers[0][0], numbers[0][0]
        raise SplogError(f"Column {column.name} holds numbers, and {text!r} is not one.")
    if not (span := span_of(text)):
        raise SplogError(f"Column {column.name} holds dates. Write {text!r} as year-month-day.")
    return span
