from functools import partial

import pandas as pd
import pytest

from splogcore.reading.additions import addition_to, read_grown
from splogcore.reading.assembly import read_files
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import Condition, File, ReadOptions


def files(contents):
    return [File(name, text.encode()) for name, text in contents.items()]


def grown(old, new, **options):
    read = partial(read_files, files(old))
    addition = addition_to(read(ReadOptions()), files(new), next(iter(new)))
    return read_grown(read, addition, ReadOptions(**options))


@pytest.mark.parametrize(
    ("old", "new", "ids"),
    [
        ("id,text\na,owl\nb,fox", "id,text\nc,hen\nd,cat", "a b c d"),
        ("id,text\na,owl\nb,fox", "id,text\nb,hen\nd,cat", "a b new/b new/d"),
        ("id,text\na,owl\nb,fox", "id,text\nb,fox\nd,cat", "a b d"),
        ("id,text\na,owl\nb,fox\nc,", "id,text\nc,hen\nd,cat", "a b new/c new/d"),
        ("text\nyes\nfox", "text\nyes\nfox\nhen", "1 2 3"),
        ("text\nyes\nfox", "text\nyes\nhen", "1 2 new/1 new/2"),
    ],
)
@pytest.mark.parametrize("split", [None, "lines"])
def test_old_ids_stay_and_only_a_repeated_export_is_passed_over(old, new, ids, split):
    corpus = grown({"old.csv": old}, {"new.csv": new}, split=split)
    assert corpus.ids == tuple(name + "#1" * bool(split) for name in ids.split())
    assert {name for name, _ in corpus.receipt.set_aside}.isdisjoint(corpus.ids)


def test_a_file_with_a_taken_name_gets_another():
    assert grown({"a.txt": "owl", "b.txt": "fox"}, {"a.txt": "hen"}).ids == ("a", "b", "a_2")


def test_columns_line_up_and_keep_their_types_where_they_can():
    old = "text,Year,score,day,code,added\nowl hunts,1990,1,2020-01-02,1,x\nfox runs,,2,,2,y"
    new = "text,year,score,code,rank\nhen sleeps well,1991,2.5,b,1\ncat sits,1992,3,c,2"
    metadata = grown({"old.csv": old}, {"new.csv": new}).metadata
    assert metadata.astype(object).where(metadata.notna(), None).to_dict("list") == {
        "Year": [1990, None, 1991, 1992],
        "score": [1, 2, 2.5, 3],
        "day": [pd.Timestamp("2020-01-02"), None, None, None],
        "code": ["1", "2", "b", "c"],
        "added": ["x", "y", "", ""],
        "added_2": ["at first"] * 2 + ["new.csv"] * 2,
        "rank": [None, None, 1, 2],
    }


def test_newcomers_are_read_from_the_same_column_then_filtered_with_the_rest():
    old = {"old.csv": "why,note,n\nowls hunt voles,x,1\nfoxes run far,y,2"}
    new = {"new.csv": "why,note,n\nhens,a much longer note,3\nfoxes run far,and another one,4"}
    corpus = grown(old, new, where=(Condition("n", ">", "1"),), drop_duplicates=True)
    assert corpus.texts == ("foxes run far", "hens")
    assert corpus.receipt.duplicates == (("new/2", "2"),)


@pytest.mark.parametrize(
    ("rows", "expected"), [("1,a\nnew/2,b", "a--b"), ("new/1,a", "--a-"), ("2,a", "-a--")]
)
def test_a_sheet_is_joined_to_old_and_new_by_their_ids(rows, expected):
    sheet = File("m.csv", f"id,kind\n{rows}".encode())
    corpus = grown(
        {"old.csv": "text\nowl\nfox"}, {"new.csv": "text\nhen\ncat"}, metadata=sheet, join_on="id"
    )
    assert "".join(kind or "-" for kind in corpus.metadata["kind"]) == expected
    assert not corpus.receipt.unmatched_rows


def test_a_sheet_among_the_newcomers_is_their_metadata():
    new = {"c.txt": "hen", "d.txt": "cat", "who.csv": "file,title\nc.txt,At dawn\nd.txt,At noon"}
    corpus = grown({"a.txt": "owl", "b.txt": "fox"}, new)
    assert corpus.metadata["title"].tolist() == ["", "", "At dawn", "At noon"]


def test_tables_of_counts_are_lined_up_by_term():
    old, new = {"a.csv": "id,owl,fox\np,1,2\nq,3,4"}, {"b.csv": "id,hen,owl\nr,5,6\ns,7,8"}
    table = grown(old, new).table
    assert table.terms == ("owl", "fox", "hen")
    assert table.matrix.toarray().tolist() == [[1, 2, 0], [3, 4, 0], [6, 0, 5], [8, 0, 7]]


@pytest.mark.parametrize(
    ("old", "new", "order", "days"),
    [
        ("25/03/2024", "01/02/2024", None, ["2024-03-25", "2024-02-01"]),
        ("03/04/2024", "01/02/2024", "dmy", ["2024-04-03", "2024-02-01"]),
        ("2020-05-06", "2021", None, ["2020-05-06", "2021-01-01"]),
        ("2020", "mai 2021", None, ["2020-01-01", "2021-05-01"]),
        ("2020-05-06", "1704844800", None, ["2020-05-06", "2024-01-10"]),
    ],
)
def test_added_dates_are_read_with_the_old_ones(old, new, order, days):
    first, second = (f"text,date\n{text},{day}" for text, day in (("an owl", old), ("a hen", new)))
    corpus = grown({"old.csv": first}, {"new.csv": second}, date_order=order)
    assert corpus.metadata["date"].tolist() == list(map(pd.Timestamp, days))


def test_a_later_order_does_not_turn_round_added_dates_that_were_plain():
    old, new = "text,date\nan owl,01/02/2024", "text,date\na hen,2024-03-04"
    corpus = narrowed(grown({"old.csv": old}, {"new.csv": new}), ReadOptions(date_order="dmy"))
    assert corpus.metadata["date"].dt.month.tolist() == [1, 3]
    assert "order was not changed" in corpus.receipt.notices[-1]


def test_a_column_called_parent_makes_no_passages():
    corpus = grown(
        {"old.csv": "text,parent\nowl,mum\nfox,dad"}, {"new.csv": "text,parent\nhen,mum"}
    )
    assert (len(corpus), any("passages" in line for line in corpus.receipt.notices)) == (3, False)
