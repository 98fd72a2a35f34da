from datetime import datetime

import pandas as pd
import pytest

import splogcore as sc
from tests.reading.files import delimited, workbook, zipped

PAPERS = (
    "id,text,party,year,day\n"
    "a,one,Whig,1841,2020-01-01\nb,two,Tory,1900,2020-06-01\nc,three,Green,1990,\nd,one,Whig,,\n"
)


@pytest.fixture
def column(write):
    def column(*cells):
        rows = [["text", "value"], *(["some words of the text here", cell] for cell in cells)]
        corpus = sc.read(write("a.csv", delimited(rows, ";")), text_column="text")
        values = [None if pd.isna(value) else value for value in corpus.metadata["value"]]
        return values, " ".join(corpus.receipt.notices)

    return column


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "-2,25", ""], [1.5, -2.25, None]),
        (["1.234,5", "2"], [1234.5, 2]),
        (["1,234.5", "", "1e3"], [1234.5, None, 1000]),
        (["1", "None", "NA"], ["1", "None", "NA"]),
        (["+4412345678", "+3312345678"], ["+4412345678", "+3312345678"]),
        (["1 234", "−7"], [1234, -7]),
        (["(3.75)", "1,200.50-", "2"], [-3.75, -1200.5, 2]),
        (["(2020)", "18-"], ["(2020)", "18-"]),
        (["$5", "€5"], ["$5", "€5"]),
        (["007", "12"], ["007", "12"]),
        (["None", "NA", "null", "yes"], ["None", "NA", "null", "yes"]),
        (["1.1", "1.10"], ["1.1", "1.10"]),
        (["12345678901234567891", "1"], ["12345678901234567891", "1"]),
    ],
)
def test_numbers_are_numbers_and_the_rest_stays_as_typed(column, cells, values):
    assert column(*cells) == (values, "")


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-03-25", "2024-02-01"),
        ("2024/3/25", "2024/2/1"),
        ("25/03/2024", "01/02/2024"),
        ("3/25/24", "2/1/24"),
        ("25.03.2024", "1.2.2024"),
        ("25 March 2024", "1st Feb 2024"),
        ("Monday, March 25, 2024", "Feb. 1, 2024"),
        ("25-Mar-24", "01-Feb-24"),
        ("2024-03-25T00:00:00+01:00", "2024-02-01 00:00"),
    ],
)
def test_dates_in_any_usual_spelling(column, cells):
    assert column(*cells) == ([datetime(2024, 3, 25), datetime(2024, 2, 1)], "")


def test_what_is_ambiguous_gets_a_notice(column):
    values, notice = column("01/02/2024", "03/04/2024")
    assert values[0] == datetime(2024, 1, 2)
    assert "01/02/2024 were read month first" in notice
    assert "1,234 was read as 1234, not 1.234" in column("1,234", "5")[1]
    assert column("1", "NA") == ([1, None], "In column value, NA was read as a missing value.")
    assert "because of: about 4" in column("1", "2", "3", "about 4")[1]


def test_amounts_in_one_unit_are_numbers(column, write):
    notice = "In column value, the numbers were read without their $."
    assert column("$1,200.50", "-$3", "($0.25)", "0") == ([1200.5, -3, -0.25, 0], notice)
    assert column("12,5 %", "3 %")[0] == [12.5, 3]
    prices = write("b.csv", "text,price\nowls hunt,£5\nmice hide,£12")
    assert sc.read(prices, where="price=£12").ids == ("2",)


def test_other_columns_tell_what_a_point_in_a_number_is(write):
    table = "text;price;visits\nowls hunt;19,99;1.200\nmice hide;7,5;45"
    assert sc.read(write("a.csv", table)).metadata["visits"].tolist() == [1200, 45]


def test_spaces_around_a_field_s_name_do_not_count(write):
    corpus = sc.read(write("a.json", '[{"id ": "a", " text": "owls hunt", "year ": 1990}]'))
    assert corpus.to_frame().to_dict("records") == [{"id": "a", "text": "owls hunt", "year": 1990}]


@pytest.fixture
def novels(write):
    return write("a.zip", zipped({"old/emma.txt": "one", "old/x.txt": "two", "new/x.txt": "three"}))


@pytest.mark.parametrize("key", ["old/emma", "old/emma.txt", "EMMA.TXT", "emma", "old\\emma.txt"])
def test_metadata_joins_by_id_or_file_name(write, novels, key):
    rows = [["year", "name"], [1815, key], [1900, "x.txt"], [2000, "new/x"], [1, "ghost"]]
    corpus = sc.read(novels, metadata=write("m.xlsx", workbook(sheet=rows)))
    years = dict(zip(corpus.ids, corpus.metadata["year"].fillna(0), strict=True))
    assert years == {"old/emma": 1815, "old/x": 0, "new/x": 2000}
    assert corpus.receipt.unmatched_rows == ("x.txt", "ghost")
    assert "no row for 1 document: old/x" in corpus.receipt.notices[1]


