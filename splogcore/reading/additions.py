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

from splogcore.reading.assembly import SHEET, file_among, read_documents
from splogcore.reading.building import UNFILTERED, build_corpus, selected
from splogcore.reading.joining import JOIN_ON, join_metadata
from splogcore.reading.merging import rename_columns, repeated
from splogcore.reading.own_vectors import with_those_of
from splogcore.reading.pairing import ADDED_IDS, NUMBERED, JoinError, our_columns
from splogcore.reading.parts import (
    PROJECT_SUFFIX,
    Document,
    File,
    ReadOptions,
    ReceiptDraft,
    split_option,
)
from splogcore.reading.passages import has_passages, uncut_id
from splogcore.reading.tables.columns import ROW_NUMBERS
from splogcore.reading.tables.dates import read_dates
from splogcore.reading.tables.metadata import DATE_ORDER
from splogcore.reading.tables.names import by_meaning, column_for, is_respondent, respelled
from splogcore.values.corpus import Corpus, CountTable, Guess, SetAside, values_used
from splogcore.values.frames import as_text, own_column, unused_name
from splogcore.values.messages import SplogError, listed

ADDED, AT_FIRST = "added", "at first"  # the column that tells the batches apart; its first value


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
    """Name the column of additions in an unfiltered corpus's metadata, or "" if it never grew."""
    return next((name for name in possible_columns(whole) if AT_FIRST in set(whole[name])), "")


def addition_to(
    whole: Corpus, files: list[File], title: str, lost: tuple[SetAside, ...] = ()
) -> Addition:
    """Check files that are to be added, and settle all that no later setting may change."""
    if projects := [file.name for file in files if file.suffix == PROJECT_SUFFIX]:
        raise SplogError(f"{projects[0]} is a project. Open it, and add the other files to it.")
    column, draft = batch_column(whole.metadata), ReceiptDraft()
    taken = {*whole.metadata[column]} if column else {AT_FIRST}
    label = unused_name(title.replace(";", ",").strip(), taken)
    if not whole.table:
        read_documents(files, ReadOptions(matrix=False), draft)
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
    """Add newcomers to the corpus that `read` gives, and only then apply the filters."""
    unfiltered = replace(options, **UNFILTERED)
    try:
        old = read(unfiltered)
    except JoinError as error:
        if error.is_ambiguous:
            raise
        old = read(replace(unfiltered, metadata=None))  # the sheet may name only newcomers
    lists = vars(ReceiptDraft()).keys() & vars(old.receipt).keys()
    draft = ReceiptDraft(**{name: [*getattr(old.receipt, name)] for name in lists})
    documents, table = _newcomers(old, addition, options, draft)
    names = dict.fromkeys(name for document in documents for name in document.metadata)
    rename_columns(documents, respelled(names, by_meaning(old.metadata)), draft)
    if sheet := options.metadata:
        _join_anew(old, documents, sheet, options.join_on, draft)
    alike = ReadOptions(split=split_option(old.split), date_order=options.date_order)
    vectors = old.vectors and with_those_of(old.vectors, documents, draft)
    new = build_corpus(documents, alike, draft, table)
    whole = replace(
        old,
        vectors=vectors,
        ids=old.ids + new.ids,
        texts=old.texts + new.texts,
        metadata=_stacked(old.metadata, new.metadata, addition, draft),
        table=old.table and new.table and _stacked_counts(old.table, new.table),
    )
    # The batches may spell their dates differently, so no later choice may turn them all round.
    doubts = [one for one in draft.guesses if one.option == DATE_ORDER and one.choices]
    draft.guesses += [one._replace(choices=()) for one in doubts]
    return selected(whole, options, draft)


def _newcomers(
    old: Corpus, addition: Addition, options: ReadOptions, draft: ReceiptDraft
) -> tuple[list[Document], CountTable | None]:
    """Read the added documents, from the same columns as the corpus if they have those."""
    text, ids = old.receipt.text_columns, values_used(old.receipt.guesses, "id_column")
    # One that stayed among the metadata was a guess, which is made again.
    named = [
        n for n in ids if n in addition.headings and n not in old.metadata and n.lower() != "id"
    ]
    alike = ReadOptions(
        text_columns=text
        if all(column_for(name, sorted(addition.headings)) for name in text)
        else (),
        id_column=next(iter(named), None),
        matrix=bool(old.table),
        transpose=options.transpose,
        metadata=addition.sheet,
    )
    own = ReceiptDraft()
    documents, table = read_documents(addition.files, alike, own)
    if addition.sheet:
        join_metadata(documents, addition.sheet, own)
        own.notices.append(f"{addition.sheet.name} was joined to the added files as metadata.")
    rows = _given_free_ids(old, documents, addition.label, own)
    read_as = values_used(own.guesses, "text_columns")
    if not alike.text_columns and read_as not in ((), text):
        own.notices.append(f"{addition.label}: the text is column {listed(read_as)}.")
    if has_passages(old) and not old.split:
        own.notices.append(f"{addition.label}: its texts are whole, and the others are passages.")
    # The controls that override guesses are for the first files.
    own.guesses = [guess for guess in own.guesses if guess.option == ADDED_IDS]
    own.set_aside += addition.lost
    draft.include(own)
    return [documents[row] for row in rows], table and table._replace(matrix=table.matrix[rows])


