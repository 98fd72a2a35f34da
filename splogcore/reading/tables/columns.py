"""A table -> documents: which column is the text, which the id, and the rest as metadata."""

from collections.abc import Sequence
from itertools import zip_longest

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Document, Repeated, Table
from splogcore.reading.tables.exports import bare_abstract, without_tags
from splogcore.reading.tables.names import ID_NAMES, column_names
from splogcore.reading.tables.text_columns import by_words, guess_text
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, listed

ROW_NUMBERS = "none"
_REPEATS_IN_A_LABEL = 5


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
    id_column = _id_column(list(columns), job.options.id_column)
    text_columns, used = _text_columns(job, table, columns, id_column)
    for column in text_columns:
        columns[column] = ["" if type(cell) is Repeated else cell for cell in columns[column]]
    for column, cleaned in zip(table.bibliography, (without_tags, bare_abstract), strict=False):
        columns[column] = list(map(cleaned, columns[column]))
    parts = zip(*(columns[column] for column in text_columns), strict=True)
    texts = ["\n\n".join(filter(None, row)) for row in parts]
    kinds = () if job.options.text_columns else set(texts)
    if 0 < len(kinds) * _REPEATS_IN_A_LABEL <= len(texts):
        job.notice(
            f"column {text_columns[0]} was read as the text, but has only "
            f"{counted(len(kinds), 'different value')}. Choose another, or a table of counts."
        )
    if id_column and (fault := _why_not_ids(columns[id_column], texts)):
        if job.options.id_column:
            raise SplogError(f"Column {id_column} cannot be the id: {fault}. Choose another.")
        job.notice(f"rows are numbered, since column {id_column} cannot be the id: {fault}.")
        id_column = None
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
    """With them come those that do not stay as metadata too, as a title or a second answer does."""
    named = [find_column(wanted, list(columns)) for wanted in job.options.text_columns]
    if chosen := named or list(table.bibliography):
        return chosen, set(chosen) - set(table.bibliography[:1])
    ranked = by_words({name: cells for name, cells in columns.items() if name != id_column})
    chosen = guess_text(columns, ranked, table.answers)
    return chosen, set(chosen) & {ranked[0]}


def find_column(wanted: str, names: Sequence[str]) -> str:
    """The column called `wanted`, in any case if there is none in this one."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name.casefold() == str(wanted).strip().casefold()]
    if not alike:
        choices = f"Choose from: {listed(names, 20)}" if names else "There are no columns"
        raise SplogError(f"There is no column {wanted!r}. {choices}.")
    return alike[0]


def _id_column(names: list[str], wanted: str | None) -> str | None:
    if wanted is None:
        return next(
            (name for known in ID_NAMES for name in names if name.casefold() == known), None
        )
    return None if wanted == ROW_NUMBERS and wanted not in names else find_column(wanted, names)


def _why_not_ids(values: Sequence[str], texts: Sequence[str]) -> str:
    seen: set[str] = set()
    for value, text in zip(values, texts, strict=True):
        if text and (not value or value in seen):
            return f"{value!r} appears more than once" if value else "a row has none"
        if text:
            seen.add(value)
    return ""
