"""A table -> documents: which column is the text, which the id, and the rest as metadata."""

import re
from collections.abc import Mapping, Sequence

from splogcore.reading.headers import TEXT_NAMES, column_names
from splogcore.reading.parts import Account, Document, ReadOptions, Table
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed

ROW_NUMBERS = "none"
# Without spaces, two Chinese or Japanese characters, or five Thai, make about a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0eff]{1,5}|[^\W\d_]\S*")
_SAMPLED_ROWS = 500


def table_documents(
    name: str, table: Table, options: ReadOptions, account: Account
) -> list[Document]:
    names = column_names(table.header)
    rows = list(table.rows)
    if not rows:
        return []
    columns = dict(zip(names, zip(*(row.cells for row in rows), strict=True), strict=True))
    for column, heading in zip(names, table.header, strict=True):
        if not heading and not any(map(str.strip, columns[column])):
            del columns[column]
    id_column = _id_column(name, columns, options, account)
    text_columns = [find_column(wanted, list(columns)) for wanted in options.text_columns]
    text_columns = text_columns or [_wordiest(columns, id_column)]
    account.guess(name, "id_column", id_column or ROW_NUMBERS, [ROW_NUMBERS, *columns])
    for column in text_columns:
        account.guess(name, "text_columns", column, columns)
    others = [column for column in columns if column != id_column and column not in text_columns]
    return [
        Document(
            columns[id_column][index].strip() if id_column else str(index + 1),
            "\n\n".join(filter(None, (columns[column][index].strip() for column in text_columns))),
            {column: columns[column][index].strip() for column in others},
        )
        for index in range(len(rows))
    ]


def find_column(wanted: str, names: Sequence[str]) -> str:
    """The column called `wanted`, in any case if there is none in this one."""
    alike = [name for name in names if name.casefold() == str(wanted).strip().casefold()]
    if not alike:
        raise SplogError(f"There is no column {wanted!r}. Choose from: {listed(names, 20)}.")
    return wanted if wanted in alike else alike[0]


def _id_column(
    name: str, columns: Mapping[str, Sequence[str]], options: ReadOptions, account: Account
) -> str | None:
    if options.id_column == ROW_NUMBERS and ROW_NUMBERS not in columns:
        return None
    if options.id_column:
        column = find_column(options.id_column, list(columns))
    elif not (column := next((c for c in columns if c.casefold() == "id"), "")):
        return None
    seen: set[str] = set()
    for value in map(str.strip, columns[column]):
        if not value or value in seen:
            fault = f"{value!r} appears more than once" if value else "a row has none"
            if options.id_column:
                raise SplogError(f"Column {column} cannot be the id: {fault}. Choose another.")
            account.notices.append(
                f"{name}: rows are numbered, since column {column} cannot be the id: {fault}."
            )
            return None
        seen.add(value)
    return column


def _wordiest(columns: Mapping[str, Sequence[str]], id_column: str | None) -> str:
    def rank(column: str) -> tuple[int, bool]:
        cells = [cell for cell in columns[column] if cell]
        sample = cells[:: max(1, len(cells) // _SAMPLED_ROWS)]
        words = sum(len(_WORD.findall(cell[:2000])) for cell in sample)
        return words * len(cells) // max(1, len(sample)), column.casefold() in TEXT_NAMES

    ranks = {column: rank(column) for column in columns if column != id_column}
    best = max(ranks, key=ranks.__getitem__, default="")
    if not best or not (ranks[best][0] or ranks[best][1]):
        raise SplogError(
            "No column holds words. If this is a table of counts, read it as one (--matrix)."
        )
    return best
