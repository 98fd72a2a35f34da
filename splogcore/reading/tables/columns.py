"""A table -> documents: which column is the text, which the id, and the rest as metadata."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from splogcore.reading.parts import Document, ReadJob, Repeated, Table
from splogcore.reading.tables.exports import tidy_bibliography
from splogcore.reading.tables.names import (
    ID_NAMES,
    RESPONDENT_NAMES,
    bare_name,
    column_for,
    column_names,
)
from splogcore.reading.tables.text_columns import by_words, guess_text, is_list_of_numbers
from splogcore.values.messages import SplogError, counted, listed

ROW_NUMBERS = "none"
_REPEATS_IN_A_LABEL = 5
_CODE = re.compile(r"\S{0,64}|\S{1,20} \S{0,8}\d")


def columns_of(table: Table) -> dict[str, list[str]]:
    """Each column's cells, trimmed. A column with neither a name nor a value is dropped."""
    header = [*table.header, ""]  # for what lies beyond it
    cells = zip_longest(*(row.cells for row in table.rows), fillvalue="")
    named = zip(column_names(header), header, cells, strict=False)
    trimmed = ((name, heading, [one.strip() for one in column]) for name, heading, column in named)
    return {name: column for name, heading, column in trimmed if heading or any(column)}


def table_documents(job: ReadJob, table: Table) -> list[Document]:
    """One document a row, even where it has no text."""
    columns = columns_of(table)
    if not columns:
        return []
    possible_ids = _id_columns(columns, job.options.id_column)
    text_columns, used = _text_columns(job, table, columns, next(iter(possible_ids), None))
    for column in text_columns:
        columns[column] = ["" if type(cell) is Repeated else cell for cell in columns[column]]
    if table.bibliography:
        tidy_bibliography(job, table.bibliography, columns)
    parts = zip(*(columns[column] for column in text_columns), strict=True)
    texts = ["\n\n".join(filter(None, row)) for row in parts]
    kinds = () if job.options.text_columns else set(texts)
    if 0 < len(kinds) * _REPEATS_IN_A_LABEL <= len(texts):
        job.notice(
            f"Column {text_columns[0]} was read as the text, but has only "
            f"{counted(len(kinds), 'different value')}. Choose another, or a table of counts."
        )
    faults = {name: _why_not_ids(columns[name], texts) for name in possible_ids}
    id_column = next((name for name, fault in faults.items() if not fault), None)
    if faults and not id_column:
        name, fault = next(iter(faults.items()))
        if job.options.id_column:
            raise SplogError(f"Column {name} cannot be the id: {fault}. Choose another.")
        job.notice(f"Rows are numbered, since column {name} cannot be the id: {fault}.")
    job.guess("id_column", id_column or ROW_NUMBERS, [ROW_NUMBERS, *columns])
    for column in text_columns:
        job.guess("text_columns", column, columns)
    # Ids that were guessed from a column such as doc_id can still be asked for by that name.
    if id_column and (job.options.id_column or id_column.casefold() == "id"):
        used.add(id_column)
    others = {key: cells for key, cells in columns.items() if key not in used}
    return [
        Document(
            (id_column and columns[id_column][row]) or str(row + 1),
            text,
            {column: cells[row] for column, cells in others.items()},
        )
        for row, text in enumerate(texts)
    ]


def _text_columns(
    job: ReadJob, table: Table, columns: dict[str, list[str]], id_column: str | None
) -> tuple[list[str], set[str]]:
    """Choose the text columns, and say which of them do not stay as metadata too."""
    named = [find_column(wanted, list(columns)) for wanted in job.options.text_columns]
    if chosen := named or list(table.bibliography):
        return chosen, set(chosen) - set(table.bibliography[:1])
    ranked = by_words(
        {
            name: cells
            for name, cells in columns.items()
            if name != id_column and not is_list_of_numbers(cells[0])
        }
    )
    if not ranked and job.options.vectors:  # then they need no text
        return [id_column or next(iter(columns))], set()
    chosen = guess_text(columns, ranked, table.answers)
    return chosen, set(chosen) & {ranked[0]}


def find_column(wanted: str, names: Sequence[str]) -> str:
    """The column called `wanted`, or failing that, one that differs in case or is a synonym."""
    if (found := column_for(str(wanted), names)) is None:
        choices = f"Choose from: {listed(names, 20)}" if names else "There are no columns"
        raise SplogError(f"There is no column {wanted!r}. {choices}.")
    return found


def _id_columns(columns: dict[str, list[str]], wanted: str | None) -> list[str]:
    """Those that may give the ids, the likeliest first."""
    if wanted is not None:
        is_numbered = wanted == ROW_NUMBERS and wanted not in columns
        return [] if is_numbered else [find_column(wanted, list(columns))]
    plain = [name for known in ID_NAMES for name in columns if name.casefold() == known]
    bare = {bare_name(name): name for name in columns}
    of_survey = [bare[known] for known in RESPONDENT_NAMES if known in bare]
    # In an interview's table, the column respondent holds what they said.
    return plain + [name for name in of_survey if all(map(_CODE.fullmatch, columns[name]))]


def _why_not_ids(values: Sequence[str], texts: Sequence[str]) -> str:
    seen: set[str] = set()
    for value, text in zip(values, texts, strict=True):
        if text and (not value or value in seen):
            return f"{value!r} appears more than once" if value else "a row has none"
        if text:
            seen.add(value)
    return ""
