"""Rich text, as it reads with every tracked change accepted."""

import re
from dataclasses import replace

from splogcore.reading.formats.trees import LINE
from splogcore.reading.parts import File, ReadJob, damaged_unless_read_as
from splogcore.values.messages import SplogError

_BINARY = re.compile(rb"(?<!\\)\\bin(\d{1,10}) ?")
_UNSEEN = re.compile(r"\\(?:v|deleted)(?![a-zA-Z])")
_SWITCH = re.compile(r"((?<!\\)[{}]|\\(?:v|deleted|plain)(?![a-zA-Z])\d* ?)")
_CONTROL = re.compile(r"\\(?!u-?\d)(\*|[a-zA-Z]+)-?\d*")
# What striprtf would get wrong, and the RTF that it is given instead, in this order.
_REWRITES = (
    (r"(?<=\\'\w\w)\n+", ""),  # a wrapped line may part the two bytes of a character
    (r"[\da-fA-F][\da-fA-F\n]{300,}", ""),  # a picture, which it would step through slowly
    (r"(?<!\\);", ";\n"),  # a font with no charset would take the next one's
    (r"(?i)(\\fldinst[^}]{0,400}?)HYPERLINK", r"\1"),  # it would write the address into the text
    (r"(?:\\\*\s*)?\\footnote\b ?", r"\\tab "),
    (r"\\(?:nest)?cell\b", r"\\par"),
    (r"\\line\b ?", LINE),
    (r"(\\super\b(?>(?:\s?\\[a-z]+-?\d*+){0,40})\s?)(?=\d)", r"\1\\tab "),  # a note's mark
)


def read(job: ReadJob) -> str:
    from striprtf.striprtf import rtf_to_text

    file = File(job.file.name, _without_binary(job.file.data))
    source = replace(job, file=file).text().lstrip()
    if not source.startswith(r"{\rtf"):
        raise SplogError("It is not really RTF. If it is plain text, name it .txt.")
    # So that each backslash left begins a control word.
    source = _without_unseen(source.replace("\\\\", r"\'5c"))
    for pattern, instead in _REWRITES:
        source = re.sub(pattern, instead, source)
    with damaged_unless_read_as("RTF"):
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # A character past U+FFFF is written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if "\ufffd" in text:
        job.notice("Some characters could not be read, and became \ufffd. Save it as .docx.")
    paragraphs = filter(None, map(str.strip, text.replace("\0", "").replace("\t", " ").split("\n")))
    return "\n\n".join(paragraphs).replace(LINE, "\n")


def _without_unseen(source: str) -> str:
    """Drop hidden and deleted text. Its groups stay, and the control words that write nothing."""
    from striprtf.striprtf import specialchars

    if not _UNSEEN.search(source):
        return source
    pieces = _SWITCH.split(source)
    groups: list[frozenset[str]] = [frozenset()]  # the switches that are on in each
    for at in range(1, len(pieces), 2):
        switch = pieces[at].strip()
        if switch == "{":
            groups.append(groups[-1])
        elif switch == "}":
            del groups[max(1, len(groups) - 1) :]
        elif switch == r"\plain":
            groups[-1] = frozenset()
        else:
            name = {switch.rstrip("0123456789")}
            groups[-1] = groups[-1] - name if switch.endswith("0") else groups[-1] | name
        if groups[-1]:
            controls = _CONTROL.finditer(pieces[at + 1])
            pieces[at + 1] = "".join(one[0] for one in controls if one[1] not in specialchars)
    return "".join(pieces)


def _without_binary(data: bytes) -> bytes:
    pieces, position = [], 0
    while match := _BINARY.search(data, position):
        pieces.append(data[position : match.start()])
        position = match.end() + int(match[1])
    return b"".join([*pieces, data[position:]])
