"""How much of the corpus a report gives away. All that could quote it passes through here."""

import re
from collections.abc import Iterable
from functools import cached_property

import pandas as pd

from splogcore.findings.pins import PNG_START, Table
from splogcore.pipeline.stages import Pipeline
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError, require_choice
from splogcore.values.frames import as_text
from splogcore.values.wording import shortened

TEXTS = ("none", "excerpts", "full")
GAP = "[…]"
EXCERPT, _PINNED = 240, 1_200  # characters
_FEWEST_IN_LABEL, _FEWEST_IN_NOTE, _MOST_IN_RUN, _MOST_IN_NAME = 3, 4, 3, 5  # words
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_ENDS = ".!?…。！？؟।"
_CLAUSE = re.compile(rf"[^{_ENDS}\n\"“”«»„:]+")
_QUOTED = re.compile(r"(?<!\w)['‘(\[].+?['’)\]](?!\w)")


def discretion_for(pipeline: Pipeline, texts: str) -> "Discretion":
    require_choice("amount of text", texts, TEXTS)
    return NoText(pipeline) if texts == "none" else Discretion(texts)


class Discretion:
    """With excerpts or whole documents, only the length of a text matters."""

    def __init__(self, texts: str) -> None:
        self.texts = texts
        self.notices: dict[str, None] = {}  # for the person who makes the report

    def document(self, text: str, most: int = EXCERPT) -> str:
        return text if self.texts == "full" else _opening(text, most)

    def quotation(self, text: str) -> str:
        return text if len(text) <= _PINNED else self.document(text, _PINNED)

    def allows(self, values: Iterable[str]) -> bool:
        """Whether these ids, or the values of this column, may be shown."""
        return True

    def own_words(self, text: str) -> str:
        return text

    def table(self, table: Table) -> Table:
        quoting = [name in table.text_columns for name in table.columns]
        rows = (zip(row, quoting, strict=False) for row in table.rows)
        cut = (
            tuple(self.quotation(cell) if is_text else cell for cell, is_text in row)
            for row in rows
        )
        return table._replace(rows=tuple(cut))

    def picture(self, picture: bytes) -> bytes:
        return picture


