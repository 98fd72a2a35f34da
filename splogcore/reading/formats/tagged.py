"""RIS, and the text formats of PubMed, Web of Science and Ovid: a tag before each field.

One parser serves them all. rispy reads no PubMed, and silently keeps only the first abstract.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from splogcore.reading.formats.bibliographies import Fields, bibliography
from splogcore.reading.parts import ReadJob, Table
from splogcore.values.messages import counted, listed

_PREAMBLE = r"\s*+(?:.*\n\s*+){0,12}?"
_DASH = r"[^\S\n]{0,3}[-–—](?:[^\S\n]|$)"


class Dialect(NamedTuple):
    name: str
    start: re.Pattern[str]  # of a file
    tag: re.Pattern[str]  # of a line
    first: str  # the tag that opens a record
    sources: Mapping[str, str]
    one_a_line: tuple[str, ...] = ()  # tags whose further lines are further values


RIS = Dialect(
    "RIS",
    # "TY - thanks" has neither a type's code nor the standard's two spaces.
    re.compile(
        rf"{_PREAMBLE}TY(?=[^\S\n]{{2}}|\W+(?:[A-Z]+|Journal.*) *$){_DASH}.*\n"
        rf"\s*[A-Z][A-Z\d]{_DASH}",
        re.MULTILINE,
    ),
    # A wrapped line may start "US - based", so only the tags that matter may be mistyped.
    re.compile(
        r"(?:([A-Z][A-Z\d])(?=[^\S\n]{2})|\s*(T[YI12]|A[BU1]|N2|PY|Y1|DA|J[OFA]|KW|DO|ID|ER|UR|VL))"
        + _DASH
    ),
    "TY",
    {
        "id": "ID",
        "title": "TI T1 CT BT",
        "abstract": "AB N2",
        "author": "AU A1",
        "year": "PY DA Y1",
        "journal": "JO T2 JF J2 JA",
        "keywords": "KW",
        "type": "TY",
        "doi": "DO",
    },
    ("AU", "A1", "KW"),
)
PUBMED = Dialect(
    "PubMed",
    re.compile(rf"{_PREAMBLE}PMID{_DASH}\s*\d+\s*\n[A-Z]{{2,4}}{_DASH}"),
    re.compile(rf"([A-Z]{{2,4}}){_DASH}"),
    "PMID",
    {
        "id": "PMID",
        "title": "TI BTI TT",
        "abstract": "AB OAB",
        "author": "FAU AU CN",
        "year": "DP",
        "journal": "JT TA",
        "keywords": "OT",
        "mesh": "MH",
        "type": "PT",
        "doi": "doi",
    },
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    re.compile(rf"{_PREAMBLE}(?:FN .*\s+VR \d|PT [A-Z] *\n\s*(?:AU|TI|AN|CA|B[AE]) )"),
    re.compile(r"([A-Z][A-Z\d])(?:[^\S\n]|$)"),
    "PT",
    {
        "id": "UT",
        "title": "TI",
        "abstract": "AB",
        "author": "AU AF CA",
        "year": "PY EA",
        "journal": "SO",
        "keywords": "DE ID",
        "type": "DT PT",
        "doi": "DI",
    },
    ("AU", "AF", "CA"),
)
_STRATEGY = r"\s*+Database: (?:.*\n)+?"  # that of a review has dozens of lines
_OVID_NUMBER = r"(<)\d+\.? ?>"
OVID = Dialect(
    "Ovid",
    re.compile(
        rf"(?:{_PREAMBLE}|{_STRATEGY}){_OVID_NUMBER}\s*\n(?:[A-Z]{{2}}  - |[A-Z][\w ]+\n  \S)"
    ),
    # A field has a tag as in RIS, or its name on a line of its own above an indented value.
    re.compile(rf"{_OVID_NUMBER}|([A-Z][A-Z\d]){_DASH}|(Link) to |([A-Z][\w /&()-]{{2,40}})$"),
    "<",
    {
        "id": "UI Unique_Identifier Accession_Number",
        "title": "TI Title",
        "abstract": "AB Abstract",
        "author": "AU Authors Author",
        "year": "YR Year_of_Publication Year DP",
        "journal": "JN Journal_Name NJ NLM_Journal_Name",
        "keywords": "KW Keyword_Heading Keyword",
        "mesh": "MH MeSH_Subject_Headings",
        "type": "PT Publication_Type",
        "doi": "DO Digital_Object_Identifier DOI",
    },
    ("Authors", "Author", "Keyword_Heading", "Keyword", "MeSH_Subject_Headings"),
)
DIALECTS = (RIS, PUBMED, WEB_OF_SCIENCE, OVID)
_AROUND_RECORDS = ("ER", "FN", "VR", "EF")
_BETWEEN_RECORDS = re.compile(r"\s*(?:\d+\.\s*$|Link to the )")


def read(job: ReadJob) -> Table:
    """Read tagged records by their content, since services give them one another's suffixes."""
    text = job.text()
    by_suffix = {".nbib": PUBMED, ".ciw": WEB_OF_SCIENCE, ".ovd": OVID}.get(job.file.suffix, RIS)
    dialect = next((one for one in DIALECTS if one.start.match(text)), by_suffix)
    return bibliography(job, map(_completed, _records(job, text, dialect)), dialect.sources)


def _records(job: ReadJob, text: str, dialect: Dialect) -> Iterator[dict[str, list[list[str]]]]:
    """Each record's fields, with the lines of each value."""
    record: dict[str, list[list[str]]] = {}
    tag, outside = "", []
    # Ovid writes further tags after a record's end. Only one of these opens another.
    opening = {dialect.first, *" ".join(dialect.sources.values()).split()}
    for number, line in enumerate(text.split("\n"), 1):
        if found := dialect.tag.match(line) or (not record and dialect.tag.match(line.lstrip())):
            tag = found[found.lastindex or 0].strip().replace(" ", "_")
            if record and tag in (dialect.first, "ER", "EF"):
                yield record
                record = {}
            if tag not in _AROUND_RECORDS and (record or tag in opening):
                record.setdefault(tag, []).append([found.string[found.end() :]])
        elif not line.strip():
            continue
        elif tag not in record:
            outside += [] if _BETWEEN_RECORDS.match(line) else [str(number)]
        elif tag in dialect.one_a_line:
            record[tag].append([line])
        else:
            record[tag][-1].append(line)
    if record:
        yield record
    if outside:
        job.notice(f"{counted(len(outside), 'line')} outside any record: line {listed(outside)}.")


def _completed(record: dict[str, list[list[str]]]) -> Fields:
    fields = {tag: [" ".join(lines).strip() for lines in values] for tag, values in record.items()}
    numbers = [*fields.get("LID", ()), *fields.get("AID", ())]
    fields["doi"] = [number.removesuffix("[doi]") for number in numbers if number.endswith("[doi]")]
    # RIS has two tags for the abstract. Often the second is a copy of the first, or its start.
    first = " ".join(" ".join(fields.setdefault("AB", [])).split())
    fields["AB"] += [
        v for v in fields.get("N2", ()) if " ".join(v.split()).rstrip(".…") not in first
    ]
    return fields
