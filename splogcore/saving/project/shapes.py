"""Check JSON against the shape that it should have. A project file may come from anyone."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from splogcore.reading.project_tables import ShapeError

# Returns the value, with tuples for lists, or raises ValueError.
Shape: TypeAlias = Callable[[Any], Any]


def _such_that(test: Callable[[Any], bool]) -> Shape:
    def check(value: Any) -> Any:
        if not test(value):
            raise ValueError(value)
        return value

    return check


# JSON can spell half of a surrogate pair, which nothing could print; encoding it raises.
TEXT = _such_that(lambda value: type(value) is str and len(value.encode()) >= 0)
SWITCH = _such_that(lambda value: type(value) is bool)
POSITIVE = _such_that(lambda value: type(value) in (int, float) and 0 < value < 1e308)


def whole(least: int) -> Shape:
    return _such_that(lambda value: type(value) is int and least <= value < 2**63)


def one_of(choices: Collection[str]) -> Shape:
    return _such_that(lambda value: type(value) is str and value in choices)


def optional(shape: Shape) -> Shape:
    return lambda value: None if value is None else shape(value)


def list_of(shape: Shape, length: int | None = None) -> Shape:
    is_list = _such_that(lambda value: type(value) is list and length in (None, len(value)))
    return lambda value: tuple(map(shape, is_list(value)))


def record(shapes: Mapping[str, Shape], whole: bool = True) -> Shape:
    """An object with these keys, or if not `whole`, with some of them."""

    def check(value: Any) -> dict[str, Any]:
        if type(value) is not dict:
            raise ValueError(value)
        if strange := sorted(value.keys() - shapes.keys()):
            raise ShapeError(f"it has an unknown entry, {strange[0][:40]!r}")
        if whole and (absent := sorted(shapes.keys() - value.keys())):
            raise ShapeError(f"the entry {absent[0]!r} is missing")
        return {name: _entry(name, shapes[name], item) for name, item in value.items()}

    return check


def _entry(name: str, shape: Shape, value: Any) -> Any:
    try:
        return shape(value)
    except ShapeError:
        raise
    except ValueError:
        raise ShapeError(f"the entry {name!r} has an impossible value") from None
