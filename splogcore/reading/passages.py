"""Cut documents into passages that remember their parent."""

import re
from itertools import pairwise

from splogcore.reading.parts import Document, ReceiptDraft
from splogcore.reading.segments import segments
from splogcore.values.frames import unused_name
from splogcore.values.wording import counted

PASSAGE_NUMBER = re.compile(r"#\d+$")  # ends a passage's id, after its parent's
_BREAKS = {"paragraphs": re.compile(r"\n\s*\n|\u2029"), "lines": re.compile("[\n\u2028\u2029]")}
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def chosen_split(documents: list[Document], split: str | int | None, draft: ReceiptDraft) -> str:
    """Empty for none. Unless told otherwise, one text alone is split."""
    if split is None and len(documents) == 1:
        lone = documents[0]
        split = next((unit for unit in _BREAKS if len(_cut(lone.text, unit)) > 1), None)
        if split:
            pieces = counted(len(_cut(lone.text, split)), split.removesuffix("s"))
            draft.notices.append(f"{lone.id} is one text alone, so it was split into {pieces}.")
    return "" if split in (None, "none") else str(split)


def split_documents(documents: list[Document], split: str) -> list[Document]:
    parent = unused_name("parent", {name for d in documents for name in d.metadata})
    passages = []
    for document in documents:
        metadata = {**document.metadata, parent: document.id}
        for number, text in enumerate(_cut(document.text, split), 1):
            passages.append(Document(f"{document.id}#{number}", text, metadata))
    return passages


def _cut(text: str, split: str) -> list[str]:
    if split in _BREAKS:
        pieces = _BREAKS[split].split(text)
    else:
        starts, words = _word_starts(text), int(split)
        cuts = starts[words::words]
        # A stub at the end joins the passage before it.
        if cuts and 0 < len(starts) % words < words / 2:
            cuts.pop()
        pieces = [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]
    return [piece.strip() for piece in pieces if piece.strip()]


def _word_starts(text: str) -> list[int]:
    if not UNSPACED.search(text):
        return [match.start() for match in re.finditer(r"\S+", text)]
    starts, offset = [], 0
    for segment in segments(text):
        if segment[0].isalnum():
            starts.append(offset)
        offset += len(segment)
    return starts
