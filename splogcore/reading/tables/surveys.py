"""Surveys as Qualtrics, SurveyMonkey, Google Forms and Microsoft Forms export them."""

import itertools
import re

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Row, Table
from splogcore.reading.tables.names import TEXT_NAMES, bare_name, column_names
from splogcore.values.wording import counted

_QUALTRICS_DATES = frozenset({"startdate", "enddate", "recordeddate"})
_QUALTRICS = _QUALTRICS_DATES | {"responseid", "durationinseconds", "userlanguage"}
_TIMESTAMPS = (
    "Timestamp, Horodateur, Horodatage, Zeitstempel, Marca temporal, Marca de temps, Tijdstempel, "
    "Carimbo de data/hora, Informazioni cronologiche, Sygnatura czasowa, Tidsstämpel, Aikaleima, "
    "Zaman damgası, Отметка времени, Позначка часу, タイムスタンプ, 타임스탬프, 时间戳记, 時間戳記"
)
_GOOGLE = frozenset(map(bare_name, _TIMESTAMPS.split(", ")))
_GOOGLE_TIME = re.compile(r"\d{4}/\d\d/\d\d \d\d?:\d\d:\d\d\s[^\d]{2,6} [A-Z]{2}\S*")
_MICROSOFT = (
    {"starttime", "completiontime"},
    {"startzeit", "fertigstellungszeit"},
    {"id", "heurededébut", "heuredefin"},
    {"id", "horadeinicio", "horadefinalización"},
)
_OTHER_RECORDS = (
    "id status ipaddress progress finished externalreference distributionchannel respondentid "
    "collectorid name firstname lastname email emailaddress username lastmodifiedtime "
    "recipientfirstname recipientlastname recipientemail"
)
# What the service records, as opposed to what it was told.
_RECORDED = _QUALTRICS.union(_GOOGLE, *_MICROSOFT, _OTHER_RECORDS.split())
_TYPED_IN = re.compile(r"ImportId.*_TEXT|Open-Ended Response|.*\(please specify\)", re.IGNORECASE)


def as_survey(job: ReadJob, table: Table, head: list[Row]) -> Table | None:
    """`table` with one header, and with the columns that may hold open answers marked."""
    names, top = list(map(bare_name, table.header)), [row.cells for row in head[:2]]
    if not top:
        return None
    if extra := _qualtrics_rows(names, head[:2]):
        job.notice(f"It is a Qualtrics export: {counted(extra, 'further header row')} skipped.")
    elif "Open-Ended Response" in top[0] or (names[0] == "respondentid" and not top[0][0].strip()):
        job.notice("It is a SurveyMonkey export: its two header rows were joined.")
        table, extra = table._replace(header=_joined(table.header, top[0])), 1
    elif not _is_form(names, table.header, top[0]):
        return None
    kinds = top[extra - 1] if extra else [""] * len(names)
    asked = {
        column: bool(_TYPED_IN.search(kind[:200]))
        for column, name, kind in zip(column_names(table.header), names, kinds, strict=False)
        if name not in _RECORDED
    }
    answers = [column for column, is_typed in asked.items() if is_typed] or list(asked)
    return Table(table.header, itertools.islice(table.rows, extra, None), answers=tuple(answers))


def _is_form(names: list[str], header: list[str], first: list[str]) -> bool:
    """A log has a timestamp too, but no questions for headings, nor times in Google's style."""
    is_worded = TEXT_NAMES.isdisjoint(names) and any(len(name.split()) > 3 for name in header)
    has_questions = is_worded or any(name.endswith(("?", "？")) for name in header)
    if not _GOOGLE.isdisjoint(names):
        return has_questions or any(map(_GOOGLE_TIME.fullmatch, first))
    return has_questions and any(times.issubset(names) for times in _MICROSOFT)


def _joined(questions: list[str], choices: list[str]) -> list[str]:
    """A question stands only above the first of its choices."""
    names, asked = [], ""
    for question, choice in zip(questions, map(str.strip, choices), strict=False):
        asked = question or asked
        is_plain = choice in ("", "Response", "Open-Ended Response")
        names.append((asked if choice else question) if is_plain else f"{asked} {choice}")
    return names


def _qualtrics_rows(names: list[str], top: list[Row]) -> int:
    for position, row in enumerate(top, 1):
        if any(cell.replace("'", '"').startswith('{"ImportId"') for cell in row.cells):
            return position
    labels = dict(zip(names, map(bare_name, top[0].cells), strict=False))
    if _QUALTRICS & set(labels.values()) and _QUALTRICS.union({"v1"}) & labels.keys():
        return 1
    # The labels may be in any language, but they are no dates.
    dates = [labels[name] for name in _QUALTRICS_DATES & labels.keys()]
    is_labels = bool(dates) and all(map(str.isalpha, dates))
    return int(is_labels and bool((_QUALTRICS - _QUALTRICS_DATES) & labels.keys()))
