"""OpenDocument text, as it reads with every tracked change accepted."""

from typing import Any

from splogcore.reading.formats.superscripts import RAISED, text_of
from splogcore.reading.formats.trees import LINE, PARAGRAPH, parse_xml, tags
from splogcore.reading.job import ReadJob
from splogcore.reading.zips import CheckedZip
from splogcore.values.errors import SplogError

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

    def around(element: Any, name: str) -> str | None:
        if name == "span" and element.get(f"{_TEXT}style-name", "") in raised:
            return RAISED
        return None if name in _UNSEEN else _GAPS.get(name, "")

    notes = (
        note
        for note in body.iter("{*}note-body")
        if next(note.iterancestors("{*}tracked-changes"), None) is None
    )
    return "\n\n".join(filter(None, (text_of(part, around) for part in (body, *notes))))
