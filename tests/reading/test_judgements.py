import gzip
import io

import pytest
import xlsxwriter

from splogcore import SplogError
from splogcore.reading.judgements import read_judged
from splogcore.reading.parts import File

DOCUMENTS = ("007", "7", "NA", "d4")
QUERIES = 'id,text\n01,cats\n2,"dogs, birds"\n'
QRELS = "query_id,doc_id\n01,007\n01,NA\n2,7\n"
EXPECTED = ("01", "2"), ("cats", "dogs, birds"), (("007", "NA"), ("7",))


def judged(qrels=QRELS, name="qrels.csv", queries=QUERIES, queries_name="queries.csv"):
    files = (queries_name, queries), (name, qrels)
    files = (File(name, data.encode() if isinstance(data, str) else data) for name, data in files)
    return read_judged(*files, DOCUMENTS)


def workbook(rows):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number + 1, 1, row)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", QRELS),
        ("a.csv", "Doc ID;QUERY\r\n007;01\r\n\r\nNA;01\r\n7;2\r\n".encode("utf-16")),
        ("a.csv", "01,007\n01,NA\n2,7\n"),
        ("a.csv", "01,007,2\n01,NA,1\n01,d4,0\n2,7,3\n2,d4,-1\n"),
        ("a.csv", "qid;docno;Relevance\n01;007;0,5\n01;NA;Yes\n01;d4;no\n2;7;1.0\n2;d4;0,0\n"),
        ("a.csv", "query,id\n01,007\n01,NA\n2,7\n"),
        ("a.csv", ",query_id,doc_id,\n,01,007,\n,01,NA,\n,2,7,\n"),
        ("a.tsv", "query-id\tcorpus-id\tscore\n01\t007\t1\n01\tNA\t2\n2\t7\t1\n2\td4\t0\n"),
        ("a.txt", "01 0 007 1\n01 0 NA 2\n01 0 d4 0\n2  0\t7 1\n"),
        ("a.txt", "01 Q0 007\n01 Q0 NA\n2 Q0 7\n"),
        ("a.txt", QRELS),
        ("a.txt", "01,007\n01,NA\n2,7\n"),
        ("a.csv", "01 0 007 1\n01 0 NA 2\n2 0 7 1\n"),
        ("qrels.dev", "01 1 007 1\n01 4.5 NA 1\n2 1 7 1\n"),
        ("qrels.gz", gzip.compress(b"01 0 007 1\n01 0 NA 1\n2 0 7 1\n", mtime=0)),
        ("a.json", '{"query_id": ["01", "01", 2], "doc_id": ["007", "NA", 7]}'),
        ("a.xlsx", workbook([["Query", "Document"], ["01", "007"], ["01", "NA"], [2, 7]])),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_judgements_as_people_bring_them(name, content):
    found = judged(content, name)
    assert (found.ids, found.texts, found.relevant, found.notices) == (*EXPECTED, ())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", "Query;Query ID\ncats;01\ndogs, birds;2\n"),
        ("q.csv", 'query,text\n01,cats\n2,"dogs, birds"\n'),
        ("q.csv", '01,cats\n2,"dogs, birds"\n'),
        ("q.csv", "My queries\n\n" + QUERIES),
        ("q.tsv", "01\tcats\n2\tdogs, birds\n"),
        ("q.txt", "01\tcats\n2\tdogs, birds\n"),
        ("q.txt", QUERIES),
        ("q.txt", "01. cats\n2 dogs, birds\n"),
        ("q.jsonl", '{"_id": "01", "text": "cats"}\n{"_id": "2", "text": "dogs, birds"}\n'),
    ],
)
def test_queries_as_people_bring_them(name, content):
    found = judged(queries=content, queries_name=name)
    assert (found.ids, found.texts, found.relevant) == EXPECTED


def test_bare_queries_are_numbered_with_a_notice():
    found = judged("1,7\n2,NA\n", queries="cats\ndogs, birds\n", queries_name="q.txt")
    assert (found.ids, found.texts) == (("1", "2"), EXPECTED[1])
    assert found.notices == ("q.txt has no id column, so its queries are numbered from 1.",)


def test_all_that_is_left_out_is_reported():
    qrels = "query,doc,grade\n01,7,1\n01,7,2\n01,NA,0\n01,NA,1\n01,gone,1\n2,7,0\n9,7,1\n01,d4,\n"
    found = judged(qrels, queries=QUERIES + "3,fish\n")
    assert (found.ids, found.relevant) == (("01",), (("7", "NA"),))
    assert found.notices == (
        "Queries without judgements, left out: 1 (3).",
        "Queries with no relevant document in the corpus, left out: 1 (2).",
        "Judged queries that are not in queries.csv, left out: 1 (9).",
        "Judged documents that are not in the corpus, left out: 1 (gone).",
        "Set aside qrels.csv row 9: A cell is empty.",
        "qrels.csv: 2 repeated pairs, counted once.",
        "qrels.csv: 1 pair judged both ways, and taken as relevant: query 01 with NA.",
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"qrels": ""}, "qrels.csv: It is empty"),
        ({"qrels": "query_id,doc_id\n"}, "no rows of data"),
        ({"qrels": QUERIES}, "qrels.csv has the columns id, text"),
        ({"queries": QRELS}, "queries.csv row 3: two queries have the id '01'"),
        ({"queries": "id\n01\n2\n"}, "no query with a word"),
        ({"qrels": "query,doc,rel\n2,7,\n"}, "empty cell in every row"),
        ({"qrels": "007,01\nNA,01\n7,2\n"}, "document before the query"),
        ({"qrels": "1,7\n"}, "names queries such as 1, but their ids are like 01, 2"),
        ({"qrels": "2,07\n"}, "names documents such as 07"),
        ({"qrels": "2,7,0\n"}, "marks no document as relevant"),
        ({"qrels": "2,7,1\n2,NA,maybe\n"}, "row 2: “maybe” is not a relevance"),
        ({"qrels": "query,doc,verdict\n2,7,1\n2,NA,0\n"}, "column verdict may say"),
        ({"qrels": "2 Q0 7 1 0.93 run\n", "name": "run.txt"}, "6 columns and no header"),
        ({"qrels": '{"2": {"7": 1}, "01": {"7": 1}}', "name": "a.json"}, "has the columns"),
        ({"qrels": "# A heading", "name": "a.md"}, "not a table"),
        ({"queries": "id,text\n01,cats\n2,dogs, birds\n"}, "row 3 has 3 cells"),
        ({"queries": "<top>\n<num> 1\n", "queries_name": "topics"}, "marked-up"),
    ],
)
def test_what_could_be_misread_is_refused(given, message):
    with pytest.raises(SplogError, match=message):
        judged(**given)
