"""The errors that users can cause, and small pieces of the sentences in errors and notices."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from inspect import signature
from itertools import pairwise, starmap
from numbers import Integral
from typing import ParamSpec, TypeVar

Given = ParamSpec("Given")
Result = TypeVar("Result")


class SplogError(ValueError):
    """A mistake in the input or the settings. The message names the cause and the remedy."""


class StepError(SplogError):
    """A recipe step cannot work on these counts; setting `step` to "none" gets past it."""

    def __init__(self, message: str, step: str = "") -> None:
        super().__init__(message)
        self.step = step


def require_choice(setting: str, value: object, choices: Iterable[str]) -> None:
    allowed = list(choices)
    if not isinstance(value, str) or value not in allowed:
        raise SplogError(f"There is no {setting} {value!r}. Choose one of: {', '.join(allowed)}.")


def require_whole(setting: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SplogError(f"{setting} must be a whole number, {least} or more, not {value!r}.")


def naming_wrong_arguments(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """Make a call that does not suit a public function a `SplogError`, like any other mistake."""
    expected = signature(function)

    @wraps(function)
    def checked(*arguments: Given.args, **named: Given.kwargs) -> Result:
        try:
            expected.bind(*arguments, **named)
        except TypeError as error:
            raise SplogError(
                f"The call does not suit: {error}. Settings go by name to Study() or changed(), "
                "as in study.changed(themes=8)."
            ) from None
        return function(*arguments, **named)

    return checked


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Sequence[str], most: int = 5, longest: int = 60, quoted: bool = False) -> str:
    """The first few names, and how many more there are."""
    shown = ", ".join(
        ("“{}”" if quoted else "{}").format(name)
        for name in distinctly_abridged(names[:most], longest)
    )
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def percent(share: float, exact: bool = False) -> str:
    """A share in few digits, never rounded to all or nothing unless it is."""
    value = round(100 * share, 7)
    if 0 < value < 0.05:
        return "<0.1%"
    if 99.95 <= value < 100:
        return ">99.9%"
    # Both ends keep a decimal, so that a share and its complement add up.
    digits = 0 if 10 <= value <= 90 and not exact else 1
    return f"{round(value, digits) + 0.0:g}%"


def series(items: Sequence[str]) -> str:
    if len(items) < 3:
        return " and ".join(items)
    return f"{', '.join(items[:-1])}, and {items[-1]}"


def abridged(name: str, most: int = 40) -> str:
    """Cut a long name in its middle, since its end is often all that tells it from the next."""
    end = most // 3
    return name if len(name) <= most else shortened(name, most - end) + name[-end:]


def _shared_start(first: str, second: str) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), len(first)
    )


def distinctly_abridged(names: Sequence[str], most: int) -> list[str]:
    """Abridge names. Those that would come out alike show the place where they first differ."""
    stubs = [abridged(name, most) for name in names]
    alike: dict[str, set[str]] = {}
    for name, stub in zip(names, stubs, strict=True):
        if name != stub:
            alike.setdefault(stub, set()).add(name)
    better = {}
    for some in (sorted(group) for group in alike.values() if len(group) > 1):
        # In their order, a name has most in common with one of its two neighbours.
        shared = [0, *starmap(_shared_start, pairwise(some)), 0]
        for name, sides in zip(some, pairwise(shared), strict=True):
            start = max(max(sides) - most // 4, name.rfind(" ", 0, max(sides)) + 1)
            head = shortened(name, most // 3)
            better[name] = head + shortened(name[start:], most - len(head))
    return [better.get(name, stub) for name, stub in zip(names, stubs, strict=True)]
