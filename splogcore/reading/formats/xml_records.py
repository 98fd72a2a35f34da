"""XML that is a list of records, as opposed to one document."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from splogcore.reading.formats import pubmed
from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.trees import PARAGRAPH, has_own_text, name_of, outermost, text_of
from splogcore.reading.parts import ReadJob, Table
from splogcore.reading.tables.names import TEXT_NAMES
from splogcore.values.messages import listed

ONE_TEXT = "none"
_PROSE = (
    "p para paragraph div sec sect section subsection simplesect chapter part page li "
    "l line lg stanza verse s w sp speech act scene"
)
_PARTS_OF_A_DOCUMENT = frozenset(_PROSE.split())
_PARAGRAPHS = ("p", "para", "paragraph")
_HEADERS = ("head", "header", "teiheader", "meta", "metadata", "info", "description")
_RECORDS = TEXT_NAMES | {"record", "row", "item", "entry", "doc", "post", "tweet"}
_LISTS = frozenset({"root", "data", "dataset", "corpus", "collection", "channel", "feed"})
_MOST_WRAPPERS, _MOST_DOTS, _LONGEST_LABEL = 4, 3, 100
_LEAST_SHARE = 0.6  # of the file's text


def records_in(job: ReadJob, root: Any) -> Table | None:
    """The element that repeats near the top and holds the text, unless `sheet` names another."""
    wanted = job.options.sheet
    if name_of(root) == "PubmedArticleSet" and wanted != ONE_TEXT:
        job.guess("sheet", "PubmedArticle", ["PubmedArticle", ONE_TEXT])
        return pubmed.table_of_xml(job, root)
    if name_of(root).lower().startswith(("html", "tei")):
        return None
    found = dict(_candidates(root))
    wanted_ones = outermost(root, lambda one: one is not root and name_of(one) == wanted)
    if wanted and wanted not in found and (named := list(wanted_ones)):
        found[wanted] = named
    guessed = next((name for name in found if _are_records(job, root, found[name])), ONE_TEXT)
    chosen = wanted if wanted and wanted in (*found, ONE_TEXT) else guessed
    if found and (job.alone or guessed != ONE_TEXT):
        job.guess("sheet", chosen, [*found, ONE_TEXT])
    if chosen not in found:
        return None
    elements = found[chosen]
    way = [elements[0], *elements[0].iterancestors()]
    beside = {name_of(other): None for above in way[1:] for other in above.iterchildren("*")}
    unread = [name for name in beside if name not in map(name_of, way)]
    rest = f", and not {listed(unread)}" if unread else ""
    job.notice(f"Each <{chosen}> was read as a document{rest}.")
    return table_of_records(job, enumerate(map(_record, elements), 1))


def _candidates(root: Any) -> Iterator[tuple[str, list[Any]]]:
    """Yield the heaviest kind of child at each level, on the way down to most of the text."""
    parent = root
    for _ in range(_MOST_WRAPPERS):
        sizes: Counter[str] = Counter()
        for child in parent.iterchildren("*"):
            sizes[name_of(child)] += _size(child)
        if not sizes or has_own_text(parent):
            return
        name = sizes.most_common(1)[0][0]
        parent, *others = elements = [c for c in parent.iterchildren("*") if name_of(c) == name]
        if others:
            yield name, elements
            return


def _are_records(job: ReadJob, root: Any, elements: list[Any]) -> bool:
    name, holder = name_of(elements[0]).lower(), name_of(elements[0].getparent()).lower()
    if name.rstrip("0123456789") in _PARTS_OF_A_DOCUMENT:
        return False
    if _has_prose(root, apart_from=elements[0].getparent()):
        return False  # a list inside a document, such as an article's references
    is_list = holder in _LISTS or holder.startswith(name[:-1] or name)
    if not (is_list or (job.alone and (name in _RECORDS or all(len(e) > 1 for e in elements)))):
        return False
    return sum(map(_size, elements)) >= _LEAST_SHARE * _size(root)


def _has_prose(root: Any, apart_from: Any) -> bool:
    waiting = [root]
    while waiting:
        name = name_of(element := waiting.pop()).lower()
        if element is apart_from or name in _HEADERS:  # whose prose only describes the file
            continue
        if name in _PARAGRAPHS or (name in TEXT_NAMES and len(element.text or "") > _LONGEST_LABEL):
            return True
        waiting += element.iterchildren("*")
    return False


def _size(element: Any) -> int:
    values = (value for inner in element.iter("*") for value in inner.values())
    return 1 + sum(len(text.strip()) for text in element.itertext()) + sum(map(len, values))


def _record(element: Any) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for path, value in _fields(element, ()):
        values.setdefault(".".join(path) or "text", []).append(value)
    return {name: "; ".join(filter(None, parts)) for name, parts in values.items()}


def _fields(element: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield attributes and children, by dotted names. Running text and paragraphs stay together."""
    for key, value in element.items():
        if not (key == "name" and path[-1:] == (value,)):
            yield (*path, key.rpartition("}")[2]), value
    children = list(element.iterchildren("*"))
    prose = [child for child in children if name_of(child).lower() in _PARAGRAPHS]
    if not children or has_own_text(element) or (path and prose) or len(path) > _MOST_DOTS:
        if (text := _text(element)) or path:
            yield path, text
        return
    if prose:
        yield path, "\n\n".join(map(_text, prose))
    for child in children:
        name = name_of(child)
        if name in ("field", "column", "col"):
            name = child.get("name") or name
        if name_of(child).lower() not in _PARAGRAPHS:
            yield from _fields(child, (*path, name))


def _text(element: Any) -> str:
    if not len(element):
        return str(element.text or "").strip()
    running = set(filter(has_own_text, element.iter("*")))

    def around(inner: Any, name: str) -> str:
        if name.lower() in _PARAGRAPHS or inner.getparent() not in running:
            return PARAGRAPH
        return "" if inner.text or len(inner) else " "

    return text_of(element, around)
