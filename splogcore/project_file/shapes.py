"""What the JSON in a project file must hold. Loads pydantic, so import it only to open one."""

from typing import Any, Literal, get_type_hints

from pydantic import (
    BaseModel,
    NonNegativeInt,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    create_model,
)

from splogcore.findings.sets import COLOUR, NamedSet, checked_name
from splogcore.project_file.tables import ShapeError
from splogcore.values.corpus import Receipt

_UNION_MEMBERS = ("bool", "int", "float", "str")  # pydantic names these in an error's path


class Stamp(BaseModel, strict=True, extra="allow"):
    """The part of the manifest that every version keeps."""

    format: Literal["splog-project"]
    version: PositiveInt
    made_by: Any = None


class Manifest(Stamp):
    made_by: str
    parts: list[str]


def receipt_from(data: bytes) -> Receipt:
    entries: dict[str, Any] = get_type_hints(Receipt) | {"read": NonNegativeInt}
    shape = create_model("Receipt", **entries)
    return Receipt(**dict(shape.model_validate_json(data, strict=True, extra="forbid")))


def sets_from(data: bytes) -> tuple[NamedSet, ...]:
    sets = TypeAdapter(tuple[NamedSet, ...]).validate_json(data, strict=True, extra="forbid")
    for one in sets:
        if one.name != checked_name(one.name) or not COLOUR.fullmatch(one.colour):
            raise ShapeError("a set has an impossible name or colour")
    return sets


def fault_in(error: ValidationError) -> str:
    """The first entry that is wrong, and how; empty if the fault is not in an entry."""
    first = error.errors()[0]
    path, kind = first["loc"], first["type"]
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"it has an unknown entry, {str(path[-1])[:40]!r}"
    names = [part for part in path if str(part).isidentifier() and part not in _UNION_MEMBERS]
    if not names:
        return ""
    is_absent = kind.startswith("missing") and names[-1] == path[-1]
    return f"the entry {names[-1]!r} {'is missing' if is_absent else 'has an impossible value'}"


class VectorKeys(BaseModel):
    name: str
    keys: tuple[str, ...]
