"""A table -> documents: which column is the text, which the id, and the rest as metadata."""

import re
from collections.abc import Mapping, Sequence

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Document, Table
from splogcore.reading.tables.exports import bare_abstract
from splogcore.reading.tables.headers import TEXT_NAMES, column_names
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, listed

ROW_NUMBERS = "none"
# Without spaces, two Chinese or Japanese characters, or five Thai, make about a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0eff]{1,5}|[^\W\d_]\S*")
_SAMPLED_ROWS = 200
_REPEATS_IN_A_LABEL = 5

Columns = Mapping[str, Sequence[str]]


def columns_of(table: Table) -> dict[str, list[str]]:
    """Each column's cells, trimmed. A column with neither a name nor a value is dropped."""
    cells = zip(*(row.cells for row in table.rows), strict=True)
    named = zip(column_names(table.header), table.header, cells, strict=False)
    trimmed = ((name, heading, list(map(str.strip, column))) for name, heading, column in named)
    return {name: column for name, heading, column in trimmed if heading or any(column)}


def table_documents(job: ReadJob, table: Table) -> list[Document]:
    """One document a row, even where it has no text."""
    columns = columns_of(table)
    if not columns:
        return []
    id_column = _id_column(list(columns), job.options.id_column)
    text_columns = [find_column(wanted, list(columns)) for wanted in job.options.text_columns]
    text_columns = text_columns or list(table.bibliography) or [_wordiest(columns, id_column)]
    used = set(text_columns)
    if table.bibliography:
        title, abstract = table.bibliography
        columns[abstract] = list(map(bare_abstract, columns[abstract]))
        used.discard(title)  # it also makes a good label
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
    others = {key: cells for key, cells in columns.items() if key != id_column and key not in used}
    return [
        Document(
            (id_column and columns[id_column][row]) or str(row + 1),
            text,
            {column: cells[row] for column, cells in others.items()},
        )
        for row, text in enumerate(texts)
    ]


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
        return next((name for name in names if name.casefold() == "id"), None)
    return None if wanted == ROW_NUMBERS and wanted not in names else find_column(wanted, names)


def _why_not_ids(values: Sequence[str], texts: Sequence[str]) -> str:
    seen: set[str] = set()
    for value, text in zip(values, texts, strict=True):
        if text and (not value or value in seen):
            return f"{value!r} appears more than once" if value else "a row has none"
        if text:
            seen.add(value)
    return ""


def _wordiest(columns: Columns, id_column: str | None) -> str:
    def rank(column: str) -> tuple[int, bool]:
        is_named = column.casefold() in TEXT_NAMES
        # "Neither satisfied nor dissatisfied" counts once, however many people ticked it.
        cells = list(filter(None, columns[column] if is_named else dict.fromkeys(columns[column])))
        sample = cells[:: max(1, len(cells) // _SAMPLED_ROWS)]
        words = sum(len(_WORD.findall(cell[:2000])) for cell in sample)
        return words * len(cells) // max(1, len(sample)), is_named

    ranks = {column: rank(column) for column in columns if column != id_column}
    best = max(ranks, key=ranks.__getitem__, default="")
    if not best or not any(ranks[best]):
        raise SplogError(
            "No column holds words. If this is a table of counts, read it as one (--matrix)."
        )
    return best
