"""The queries of a retrieval test: an id and a text for each."""

import re

from splogcore.reading.parts import File, ReceiptDraft, Row
from splogcore.reading.small_tables import SmallTable, column_called, read_small_table
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed

QUERY_IDS = ("queryid", "qid", "topicid", "questionid", "id", "queryno", "querynumber", "topic")
_IDS = (*QUERY_IDS[:-1], "number", "num", "no", "topic", "query")
_TEXTS = ("text", "querytext", "query", "queries", "question", "title", "description")
_MARKED_UP = re.compile(r"<top|<\?xml|\.I\b")
_NUMBERED = re.compile(r"([Qq]?\d+)[.:,;|)\s]\s*(\D.*)", re.DOTALL)
_NAME_THEM = "Give a table with the columns id and text."


def read_queries(file: File, draft: ReceiptDraft) -> dict[str, str]:
    """Each query's text, by its id."""
    table = read_small_table(file, draft, lambda line: line.split("\t", 1), {*_IDS, *_TEXTS})
    if _MARKED_UP.match(table.rows[0].cells[0]):
        raise SplogError(f"{file.name} holds marked-up topics. {_NAME_THEM}")
    numbered = [_NUMBERED.fullmatch(row.cells[0]) for row in table.rows if len(row.cells) == 1]
    if numbered and all(numbered) and not table.header:
        pairs = zip(table.rows, filter(None, numbered), strict=True)
        table = SmallTable(
            file.name, [], [Row(row.number, [*found.groups()]) for row, found in pairs]
        )
    id_column, text_column = _columns(table, draft)
    if id_column is None:
        draft.notices.append(f"{file.name} has no id column, so its queries are numbered from 1.")
    texts: dict[str, str] = {}
    for position, (number, cells) in enumerate(table.rows, 1):
        name = str(position) if id_column is None else cells[id_column]
        if not name:
            draft.leave_out(f"{file.name} row {number}", "It has no id.")
        elif texts.setdefault(name, cells[text_column]) != cells[text_column]:
            raise SplogError(
                f"{file.name} row {number}: two queries have the id {name!r}. Give each its own."
            )
    if not any(character.isalpha() for text in texts.values() for character in text):
        raise SplogError(f"{file.name} holds no query with a word in it. {_NAME_THEM}")
    return texts


def _columns(table: SmallTable, draft: ReceiptDraft) -> tuple[int | None, int]:
    width = len(table.rows[0].cells)
    if width == 1:
        return None, 0
    if not table.header:
        if width > 2:
            raise SplogError(f"{table.name} has {width} columns and no header. {_NAME_THEM}")
        return 0, 1
    text, named = column_called(table.header, _TEXTS), column_called(table.header, _IDS)
    if named == text:  # "query" can be either
        named = None
    if width == 2 and text is not None:
        return 1 - text, text
    if width == 2 and named is not None:
        return named, 1 - named
    if text is None or named is None:
        raise SplogError(f"{table.name} has the columns {listed(table.header)}. {_NAME_THEM}")
    draft.notices.append(
        f"{table.name}: column {table.header[text]} was read as the query, and "
        f"{table.header[named]} as its id."
    )
    return named, text
