"""What is left of a study when the documents outside its filter, and their words, are gone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

from splogcore.export.withholding.censor import GAP, Censor, texts_in
from splogcore.export.withholding.quotations import Quotations, function_words, sentences_of
from splogcore.findings.conditions import NAMING_SETS, following_name, pins_following_name, without
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Pin
from splogcore.project_file.settings import entries_of
from splogcore.project_file.writing import project_writer
from splogcore.reading.passages import uncut_id
from splogcore.runtime.files import Writer
from splogcore.settings.declared import NARROWING, Settings, defaults_of
from splogcore.study.study import Study
from splogcore.values.corpus import STORED_AS_SENTENCES, Corpus, Receipt
from splogcore.values.messages import counted
from splogcore.values.vectors import KeyedVectors

_WITHHELD = f"Words of the documents left out became {GAP} in the pins, notes and receipt."
_NAMING_DOCUMENTS = (*NAMING_SETS, "ids", "hidden_documents")  # settings
_TYPED = ("title", "x_words", "y_words")
_AS_LISTED = 20  # characters of a name, which a notice may shorten


class Subset(NamedTuple):
    corpus: Corpus
    settings: Settings
    findings: Findings
    notices: tuple[str, ...] = ()


def _subset_of(study: Study, settings: Settings) -> Subset:
    """Make the subset that will open with `settings`."""
    corpus, found = study.corpus(), study.findings
    pins = (_reopening(pin, study.settings, corpus) for pin in found.pins)
    if own := corpus.vectors:
        corpus = replace(corpus, vectors=KeyedVectors(own.name, corpus.ids, own.of(corpus.ids)))
    receipt = _naming_no_others(corpus)
    if corpus.has_sentences:  # so that sizes go on counting whole answers
        receipt = replace(receipt, guesses=(*receipt.guesses, STORED_AS_SENTENCES))
    corpus = replace(corpus, receipt=receipt)
    subset = Subset(corpus, settings, replace(found, pins=tuple(pins)))
    whole, kept = study.unfiltered().corpus(), set(corpus.ids)
    unread = {name for name, _ in whole.receipt.set_aside} - kept
    if not (others := [row for row, name in enumerate(whole.ids) if name not in kept]):
        return _renamed(subset, {}, unread, ())
    quotations = Quotations(
        _WITHHELD,
        [*texts_in(subset.findings), *_names_in(subset)],
        sentences_of(whole, others),
        function_words(study.counts()),
        allowed=sentences_of(corpus),
    )
    censor = Censor(quotations)
    subset = _with_sets_renamed(subset, censor)
    gone, parents = {whole.ids[row] for row in others}, {*map(uncut_id, corpus.ids)}
    found = _quoting_only_kept(subset.findings, gone, parents)
    censor.notices |= {_WITHHELD: None} if found != subset.findings else {}
    subset = subset._replace(findings=censor.findings(found))
    names = _names_in(subset)
    new = {old: new for old, new in zip(names, censor.texts(names), strict=True) if old != new}
    lost = {*map(uncut_id, gone)} - parents
    absent = {name for name in names if name in gone or uncut_id(name) in lost}
    return _renamed(subset, new, absent | unread, tuple(censor.notices))


def _naming_no_others(corpus: Corpus) -> Receipt:
    """Only count those that were left out. An id can be a person's name, and a reason private."""
    receipt, kept = corpus.receipt, {*corpus.ids}
    if not (others := [*(name for name, _ in receipt.set_aside), *receipt.unmatched_rows]):
        return receipt
    starts = {name[:_AS_LISTED] for name in others if not name.isdecimal()}
    notices = [line for line in receipt.notices if not any(start in line for start in starts)]
    if absent := len(receipt.set_aside):
        notices.append(f"This is a subset, which does not name the {absent:,} that were left out.")
    duplicates = tuple(pair for pair in receipt.duplicates if kept.issuperset(pair))
    return Receipt(receipt.read, (), receipt.guesses, tuple(notices), duplicates)


def _reopening(pin: Pin, applied: Settings, corpus: Corpus) -> Pin:
    """Take from a pin the filter and the cut that are now made for good, and caption it so."""
    chosen = pin.settings
    split = None if str(chosen.split or "") in ("", corpus.split) else chosen.split
    ids = () if chosen.ids == applied.ids else chosen.ids
    where = without(chosen.where, applied.where)
    new = replace(pin, settings=replace(chosen, where=where, ids=ids, split=split))
    if new.filter_words == pin.filter_words:
        return new
    caption = f"{pin.exhibit.caption} {pin.filter_words}".strip()
    return replace(new, exhibit=replace(pin.exhibit, caption=caption))


