"""Findings <-> their parts of a project file. docs/project-file.md gives the format."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from splogcore.findings.found import Findings
from splogcore.findings.pins import PNG_START, Exhibit, Pin, Quotation, Table
from splogcore.latent.naming import ThemeName
from splogcore.project_file.opening import FINDINGS, SavedProject, refusing_damage
from splogcore.project_file.settings import plain_entries, settings_from
from splogcore.project_file.tables import ShapeError

_NOTES = FINDINGS + "notes.json"


@dataclass
class _StoredPin:
    title: str
    note: str
    page: str
    settings: dict[str, Any]
    values: dict[str, str]
    selected: tuple[str, ...]
    picture: str  # the name of its part, if it has one
    table: Table | None
    quotation: Quotation | None
    caption: str


@dataclass
class _Notes:
    title: str
    summary: str
    pins: list[_StoredPin]
    theme_names: tuple[ThemeName, ...] = ()


def parts_of(findings: Findings) -> dict[str, bytes | dict[str, Any]]:
    """Give the files for pins and notes, as bytes or JSON. The sets are saved with the corpus."""
    pictures, pins = {}, []
    for number, pin in enumerate(findings.pins, 1):
        shown, name = pin.exhibit, ""
        if data := shown.drawing.encode() or shown.old_picture:
            suffix = "json" if shown.drawing else "png" if data.startswith(PNG_START) else "svg"
            pictures[name := f"{FINDINGS}pin-{number}.{suffix}"] = data
        place = pin.page, plain_entries(pin.settings), dict(pin.values), pin.selected
        exhibit = name, shown.table, shown.quotation, shown.caption
        pins.append(_StoredPin(pin.title, pin.note, *place, *exhibit))
    if not (pins or findings.title or findings.summary or findings.theme_names):
        return {}
    notes = _Notes(findings.title, findings.summary, pins, findings.theme_names)
    return {_NOTES: asdict(notes), **pictures}


def findings_of(saved: SavedProject) -> Findings:
    from pydantic import TypeAdapter

    with refusing_damage(saved.name):
        notes = _Notes("", "", [])
        if _NOTES in saved.findings:
            shape = TypeAdapter(_Notes)
            notes = shape.validate_json(saved.findings[_NOTES], strict=True, extra="forbid")
        pins = tuple(_pin(stored, saved) for stored in notes.pins)
        return Findings(notes.title, notes.summary, saved.sets, pins, notes.theme_names)


def _pin(stored: _StoredPin, saved: SavedProject) -> Pin:
    if stored.table and any(len(row) != len(stored.table.columns) for row in stored.table.rows):
        raise ShapeError("a pinned table is ragged")
    picture = saved.findings[stored.picture] if stored.picture else b""
    drawing = ""
    if stored.picture.endswith(".json"):
        drawing, picture = picture.decode(), b""
        if not isinstance(json.loads(drawing), dict):
            raise ShapeError("a pin's drawing is no drawing")
    exhibit = Exhibit(drawing, stored.table, stored.quotation, stored.caption, picture)
    place = (
        stored.page,
        settings_from(stored.settings, saved.corpus.metadata.columns)[0],
        tuple(stored.values.items()),
    )
    return Pin(stored.title, stored.note, exhibit, *place, stored.selected)
