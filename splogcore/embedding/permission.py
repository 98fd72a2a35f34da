"""Which models may be used. A link or a project can name any, so naming one is not asking."""

import re

DEFAULT = "default"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_asked_for: set[str] = set()
_is_closed = False
usual = DEFAULT  # the one that the app offers


def ask_for(name: str) -> None:
    """Let this model be downloaded, or be read from its folder."""
    if not _is_closed:
        _asked_for.add(name)


def asked_for() -> list[str]:
    return [*_asked_for]


def close() -> None:
    """Allow no model but those that were asked for so far, as on a shared server."""
    global _is_closed
    _is_closed = True
    _asked_for.discard(DEFAULT)  # the one that it stood for has been asked for by name


def is_closed() -> bool:
    return _is_closed


def was_asked_for(name: str) -> bool:
    return name in _asked_for


def may_use_a_copy(name: str) -> bool:
    """Whether it may be used if it has been downloaded before."""
    return bool(_HUB_NAME.fullmatch(name)) and (not _is_closed or was_asked_for(name))
