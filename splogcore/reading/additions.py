"""Add files to a corpus. Its documents keep their ids and their order, and newcomers follow."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.reading.assembly import SHEET, file_among, gathered
from splogcore.reading.building import UNFILTERED, build_corpus, selected
from splogcore.reading.joining import join_metadata
from splogcore.reading.parts import Document, File, ReadOptions, ReceiptDraft
from splogcore.reading.project_file import SUFFIX
from splogcore.reading.sets import has_passages, own_column
from splogcore.reading.tables.columns import ROW_NUMBERS
from splogcore.reading.tables.dates import read_dates
from splogcore.values.corpus import Corpus, CountTable, Guess, SetAside
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text, unused_name
from splogcore.values.wording import listed

ADDED, AT_FIRST = "added", "at first"  # the column that tells the batches apart; its first value
_RENAMED = "added ids"  # in the receipt, beside the options
_KNOWN = "It is in the corpus already, with the same text."


class Addition(NamedTuple):
    files: list[File]
    column: str
    label: str  # its value in that column
    headings: frozenset[str]  # those that all its tables have
    sheet: File | None  # one of its files that describes the others
    lost: tuple[SetAside, ...]  # files that never arrived


def possible_columns(metadata: pd.DataFrame) -> list[str]:
    return [name for name in metadata.columns if re.fullmatch(rf"{ADDED}(_\d+)?", name)]


def batch_column(whole: pd.DataFrame) -> str:
    """Of an unfiltered corpus's metadata; empty if it never grew."""
    return next((name for name in possible_columns(whole) if AT_FIRST in set(whole[name])), "")


def addition_to(
    whole: Corpus, files: list[File], title: str, lost: tuple[SetAside, ...] = ()
) -> Addition:
    """What stays the same however the corpus is read afterwards."""
    if projects := [file.name for file in files if file.suffix == SUFFIX]:
        raise SplogError(f"{projects[0]} is a project. Open it, and add the other files to it.")
    column, draft = batch_column(whole.metadata), ReceiptDraft()
    taken = {*whole.metadata[column]} if column else {AT_FIRST}
    label = unused_name(title.replace(";", ",").strip(), taken)
    if not whole.table:
        gathered(files, ReadOptions(matrix=False), draft)
    tables = [set(guess.choices) for guess in draft.guesses if guess.option == "text_columns"]
    sheets = [guess.file for guess in draft.guesses if guess.option == SHEET]
    return Addition(
        files,
        column or own_column(ADDED, whole.metadata.columns),
        label,
        frozenset(set.intersection(*tables) if tables else ()),
        file_among(files, sheets[0]) if sheets else None,
        lost,
    )


def read_grown(
    read: Callable[[ReadOptions], Corpus], addition: Addition, options: ReadOptions
) -> Corpus:
    """`read` gives the corpus as it was. Filters apply once the newcomers are in."""
    unfiltered = replace(options, **UNFILTERED)
    try:
        old = read(unfiltered)
    except SplogError:
        if not options.metadata:
            raise
        old = read(replace(unfiltered, metadata=None))  # the sheet may name only newcomers
    draft = ReceiptDraft(**{name: [*getattr(old.receipt, name)] for name in vars(ReceiptDraft())})
    documents, table = _newcomers(old, addition, options, draft)
    if sheet := options.metadata:
        _join_anew(old, documents, sheet, draft)
    alike = ReadOptions(split=old.split or "none", date_order=options.date_order)
    new = build_corpus(documents, alike, draft, table)
    whole = replace(
        old,
        ids=old.ids + new.ids,
        texts=old.texts + new.texts,
        metadata=_stacked(old.metadata, new.metadata, addition, draft),
        table=old.table and new.table and _stacked_counts(old.table, new.table),
    )
    return selected(whole, options, draft)


def _newcomers(
    old: Corpus, addition: Addition, options: ReadOptions, draft: ReceiptDraft
) -> tuple[list[Document], CountTable | None]:
    """Read from the same columns as the corpus, if they have those."""
    text, ids = (_used(old.receipt.guesses, option) for option in ("text_columns", "id_column"))
    named = [name for name in ids if name in addition.headings and name.casefold() != "id"]
    alike = ReadOptions(
        text_columns=text if addition.headings.issuperset(text) else (),
        id_column=next(iter(named), None),
        matrix=bool(old.table),
        transpose=options.transpose,
        metadata=addition.sheet,
    )
    own = ReceiptDraft()
    documents, table = gathered(addition.files, alike, own)
    if addition.sheet:
        join_metadata(documents, addition.sheet, own)
        own.notices.append(f"{addition.sheet.name} was joined to the added files as metadata.")
    rows = _given_free_ids(old, documents, addition.label, own)
    if (read_as := _used(own.guesses, "text_columns")) not in ((), text):
        own.notices.append(f"{addition.label}: the text is column {listed(read_as)}.")
    if has_passages(old) and not old.split:
        own.notices.append(f"{addition.label}: its texts are whole, and the others are passages.")
    # The controls that override guesses are for the first files.
    own.guesses = [guess for guess in own.guesses if guess.option == _RENAMED]
    own.set_aside += addition.lost
    draft.include(own)
    return [documents[row] for row in rows], table and table._replace(matrix=table.matrix[rows])


