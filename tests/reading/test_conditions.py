import random

import pandas as pd
import pytest

import splogcore as sc
from splogcore.reading.filters import condition_text, parse_condition, values_to_offer
from splogcore.reading.parts import Condition
from tests.reading.files import delimited

RELATIONS = ["=", "!=", "<", "<=", ">", ">="]
PIECES = [*RELATIONS, "!", '"', '"', '""', " ", "\n", "\xa0", "\\", "a", "B", "1", "猫"]
AWKWARD = ["a=b", "x<y", "Age >= 18", "p!=q", "wow!", "u==v", "=note", '"q"', 'say "m=n"']


def papers(write, *columns):
    """Each column holds 1 for its own document alone, and 2 for the others."""
    rows = [["id", "text", *columns], ["other", "cats and owls", *["2"] * len(columns)]]
    for own in columns:
        rows.append([own, "cats and dogs", *("1" if name == own else "2" for name in columns)])
    return write("papers.csv", delimited([*rows, ["last", "owls, dogs", *["2"] * len(columns)]]))


def test_every_condition_reads_back_as_it_was_spelled():
    chance = random.Random(0)
    for _ in range(20_000):
        column, value = ("".join(chance.choices(PIECES, k=chance.randrange(6))) for _ in range(2))
        condition = Condition(column, chance.choice(RELATIONS), value)
        assert parse_condition(condition_text(condition)) == condition


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("year>=1900", ("year", ">=", "1900")),
        ("a=b=1", ("a", "=", "b=1")),
        ("a===b", ("a", "=", "=b")),
        ("=note=x", ("=note", "=", "x")),
        ('title="Emma"', ("title", "=", '"Emma"')),
        ('"q"="x"', ('"q"', "=", '"x"')),
        ('"a=b"=1', ("a=b", "=", "1")),
        ('"say ""m=n"""<2', ('say "m=n"', "<", "2")),
        ('"a"=" b"', ("a", "=", " b")),
    ],
)
def test_quotation_marks_count_only_where_they_are_needed(text, parts):
    assert parse_condition(text) == parts
    assert condition_text(Condition(*parts)) == text


@pytest.mark.parametrize("column", AWKWARD)
def test_any_column_can_filter_and_hold_out(write, column):
    path = papers(write, *AWKWARD)
    corpus = sc.read(path, text_column="text")
    for text in (condition_text(Condition(column, "=", "1")), f"{column}=1", f"{column} < 2"):
        assert sc.read(path, text_column="text", where=text).ids == (column,)
        held_out = sc.count(corpus, hold_out=text).held_out
        assert [corpus.ids[row] for row in held_out.nonzero()[0]] == [column]


def test_the_shorter_name_comes_first_and_quotes_reach_the_longer(write):
    path = write("a.csv", "id,text,a,a=b\nx,cats and owls,b=1,2\ny,dogs and owls,c,1\n")
    assert sc.read(path, where="a=b=1").ids == ("x",)
    assert sc.read(path, where='"a" = "c"').ids == ("y",)
    quoted = sc.read(path, where='"a=b" = 1')
    assert quoted.receipt.set_aside == (("x", 'It does not meet "a=b"=1.'),)


@pytest.mark.parametrize("text", ["a=b=1", '"a=b"=1'])
def test_the_command_takes_such_a_column(write, table, splog, text):
    given = papers(write, "a=b", "c"), "--text-column", "text"
    assert table("read", *given, "--where", text)["id"].tolist() == ["a=b"]
    assert "placed afterwards: a=b." in splog("map", *given, "--hold-out", text).stderr


TAGS = ["owl", "owl; fox", "fox;hen;", "Hen", "owlet", "", ";"]


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        (["tags=owl"], "01"),
        (["tags=fox"], "12"),
        (["tags=FOX"], "12"),
        (["tags=hen"], "23"),
        (["tags=owl; fox"], "1"),
        (["tags=fox;hen;"], "2"),
        (["tags=owl", "tags=fox"], "012"),
        (["tags!=owl", "tags!=fox"], "3456"),
        (["tags="], "5"),
        (["tags=;"], "6"),
    ],
)
def test_a_cell_of_several_values_equals_each_and_itself(write, where, rows):
    lines = [[str(row), "cats and dogs", tags] for row, tags in enumerate(TAGS)]
    path = write("a.csv", delimited([["id", "text", "tags"], *lines]))
    assert sc.read(path, text_column="text", where=where).ids == tuple(rows)


def test_cells_are_offered_in_parts_only_if_they_share_one():
    assert values_to_offer(pd.Series(["b; c", "a; b", "a; b"])) == ["a", "b", "c"]
    assert values_to_offer(pd.Series(["Ion; a play", "Emma", "Emma"])) == ["Emma", "Ion; a play"]
    assert values_to_offer(pd.Series([10, None, 9], dtype="Int64")) == ["9", "10", ""]


def test_a_range_takes_a_grade_by_its_number_and_refuses_what_it_cannot_compare():
    frame = pd.DataFrame({"text": ["owls hunt", "voles dig", "hens sleep", "foxes run"]})
    grades = frame.assign(r=["5 - Great", "4", "1 (Poor)", "Unsure"])
    assert sc.read(grades, where="r>=4").ids == ("1", "2")
    with pytest.raises(sc.SplogError, match="holds text"):
        sc.read(frame.assign(age=["65+", "40", "31", "22"]), where="age>=40")
