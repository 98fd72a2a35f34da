"""Cut documents into passages that remember their parent."""

import re
from collections.abc import Callable, Iterator, Sized
from contextlib import AbstractContextManager
from itertools import pairwise

import numpy as np
from icu4py.breakers import SentenceBreaker, WordBreaker

from splogcore.reading.parts import PIECES, Document, ReceiptDraft
from splogcore.runtime import costs, memory
from splogcore.runtime.progress import report
from splogcore.values.arrays import evenly
from splogcore.values.corpus import Corpus
from splogcore.values.frames import unused_name
from splogcore.values.messages import counted

PASSAGE_NUMBER = re.compile(r"#\d+$")  # ends a passage's id, after its parent's
_PASSAGE_NUMBERS = re.compile(r"(#\d+)+$")
_BREAKS = {"paragraphs": re.compile(r"\n\s*\n|\u2029"), "lines": re.compile("[\n\u2028\u2029]")}
_WRAPPING = re.compile(r"(?<!\n)\n(?![\n*•-])")
_UNCAPITALISED = re.compile(r"(?<=[^\W\d]{3}\. )(?<!etc\. )[a-z]")
_STRETCHES, _STRETCH = 200, 1_000  # how many are sampled, and their characters
_REPORTS = 20  # at each, a large job waits for the small ones
_MOST_TERMS = 40  # to the root of the number of words
_LEAST_WITH_TERMS = 0.45  # of the passages: even of single words, about half are no stop words
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def uncut_id(name: str) -> str:
    """Give the id of the whole document, however often it was cut."""
    return _PASSAGE_NUMBERS.sub("", name)


def segments(text: str) -> Iterator[str]:
    """Yield words, spaces and punctuation marks in order. Joined, they give `text` back."""
    return iter(WordBreaker(text, "und"))


def chosen_split(documents: list[Document], split: str | int | None, draft: ReceiptDraft) -> str:
    """Decide how to cut, or give "" for not at all. By default only one text alone is cut."""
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
    for done, document in enumerate(documents):
        if not done % (len(documents) // _REPORTS + 1):
            report("Cutting into passages", done / len(documents))
        metadata = {**document.metadata, parent: document.id}
        for number, text in enumerate(_cut(document.text, split), 1):
            passages.append(Document(f"{document.id}#{number}", text, metadata))
    return passages


def room_to_split(
    documents: list[Document], split: str, dimensions: int
) -> AbstractContextManager[None]:
    """Take room to cut. With `dimensions`, refuse passages too many for a fit of so many."""
    words, passages = _estimated(documents, split)
    characters = sum(len(document.text) for document in documents)
    text = costs.Text(len(documents), characters, words, _MOST_TERMS * words**0.5, 0.7 * words)
    need = costs.of_corpus(passages, characters, len(documents[0].metadata) + 1)
    work = f"some {float(f'{passages:.2g}'):,.0f} passages (split={split})"

    def remedy() -> memory.Remedy:
        return text.fitting_split(round(words / passages), dimensions or costs.USUAL_DIMENSIONS)

    if dimensions:
        rows = max(passages * _LEAST_WITH_TERMS, 1)
        least = costs.Job(rows, words**0.5, rows, need).to_fit(dimensions)
        memory.require(least, f"Fitting {counted(dimensions, 'dimension')} to {work}", remedy)
    return memory.taking(need, f"Cutting the texts into {work}", remedy)


def _estimated(documents: list[Document], split: str) -> tuple[float, float]:
    """Estimate the words and passages, from stretches all over the texts."""
    ends = np.cumsum([len(document.text) for document in documents])
    characters, stretches = int(ends[-1]), []
    for place in evenly(characters, min(_STRETCHES, characters // _STRETCH + 1)):
        row = ends.searchsorted(place, "right")
        start = (len(documents[row].text) - (ends[row] - place)) // _STRETCH * _STRETCH
        stretches.append(documents[row].text[start : start + _STRETCH])

    def in_all(found_in: Callable[[str], Sized]) -> float:
        found = sum(len(found_in(text)) for text in stretches)
        return characters * found / max(sum(map(len, stretches)), 1)

    words = in_all(_word_starts)
    passages = in_all(lambda text: _cut(text, split)[1:]) if split in PIECES else words / int(split)
    return words, max(passages, len(documents))


def _cut(text: str, split: str) -> list[str]:
    if split in _BREAKS:
        pieces = _BREAKS[split].split(text)
    elif split == "sentences":
        pieces = sentences_in(text)
    else:
        starts, words = _word_starts(text), int(split)
        cuts = starts[words::words]
        # A stub at the end joins the passage before it.
        if cuts and 0 < len(starts) % words < words / 2:
            cuts.pop()
        pieces = [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]
    return [piece.strip() for piece in pieces if piece.strip()]


def sentences_in(text: str) -> list[str]:
    """Cut as ICU does, but also before lower case, and not where a line only wraps."""
    tidy = _UNCAPITALISED.sub("A", _WRAPPING.sub(" ", text))
    ends = np.cumsum([0, *map(len, SentenceBreaker(tidy, "en@ss=standard"))]).tolist()
    return [text[start:stop] for start, stop in pairwise(ends)]


def _word_starts(text: str) -> list[int]:
    if not UNSPACED.search(text):
        return [match.start() for match in re.finditer(r"\S+", text)]
    starts, offset = [], 0
    for segment in segments(text):
        if segment[0].isalnum():
            starts.append(offset)
        offset += len(segment)
    return starts


def has_passages(corpus: Corpus) -> bool:
    """Whether it is cut now, or was before it was stored. A user may have a `parent` column too."""
    was_cut = "parent" in corpus.metadata and any(map(PASSAGE_NUMBER.search, corpus.ids))
    return bool(corpus.split) or was_cut
