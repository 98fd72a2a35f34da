"""Word documents, as they read with every tracked change accepted."""

from typing import Any

from splogcore.reading.formats.superscripts import RAISED, text_of
from splogcore.reading.formats.trees import LINE, PARAGRAPH, parse_xml
from splogcore.reading.job import ReadJob
from splogcore.reading.zips import CheckedZip

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# A Fallback repeats the text box that stands beside it; rt is a pronunciation guide.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rt"})
_GAPS = {"p": PARAGRAPH, "br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def read(job: ReadJob) -> str:
    archive = CheckedZip(job.file)
    parts = ["word/document.xml", *(name for name in _NOTES if name in archive.names)]
    if "word/document2.xml" in archive.names and parts[0] not in archive.names:
        parts[0] = "word/document2.xml"  # Word for the web
    roots = (parse_xml(archive.read(name)) for name in parts)
    texts = (text_of(root, _around, text_only_in="t") for root in roots)
    return "\n\n".join(filter(None, texts))


def _around(element: Any, name: str) -> str | None:
    if name == "r" and (place := element.find("{*}rPr/{*}vertAlign")) is not None:
        return RAISED * ("superscript" in place.values())
    return None if name in _UNSEEN else _GAPS.get(name, "")