def test_joined_metadata_reaches_passages_and_overwrites_nothing(write):
    path = write("a.csv", 'id,text,kind\n007,"one\ntwo",mine\n')
    corpus = sc.read(path, metadata=write("m.csv", "id,kind\n007,theirs\n"), split="lines")
    assert corpus.to_frame().values.tolist()[1] == ["007#2", "two", "mine", "theirs", "007"]


def test_metadata_that_matches_nothing_says_what_it_needs(write, novels):
    with pytest.raises(sc.SplogError, match=r"No column of m\.csv .* such as new/x"):
        sc.read(novels, metadata=write("m.csv", "id,year\nq,1\n"))


def test_a_metadata_table_in_the_zip_is_not_taken_for_documents(write):
    members = {"a.txt": "one", "b.txt": "two", "metadata.csv": "file,who\na.txt,Ann\nb.txt,Bo\n"}
    frame = sc.read(write("a.zip", zipped(members))).to_frame()
    assert frame.values.tolist() == [["a", "one", "Ann"], ["b", "two", "Bo"]]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("party=whig", "ad"),
        (["party=Tory", "party = Green"], "bc"),
        (["party!=Tory", "year>=1841"], "ac"),
        ("year<1900", "a"),
        ("year=", "d"),
        ("day>2020-03-01", "b"),
        ("id!=a", "bcd"),
    ],
)
def test_where(write, where, kept):
    corpus = sc.read(write("a.csv", PAPERS), where=where, text_column="text")
    assert "".join(corpus.ids) == kept
    assert corpus.receipt.read + len(corpus.receipt.set_aside) == 4


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("party!=Wig", "No document has 'Wig'.*Whig, Tory"),
        ("party>3", "holds text"),
        ("year>soon", "holds numbers"),
        ("day>1/2/2020", "year-month-day"),
        ("colour=red", "no column 'colour'"),
        ("year>3000", "No document meets"),
        ("party", "Write it like"),
    ],
)
def test_a_bad_condition_is_named(write, where, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.read(write("a.csv", PAPERS), where=where)


def test_where_picks_rows_of_a_table_of_counts():
    counts = sc.count(sc.read("sample:deerwester", where="topic=graph theory"))
    assert counts.to_frame().values.tolist()[:2] == [["m1", "trees", 1], ["m2", "trees", 1]]


def test_duplicates_are_listed_and_can_be_dropped(write):
    path = write("a.csv", PAPERS)
    assert (len(sc.read(path)), sc.read(path).receipt.duplicates) == (4, (("d", "a"),))
    dropped = sc.read(path, drop_duplicates=True)
    assert dropped.ids == ("a", "b", "c")
    assert dropped.receipt.set_aside == (("d", "It is a duplicate of a."),)


TEXTS = {"old/a.txt": "owls hunt\n\nvoles hide", "old/b.md": "foxes run", "new/c.txt": "hens sleep"}


@pytest.mark.parametrize("split", [None, "paragraphs"])
@pytest.mark.parametrize("cells", ["a.txt B.MD c.txt", "old/a.txt old\\b.md ./new/c.txt", "a b c"])
def test_a_project_is_joined_by_file_name_as_its_files_were(write, splog, tmp_path, cells, split):
    texts, project = write("texts.zip", zipped(TEXTS)), tmp_path / "a.splog"
    sheet = write("m.csv", delimited([["file", "year"], *zip(cells.split(), "123", strict=True)]))
    flags = ["--split", split, "--subset"] * bool(split)
    assert splog("save", texts, *flags, "--preset", "raw", "--out", project).exit_code == 0
    fresh, reopened = sc.read(texts, metadata=sheet, split=split), sc.read(project, metadata=sheet)
    assert reopened.metadata["year"].tolist() == fresh.metadata["year"].tolist()
    assert set(fresh.metadata["year"]) == {1, 2, 3}
    with pytest.raises(sc.SplogError, match=r"Choose from: folder, (parent, )?id"):
        sc.read(project, where="year=1")


@pytest.mark.parametrize(("names", "is_offered"), [("a.txt b.md x", True), ("x y z", False)])
def test_a_table_that_names_the_other_files_is_pointed_out(write, names, is_offered):
    rows = [["file", "title"], *([name, "a long title"] for name in names.split())]
    corpus = sc.read([write("texts.zip", zipped(TEXTS)), write("who.csv", delimited(rows))])
    assert ("who.csv names 2 other files" in " ".join(corpus.receipt.notices)) == is_offered


@pytest.mark.parametrize(
    ("sheet", "is_offered"),
    [
        ("id,town\n1,Ulm\n2,Graz", True),
        ("id,age\n2,40\n1,31", True),
        ("town,floor\nUlm,1\nGraz,2", False),
        ("id,text,year\n1,Owls,2020\n2,Voles,2021", False),
    ],
)
def test_a_sheet_is_pointed_out_beside_a_zipped_table(write, sheet, is_offered):
    table = "id,text,year\n1,Owls hunt voles at dusk,2020\n2,Voles dig under the hedge,2021"
    corpus = sc.read([write("texts.zip", zipped({"texts.csv": table})), write("who.csv", sheet)])
    offers = [notice[:25] for notice in corpus.receipt.notices if "their metadata" in notice]
    assert offers == ["who.csv names 2 documents"] * is_offered
