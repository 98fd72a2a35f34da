"""E-books: the chapters, in reading order."""

import posixpath
from urllib.parse import unquote

from splogcore.reading.decoding import decode
from splogcore.reading.formats.markup import declared, html_text
from splogcore.reading.formats.trees import parse_xml
from splogcore.reading.parts import ReadJob
from splogcore.reading.zips import CheckedZip
from splogcore.values.messages import SplogError

_LOCKS = "META-INF/encryption.xml"


def read(job: ReadJob) -> str:
    archive = CheckedZip(job.file)
    chapters = _chapters(archive)
    # Fonts are often scrambled in books whose text is not.
    if _LOCKS in archive.names:
        references = parse_xml(archive.read(_LOCKS)).iter("{*}CipherReference")
        if any(unquote(reference.get("URI", "")) in chapters for reference in references):
            raise SplogError("It is locked against copying (DRM). Use an unlocked copy.")
    pages = map(archive.read, chapters)
    texts = (html_text(decode(page, label=declared(page)).text) for page in pages)
    return "\n\n".join(filter(None, texts))


def _chapters(archive: CheckedZip) -> list[str]:
    root = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile")
    index = root.get("full-path", "") if root is not None else ""
    contents = parse_xml(archive.read(index))
    pages = {
        item.get("id"): unquote(item.get("href", ""))
        for item in contents.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(reference.get("idref") for reference in contents.iter("{*}itemref"))
    folder = posixpath.dirname(index)
    paths = (
        posixpath.normpath(posixpath.join(folder, pages[key])) for key in order if key in pages
    )
    return list(dict.fromkeys(paths))
