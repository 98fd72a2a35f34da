"""Corpora for IRaMuTeQ and Alceste: a starred line of variables before each text."""

import re

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.parts import ReadJob, Table
from splogcore.values.frames import unused_name
from splogcore.values.messages import shortened

_STARRED = r"(?:\*{4}|\d{4,}(?=[^\S\n]+\*\w))((?:[^\S\n]*+\*[^\s*].*)?)[^\S\n]*$"
START = re.compile(
    r"\s*+(?:.*\n\s*+){0,2}?(?:\*{4}|0\d{3,}|\d{4,}(?=[^\n_]*_))"  # a year may head a note
    r"[^\S\n]+\*\w[^\s*]*(?:[^\S\n]+\*|\s*\n)"
)
_TEXT_START = re.compile(rf"^[^\S\n]*+{_STARRED}", re.MULTILINE)
_THEME = re.compile(r"^-\*(\S+)[^\S\n]*$\n?", re.MULTILINE)


def read(job: ReadJob) -> Table:
    before, *pieces = _TEXT_START.split(job.text())
    if words := " ".join(before.split()):
        job.leave_out("line 1", f"It is above the first starred line: {shortened(words)}")
    records = map(_record, pieces[::2], pieces[1::2])
    return table_of_records(job, enumerate(records, 1))._replace(answers=("text",))


def _record(starred: str, text: str) -> dict[str, str]:
    record = {"text": _THEME.sub("", text)}
    if themes := _THEME.findall(text):
        record["themes"] = "; ".join(dict.fromkeys(themes))
    variables: dict[str, list[str]] = {}
    for variable in filter(None, map(str.strip, starred.split("*"))):
        name, _, value = variable.partition("_")
        variables.setdefault(name, []).append(value or "yes")
    return record | {unused_name(name, record): "; ".join(v) for name, v in variables.items()}
