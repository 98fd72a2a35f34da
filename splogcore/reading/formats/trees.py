"""The readable text of an XML or HTML tree."""

import html.entities
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from splogcore.values.errors import SplogError

PARAGRAPH, LINE, JOIN = "\u2029", "\u2028", "\uffff"
_SPACES = re.compile("[ \t\r\n]+")


class TextLayout(NamedTuple):
    """`around` gives what parts an element from its neighbours; None leaves the element out."""

    around: Callable[[Any, str], str | None]
    holds_text: Callable[[str], bool] = lambda name: True


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Never follows an entity, a DTD or any other reference."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, huge_tree=True, encoding=encoding
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SplogError(f"It is not well-formed XML: {error.msg}. Correct it there.") from error


def name_of(element: Any) -> str:
    """The tag without its namespace; empty for a comment, an instruction or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def entity_text(element: Any) -> str | None:
    """What an entity such as &eacute; stands for in HTML, which needs no outside look-up."""
    return html.entities.html5.get(f"{element.name};")


def readable_text(root: Any, layout: TextLayout) -> str:
    text = _SPACES.sub(" ", "".join(_pieces(root, layout)))
    text = re.sub(f"-? ?{JOIN} ?", "", text)
    paragraphs = (
        "\n".join(filter(None, map(str.strip, paragraph.split(LINE))))
        for paragraph in text.split(PARAGRAPH)
    )
    return "\n\n".join(filter(None, paragraphs))


def _pieces(root: Any, layout: TextLayout) -> Iterator[str]:
    # A stack, since a page can be nested deeper than Python may recurse.
    waiting: list[Any] = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif not (name := name_of(item)):
            yield (entity_text(item) or " ") if hasattr(item, "name") else ""
        elif (gap := layout.around(item, name)) is not None:
            has_text = layout.holds_text(name)
            yield gap + (item.text or "" if has_text else "")
            waiting.append(gap)
            for child in reversed(item):
                waiting += [child.tail or "" if has_text else "", child]
