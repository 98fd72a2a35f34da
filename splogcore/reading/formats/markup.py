"""HTML, Markdown and XML."""

import re
import tomllib
from collections.abc import Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from splogcore.reading.formats import tei
from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.press import articles_in_page
from splogcore.reading.formats.styles import Styles
from splogcore.reading.formats.trees import (
    LINE,
    PARAGRAPH,
    RAISED,
    Around,
    entity_text,
    has_own_text,
    name_of,
    parse_xml,
    tags,
    text_of,
)
from splogcore.reading.formats.xml_records import records_in
from splogcore.reading.parts import ReadJob, Table, damaged_unless_read_as
from splogcore.values.messages import listed

_HTML_UNSEEN = tags(
    "title script style template noscript noframes svg iframe nav select datalist rt rp"
)
_HTML_LINES = tags("br li tr dt dd")
_HTML_EMPTY = tags("a p img hr wbr input source")  # or often left open
_OPENING, _CLOSING = re.compile(r"<(\w+)[^>]*(?<!/)>"), re.compile(r"</(\w+)")
_HTML_CELLS = tags("td th button label img input textarea option")
_HTML_BLOCKS = tags(
    "p div h1 h2 h3 h4 h5 h6 ul ol dl table caption blockquote pre hr section article aside "
    "header footer main figure figcaption address details summary form center "
    "body fieldset legend hgroup menu dialog"
)
_MARK_ROLES = tags("noteref doc-noteref doc-backlink pagebreak doc-pagebreak pagenum")
_NOTE_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}|[a-z*†‡§])[\])]?\s*")
_LONGEST_MARK = 10
_DECLARED = re.compile(rb"""(?i)<(?:meta|\?xml)\b[^<>]*(?:charset|encoding) *= *["']?([\w-]+)""")
_SNIFFED = 8192
_BLOCK = re.compile(
    r"""\s*+(---|\+\+\+)[ \t]*\n(?:(?:#.*)?\n)*+(?=["']?[\w-][\w .-]*["']? *[:=])"""
    r"((?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"(?m)^([\w-]+) *[:=] *(.*)")
_ANCHOR = re.compile(r"(?<!\w)&\S")
_LONGEST = 100_000


def declared(data: bytes) -> str:
    """The encoding that a page or an XML file names."""
    return found[1].decode() if (found := _DECLARED.search(data, 0, _SNIFFED)) else ""


def read_html(job: ReadJob) -> str | Table:
    root = _html_tree(job.text(declared(job.file.data)))
    around = _html(root)
    return articles_in_page(job, root, around) or text_of(root, around)


def read_markdown(job: ReadJob) -> str:
    from markdown_it import MarkdownIt

    source = without_front_matter(job.text(), job)
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    blocks = markdown.parse(source)
    tokens = [token for block in blocks for token in block.children or [block]]
    raw = "".join(token.content for token in tokens if token.type.startswith("html"))
    in_use = _HTML_LINES | _HTML_EMPTY | {*_CLOSING.findall(raw.lower())}
    for token in tokens:
        named = token.type == "html_inline" and _OPENING.match(token.content)
        if named and named[1].lower() not in in_use:
            token.type = "text"  # it is only spoken of, and must not hide all that follows
    return html_text(markdown.renderer.render(blocks, markdown.options, {}))


def read_xml(job: ReadJob) -> str | Table:
    root = parse_xml(job.text(declared(job.file.data)).lstrip().encode(), "utf-8")
    entities = (node for node in root.iter() if hasattr(node, "name"))
    if unknown := list(dict.fromkeys(node.text for node in entities if not entity_text(node))):
        job.notice(f"Entities are never followed, so these were left out: {listed(unknown)}.")
    if table := records_in(job, root):
        return table
    kind = name_of(root).lower()
    if kind.startswith("tei"):
        return tei.read(root)
    return text_of(root, _html(root) if kind == "html" else _any_xml(root))


def html_text(page: str) -> str:
    root = _html_tree(page)
    return text_of(root, _html(root))


def _html_tree(page: str) -> Any:
    from lxml import etree

    # In XHTML these close themselves; an HTML parser would hide the rest of the page in them.
    page = re.sub(r"<(?:script|title|style|iframe|textarea)\b[^<>]*/>", "", page)
    # A browser reads on past these, even in the middle of a word.
    page = re.sub(r"(?i)</(?:body|html)\s*>", "", page)
    with damaged_unless_read_as("HTML"):
        parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True, target=_Page())
        return etree.fromstring(page.encode() or b" ", parser)