def _used(guesses: tuple[Guess, ...] | list[Guess], option: str) -> tuple[str, ...]:
    """In the first file that had that option."""
    made = [guess for guess in guesses if guess.option == option]
    return tuple(guess.value for guess in made if guess.file == made[0].file)


def _given_free_ids(
    old: Corpus, documents: list[Document], label: str, own: ReceiptDraft
) -> list[int]:
    """Returns the rows of those that are new: a later export repeats the earlier one's rows."""
    pieces: dict[str, list[str]] = defaultdict(list)
    for name, text in zip(old.ids, old.texts, strict=True):
        for key in {name, _uncut(name)}:
            pieces[key].append(text)
    taken = {*pieces, *(_uncut(name) for name, _ in old.receipt.set_aside)}
    met = [one for one in documents if one.id in pieces and not old.table]
    known = {one.id for one in met if _bare("".join(pieces[one.id])) == _bare(one.text)}
    id_columns = _used(own.guesses, "id_column")
    if ROW_NUMBERS in id_columns and len(known) < len(met):
        known = set()  # another file's fifth row is another answer, even in the same words
    rows = [row for row, one in enumerate(documents) if one.id not in known]
    if not rows:
        raise SplogError(
            f"Every document of {label} is in the corpus already, even if a filter leaves it out."
        )
    own.set_aside += [SetAside(one.id, _KNOWN) for one in met if one.id in known]
    stem, fresh = PurePosixPath(label).stem, [documents[row] for row in rows]
    own.set_aside = [
        one._replace(name=f"{stem}/{one.name}") if one.name in taken else one
        for one in own.set_aside
    ]
    if clashing := [one for one in fresh if one.id in taken]:
        before = clashing[0].id
        # A table's ids stay of one pattern.
        renamed = fresh if id_columns else clashing
        taken |= {one.id for one in fresh}
        for one in renamed:
            one.id = unused_name(f"{stem}/{one.id}" if stem != one.id else stem, taken)
            taken.add(one.id)
        own.guesses.append(Guess(label, _RENAMED, f"{before} as {clashing[0].id} and so on"))
    return rows


def _uncut(name: str) -> str:
    return re.sub(r"(#\d+)+$", "", name)


def _bare(text: str) -> str:
    """All that cutting into passages leaves as it was."""
    return "".join(text.split())


def _join_anew(old: Corpus, documents: list[Document], sheet: File, draft: ReceiptDraft) -> None:
    """The old documents have their cells, but they still claim their rows of the sheet."""
    draft.notices = [line for line in draft.notices if not line.startswith(sheet.name)]
    draft.unmatched_rows.clear()
    names = dict.fromkeys(map(_uncut, old.ids) if old.split else old.ids)
    join_metadata([*(Document(name, "", {}) for name in names), *documents], sheet, draft)


def _stacked(
    old: pd.DataFrame, new: pd.DataFrame, addition: Addition, draft: ReceiptDraft
) -> pd.DataFrame:
    """Columns are matched by name, in any case."""
    column = addition.column
    if column != batch_column(old):
        old = old.rename(columns={column: unused_name(column, old.columns)})
        old = old.assign(**{column: pd.array([AT_FIRST] * len(old), dtype="str")})
    spellings = {name.casefold(): name for name in old.columns if name not in new}
    new = new.rename(columns=lambda n: n if n in old else spellings.pop(n.casefold(), n))
    new = new.rename(columns={column: unused_name(column, {*old.columns, *new.columns})})
    new = new.assign(**{column: pd.array([addition.label] * len(new), dtype="str")})
    names = dict.fromkeys([*old.columns, *new.columns])
    return pd.DataFrame({name: _one_column(name, old, new, draft) for name in names})


def _one_column(name: str, old: pd.DataFrame, new: pd.DataFrame, draft: ReceiptDraft) -> pd.Series:
    parts = [frame.get(name, pd.Series("", frame.index, "str")) for frame in (old, new)]
    filled = [part for part in parts if as_text(part).ne("").any()]
    types = {str(part.dtype) for part in filled}
    if not (types and (types <= {"Int64", "Float64"} or types == {"datetime64[us]"})):
        cells = pd.concat(map(as_text, parts), ignore_index=True)
        # Years alone are numbers, until they stand among dates.
        if "datetime64[us]" in types and (dates := read_dates(set(cells) - {""}, name)):
            return cells.map(dates.moments).astype("datetime64[us]")
        if types - {"str"}:
            draft.notices.append(f"Column {name} is now text, as its old and new values differ.")
        return cells
    kind = min(types)  # fractions, if either has them
    typed = (pd.Series(None, p.index, kind) if p.dtype == "str" else p.astype(kind) for p in parts)
    return pd.concat(typed, ignore_index=True)


def _stacked_counts(old: CountTable, new: CountTable) -> CountTable:
    terms = tuple(dict.fromkeys(old.terms + new.terms))
    columns = np.append(np.arange(len(old.terms)), pd.Index(terms).get_indexer([*new.terms]))
    cells = sparse.block_diag([old.matrix, new.matrix], format="coo")
    layout = cells.data, (cells.row, columns[cells.col])
    return CountTable(sparse.csr_array(layout, shape=(cells.shape[0], len(terms))), terms)
