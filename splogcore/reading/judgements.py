"""Relevance judgements: which documents answer which queries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from splogcore.reading.parts import File, ReceiptDraft, Row
from splogcore.reading.small_tables import (
    SmallTable,
    column_called,
    read_small_table,
)
from splogcore.reading.tables.names import bare_name
from splogcore.reading.tables.numbers import number_readings
from splogcore.values.messages import SplogError, counted, listed, shortened

QUERY_IDS = ("queryid", "qid", "topicid", "questionid", "id", "queryno", "querynumber", "topic")
_IDS = (*QUERY_IDS[:-1], "number", "num", "no", "topic", "query")
_TEXTS = ("text", "querytext", "query", "queries", "question", "title", "description")
_MARKED_UP = re.compile(r"<top|<\?xml|\.I\b")
_NUMBERED = re.compile(r"([Qq]?\d+)[.:,;|)\s]\s*(\D.*)", re.DOTALL)
_NAME_THE_QUERIES = "Give a table with the columns id and text."
_QUERY = (*(name for name in QUERY_IDS if name != "id"), "query", "question", "q")
_DOCUMENT: tuple[str, ...] = ("docid", "documentid", "docno", "corpusid", "passageid", "did", "pid")
_DOCUMENT += ("doc", "document", "file", "filename", "d")
_GRADE: tuple[str, ...] = ("relevance", "relevant", "isrelevant", "rel", "relevancy", "grade")
_GRADE += ("judgement", "judgment", "label", "score", "rating")
_ITERATION = ("iteration", "iter", "q0", "0")
_WORDS = dict.fromkeys(("yes", "y", "true", "relevant"), True)
_WORDS |= dict.fromkeys(("no", "n", "false", "irrelevant", "notrelevant", "nonrelevant"), False)
_NAME_THEM = "Name the columns query_id, doc_id and, if there is one, relevance."


def read_queries(file: File, draft: ReceiptDraft) -> dict[str, str]:
    """Each query's text, by its id."""
    table = read_small_table(file, draft, lambda line: line.split("\t", 1), {*_IDS, *_TEXTS})
    if _MARKED_UP.match(table.rows[0].cells[0]):
        raise SplogError(f"{file.name} holds marked-up topics. {_NAME_THE_QUERIES}")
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
        raise SplogError(f"{file.name} holds no query with a word in it. {_NAME_THE_QUERIES}")
    return texts


def _columns(table: SmallTable, draft: ReceiptDraft) -> tuple[int | None, int]:
    width = len(table.rows[0].cells)
    if width == 1:
        return None, 0
    if not table.header:
        if width > 2:
            raise SplogError(f"{table.name} has {width} columns and no header. {_NAME_THE_QUERIES}")
        return 0, 1
    text, named = column_called(table.header, _TEXTS), column_called(table.header, _IDS)
    if named == text:  # "query" can be either
        named = None
    if width == 2 and text is not None:
        return 1 - text, text
    if width == 2 and named is not None:
        return named, 1 - named
    if text is None or named is None:
        raise SplogError(
            f"{table.name} has the columns {listed(table.header)}. {_NAME_THE_QUERIES}"
        )
    draft.notices.append(
        f"{table.name}: column {table.header[text]} was read as the query, and "
        f"{table.header[named]} as its id."
    )
    return named, text


@dataclass(frozen=True)
class Judged:
    """The queries that can be scored. `ids`, `texts` and `relevant` line up."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    relevant: tuple[tuple[str, ...], ...]  # ids of documents in the corpus
    notices: tuple[str, ...]


class _Judgement(NamedTuple):
    query: str
    document: str
    is_relevant: bool


def read_judged(queries: File, qrels: File, documents: Sequence[str]) -> Judged:
    """Match a file of queries and one of judgements to the ids of a corpus's `documents`."""
    draft, known = ReceiptDraft(), set(documents)
    texts = read_queries(queries, draft)
    verdicts = _verdicts(qrels.name, _judgements(qrels, set(texts), known, draft), draft)
    relevant: dict[str, list[str]] = {}
    for (query, document), is_relevant in verdicts.items():
        if is_relevant and query in texts and document in known:
            relevant.setdefault(query, []).append(document)
    if not relevant:
        raise SplogError(_why_nothing(qrels.name, verdicts, list(texts), documents))
    judged = dict.fromkeys(query for query, _ in verdicts)
    left_out = {
        "Queries without judgements": [query for query in texts if query not in judged],
        "Queries with no relevant document in the corpus": [
            query for query in texts if query in judged and query not in relevant
        ],
        f"Judged queries that are not in {queries.name}": [q for q in judged if q not in texts],
        "Judged documents that are not in the corpus": list(
            dict.fromkeys(document for _, document in verdicts if document not in known)
        ),
    }
    notices = [
        f"{which}, left out: {len(names):,} ({listed(names)})."
        for which, names in left_out.items()
        if names
    ]
    notices += draft.receipt(len(verdicts)).lines()[1:]  # less its summary
    ids = tuple(query for query in texts if query in relevant)
    answers = tuple(tuple(relevant[query]) for query in ids)
    return Judged(ids, tuple(texts[query] for query in ids), answers, tuple(notices))