class _Page:
    """Builds the tree for lxml, whose own drops all that follows 2,048 unclosed tags."""

    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._root = self._tree.start("div", {})
        self.data, self.end = self._tree.data, self._tree.end

    def start(self, tag: str, attributes: Any) -> None:
        self._tree.start(tag, dict(attributes))

    def close(self) -> Element:
        self.end("div")
        return self._root


def _html(root: Any) -> Around:
    return partial(_around_html, Styles(root))


def _around_html(styles: Styles, element: Any, name: str) -> str | None:
    if name in _HTML_UNSEEN or styles.hide(element, name):
        return None
    if name in _HTML_BLOCKS:
        return PARAGRAPH
    if name in ("a", "span") and _is_mark(element):
        return None
    if name == "sup" and element.find("sup") is None:
        return RAISED
    if _NOTE_MARK.fullmatch(element.text or "") and (
        "#" in element.get("href", "") or "super" in element.get("style", "")
    ):
        return " "
    return LINE if name in _HTML_LINES else (" " if name in _HTML_CELLS else "")


def _is_mark(element: Any) -> bool:
    """Whether an element refers to a note or numbers a printed page, and was not left unclosed."""
    roles = " ".join(element.get(key, "") for key in ("epub:type", "role", "class")).split()
    if _MARK_ROLES.isdisjoint(roles) or any(map(len, element)):
        return False
    return len("".join(element.itertext()).strip()) <= _LONGEST_MARK


def _any_xml(root: Any) -> Around:
    """Lay out XML with no schema: an element is a block unless it stands amid running text."""
    running = set(filter(has_own_text, root.iter("*")))

    def around(element: Any, name: str) -> str | None:
        if name in ("script", "style"):
            return None
        if name.lower() == "speaker" and element is not root:
            return None if name_of(element.getparent()).lower() in ("sp", "speech") else PARAGRAPH
        if name in _HTML_BLOCKS or element.getparent() not in running:
            return PARAGRAPH
        if name in ("sup", "xref"):  # as journals mark notes and references
            return RAISED if name == "sup" else " "
        return "" if element.text or len(element) else " "

    return around


def without_front_matter(source: str, job: ReadJob) -> str:
    """Its fields go to the job's metadata. Prose between two rules stays in the text."""
    block = _BLOCK.match(source, 0, _LONGEST)
    if not block or not (fields := _fields(block[2], is_toml=block[1] == "+++")):
        return source
    table = table_of_records(job, [(1, fields)])
    job.metadata.update(zip(table.header, next(iter(table.rows)).cells, strict=True))
    return source[block.end() :]


def _fields(block: str, is_toml: bool) -> Mapping[str, object]:
    import yaml

    try:
        if is_toml:
            return tomllib.loads(block)
        # Aliases can unfold to any size. BaseLoader leaves every value as it was typed.
        if not (_ANCHOR.search(block) and "*" in block):
            fields = yaml.load(block, yaml.BaseLoader)
            return fields if isinstance(fields, dict) else {}
    except (yaml.YAMLError, ValueError, RecursionError):
        pass  # often only for a colon in a title
    lines = (line for line in block.split("\n") if line[:1].isalpha())
    if not all(map(_FIELD.match, lines)):
        return {}
    _, *pieces = _FIELD.split(block)
    entries = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    return {name: " ".join((value + more).split()).strip("\"'") for name, value, more in entries}