def _given_free_ids(
    old: Corpus, documents: list[Document], label: str, own: ReceiptDraft
) -> list[int]:
    """Give new documents free ids, and return their rows. A later export repeats earlier rows."""
    pieces: dict[str, list[str]] = defaultdict(list)
    for name, text in zip(old.ids, old.texts, strict=True):
        for key in {name, uncut_id(name)}:
            pieces[key].append(text)
    taken = {*pieces, *(uncut_id(name) for name, _ in old.receipt.set_aside)}
    id_columns = values_used(own.guesses, "id_column")
    column = next(iter(id_columns), "")
    earlier = {name: "".join(texts) for name, texts in pieces.items()}
    # Respondents whose ids are row numbers, or were renamed, still have their own in a column.
    if is_respondent(column) and (theirs := column_for(column, list(old.metadata))):
        cells = zip(as_text(old.metadata[theirs]), map(uncut_id, old.ids), strict=True)
        earlier |= {cell: earlier[name] for cell, name in cells}
    known = {} if old.table else repeated(documents, earlier, column)
    rows = [row for row, one in enumerate(documents) if one.id not in known]
    if not rows:
        raise SplogError(
            f"Every document of {label} is in the corpus already, even if a filter leaves it out."
        )
    own.set_aside += [SetAside(*one) for one in known.items()]
    stem, fresh = PurePosixPath(label).stem, [documents[row] for row in rows]
    own.set_aside = [
        one._replace(name=f"{stem}/{one.name}") if one.name in taken else one
        for one in own.set_aside
    ]
    # Beside ids that are numbers, row numbers would pass for more of them.
    is_confusable = column == ROW_NUMBERS and not known and any(map(str.isdecimal, taken))
    if clashing := [one for one in fresh if one.id in taken or is_confusable]:
        before = clashing[0].id
        # A table's ids stay of one pattern.
        renamed = fresh if id_columns else clashing
        taken |= {one.id for one in fresh}
        for one in renamed:
            one.id = unused_name(f"{stem}/{one.id}" if stem != one.id else stem, taken)
            taken.add(one.id)
        own.guesses.append(Guess(label, ADDED_IDS, f"{before} as {clashing[0].id} and so on"))
    if column == ROW_NUMBERS:
        own.guesses.append(Guess(label, ADDED_IDS, NUMBERED, (f"{stem}/" if clashing else "",)))
    return rows


def _join_anew(
    old: Corpus, documents: list[Document], sheet: File, join_on: str | None, draft: ReceiptDraft
) -> None:
    """Join the sheet to the newcomers too.

    The old documents have their cells, but they still claim their rows of the sheet.
    """
    draft.notices = [line for line in draft.notices if not line.startswith(sheet.name)]
    draft.unmatched_rows.clear()
    keys = [g.value for g in draft.guesses if (g.file, g.option) == (sheet.name, JOIN_ON)]
    # Their other columns may be the sheet's own.
    wanted = [*documents[0].metadata, *(name for key in keys for name in our_columns(key))]
    columns = [found for name in wanted if (found := column_for(name, list(old.metadata)))]
    cells = {name: as_text(old.metadata[name]).tolist() for name in columns}
    rows = {uncut_id(name) if old.split else name: row for row, name in enumerate(old.ids)}
    stand_ins = [Document(n, "", {c: cells[c][row] for c in cells}) for n, row in rows.items()]
    join_metadata([*stand_ins, *documents], sheet, draft, join_on, next(reversed(keys), None))


def _stacked(
    old: pd.DataFrame, new: pd.DataFrame, addition: Addition, draft: ReceiptDraft
) -> pd.DataFrame:
    column = addition.column
    if column != batch_column(old):
        old = old.rename(columns={column: unused_name(column, old.columns)})
        old = old.assign(**{column: pd.array([AT_FIRST] * len(old), dtype="str")})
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
