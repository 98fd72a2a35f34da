"""OpenDocument text, as it reads with every tracked change accepted."""

from typing import Any

from splogcore.reading.formats.styles import hiding_styles
from splogcore.reading.formats.trees import (
    LINE,
    PARAGRAPH,
    RAISED,
    name_of,
    parse_xml,
    tags,
    text_of,
)
from splogcore.reading.parts import ReadJob
from splogcore.reading.zips import CheckedZip
from splogcore.values.messages import SplogError

_MANIFEST = "META-INF/manifest.xml"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
# Notes are read after the body; title and desc describe a picture; an object is a chart or formula.
_UNSEEN = tags(
    "tracked-changes annotation note ruby-text number forms title desc binary-data object "
    "index-title-template"
)
_GAPS = {"p": PARAGRAPH, "h": PARAGRAPH, "line-break": LINE, "tab": " ", "s": " "}


def read(job: ReadJob) -> str:
    archive = CheckedZip(job.file)
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise SplogError("It is locked with a password. Save an unlocked copy.")
    root = parse_xml(archive.read("content.xml"))
    if (body := root.find("{*}body")) is None:
        raise SplogError("It is damaged, or not really an OpenDocument file. Save it again.")
    raised = {
        style.getparent().get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}text-properties")
        if style.get(f"{_STYLE}text-position", "0").startswith(("super", *"123456789"))
    }
    shared = [parse_xml(archive.read("styles.xml"))] if "styles.xml" in archive.names else []
    hiding = _hiding_styles([*shared, root])

    def around(element: Any, name: str) -> str | None:
        if _is_hidden(element, name, hiding):
            return None
        if name == "span" and element.get(f"{_TEXT}style-name", "") in raised:
            return RAISED
        return None if name in _UNSEEN else _GAPS.get(name, "")

    notes = (
        note
        for note in body.iter("{*}note-body")
        if not any(
            name_of(one) == "tracked-changes" or _is_hidden(one, name_of(one), hiding)
            for one in note.iterancestors()
        )
    )
    return "\n\n".join(filter(None, (text_of(part, around) for part in (body, *notes))))


def _hiding_styles(roots: list[Any]) -> set[str | None]:
    hides: dict[str, bool] = {}
    parents = {}
    # The styles of headers and footers may have the same names as those of the body.
    for style in (one for root in roots for one in root.iter(f"{_STYLE}style")):
        name = style.get(f"{_STYLE}name", "")
        parents[name] = style.get(f"{_STYLE}parent-style-name")
        hides.pop(name, None)
        for properties in style.iterfind(f"{_STYLE}text-properties[@{_TEXT}display]"):
            hides[name] = properties.get(f"{_TEXT}display") == "none"
    return hiding_styles(hides, parents)


def _is_hidden(element: Any, name: str, hiding: set[str | None]) -> bool:
    if name == "section":
        return bool(element.get(f"{_TEXT}display") == "none")
    field = element.find(f"{_TEXT}hidden-paragraph") if name in ("p", "h") else element
    is_flagged = field is not None and field.get(f"{_TEXT}is-hidden") == "true"
    return is_flagged or element.get(f"{_TEXT}style-name") in hiding
