"""HTML, Markdown and XML, TEI included."""

import re
from typing import Any

from splogcore.reading.decoding import MARKUP_ENCODINGS
from splogcore.reading.formats.trees import (
    JOIN,
    LINE,
    PARAGRAPH,
    Around,
    entity_text,
    name_of,
    parse_xml,
    readable_text,
)
from splogcore.reading.formats.xml_records import records_in
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table
from splogcore.values.wording import listed


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HTML_UNSEEN = _names("head title script style template noscript svg iframe nav select rt rp")
_HTML_LINES = _names("br li tr dt dd")
_HTML_CELLS = _names("td th button label img")
_HTML_BLOCKS = _names(
    "p div h1 h2 h3 h4 h5 h6 ul ol dl table caption blockquote pre hr section article aside "
    "header footer main figure figcaption address details summary form center"
)
_TEI_UNSEEN = _names("teiHeader del fw facsimile standOff")
_TEI_ORIGINALS = _names("sic orig abbr")
_TEI_BREAKS = _names("lb pb cb")
_TEI_BLOCKS = _names(
    "p div head lg sp ab list table u front body back opener closer trailer titlePart byline"
)
_TEI_LINES = _names("l item row speaker lb dateline salute signed")
_TEI_SPACED = _names("cell note stage label s w pb cb gap")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n", re.DOTALL)


def read_html(job: ReadJob) -> str:
    return html_text(job.text(MARKUP_ENCODINGS))


def read_markdown(job: ReadJob) -> str:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", job.text())
    return html_text(MarkdownIt("commonmark", {"breaks": True}).enable("table").render(source))


def read_xml(job: ReadJob) -> str | Table:
    root = parse_xml(job.text(MARKUP_ENCODINGS).lstrip().encode(), "utf-8")
    entities = (node for node in root.iter() if hasattr(node, "name"))
    if unknown := list(dict.fromkeys(node.text for node in entities if not entity_text(node))):
        job.notice(f"Entities are never followed, so these were left out: {listed(unknown)}.")
    if table := records_in(job, root):
        return table
    kind = name_of(root).lower()
    if kind == "html":
        return readable_text(root, _around_html)
    return readable_text(root, _around_tei if kind.startswith("tei") else _any_xml(root))


def html_text(page: str) -> str:
    from lxml import etree

    # In XHTML these close themselves; an HTML parser would hide the rest of the page in them.
    page = re.sub(r"<(?:script|title|style|iframe)\b[^<>]*/>", "", page)
    with damaged_unless_read_as("HTML"):
        parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
        root = etree.fromstring(page.encode() or b" ", parser)
    return "" if root is None else readable_text(root, _around_html)


def _around_html(element: Any, name: str) -> str | None:
    if name in _HTML_UNSEEN or element.get("hidden") is not None:
        return None
    if name in _HTML_BLOCKS:
        return PARAGRAPH
    return LINE if name in _HTML_LINES else " " * (name in _HTML_CELLS)


def _around_tei(element: Any, name: str) -> str | None:
    if name in _TEI_UNSEEN or (name in _TEI_ORIGINALS and name_of(element.getparent()) == "choice"):
        return None
    if name in _TEI_BREAKS and element.get("break") == "no":
        return JOIN
    if name.rstrip("1234567") in _TEI_BLOCKS:
        return PARAGRAPH
    return LINE if name in _TEI_LINES else " " * (name in _TEI_SPACED)


def _any_xml(root: Any) -> Around:
    """With no schema to go by, an element is a block unless it stands amid running text."""
    running = {
        parent
        for parent in root.iter("*")
        if len(parent)
        and any((text or "").strip() for text in (parent.text, *(c.tail for c in parent)))
    }

    def around(element: Any, name: str) -> str | None:
        if name in ("script", "style"):
            return None
        if name in _HTML_BLOCKS or element.getparent() not in running:
            return PARAGRAPH
        return "" if element.text or len(element) else " "

    return around
