"""Read the vectors that a person brings: from a .npy file, a table, or a column of lists."""

import io
import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from splogcore.reading.parts import Document, File, ReadJob, ReadOptions, ReceiptDraft
from splogcore.reading.small_tables import column_called, read_small_table
from splogcore.reading.tables.names import column_for
from splogcore.reading.tables.text_columns import NUMPY_SCALAR, is_list_of_numbers
from splogcore.values.messages import SplogError, counted, listed, shortened
from splogcore.values.vectors import KeyedVectors, checked_vectors

_BETWEEN = re.compile(r"[\s,;|]+")
_NUMBER = re.compile(r"[\[({]?\s*[-+−]?\d*[.,]?\d[-+−\d.,eE\s;|\])}]*$")
_WHOLE = re.compile(r"-?\d+")
_COLUMN = "column "
_ID_NAMES = ("id", "docid", "documentid", "name")


def vectors_for(documents: list[Document], given: File | str, draft: ReceiptDraft) -> KeyedVectors:
    """Find each document's vector in a file, or take it from the column that is named."""
    ids = tuple(one.id for one in documents)
    if isinstance(given, str):
        return _from_column(documents, given)
    if given.suffix != ".npy":
        return _from_table(ids, given, draft)
    in_order, kept = draft.in_order or documents, set(map(id, documents))
    rows = array_in(given)
    if rows.shape[:1] != (len(in_order),):  # whoever made them may have skipped the blank rows
        in_order = [one for one in in_order if one.id]
    is_kept = np.array([id(one) in kept for one in in_order])
    if rows.ndim == 2 and len(rows) == len(in_order):
        rows = np.where(is_kept[:, None], rows, 0)  # an empty text's may well be NaN
    rows = checked_vectors(rows, given.name, [one.id for one in in_order])[is_kept]
    return KeyedVectors(given.name, tuple(one.id for one in in_order if id(one) in kept), rows)


def check_order(given: list[File], read: list[File], options: ReadOptions) -> list[str]:
    """Refuse an array for files that were not given in the order in which they are read."""
    if not (isinstance(options.vectors, File) and options.vectors.suffix == ".npy" and read[1:]):
        return []
    names, typed = ([file.name for file in some] for some in (read, given))
    shared = {*names} & {*typed}
    if [name for name in typed if name in shared] != [name for name in names if name in shared]:
        raise SplogError(
            f"{options.vectors.name} has no ids, and the files are read in another order than they "
            f"were given: {listed(names)}. Put both in that order, or give a table with the ids."
        )
    return [f"The rows of {options.vectors.name} were paired in this order: {listed(names)}."]


def with_blank_rows(documents: list[Document], job: ReadJob) -> list[Document]:
    """Put a nameless document where a table had a blank row, which may have been an empty text."""
    blanks, every = Counter(job.blank_rows), []
    for filled, one in enumerate([*documents, None], len(job.rows_above)):
        every += [Document("", "", {})] * blanks[filled] + ([one] if one else [])
    return every


def are_of_passages(documents: list[Document], options: ReadOptions, draft: ReceiptDraft) -> bool:
    """Whether an array can only be meant for the pieces of the texts, such as a file's lines."""
    given, is_cut = options.vectors, options.split not in (None, "none")
    if not (isinstance(given, File) and given.suffix == ".npy"):
        return False
    wholes = {len(draft.in_order), len(documents)}
    return (is_cut or len(documents) == 1) and wholes.isdisjoint(array_in(given).shape[:1])


def with_those_of(old: KeyedVectors, added: list[Document], draft: ReceiptDraft) -> KeyedVectors:
    """Add the vectors of added documents, if they come in the same column as before."""
    column = old.name.removeprefix(_COLUMN)
    if column == old.name or column not in added[0].metadata:
        draft.notices.append(f"The added documents have no vectors in {old.name}, only words.")
        return old
    new = _from_column(added, column)
    if (width := new.rows.shape[1]) != old.rows.shape[1]:
        raise SplogError(
            f"The added vectors have {width:,} numbers each, and the others {old.rows.shape[1]:,}."
        )
    return KeyedVectors(old.name, old.keys + new.keys, np.vstack([old.rows, new.rows]))