def _with_sets_renamed(subset: Subset, censor: Censor) -> Subset:
    corpus, settings, found, _ = subset
    for old in [one.name for one in found.sets]:
        if (new := censor.text(old)) != old:
            change = old, (new := found.unused_name(new)), corpus.metadata.columns
            found = pins_following_name(found.editing(old, name=new), *change)
            settings = following_name(settings, *change)
    return Subset(corpus, settings, found)


def _quoting_only_kept(found: Findings, gone: set[str], parents: set[str]) -> Findings:
    """What is known by its id to quote another document goes whole, however short it is."""

    def said(name: str, text: str) -> str:
        return GAP if name in gone or uncut_id(name) not in parents else text

    def exhibit(shown: Exhibit) -> Exhibit:
        table, quoted = shown.table, shown.quotation
        if table and table.columns[:1] in (("id",), ("name",)):
            table = table.quoting(lambda row, cell: said(row[0], cell))
        return replace(shown, table=table, quotation=quoted and quoted._replace(text=said(*quoted)))

    pins = (replace(pin, exhibit=exhibit(pin.exhibit)) for pin in found.pins)
    return replace(found, pins=tuple(pins))


def _names_in(subset: Subset) -> list[str]:
    """The texts in it that are no notes: an id or a condition can be a sentence too."""
    receipt, found = subset.corpus.receipt, subset.findings
    names = list(receipt.notices)
    names += [name for one in found.sets for name in (*one.ids, *one.rejected)]
    for pin in found.pins:
        names += [*pin.selected, *dict(pin.values).values()]
    for chosen in (subset.settings, *(pin.settings for pin in found.pins)):
        names += [text for name in _NAMING_DOCUMENTS for text in getattr(chosen, name)]
        names += [getattr(chosen, name) for name in _TYPED]
    return list(dict.fromkeys(names))


def _renamed(
    subset: Subset, new: dict[str, str], absent: set[str], notices: tuple[str, ...]
) -> Subset:
    """Reword the receipt by `new`. Drop those texts elsewhere, and the `absent` documents' ids."""

    def kept(texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(text for text in texts if text not in new and text not in absent)

    def settings(chosen: Settings) -> Settings:
        changes: dict[str, Any] = {name: kept(getattr(chosen, name)) for name in _NAMING_DOCUMENTS}
        changes |= {name: "" for name in _TYPED if getattr(chosen, name) in new}
        return replace(chosen, **changes)

    def pin(one: Pin) -> Pin:
        values = tuple(pair for pair in one.values if pair[1] not in new)
        selected = kept(one.selected)
        return replace(one, settings=settings(one.settings), values=values, selected=selected)

    receipt, found = subset.corpus.receipt, subset.findings
    receipt = replace(receipt, notices=(*(new.get(one, one) for one in receipt.notices), *notices))
    sets = (replace(one, ids=kept(one.ids), rejected=kept(one.rejected)) for one in found.sets)
    found = replace(found, sets=tuple(sets), pins=tuple(map(pin, found.pins)))
    corpus = replace(subset.corpus, receipt=receipt)
    return Subset(corpus, settings(subset.settings), found, notices)


def subset_writer(study: Study) -> Writer:
    """Write a project of the documents that its filter keeps, with no words of the others."""
    subset = _subset_of(study, replace(study.lasting_settings(), **defaults_of(*NARROWING)))
    settings, tables = study.packed(subset.settings, subset.corpus, is_subset=True)
    choices = entries_of(settings, study.corpus())
    write_all = project_writer(subset.corpus, tables, choices, subset.findings)

    def write(stream: BinaryIO) -> tuple[str, ...]:
        write_all(stream)
        return subset.notices

    return write


def left_out_by(study: Study) -> int:
    """Count the documents or passages that only a whole project would keep."""
    return len(study.unfiltered().corpus()) - len(study.corpus())


def saved_words(kept: int, left_out: int, is_whole: bool, noun: str) -> str:
    everything = counted(kept + left_out, noun)
    if not left_out:
        return f"Saved all {everything}."
    if is_whole:
        return f"Saved all {everything}, with the filter that keeps {kept:,} of them."
    return (
        f"Saved only {kept:,} of {everything}: the filter left out {left_out:,}. "
        f"Where a pin or a note quotes those, the file has {GAP}."
    )
