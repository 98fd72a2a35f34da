"""The errors that users can cause."""

from collections.abc import Iterable
from numbers import Integral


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