def array_in(file: File) -> Any:
    """Read a .npy file of numbers. Its header cannot make it take more memory than it holds."""
    stream = io.BytesIO(file.data)
    try:
        is_first = np.lib.format.read_magic(stream) == (1, 0)
        read = (
            np.lib.format.read_array_header_1_0 if is_first else np.lib.format.read_array_header_2_0
        )
        shape, is_by_column, kind = read(stream)
        if kind.kind not in "fiu":
            raise ValueError
        flat = np.frombuffer(file.data, kind, math.prod(shape), stream.tell())
        return flat.reshape(shape, order="F" if is_by_column else "C")
    except (ValueError, OverflowError) as error:
        raise SplogError(
            f"{file.name} is damaged, or is not an array of numbers. Save it with numpy.save."
        ) from error


def _from_column(documents: list[Document], wanted: str) -> KeyedVectors:
    names = list(dict.fromkeys(name for one in documents for name in one.metadata))
    if (column := column_for(wanted, names)) is None:
        others = f" The columns are: {listed(names, 20)}." if names else ""
        raise SplogError(
            f"There is no file or column of vectors called {wanted!r}. "
            f"A file must be a .npy or a table.{others}"
        )
    ids, name = tuple(one.id for one in documents), _COLUMN + column
    cells = [_parted(one.metadata.pop(column, "")) for one in documents]
    return KeyedVectors(name, ids, _numbers(cells, name, ids))


def _is_numeric(cell: str) -> bool:
    return bool(_NUMBER.match(cell)) or is_list_of_numbers(cell)


def _parted(cell: str) -> list[str]:
    return _BETWEEN.split(NUMPY_SCALAR.sub(r"\1", cell).strip("[](){} \n"))


def _from_table(ids: tuple[str, ...], file: File, draft: ReceiptDraft) -> KeyedVectors:
    _, header, rows = read_small_table(file, draft, _BETWEEN.split, _ID_NAMES)
    at, known = column_called(header, _ID_NAMES) or 0, set(ids)
    # The documents that were set aside may have vectors too.
    aside = {name for name, _ in draft.set_aside} - known
    if (
        not header
        and rows[0].cells[at] not in known | aside
        and not rows[0].cells[at][:1].isdigit()
    ):
        rows = rows[1:]  # a header with no name that we know
    cells = [row.cells for row in rows if row.cells[at] not in aside]
    keys = tuple(row[at] for row in cells)
    faults = {
        "that no document has": [key for key in keys if key not in known],
        "more than once": [key for key, times in Counter(keys).items() if times > 1],
    }
    for fault, names in faults.items():
        if names:
            raise SplogError(
                f"{file.name} has {counted(len(names), 'id')} {fault}: {listed(names, 3)}. "
                "Give each document's id, and then the numbers of its vector."
            )
    if missing := sorted(known.difference(keys)):
        lacking = counted(len(missing), "document")
        raise SplogError(f"{file.name} has no vector for {lacking}: {listed(missing, 3)}.")
    # Such a table may also hold the texts, or labels.
    others = (n for n in range(len(cells[0])) if n != at)
    used = [n for n in others if 2 * sum(_is_numeric(r[n]) for r in cells[:99]) > len(cells[:99])]
    whole = [n for n in used if all(_WHOLE.fullmatch(row[n]) for row in cells)]
    lists = [n for n in used if is_list_of_numbers(cells[0][n])]
    if whole and (lists or 2 * len(whole) < len(used)):  # such as row numbers or years
        used = lists or [n for n in used if n not in whole]
        names = [(header and header[n]) or f"column {n + 1}" for n in whole]
        draft.notices.append(
            f"In {file.name}, whole numbers were not taken as part of a vector: {listed(names)}."
        )
    numbers = [[row[n] for n in used] for row in cells]
    if len(used) == 1:  # a list in one cell
        numbers = [_parted(cell) for [cell] in numbers]
    return KeyedVectors(file.name, keys, _numbers(numbers, file.name, keys))


def _numbers(cells: Sequence[Sequence[str]], name: str, ids: Sequence[str]) -> Any:
    width = Counter(map(len, cells)).most_common(1)[0][0]
    rows = np.empty((len(cells), width))
    for row, numbers in enumerate(cells):
        try:
            if len(numbers) != width:
                raise ValueError
            rows[row] = [float(number.replace(",", ".").replace("−", "-")) for number in numbers]
        except ValueError:
            raise SplogError(
                f"In {name}, the vector of {ids[row]} is not a list of {width:,} numbers: "
                f"“{shortened(' '.join(numbers[:20]))}”. Mend it."
            ) from None
    return checked_vectors(rows, name, ids)
