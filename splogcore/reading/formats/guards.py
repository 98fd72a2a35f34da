"""The ' that keeps a spreadsheet from running a cell of a CSV file, put on and taken off."""

import re

RISKY = r"'*[=+\-@\t\r\n]"  # the start of a formula, after any guards
_RISKY = re.compile(RISKY)
_CLOSING = re.compile(r"'(?!\w)")


def guarded(text: str) -> str:
    """`unguarded` gives every text back, one that looks guarded too."""
    if not _RISKY.match(text) or _is_quotation(text):
        return text
    return "'" * (1 + _is_quotation("'" + text)) + text


def unguarded(cell: str) -> str:
    if not (cell.startswith("'") and _RISKY.match(cell)) or _is_quotation(cell):
        return cell
    return cell[1 + _is_quotation(cell[1:]) :]


def _is_quotation(cell: str) -> bool:
    """As in: '-ish' is a suffix."""
    return cell.startswith("'") and cell[1:2] != "'" and bool(_CLOSING.search(cell, 1))
