"""How much of the corpus a report gives away. All that could quote it passes through here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from splogcore.counting.cleaning import AUTO
from splogcore.export.withholding.censor import GAP, Censor, Finder, texts_in
from splogcore.export.withholding.quotations import (
    MOST_IN_NAME,
    Quotations,
    function_words,
    is_prose,
    sentences_of,
    spelling,
    words_in,
)
from splogcore.export.withholding.removals import Removals
from splogcore.figures.drawings import reworded
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Table
from splogcore.runtime.threads import batches_of
from splogcore.study.cache import Latest
from splogcore.study.study import Study
from splogcore.values.corpus import Corpus, Receipt
from splogcore.values.counts import Cleaning
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, shortened

TEXTS = ("none", "excerpts", "full")
EXCERPT, _PINNED = 240, 1_200  # characters
_MOST_IN_RUN = 3  # words


class Disclosure:
    """Prepares what a report quotes: what was removed goes, and long texts are cut."""

    def __init__(self, study: Study, texts: str) -> None:
        self.texts, self._study = texts, study
        self._whole, own = _quotable(study), texts_in(study.findings)
        cleaning, settings = study.counts().cleaning, study.settings
        if study.corpus().table:  # nothing in it is cleaned, but its ids and titles are shown
            named = tuple(code for code in settings.remove if code != AUTO)
            cleaning = Cleaning(named, settings.remove_pattern)
        self.removals = Removals(cleaning, self._whole, own)
        self.censor = Censor(*self._finders(own))
        self.notices = self.censor.notices  # for the person who makes the report
        self.notices |= {self.removals.notice: None} if self.removals else {}

    def _finders(self, own: list[str]) -> list[Finder]:
        if not self.removals:
            return []
        # A quotation may lie inside a long match, with nothing in it that the pattern knows.
        inside = Quotations(
            self.removals.notice,
            own,
            self.removals.matched(),
            function_words(self._study.counts()),
            allowed=self._cleaned(self._whole.texts),
        )
        return [self.removals, inside]

    def documents(self, texts: Sequence[str], most: int = EXCERPT) -> Iterator[str]:
        """Yield excerpts, cleaned before they are cut, so that no cut leaves half of a removal."""
        return (self._shortened(text, most) for text in self._cleaned(texts))

    def _cleaned(self, texts: Sequence[str]) -> Iterator[str]:
        for batch in batches_of(texts, "Writing the report", shrink=4):
            yield from self.removals.documents(batch)

    def _shortened(self, text: str, most: int) -> str:
        return text if self.texts == "full" else _opening(text, most)

    def allows(self, values: Iterable[str]) -> bool:
        """Whether these ids, or the values of this column, may be shown."""
        return True

    def findings(self) -> Findings:
        found = self.censor.findings(self._study.findings)
        pins = (replace(pin, exhibit=self._exhibit(pin.exhibit)) for pin in found.pins)
        return replace(found, pins=tuple(pins))

    def _exhibit(self, exhibit: Exhibit) -> Exhibit:
        def cut(text: str) -> str:
            return text if len(text) <= _PINNED else self._shortened(text, _PINNED)

        table, quoted = exhibit.table, exhibit.quotation
        table = table and table.quoting(lambda _, cell: cut(cell))
        quoted = quoted and quoted._replace(text=cut(quoted.text))
        return replace(exhibit, table=table, quotation=quoted)


class NoText(Disclosure):
    """Lets no sentence into a report. Single terms, short names and the person's own words stay."""

    def __init__(self, study: Study, texts: str) -> None:
        counts = study.counts()
        longest = max(len(term.split()) for term in counts.terms) if counts.rules else 0
        most = _MOST_IN_RUN if counts.rules and counts.rules.ngrams[1] > 1 else MOST_IN_NAME
        if longest > most:
            raise SplogError(
                f"Terms of up to {longest} words can be whole sentences. For a report with no "
                f"text, count terms of at most {most}."
            )
        super().__init__(study, texts)

    def _finders(self, own: list[str]) -> list[Finder]:
        settings, counts, whole = self._study.settings, self._study.counts(), self._whole
        chosen = *settings.where, *settings.hold_out, *settings.group_a, *settings.group_b
        reasons = commonest_reasons(counts.corpus.receipt)
        cells = chain(whole.ids, *(as_text(one).unique() for _, one in whole.metadata.items()))
        quotations = Quotations(
            f"Words that the corpus also holds became {GAP} in the notes and pins.",
            [*own, *chosen, settings.x_words, settings.y_words, *reasons],
            chain(sentences_of(whole), filter(self._is_opening, cells)),
            function_words(counts),
        )
        return [quotations, self.removals] if self.removals else [quotations]

    def documents(self, texts: Sequence[str], most: int = EXCERPT) -> Iterator[str]:
        return ("" for _ in texts)

    def allows(self, values: Iterable[str]) -> bool:
        return not any(is_prose(one) or self._is_opening(one) for one in set(values))

    def _exhibit(self, exhibit: Exhibit) -> Exhibit:
        drawing, table, quoted = exhibit.drawing, exhibit.table, exhibit.quotation
        if table:
            kept = [n for n, name in enumerate(table.columns) if name not in table.text_columns]
            head, *rows = (tuple(row[n] for n in kept) for row in (table.columns, *table.rows))
            table = Table(head, tuple(rows), (), table.rows_left_out)
        drawing = drawing and reworded(drawing, self._with_only_ids)
        old = exhibit.old_picture and self.censor.old_picture(exhibit.old_picture, self._is_a_name)
        quoted = quoted and quoted._replace(text="")
        return Exhibit(drawing, table, quoted, exhibit.caption, old)

    def _with_only_ids(self, texts: list[str], are_names: bool) -> list[str]:
        return [text if text in self._plain_ids or not are_names else "" for text in texts]

    def _is_a_name(self, line: str) -> bool:
        """An old picture does not tell which of its lines are titles of documents."""
        return words_in(line) <= 1 or line in self._plain_ids

    @cached_property
    def _plain_ids(self) -> frozenset[str]:
        return frozenset(self._whole.ids if self.allows(self._whole.ids) else ())

    def _is_opening(self, value: str) -> bool:
        """A text's first line often stands in a column too. One word is only a term."""
        return words_in(value) > 1 and spelling(value) in self._openings

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(spelling(text[:EXCERPT].partition("\n")[0]) for text in self._whole.texts)


def _quotable(study: Study) -> Corpus:
    """Give the corpus without its filter, as a pin or a note may date from before that."""
    unfiltered = study.unfiltered()
    if not study.findings or unfiltered.settings == study.settings:
        return study.corpus()
    # A command's cache holds one corpus, and would have to read the filter's again.
    cache = Latest() if isinstance(study.cache, Latest) else study.cache
    return unfiltered.replaced(cache=cache, will_fit=False).corpus()


def commonest_reasons(receipt: Receipt) -> dict[str, int]:
    """Count the ten commonest reasons for which documents were set aside."""
    return dict(Counter(reason for _, reason in receipt.set_aside).most_common(10))


def _opening(text: str, most: int = EXCERPT) -> str:
    """Cut a text's opening to one line, between words if there are any."""
    line = " ".join(text[: 20 * most].split())
    if len(line) <= most and len(text) <= 20 * most:
        return line
    return (
        line[:space] + "…"
        if (space := line.rfind(" ", most // 2, most)) > 0
        else shortened(line, most)
    )
