"""What a column's name says about it."""

import re
from collections.abc import Collection, Iterable

from splogcore.values.frames import unused_name

_TEXT_NAMES = "text body content document abstract answer response comment review message feedback"
TEXT_NAMES = frozenset(name + plural for name in _TEXT_NAMES.split() for plural in ("", "s"))
# The likeliest first.
ID_NAMES = ("id", "_id", "_id.$oid", "id_str", "doc_id", "docid", "doc id", "document_id", "pmid")
# A row that holds one of these is a header.
HEADER_NAMES = TEXT_NAMES | {*ID_NAMES, "respondent id", "respondentid", "responseid", "timestamp"}
# What R and pandas call a column of row names that was saved without a name.
UNNAMED = frozenset({"", "x", "...1", "unnamed: 0"})
# What survey tools and their users call the column that tells respondents apart, the surest first.
_RESPONDENTS = (
    "responseid submissionid entryid recordid uuid lfdn idderéponse iddelaréponse antwortid "
    "idderespuesta respondentid respid respondent respondentno respondentnumber participantid "
    "participant participantno participantnumber participantcode subjectid caseid interviewid"
)
RESPONDENT_NAMES = tuple(_RESPONDENTS.split())
# What exports call one thing, the plainest first. Tags count only in capitals.
_SYNONYMS = (
    "title articletitle documenttitle primarytitle displayname titre titel título titolo TI "
    "projecttitle papertitle название заголовок",
    "abstract abstractnote abstracttext résumé zusammenfassung resumen resumo AB "
    "projectabstract paperabstract аннотация",
    "author authors authornames authorshipsauthordisplayname AU",
    "year publicationyear yearofpublication pubyear PY YR",
    "journal sourcetitle journaltitle publicationtitle journal/book "
    "primarylocationsourcedisplayname SO",
    "keywords authorkeywords DE",
    "type documenttype itemtype publicationtype DT",
    "citedby citedbycount timescited timescited,woscore TC",
    "language languageoforiginaldocument articlelanguage LA",
    "doi DI",
    "pmid pubmedid medlinepmid PM",
)
_MEANINGS = {
    name: (names[0], rank) for names in map(str.split, _SYNONYMS) for rank, name in enumerate(names)
}
_GAP = re.compile(r"(?<!\d)[\s_.-]+|[\s_.-]+(?![\s_.\d-])")  # Q1_1 is not Q11


def bare_name(name: str) -> str:
    """Fold a name, so that `Start Date`, `StartDate` and `start_date` are one."""
    return re.sub(r"[\W_]", "", name.casefold())


def is_respondent(name: str) -> bool:
    return bare_name(name) in RESPONDENT_NAMES


def meaning(name: str) -> tuple[str, int]:
    """What columns of one kind have in common, and how far this name is from the plainest."""
    plain = _GAP.sub("", name.casefold())
    return _MEANINGS.get(name) or _MEANINGS.get(plain) or (plain or name, 0)


def by_meaning(names: Iterable[str]) -> dict[str, str]:
    """The plainest name for each meaning."""
    found: dict[str, str] = {}
    for name in sorted(names, key=lambda name: meaning(name)[1]):
        found.setdefault(meaning(name)[0], name)
    return found


def column_for(wanted: str, names: Collection[str]) -> str | None:
    """The column of that name; else of that name in any case; else of its meaning."""
    if wanted in names:
        return wanted
    alike = (name for name in names if name.casefold() == wanted.strip().casefold())
    return next(alike, None) or by_meaning(names).get(meaning(wanted)[0])


def respelled(names: Collection[str], usual: dict[str, str]) -> dict[str, str]:
    """Rename those of a table's columns that `usual`, from `by_meaning`, calls otherwise."""
    own = by_meaning(names).items()
    return {name: usual[kind] for kind, name in own if usual.get(kind, name) not in names}


def column_names(header: list[str]) -> list[str]:
    """A name of its own for every column, blank and repeated ones too."""
    names: dict[str, None] = {}
    for position, name in enumerate(header, 1):
        names[unused_name(name or f"column {position}", names)] = None
    return list(names)
