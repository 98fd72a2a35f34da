"""Tables as survey tools and reference managers export them."""

import html
import itertools
import re
from collections import Counter

from splogcore.reading.parts import ReadJob, Row, Table
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.names import TEXT_NAMES, bare_name, column_for, column_names
from splogcore.reading.tables.numbers import looks_numeric
from splogcore.reading.tables.publishers import without_publishers_lines
from splogcore.reading.tables.text_columns import count_words
from splogcore.values.messages import counted, listed, shortened

# Without an abstract, two of one service's columns mark a bibliography.
_SERVICES = (
    {"eid", "source title", "cited by", "author(s) id"},
    {"journal/book", "first author", "nihms id"},
    {"authors", "source title", "publication type"},
    {"publication title", "ieee terms"},
    {"pt", "au", "so", "ut"},
    {"key", "item type"},
    {"author names", "emtree medical index terms", "embase accession id", "open url link"},
    {"cited_by_count", "publication_year", "authorships.author.display_name"},
)
_FULL_TEXT = ("text", "body", "content", "fulltext")
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:i|b|u|em|strong|su[bp]|inf|sc|italic|bold)>", re.I)
_BLOCK_TAG = re.compile(r"</?(?:p|br|h\d|span|div|jats:[\w-]+)(?: [\w:-]+=[^<>]*)? ?/?>", re.I)
_ENTITY = re.compile(r"&#?\w+;")
_NO_ABSTRACT = re.compile(r"\[?(?:no abstract(?: is)?(?: available)?|n/?a|null)\.?\]?\.?", re.I)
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


def without_export_quirks(job: ReadJob, table: Table) -> Table:
    """Drop an export's extra header rows, and mark its title and abstract if it has them."""
    head, table = peek(table)
    if survey := as_survey(job, table, head):
        return survey
    names = column_names(table.header)
    if not (title := column_for("title", names)):
        return table
    top = dict(zip(names, zip(*(row.cells for row in head), strict=False), strict=False))
    if any(titles := top.get(title, ())) and all(map(looks_numeric, titles)):
        return table  # in a table of counts, title and abstract are two of the terms
    if abstract := column_for("abstract", names):
        full = [count_words(cells) for name, cells in top.items() if bare_name(name) in _FULL_TEXT]
        has_full_text = max(full, default=0) > count_words(top.get(abstract, ()))
        return table if has_full_text else table._replace(bibliography=(title, abstract))
    lower = {name.casefold() for name in names}
    is_export = any(len(marks & lower) > 1 for marks in _SERVICES) and not TEXT_NAMES & lower
    return table._replace(bibliography=(title,)) if is_export else table


def tidy_bibliography(job: ReadJob, names: tuple[str, ...], columns: dict[str, list[str]]) -> None:
    """Leave in the title and the abstract only what the authors wrote, and say what went."""
    title, *abstract = names
    columns[title] = list(map(_without_tags, columns[title]))
    cut: Counter[str] = Counter()
    for name in abstract:
        columns[name] = [_bare_abstract(cell, cut) for cell in columns[name]]
    if cut:
        lines = [f"“{shortened(line, 70)}” ({times:,})" for line, times in cut.most_common()]
        job.notice(
            f"{counted(cut.total(), 'line')} by publishers cut from the abstracts: "
            f"{listed(lines, longest=90)}."
        )
    records = len(columns[title])
    if lacking := columns[abstract[0]].count("") if abstract else records:
        job.notice(f"No abstract in {lacking:,} of {counted(records, 'record')}.")


def _without_tags(text: str) -> str:
    """Drop the HTML that publishers leave in abstracts. Only known tags go, so p<0.05 stays."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text)).strip()


def _bare_abstract(cell: str, cut: Counter[str]) -> str:
    """Strip an abstract of tags and publishers' lines. Each of its paragraphs may have its own."""
    parts = []
    for paragraph in _without_tags(cell).split("\n\n"):
        kept, lines = without_publishers_lines(paragraph)
        parts.append(kept)
        cut.update(" ".join(line.split()) for line in lines)
    return "\n\n".join(part for part in parts if part and not _NO_ABSTRACT.fullmatch(part))


def as_survey(job: ReadJob, table: Table, head: list[Row]) -> Table | None:
    """Give a survey one header and mark its open answers. Returns None for any other table."""
    names, top = list(map(bare_name, table.header)), [row.cells for row in head[:2]]
    if not top or table.matrix is not None:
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
    """Whether it is a form's export. A log has a timestamp too, and a table of counts may."""
    if names[0] not in _GOOGLE and all(map(str.isdecimal, first[1:])):
        return False
    is_worded = TEXT_NAMES.isdisjoint(names) and any(len(name.split()) > 3 for name in header)
    has_questions = is_worded or any(name.endswith(("?", "？")) for name in header)
    if not _GOOGLE.isdisjoint(names):
        return has_questions or any(map(_GOOGLE_TIME.fullmatch, first))
    return has_questions and any(times.issubset(names) for times in _MICROSOFT)


def _joined(questions: list[str], choices: list[str]) -> list[str]:
    """Join two header rows. A question stands only above the first of its choices."""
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