class NoText(Discretion):
    """Single terms, short names and the person's own words stay. What reads as a sentence goes."""

    def __init__(self, pipeline: Pipeline) -> None:
        super().__init__("none")
        self._pipeline, counts = pipeline, pipeline.counts()
        longest = max(len(term.split()) for term in counts.terms) if counts.rules else 0
        most = _MOST_IN_RUN if counts.rules and counts.rules.ngrams[1] > 1 else _MOST_IN_NAME
        if longest > most:
            raise SplogError(
                f"Terms of up to {longest} words can be whole sentences. For a report with no "
                f"text, count terms of at most {most}."
            )

    def document(self, text: str, most: int = EXCERPT) -> str:
        return ""

    def quotation(self, text: str) -> str:
        return ""

    def allows(self, values: Iterable[str]) -> bool:
        return not any(_is_prose(one) or _folded(one) in self._openings for one in set(values))

    def own_words(self, text: str) -> str:
        def cut(match: re.Match[str]) -> str:
            words = match[0].strip()
            if not self._is_quoted(words, _FEWEST_IN_NOTE):
                return match[0]
            self.notices[f"Words that the corpus also holds became {GAP} in the notes."] = None
            return match[0].replace(words, GAP)

        return _CLAUSE.sub(cut, _QUOTED.sub(cut, text))

    def table(self, table: Table) -> Table:
        kept = [n for n, name in enumerate(table.columns) if name not in table.text_columns]
        cells = {row[n] for row in (table.columns, *table.rows) for n in kept}
        gone = {cell for cell in cells if self._is_quoted(cell, _FEWEST_IN_LABEL)}
        head, *rows = (
            tuple(GAP if row[n] in gone else row[n] for n in kept)
            for row in (table.columns, *table.rows)
        )
        return table._replace(columns=head, rows=tuple(rows))

    def picture(self, picture: bytes) -> bytes:
        """Nothing, unless its words can be read."""
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
        try:
            root = None if picture.startswith(PNG_START) else etree.fromstring(picture, parser)
        except etree.XMLSyntaxError:
            root = None
        if root is None:
            self.notices["A pinned picture was left out: its words cannot be checked."] = None
            return b""
        # A figure's label may run over several lines, whose ids differ only at the end.
        labels: dict[object, list[etree._Element]] = {}
        for text in root.iter("{*}text", "{*}title", "{*}desc"):
            name = next(text.iterancestors(), text).get("id", "")
            is_line = name.startswith(("label-", "entry-"))
            labels.setdefault(name.rpartition("-")[0] if is_line else text, []).append(text)
        for name, lines in labels.items():
            words = " ".join(str(part) for line in lines for part in line.itertext())
            if is_point := str(name).startswith("label-"):
                is_kept = words in self._plain_ids
            else:
                is_kept = words in self._pipeline.set_colours or not (
                    self._is_quoted(words, _FEWEST_IN_LABEL)
                    or (isinstance(name, str) and _ends_a_sentence(words))
                )
            for n, line in enumerate(() if is_kept else lines):
                line.text, line[:] = "" if n or is_point else GAP, []
        return bytes(etree.tostring(root, encoding="utf-8"))

    @cached_property
    def _whole(self) -> Corpus:
        """A pin or a note may date from before a filter."""
        return self._pipeline.changed(where=(), ids=()).corpus()

    @cached_property
    def _plain_ids(self) -> frozenset[str]:
        return frozenset(self._whole.ids if self.allows(self._whole.ids) else ())

    @cached_property
    def _openings(self) -> frozenset[str]:
        """A text's first line often stands in a column too. One word is only a term."""
        lines = (_folded(text[:EXCERPT].partition("\n")[0]) for text in self._whole.texts)
        return frozenset(line for line in lines if _words_in(line) > 1)

    @cached_property
    def _everything(self) -> str:
        """The texts, and those ids and columns that hold sentences."""
        corpus = self._whole
        columns = [pd.Series(corpus.ids), *(as_text(one) for _, one in corpus.metadata.items())]
        prose = (value for one in columns if not self.allows(one) for value in one.unique())
        return " ".join(map(_folded, (*corpus.texts, *prose)))

    def _is_quoted(self, text: str, fewest: int) -> bool:
        words = _folded(text)
        return words in self._openings or (_words_in(words) >= fewest and words in self._everything)


def _opening(text: str, most: int = EXCERPT) -> str:
    """On one line, and cut between words if there are any."""
    line = " ".join(text[: 20 * most].split())
    if len(line) <= most and len(text) <= 20 * most:
        return line
    return (
        line[:space] + "…"
        if (space := line.rfind(" ", most // 2, most)) > 0
        else shortened(line, most)
    )


def _folded(text: str) -> str:
    return " ".join(text.casefold().split()).strip(f" {_ENDS}\"'“”‘’()[]")


def _words_in(text: str) -> int:
    """Where words have no spaces between them, one is about two characters."""
    return max(len(text.split()), len(_UNSPACED.findall(text)) // 2)


def _ends_a_sentence(text: str) -> bool:
    return _words_in(text) > 1 and bool(re.search(rf"[^\s{_ENDS}]{{3}}[{_ENDS}]\W*$", text))


def _is_prose(value: str) -> bool:
    """Unlike a name such as Martin Van Buren, or Pride and Prejudice."""
    words, lower = _words_in(value), sum(word.islower() for word in value.split())
    is_long = words > _MOST_IN_NAME or len(_UNSPACED.findall(value)) > 6
    return is_long or (words > 2 and lower > 1) or _ends_a_sentence(value)
