"""Word documents, as they read with every tracked change accepted."""

from typing import Any

from splogcore.reading.formats.styles import hiding_styles
from splogcore.reading.formats.trees import LINE, PARAGRAPH, RAISED, parse_xml, text_of
from splogcore.reading.parts import ReadJob
from splogcore.reading.zips import CheckedZip

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_STYLES, _VANISH, _OFF = "word/styles.xml", "{*}rPr/{*}vanish", ("0", "false", "off")
_UNFILLED = "{*}sdtPr/{*}showingPlcHdr"  # a form's field that still shows its prompt
# A Fallback repeats the text box that stands beside it; rt is a pronunciation guide.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rt"})
_GAPS = {"p": PARAGRAPH, "br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def read(job: ReadJob) -> str:
    archive = CheckedZip(job.file)
    parts = ["word/document.xml", *(name for name in _NOTES if name in archive.names)]
    if "word/document2.xml" in archive.names and parts[0] not in archive.names:
        parts[0] = "word/document2.xml"  # Word for the web
    roots = (parse_xml(archive.read(name)) for name in parts)
    hiding = _hiding_styles(archive)

    def around(element: Any, name: str) -> str | None:
        if name == "sdt" and _value(element, _UNFILLED) not in (None, *_OFF):
            return None
        if name != "r":
            return None if name in _UNSEEN else _GAPS.get(name, "")
        if _is_hidden(element, hiding):
            return None
        return RAISED if _value(element, "{*}rPr/{*}vertAlign") == "superscript" else ""

    return "\n\n".join(filter(None, (text_of(root, around, text_only_in="t") for root in roots)))


def _value(element: Any, path: str) -> str | None:
    """Give the value of the property at `path`, or None if there is no such property."""
    found = element.find(path)
    return None if found is None else str(next(iter(found.values()), ""))


def _hiding_styles(archive: CheckedZip) -> set[str | None]:
    if _STYLES not in archive.names:
        return set()
    hides, parents = {}, {}
    for style in parse_xml(archive.read(_STYLES)).iter("{*}style"):
        name = next((value for key, value in style.items() if key.endswith("styleId")), "")
        parents[name] = _value(style, "{*}basedOn")
        if (vanish := _value(style, _VANISH)) is not None:
            hides[name] = vanish not in _OFF
    return hiding_styles(hides, parents)


def _is_hidden(run: Any, hiding: set[str | None]) -> bool:
    if (vanish := _value(run, _VANISH)) is not None:
        return vanish not in _OFF
    if not hiding:
        return False
    paragraph = next(run.iterancestors("{*}p"), run)
    # In styles it is a toggle: two of them cancel.
    own, around = _value(run, "{*}rPr/{*}rStyle"), _value(paragraph, "{*}pPr/{*}pStyle")
    return (own in hiding) != (around in hiding)
