"""A pin is a snapshot, which no later change alters, and all that is needed to reopen its page."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from splogcore.figures.drawings import svg_of
from splogcore.reading.filters import in_brief
from splogcore.settings.declared import NARROWING, Settings, Stage, names_of
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, percent, shortened

MOST_ROWS = 200
PNG_START = b"\x89PNG"
# A project spells these out, so they differ from a pin's even where they mean the same.
_SPELLED_OUT = {"model", "stop_words", "language"}
_BEHIND_A_PIN = {
    *NARROWING,
    *names_of(Stage.COUNT, Stage.RECIPE, Stage.FIT),
    "themes",
} - _SPELLED_OUT
_GAP = re.compile(r"\[?(?:…|\.\.\.)\]?")
_FRACTION = re.compile(r"0(\.\d+)?|1")
_HEADINGS = {
    "term": "Word",
    "z": "Strength (z)",
    "rate_a": "Per 10,000 words, first group",
    "rate_b": "Per 10,000 words, second group",
    "rate_late": "Per 10,000 words, later",
    "rate_early": "Per 10,000 words, earlier",
    "documents_a": "Documents, first group",
    "documents_b": "Documents, second group",
    "documents_late": "Documents, later",
    "documents_early": "Documents, earlier",
    "beyond_chance": "Beyond chance",
    "median_shown": "Median share shown",
    "row": "Group",
    "column": "Among",
    "low": "95% interval from",
    "high": "to",
} | {
    name: name.title()
    for name in ("documents", "share", "expected", "mean", "period", "series", "value", "theme")
}


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text_columns: tuple[str, ...] = ()  # these quote the corpus
    rows_left_out: int = 0

    def quoting(self, change: Callable[[tuple[str, ...], str], str]) -> "Table":
        """Change each cell that quotes the corpus. `change` gets its row, and the cell."""
        rows = (
            tuple(
                change(row, cell) if name in self.text_columns else cell
                for name, cell in zip(self.columns, row, strict=True)
            )
            for row in self.rows
        )
        return self._replace(rows=tuple(rows))


class Quotation(NamedTuple):
    id: str
    text: str


@dataclass(frozen=True)
class Exhibit:
    drawing: str = ""  # the data of a map or of charts; see figures/drawings.py
    table: Table | None = None
    quotation: Quotation | None = None
    caption: str = ""
    old_picture: bytes = b""  # the SVG or PNG that a project of version 2 holds instead

    @cached_property
    def picture(self) -> bytes:
        return svg_of(self.drawing) if self.drawing else self.old_picture

    @property
    def picture_address(self) -> str:
        kind = "png" if self.picture.startswith(PNG_START) else "svg+xml"
        return f"data:image/{kind};base64,{b64encode(self.picture).decode()}"


@dataclass(frozen=True)
class Pin:
    title: str
    note: str
    exhibit: Exhibit
    page: str  # its path in the app; empty for the map
    settings: Settings
    values: tuple[tuple[str, str], ...] = ()  # the page's own, as its link spells them
    selected: tuple[str, ...] = ()  # the documents that were selected

    @property
    def filter_words(self) -> str:
        """A sentence that states the filter it was made under, if there was one."""
        return filter_words(self.settings)

    def is_unlike(self, other: Settings) -> bool:
        """Whether other documents, counts, vectors or themes lie behind it than these give."""
        changed = self.settings.differences(other).keys() & _BEHIND_A_PIN
        return bool(changed) or bool(self.settings.model) != bool(other.model)


def filter_words(chosen: Settings) -> str:
    limits = in_brief(chosen.where) + (["a list of ids"] if chosen.ids else [])
    if chosen.drop_duplicates:
        limits.append("no exact duplicates")
    if chosen.drop_near_duplicates:
        limits.append("no near-duplicates")
    return f"Made under the filter: {', '.join(limits)}." if limits else ""


def table_of(frame: pd.DataFrame, text_columns: tuple[str, ...] = ()) -> Table:
    """Its first rows as text, with fractions in three figures."""

    def cells(column: pd.Series) -> pd.Series:
        if pd.api.types.is_float_dtype(column):
            return column.map(_figure, na_action="ignore").astype("str").fillna("")
        return as_text(column)

    columns = (cells(column) for _, column in frame.head(MOST_ROWS).items())
    rows = tuple(zip(*columns, strict=True))
    return Table(tuple(map(str, frame.columns)), rows, text_columns, len(frame) - len(rows))


def in_plain_words(table: Table) -> list[Sequence[str]]:
    """Give its headings and its rows for a reader who has never used the command."""
    head = [_HEADINGS.get(name, name) for name in table.columns]
    return [head, *([*map(_plain_cell, table.columns, row)] for row in table.rows)]


def _plain_cell(column: str, cell: str) -> str:
    if column == "share" and _FRACTION.fullmatch(cell):
        return percent(float(cell))
    return {"True": "yes", "False": "no"}.get(cell, cell) if column == "beyond_chance" else cell


def quotation_from(name: str, whole: str, chosen: str) -> Quotation:
    """Check that `chosen` is the document's own words in order. An ellipsis may stand for a gap."""
    text, at = " ".join(whole.split()), 0
    for piece in _GAP.split(" ".join(chosen.split())):
        if (at := text.find(piece.strip(), at)) < 0:
            raise SplogError(
                f"“{shortened(piece.strip())}” is not in {name}, so it was not pinned. "
                "Delete words, or write … for a gap, but change none."
            )
        at += len(piece.strip())
    if not chosen.strip():
        raise SplogError("There are no words to pin. Leave those that you want to quote.")
    return Quotation(name, chosen.strip())


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 6) + 0.0:.3g}"
