"""Word documents, as they read with every tracked change accepted."""

from typing import Any

from splogcore.reading.archives import Package
from splogcore.reading.formats.job import Job
from splogcore.reading.formats.trees import LINE, PARAGRAPH, Layout, parse_xml, readable_text

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# A Fallback repeats the text box that stands beside it; rt is a pronunciation guide.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rt"})
_GAPS = {"p": PARAGRAPH, "br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def read(job: Job) -> str:
    package = Package(job.file)
    parts = ["word/document.xml", *(name for name in _NOTES if name in package.names)]
    if "word/document2.xml" in package.names and parts[0] not in package.names:
        parts[0] = "word/document2.xml"  # Word for the web
    layout = Layout(_around, holds_text=lambda name: name == "t")
    texts = (readable_text(parse_xml(package.read(name)), layout) for name in parts)
    return "\n\n".join(filter(None, texts))


def _around(element: Any, name: str) -> str | None:
    return None if name in _UNSEEN else _GAPS.get(name, "")
