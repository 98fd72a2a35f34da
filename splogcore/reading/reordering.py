"""Read a finished corpus's ambiguous dates in another order, without the files."""

from dataclasses import replace

import pandas as pd

from splogcore.reading.parts import DATE_ORDERS
from splogcore.reading.tables.dates import read_dates
from splogcore.reading.tables.metadata import DATE_ORDER
from splogcore.values.corpus import Corpus, Guess


def reordered(corpus: Corpus, order: str) -> Corpus:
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
