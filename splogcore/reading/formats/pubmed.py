"""PubMed's exports that have no tags: Abstract (text), Summary (text) and XML."""

import re
from collections.abc import Iterator
from typing import Any

from splogcore.reading.formats.bibliographies import Fields, bibliography
from splogcore.reading.parts import ReadJob, Table
from splogcore.values.messages import shortened

ABSTRACTS_START = re.compile(
    r"\s*+(?:\d+\. |(?=.*\. (?:19|20)\d\d))"
    # Notes on papers have PMIDs too, but no paragraph of authors.
    r"(?=(?s:.)*?\n *\n(?:Author information:|\[No authors|[^\n,.]{2,60} [A-Z]{1,4}[,.(]))"
    r"(?s:.){0,30000}?\n *\n(?:(?:DOI|PMCID): .*\n)*PMID: \d"
)
SUMMARIES_START = re.compile(r"\s*+\d+: (?:.+\n){0,40}?.{0,2000}?\bPMID:\s+\d+[.;]")
_PARAGRAPHS = re.compile(r"\n\s*\n")
_NUMBER = re.compile(r"\A\d+[.:] ")
_CITATION = re.compile(r"(.+?)\. ((?:1[89]|20)\d\d)\b")
_SUMMARY = re.compile(r"(.+?[.?!]) ([^.?!]+)\. ((?:1[89]|20)\d\d)\b")
_IDS = re.compile(r"(?:DOI: (\S+) ?)?(?:PMCID: \S+ ?)?PMID: (\d+)")
_NOTE = re.compile(
    r"\[Article in |Author information:|Collaborators:|Conflict of interest|Copyright\b|©|In: "
    r"|RETRACTED ARTICLE|Publisher: Abstract available|(?:Comment|Erratum|Update|Retraction"
    r"|Expression of concern|(?:Corrected and r|R)epublished) (?:in|on|of|for|from)\b(?= *\n)"
)
_IN_XML = {
    "id": "*/PMID",
    "title": ".//ArticleTitle",
    "abstract": ".//Abstract/AbstractText",
    "author": ".//AuthorList/Author/LastName",
    "year": ".//PubDate",
    "journal": ".//Journal/Title",
    "keywords": ".//Keyword",
    "mesh": ".//MeshHeading/DescriptorName",
    "type": ".//PublicationType",
    "doi": "*/ArticleIdList/ArticleId[@IdType='doi']",
}
_SOURCES = {name: name for name in _IN_XML}


def read_abstracts(job: ReadJob) -> Table:
    return bibliography(job, map(_of_paragraphs, _entries(job)), _SOURCES)


def read_summaries(job: ReadJob) -> Table:
    records = []
    for entry in re.split(r"\n\s*\n(?=\d+: )", job.text().strip()):
        line = _NUMBER.sub("", " ".join(entry.split()))
        # The authors come first and may be thousands; a title is short.
        authors, _, rest = line.partition(". ")
        found = _SUMMARY.match(rest[:1000]) or _SUMMARY.match(line[:1000])
        if not found:
            job.leave_out(shortened(entry), "Its title cannot be told from the rest.")
            continue
        record = dict(zip(("title", "journal", "year"), ([v] for v in found.groups()), strict=True))
        ids = {"id": re.findall(r"PMID: (\d+)", line), "doi": re.findall(r"doi: (\S+)\.", line)}
        records.append(record | ids | {"author": [authors] if rest.startswith(found[0]) else []})
    return bibliography(job, records, _SOURCES)


def table_of_xml(job: ReadJob, root: Any) -> Table:
    records = (
        {
            name: ["".join(found.itertext()) for found in article.iterfind(path)]
            for name, path in _IN_XML.items()
        }
        for article in root.iterchildren("PubmedArticle", "PubmedBookArticle")
    )
    return bibliography(job, records, _SOURCES)


def _entries(job: ReadJob) -> Iterator[list[str]]:
    """An entry ends with its PMID, and whatever follows that before the next number."""
    entry: list[str] = []
    has_ended = False
    for paragraph in _PARAGRAPHS.split(job.text().strip()):
        if has_ended and _NUMBER.match(paragraph):
            yield entry
            entry, has_ended = [], False
        if not has_ended:
            entry.append(paragraph)
            has_ended = bool(_IDS.match(" ".join(paragraph.split())))
        elif not _NOTE.match(paragraph):
            job.leave_out(shortened(paragraph), "It stands between an entry's PMID and the next.")
    yield entry


def _of_paragraphs(entry: list[str]) -> Fields:
    """The citation (which a book lacks), the title, the authors, the abstract and the ids."""
    first, *others = entry
    parts = [" ".join(p.split()) for p in (first, *(p for p in others if not _NOTE.match(p)))]
    parts[0] = _NUMBER.sub("", parts[0])
    fields: dict[str, list[str]] = {}
    if ids := _IDS.match(parts[-1]):
        fields |= {"doi": [ids[1] or ""], "id": [ids[2]]}
        parts.pop()
    if parts[1:] and (citation := _CITATION.match(parts[0])):
        fields |= {"journal": [citation[1]], "year": [citation[2]]}
        del parts[0]
    if parts[1:] and _is_authors(parts[1]):
        authors = re.sub(r"\(#?\d*\)|\[No authors listed\]", "", parts.pop(1))
        fields["author"] = authors.rstrip(".").split(", ")
    return fields | {"title": parts[:1], "abstract": parts[1:]}


def _is_authors(paragraph: str) -> bool:
    """Whether a paragraph lists authors. Names have capitals, where an abstract mostly has none."""
    words = paragraph.split()
    is_names = 2 * sum(not word[0].islower() for word in words) > len(words)
    return is_names or paragraph == "[No authors listed]"
