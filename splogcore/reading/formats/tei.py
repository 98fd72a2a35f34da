"""TEI: the text as its editor would have it read, with one reading of each variant."""

from typing import Any

from splogcore.reading.formats.trees import JOIN, LINE, PARAGRAPH, RAISED, name_of, tags, text_of

_UNSEEN = tags(
    "teiHeader del fw facsimile standOff listApp listWit witDetail wit figDesc metamark speaker"
)
_DESCRIBED = ("gap", "vocal", "kinesic", "incident", "pause", "space", "graphic")
_ORIGINALS = ("sic", "orig", "abbr", "am")
_BREAKS = ("lb", "pb", "cb")
_BLOCKS = tags(
    "p div head lg sp ab list table u front body back opener closer trailer titlePart byline "
    "docAuthor docImprint castList surface zone"
)
_LINES = tags("l line item row lb dateline salute signed castItem addrLine")
_SPACED = tags("cell note stage label s w pb cb role roleDesc").union(_DESCRIBED)


def read(root: Any) -> str:
    method = next((one.get("method") for one in root.iter("{*}variantEncoding")), None)
    for variant in list(root.iter("{*}app")):
        _keep_only(variant, _reading(variant, method))
    for choice in list(root.iter("{*}choice")):
        ranked = sorted(choice.iterchildren("*"), key=lambda one: name_of(one) in _ORIGINALS)
        _keep_only(choice, ranked[:1])
    for change in list(root.iter("{*}subst")):
        _keep_only(change, list(change.iterchildren("*")))
    return text_of(root, _around)


def _reading(variant: Any, method: str | None) -> list[Any]:
    """The lemma, or else the first reading. None, if the text has its own beside the entry."""
    lemmas = variant.findall("{*}lem") or variant.findall("{*}rdgGrp/{*}lem")
    is_located = variant.get("from") or (variant.get("loc") and not lemmas)
    if is_located or method in ("location-referenced", "double-end-point"):
        return []
    return list(lemmas or variant.findall(".//{*}rdg"))[:1]


def _keep_only(parent: Any, kept: list[Any]) -> None:
    """Keep only these children, without the space between them, which is only layout."""
    parent.text, parent[:] = None, kept
    for element in kept:
        element.tail = None


def _around(element: Any, name: str) -> str | None:
    if name in _UNSEEN or (name == "desc" and name_of(element.getparent()) in _DESCRIBED):
        return None
    if name == "sourceDoc" and element.getparent().find("{*}text") is not None:
        return None  # the same words, page by page
    if name in _BREAKS and element.get("break") == "no":
        return JOIN
    if name.rstrip("1234567") in _BLOCKS:
        return PARAGRAPH
    if name == "hi" and "sup" in element.get("rend", "") + element.get("rendition", ""):
        return RAISED
    if name == "ref" and (element.text or "").isdigit():
        return " "
    return LINE if name in _LINES else (" " if name in _SPACED else "")
