"""Merged cells, early dates and escaped line ends, in each kind of workbook."""

import io
from datetime import datetime

import pytest
import xlsxwriter

import splogcore as sc
from tests.reading.files import delimited, workbook
from tests.reading.workbooks import ods, xls

WRITERS = {"xlsx": workbook, "xls": xls, "ods": ods}


@pytest.fixture(params=WRITERS)
def book(request, write):
    def book(rows, *merges):
        return write(f"a.{request.param}", WRITERS[request.param](merges, sheet=rows))

    return book


def test_a_merged_cell_labels_its_rows_but_a_title_or_a_heading_does_not(book):
    rows = [
        ["What the pupils told us in the spring", None, None],
        [None, None, None],
        ["ward", "text", "marks"],
        [None, None, "of ten"],
        ["East", "the yard is too small", 7],
        [None, "lunch comes late", None],
        [None, "we like the library", 3],
        [None, "the bus is crowded", 4],
    ]
    merges = (0, 0, 1, 2), (2, 0, 3, 0), (2, 1, 3, 1), (4, 0, 6, 0), (4, 2, 5, 2)
    corpus = sc.read(book(rows, *merges))
    assert corpus.texts == tuple(row[1] for row in rows[4:])
    assert corpus.metadata["ward"].tolist() == ["East", "East", "East", ""]
    assert corpus.metadata["marks"].tolist() == [7, 7, 3, 4]


def test_a_merged_text_is_one_document_unless_it_labels_other_texts(book):
    long = "the roof leaks whenever it rains and nobody has come to mend it"
    rows = [["said", "code"], [long, "roof"], [None, "delay"], [long, "rain"], ["fine", "calm"]]
    path = book(rows, (1, 0, 2, 0))
    assert sc.read(path).texts == (long, long, "fine")
    assert sc.read(path, text_column="code").metadata["said"].tolist() == [long] * 3 + ["fine"]


def test_a_merged_cell_labels_joined_rows_too(book, write):
    sheet = book(
        [["id", "school"], ["a", "Saint Anne of the Marsh"], ["b", None]], (1, 1, 60000, 1)
    )
    corpus = sc.read(write("texts.csv", "id,text\na,owls hunt\nb,mice hide"), metadata=sheet)
    assert corpus.metadata["school"].tolist() == ["Saint Anne of the Marsh"] * 2


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_dates_before_1900(write, suffix):
    days = [datetime(1789, 7, 14), datetime(1899, 12, 29), datetime(1969, 7, 20)]
    rows = [["text", "day"], *(["a line of the diary", day] for day in days)]
    assert (
        sc.read(write(f"a.{suffix}", WRITERS[suffix](sheet=rows))).metadata["day"].tolist() == days
    )


@pytest.mark.parametrize("zero", [datetime(1899, 12, 30), datetime(1904, 1, 1)])
def test_dates_before_1900_in_either_of_excel_s_systems(write, zero):
    days = [datetime(1789, 7, 14, 18), datetime(1865, 4, 9), datetime(1969, 7, 20)]
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"date_1904": zero.year == 1904}) as book:
        sheet, style = book.add_worksheet(), book.add_format({"num_format": "yyyy-mm-dd"})
        sheet.write_row(0, 0, ["text", "day", "again", "balance"])
        for row, day in enumerate(days, 1):
            number = (day - zero).total_seconds() / 86_400
            if day.year < 1900 and zero.year < 1900:  # XlsxWriter counts back from the 31st
                number -= 1
            sheet.write(row, 0, "a line of the diary")
            sheet.write(row, 1, number, style)
            sheet.write_formula(row, 2, f"=B{row + 1}", style, number)
            sheet.write(row, 3, -40_000)
    columns = sc.read(write("a.xlsx", stream.getvalue())).metadata.to_dict("list")
    assert columns == {"day": days, "again": days, "balance": [-40_000] * 3}


ESCAPED = [["text"], ["warm rooms_x000D_\nthin walls"], ["good_x000D__x000A_quiet_x000d_cheap"]]
UNESCAPED = ("warm rooms\nthin walls", "good\nquiet\ncheap")


def test_an_escaped_line_end_is_a_line_end(book, write):
    assert sc.read(book(ESCAPED)).texts == UNESCAPED
    assert sc.read(write("a.csv", delimited(ESCAPED))).texts == UNESCAPED
