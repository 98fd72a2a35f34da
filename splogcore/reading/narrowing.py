"""Cut, join, filter or re-date a finished corpus, without the files that it came from."""

from dataclasses import replace

import pandas as pd

from splogcore.reading.building import UNFILTERED, build_corpus, selected
from splogcore.reading.parts import DATE_ORDERS, Document, ReadOptions, ReceiptDraft, split_option
from splogcore.reading.passages import PASSAGE_NUMBER, has_passages
from splogcore.reading.tables.dates import read_dates
from splogcore.reading.tables.metadata import DATE_ORDER
from splogcore.values.corpus import Corpus, Guess, Receipt
from splogcore.values.frames import as_text, unused_name

_NARROWING = ("split", "metadata", "join_on", "date_order", "vectors", *UNFILTERED)
_IGNORED = (
    "A project holds documents that are already read, so choices of columns, sheet, encoding "
    "and layout were ignored."
)
_CUT_ALREADY = (
    "These documents were stored as passages, so each can be cut further, but they cannot be "
    "joined again. To cut the texts another way, open the original files."
)
_USUAL_SPLIT = "split"  # the option of a guess that is yet to be applied


def reordered(corpus: Corpus, order: str) -> Corpus:
    """Put the dates of a corpus that is already read in another order of day and month."""
    metadata, guesses, notices = corpus.metadata, corpus.receipt.guesses, corpus.receipt.notices
    doubts = [one for one in guesses if one.option == DATE_ORDER and order in one.choices]
    for guess in doubts:
        name = guess.file
        if guess.value != order and name in metadata:
            # A second guess says that only some of its dates were in doubt, but not which.
            is_mixed = sum(one[:2] == guess[:2] for one in guesses) > 1
            if is_mixed or metadata[name].dtype.kind != "M" or guess.value not in DATE_ORDERS:
                notices += (
                    f"The dates in column {name} are already read, and came in several spellings, "
                    "so their order was not changed. Choose it when opening the original files.",
                )
                continue
            metadata = metadata.assign(**{name: _read_again(metadata[name], guess, order)})
            guesses = tuple(one._replace(value=order) if one is guess else one for one in guesses)
        notices = tuple(one for one in notices if not one.startswith(f"Column {name} is ambig"))
    receipt = replace(corpus.receipt, guesses=guesses, notices=notices)
    return replace(corpus, metadata=metadata, receipt=receipt) if doubts else corpus


def _read_again(column: pd.Series, guess: Guess, order: str) -> pd.Series:
    codes = {"d": "%d", "m": "%m", "y": "%y" if "ymd" in (guess.value, order) else "%Y"}
    written = column.dt.strftime("/".join(codes[part] for part in guess.value))
    dates = read_dates(written.dropna().unique(), order=order)
    days = written.map(dates.moments if dates else {}).astype(column.dtype)
    return days + (column - column.dt.normalize())


def with_usual_split(whole: Corpus, split: str) -> Corpus:
    """Note that `narrowed` is to cut the corpus by `split`, unless it is told another way."""
    guesses = whole.receipt.guesses + ((Guess("", _USUAL_SPLIT, split),) if split else ())
    return replace(whole, receipt=replace(whole.receipt, guesses=guesses))


def narrowed(corpus: Corpus, options: ReadOptions) -> Corpus:
    """A saved corpus, cut into passages, joined to more metadata, or filtered."""
    usable = ReadOptions(**{name: getattr(options, name) for name in (*_NARROWING, "dimensions")})
    is_cut = has_passages(corpus) and any(map(PASSAGE_NUMBER.search, corpus.ids))
    notices = [_IGNORED] if usable != options else []
    notices += [_CUT_ALREADY] if is_cut and usable.split else []
    corpus = reordered(corpus, options.date_order) if options.date_order else corpus
    guesses = corpus.receipt.guesses
    if guesses and guesses[-1].option == _USUAL_SPLIT:
        guesses, usual = guesses[:-1], guesses[-1].value
        usable = replace(usable, split=usable.split or split_option(usual))
    if usable != ReadOptions():
        corpus = _rebuilt(corpus, usable, guesses)
        guesses = tuple(dict.fromkeys(corpus.receipt.guesses))
    notices = list(dict.fromkeys([*corpus.receipt.notices, *notices]))
    receipt = replace(corpus.receipt, guesses=guesses, notices=tuple(notices))
    return corpus if receipt == corpus.receipt else replace(corpus, receipt=receipt)


def _rebuilt(corpus: Corpus, usable: ReadOptions, guesses: tuple[Guess, ...]) -> Corpus:
    saved = corpus.metadata
    marker = unused_name("saved row", saved.columns)
    cells = {name: as_text(column).tolist() for name, column in saved.items()}
    cells[marker] = [str(row) for row in range(len(corpus))]
    documents = [
        Document(name, text, {column: values[row] for column, values in cells.items()})
        for row, (name, text) in enumerate(zip(corpus.ids, corpus.texts, strict=True))
    ]
    draft = ReceiptDraft(guesses=[*guesses])
    unfiltered = replace(usable, split=usable.split or "none", **UNFILTERED)
    fresh = build_corpus(documents, unfiltered, draft, corpus.table)
    # The saved columns keep their types, which another guess from their text might not.
    metadata, rows = fresh.metadata.drop(columns=marker), fresh.metadata[marker].to_numpy(int)
    for name, column in saved.items():
        if name in metadata:  # or it held the vectors
            metadata[name] = column.array.take(rows)
    fresh = replace(fresh, vectors=fresh.vectors or corpus.vectors)
    fresh = replace(fresh, metadata=metadata, split=fresh.split or corpus.split)
    fresh = selected(fresh, usable, draft)
    receipt = _continued(corpus.receipt, fresh.receipt, [*cells])
    return replace(fresh, receipt=receipt, callers_rows=corpus.callers_rows)


def _continued(saved: Receipt, fresh: Receipt, columns: list[str]) -> Receipt:
    about_types = tuple(start for c in columns for start in (f"Column {c} is", f"In column {c},"))
    notices = [notice for notice in fresh.notices if not notice.startswith(about_types)]
    return replace(
        fresh,
        set_aside=saved.set_aside + fresh.set_aside,
        notices=tuple(dict.fromkeys([*saved.notices, *notices])),
        unmatched_rows=saved.unmatched_rows + fresh.unmatched_rows,
    )
