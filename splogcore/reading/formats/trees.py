"""The readable text of an XML or HTML tree."""

import html.entities
import re
from collections.abc import Callable, Iterator
from typing import Any

from splogcore.values.messages import SplogError

PARAGRAPH, LINE, JOIN = "\u2029", "\u2028", "\uffff"
_SPACES = re.compile("[ \t\r\n]+")
# What parts an element, with its name, from its neighbours; None leaves the element out.
Around = Callable[[Any, str], str | None]
RAISED = "\ufdd0"  # stands on both sides of a superscript
_SUPERSCRIPT = re.compile(f"{RAISED}([^{RAISED}]*){RAISED}")
_ROMAN = re.compile("[ivx]+")
_ABBREVIATED = re.compile(r"(?:\d|\b[IVX]+|\b[A-Z]|\b[ny])\Z")


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Parse XML, and never follow an entity, a DTD or any other reference."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, huge_tree=True, encoding=encoding
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SplogError(f"It is not well-formed XML: {error.msg}. Correct it there.") from error


def tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


def name_of(element: Any) -> str:
    """The tag without its namespace; empty for a comment, an instruction or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def entity_text(element: Any) -> str | None:
    """What an entity such as &eacute; stands for in HTML, which needs no outside look-up."""
    return html.entities.html5.get(f"{element.name};")


def outermost(root: Any, is_wanted: Callable[[Any], object]) -> Iterator[Any]:
    """Yield the wanted elements in their order, but none that lies inside another."""
    waiting = [root]
    while waiting:
        if is_wanted(element := waiting.pop()):
            yield element
        else:
            waiting += reversed(element)


def has_own_text(element: Any) -> bool:
    return any((text or "").strip() for text in (element.text, *(c.tail for c in element)))


def text_of(root: Any, around: Around, text_only_in: str = "") -> str:
    """Give a tree's text in paragraphs, with its superscripts set on the line."""
    text = _SPACES.sub(" ", "".join(_pieces(root, around, text_only_in)))
    text = re.sub(f"-? ?{JOIN} ?", "", text)
    paragraphs = (
        "\n".join(filter(None, map(str.strip, paragraph.split(LINE))))
        for paragraph in text.split(PARAGRAPH)
    )
    text = "\n\n".join(filter(None, paragraphs)).replace(RAISED * 2, "")
    return _SUPERSCRIPT.sub(_on_the_line, text).replace(RAISED, "")


def _pieces(root: Any, around: Around, text_only_in: str) -> Iterator[str]:
    # A stack, since a page can be nested deeper than Python may recurse.
    waiting: list[Any] = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif not (name := name_of(item)):
            yield (entity_text(item) or " ") if hasattr(item, "name") else ""
        elif (gap := around(item, name)) is not None:
            has_text = text_only_in in ("", name)
            yield gap + (item.text or "" if has_text else "")
            waiting.append(gap)
            for child in reversed(item):
                waiting += [child.tail or "" if has_text else "", child]


def _on_the_line(match: re.Match[str]) -> str:
    raised, start, end = match[1], match.start(), match.end()
    before, after = match.string[max(0, start - 8) : start], match.string[end : end + 1]
    is_lettering = len(raised) == 1 or _ROMAN.fullmatch(raised)  # notes run a, b, c or i, ii, iii
    is_ending = raised.rstrip(". ").isalpha() and raised.islower()
    if is_ending and (not is_lettering or _ABBREVIATED.search(before)):
        return raised
    is_followed = after.isalnum() or (raised.endswith(" ") and after.strip())
    return (" " if before[-1:].strip() else "") + raised.strip(" ") + (" " if is_followed else "")
