"""Strike what its finders find from texts, tables, pictures and findings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol, TypeAlias

from splogcore.figures.drawings import reworded
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Pin, Quotation, Table

GAP = "[…]"
Span: TypeAlias = tuple[int, int]


class Kind(Enum):
    WORDS = auto()  # a person's own, or a name
    QUOTED = auto()  # cut out of a document, perhaps in the middle of something
    FIGURES = auto()  # Splog's own, with numbers that it worked out


class Finder(Protocol):
    notice: str  # says that it found something

    def spans(self, texts: Sequence[str], kind: Kind) -> list[list[Span]]: ...


class Censor:
    def __init__(self, *finders: Finder) -> None:
        self.finders = finders
        self.notices: dict[str, None] = {}

    def text(self, text: str, kind: Kind = Kind.WORDS) -> str:
        return self.texts([text], kind)[0]

    def texts(self, texts: Sequence[str], kind: Kind = Kind.WORDS) -> list[str]:
        return [parts[0] for parts in self._in_parts([[text] for text in texts], kind)]

    def _in_parts(
        self, texts: Sequence[Sequence[str]], kind: Kind, joiners: Sequence[str] = ("",)
    ) -> list[list[str]]:
        """Censor texts that come in parts. What is found may run on from one part into the next."""
        found: dict[tuple[int, int], list[Span]] = {}
        for finder in self.finders:
            for joiner in joiners:
                for row, spans in enumerate(finder.spans([*map(joiner.join, texts)], kind)):
                    at = 0
                    for n, part in enumerate(texts[row] if spans else ()):
                        self.notices[finder.notice] = None
                        own = ((max(a - at, 0), min(b - at, len(part))) for a, b in spans)
                        found.setdefault((row, n), []).extend(own)
                        at += len(part) + len(joiner)
        return [
            [struck(part, found.get((row, n), ())) for n, part in enumerate(parts)]
            for row, parts in enumerate(texts)
        ]

    def findings(self, found: Findings) -> Findings:
        """Censor all the findings but the sets' names, by which the settings know them."""
        title, summary, *notes = self.texts(
            [found.title, found.summary, *(one.note for one in found.sets)]
        )
        sets = (replace(one, note=note) for one, note in zip(found.sets, notes, strict=True))
        names = tuple(one._replace(name=self.text(one.name)) for one in found.theme_names)
        return Findings(title, summary, tuple(sets), tuple(map(self._pin, found.pins)), names)

    def _pin(self, pin: Pin) -> Pin:
        shown, quoted = pin.exhibit, pin.exhibit.quotation
        exhibit = Exhibit(
            shown.drawing and self.drawing(shown.drawing),
            shown.table and self._table(shown.table),
            quoted and Quotation(self.text(quoted.id), self.text(quoted.text, Kind.QUOTED)),
            self.text(shown.caption, Kind.FIGURES),
            shown.old_picture and self.old_picture(shown.old_picture),
        )
        return replace(pin, title=self.text(pin.title), note=self.text(pin.note), exhibit=exhibit)

    def _table(self, table: Table) -> Table:
        """Censor a table. A row's quoting columns are one stretch of text, as in a concordance."""
        quoting = [n for n, name in enumerate(table.columns) if name in table.text_columns]
        rows = self._in_parts([[row[n] for n in quoting] for row in table.rows], Kind.QUOTED)
        columns = [
            [row[quoting.index(n)] for row in rows]
            if n in quoting
            else self.texts([row[n] for row in table.rows], Kind.WORDS if is_id else Kind.FIGURES)
            for n, is_id in enumerate(name == "id" for name in table.columns)
        ]
        head = self.texts(table.columns, Kind.FIGURES)
        cells = tuple(zip(*columns, strict=True))
        return Table(tuple(head), cells, tuple(head[n] for n in quoting), table.rows_left_out)

    def drawing(self, drawing: str) -> str:
        def change(texts: list[str], are_names: bool) -> list[str]:
            return self.texts(texts, Kind.WORDS if are_names else Kind.FIGURES)

        return reworded(drawing, change) if self.finders else drawing

    def old_picture(self, picture: bytes, may_stay: Callable[[str], bool] = bool) -> bytes:
        """Censor an SVG's lines as one text, and blank those that may not stay. A PNG goes."""
        from lxml import etree

        if not self.finders:
            return picture
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
        try:
            root = etree.fromstring(picture, parser)
        except etree.XMLSyntaxError:
            self.notices["A pinned picture was left out: its words cannot be checked."] = None
            return b""
        lines = list(root.iter("{*}text", "{*}title", "{*}desc"))
        old = ["".join(map(str, line.itertext())) for line in lines]
        for line, words in zip(
            lines, self._in_parts([old], Kind.FIGURES, (" ", ""))[0], strict=True
        ):
            line.text, line[:] = words if may_stay(words) else "", []
        return bytes(etree.tostring(root, encoding="utf-8"))


def struck(text: str, spans: Sequence[Span]) -> str:
    """Replace spans by gaps. Those with only white space between them leave one gap."""
    parts: list[str] = []
    done = 0
    for start, stop in sorted(spans):
        if start < stop:
            if not parts or text[done:start].strip():
                parts += [text[done:start], GAP]
            done = max(done, stop)
    return "".join([*parts, text[done:]])


class _Collector:
    notice = ""

    def __init__(self) -> None:
        self.seen: dict[str, None] = {}

    def spans(self, texts: Sequence[str], kind: Kind) -> list[list[Span]]:
        self.seen |= dict.fromkeys(filter(None, texts))
        return [[] for _ in texts]


def texts_in(findings: Findings) -> list[str]:
    """All that a censor would look at, the sets' names and the pins' filters."""
    Censor(collector := _Collector()).findings(findings)
    names = [one.name for one in findings.sets] + [pin.filter_words for pin in findings.pins]
    return [*collector.seen, *filter(None, names)]