def _cells(line: str) -> list[str]:
    """Part a line into cells: by white space as TREC does, or else by punctuation."""
    cells = line.split()
    return cells if len(cells) > 1 else re.split("[,;|]", line)


def _judgements(
    file: File, queries: set[str], documents: set[str], draft: ReceiptDraft
) -> list[_Judgement]:
    table = read_small_table(file, draft, _cells, (*_QUERY, *_DOCUMENT, "id"))
    query, document = column_called(table.header, _QUERY), column_called(table.header, _DOCUMENT)
    if (query is None) != (document is None):
        bare = column_called(table.header, ["id"])
        query, document = (bare, document) if query is None else (query, bare)
    if query is not None and document is not None:
        grade = _grade_column(table, {query, document}, draft)
    elif table.header:
        raise SplogError(f"{file.name} has the columns {listed(table.header)}. {_NAME_THEM}")
    else:
        query, document, grade = 0, *_by_position(table, queries, documents)
    found = []
    for row in table.rows:
        if all(row.cells[column] for column in (query, document, grade or document)):
            is_relevant = grade is None or _is_relevant(file.name, row, grade)
            found.append(_Judgement(row.cells[query], row.cells[document], is_relevant))
        else:
            draft.leave_out(f"{file.name} row {row.number}", "A cell is empty.")
    if not found:
        raise SplogError(f"{file.name} has an empty cell in every row. Fill or remove that column.")
    return found


def _grade_column(table: SmallTable, taken: set[int], draft: ReceiptDraft) -> int | None:
    grade = column_called(table.header, _GRADE)
    for column, name in enumerate(table.header):
        if grade is not None or column in taken or bare_name(name) in _ITERATION:
            continue
        if any(_verdict(row.cells[column]) is False for row in table.rows):
            raise SplogError(
                f"{table.name}: column {name or column + 1} may say that some pairs are not "
                "relevant. If it does, name it relevance; if not, remove it."
            )
        draft.notices.append(
            f"{table.name}: column {name or column + 1} was not used. "
            "Every pair counts as relevant."
        )
    return grade


def _by_position(
    table: SmallTable, queries: set[str], documents: set[str]
) -> tuple[int, int | None]:
    """The columns of the document and the grade, in a file with no header."""
    rows = [row.cells for row in table.rows]
    width = len(rows[0])
    if not 2 <= width <= 4:
        raise SplogError(
            f"{table.name} has {counted(width, 'column')} and no header. Give a query and a "
            "document on each line, or TREC's four columns: query, 0, document, relevance."
        )
    is_trec = width == 4 or (width == 3 and all(cells[1] in ("0", "Q0") for cells in rows))
    document = 2 if is_trec else 1
    as_given = sum(cells[0] in queries and cells[document] in documents for cells in rows)
    if sum(cells[0] in documents and cells[document] in queries for cells in rows) > as_given:
        raise SplogError(f"{table.name} seems to give the document before the query. {_NAME_THEM}")
    return document, document + 1 if document + 1 < width else None


def _verdict(text: str) -> bool | None:
    if text in ("0", "1"):  # nearly every cell, in a file of a million
        return text == "1"
    numbers = number_readings([text])
    return numbers[0][0] > 0 if numbers else _WORDS.get(bare_name(text))


def _is_relevant(name: str, row: Row, column: int) -> bool:
    if (verdict := _verdict(row.cells[column])) is None:
        raise SplogError(
            f"{name} row {row.number}: “{shortened(row.cells[column])}” is not a relevance. Give "
            f"a number, with 0 for not relevant, or yes or no. {_NAME_THEM}"
        )
    return verdict


def _verdicts(
    name: str, found: list[_Judgement], draft: ReceiptDraft
) -> dict[tuple[str, str], bool]:
    verdicts: dict[tuple[str, str], bool] = {}
    disputed = {}
    for query, document, is_relevant in found:
        if verdicts.setdefault((query, document), is_relevant) != is_relevant:
            disputed[query, document] = True
    if repeats := len(found) - len(verdicts):
        draft.notices.append(f"{name}: {counted(repeats, 'repeated pair')}, counted once.")
    if pairs := [f"query {query} with {document}" for query, document in disputed]:
        draft.notices.append(
            f"{name}: {counted(len(pairs), 'pair')} judged both ways, and taken as relevant: "
            f"{listed(pairs)}."
        )
    return verdicts | disputed


def _why_nothing(
    name: str, verdicts: dict[tuple[str, str], bool], queries: list[str], documents: Sequence[str]
) -> str:
    if not (pairs := [pair for pair, is_relevant in verdicts.items() if is_relevant]):
        return f"{name} marks no document as relevant. Give a relevance above 0 to those that are."
    known = set(queries)
    if of_known := [document for query, document in pairs if query in known]:
        kind, named, real = "documents", of_known, documents
    else:
        kind, named, real = "queries", [query for query, _ in pairs], queries
    is_cut = kind == "documents" and f"{named[0]}#1" in documents
    return (
        f"No query can be scored: {name} names {kind} such as "
        f"{listed(list(dict.fromkeys(named))[:3])}, but their ids are like {listed(real[:3])}. "
        + ("Keep the texts whole (--split none)." if is_cut else "Ids must match exactly.")
    )
