import io
import subprocess
import sys
import zipfile
from datetime import datetime

import pandas as pd
import pytest
from xlsxwriter.utility import xl_col_to_name

import splogcore as sc
from tests.reading.files import delimited, workbook, zipped
from tests.reading.test_limits import CAPPED
from tests.reading.workbooks import ods, ods_cell, ods_of, ods_row, xls

ROWS = [["id", "text"], ["a", "owls hunt voles"], ["b", "voles dig"]]
SHEET = "xl/worksheets/sheet1.xml"
TEXTS = ("owls hunt voles", "voles dig")


def with_sheet(change):
    archive = zipfile.ZipFile(io.BytesIO(workbook(a=ROWS)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {SHEET: change(parts[SHEET].decode())})


def with_cells(places):
    row = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'
    more = "".join(row.format(xl_col_to_name(column), number) for number, column in places)
    return with_sheet(lambda sheet: sheet.replace("</sheetData>", f"{more}</sheetData>"))


def ods_with(more):
    rows = "".join(ods_row("".join(map(ods_cell, row))) for row in ROWS)
    return ods_of(f'<table:table table:name="a">{rows}{more}</table:table>')


@pytest.mark.parametrize(("name", "make"), [("a.xlsx", workbook), ("a.xls", xls), ("a.ods", ods)])
def test_each_kind_keeps_types_places_and_sheets(write, name, make):
    day = datetime(2024, 2, 1)
    data = [[], ["id", "text", "day", "", ""], [7, TEXTS[0], day, "", 1.5], [8, TEXTS[1]]]
    path = write(name, make(Notes=[["text"], ["read me"]], Data=data))
    corpus = sc.read(path)
    assert (corpus.ids, corpus.texts) == (("7", "8"), TEXTS)
    assert corpus.metadata.iloc[0].to_dict() == {"day": day, "column 5": 1.5}
    assert sc.read(path, header_row=2).ids == corpus.ids
    assert sc.read(path, sheet="notes").texts == ("read me",)


@pytest.mark.parametrize("content", [workbook(a=ROWS), delimited(ROWS, "\t")], ids=["xlsx", "tsv"])
def test_an_xls_that_is_something_else(write, content):
    assert sc.read(write("a.xls", content)).texts == TEXTS


def test_cells_with_a_prefix_and_no_address(write):
    cell = "<x:c t='inlineStr'><x:is><x:t><![CDATA[{}]]></x:t></x:is></x:c>"
    rows = [ROWS[0], ["a", "one <c r='Z9'> two"], ["b", "three"]]
    body = "".join(f"<x:row><x:c/>{''.join(map(cell.format, row))}</x:row>" for row in rows)
    sheet = f"<x:worksheet xmlns:x='x'><x:sheetData>{body}</x:sheetData></x:worksheet>"
    corpus = sc.read(write("a.xlsx", with_sheet(lambda _: sheet)))
    assert corpus.to_frame().values.tolist() == rows[1:]


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory by a Linux limit")
def test_a_stray_cell_is_read_under_a_2_gb_cap(write):
    far = ods_row(ods_cell("", 99), 1_048_572) + ods_row(ods_cell("", 93) + ods_cell("oops"))
    diagonal = [(place, place) for place in range(9, 16_000, 4)]
    paths = [
        write("a.xlsx", with_cells([(1_048_576, 93)])),
        write("b.ods", ods_with(far)),
        write("c.xlsx", with_cells(diagonal)),
    ]
    command = [sys.executable, "-c", CAPPED, "read", *paths]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout.count("owls hunt voles") == 1
    assert "b/a, b/b, c/a, c/b: It is in the corpus already" in result.stderr
    assert "a.xlsx cell CP1048576: It is outside the table" in result.stderr
    assert "b.ods cell CP1048576: It is outside the table: oops" in result.stderr


def test_what_is_stored_once_and_used_often_counts_against_the_limit(write, monkeypatch):
    monkeypatch.setenv("SPLOG_MAX_UNPACKED_MB", "1")
    files = {
        "a.ods": ods_with(ods_row(ods_cell("x", 16_000), 1_000_000)),
        "a.xlsx": workbook(a=[["word " * 6000]] * 40),
        "a.xls": zipped({"content.xml": " " * 2_000_000}),
    }
    for name, content in files.items():
        with pytest.raises(sc.SplogError, match="limit of 1 MB"):
            sc.read(write(name, content))


def test_early_dates_from_pandas_keep_their_day(tmp_path):
    dates = pd.to_datetime(["1787-10-27 12:00", "1899-12-30 00:00", "1900-01-15 00:00"])
    frame = pd.DataFrame({"text": ["owls hunt", "hens sleep", "foxes wait"], "date": dates})
    frame.to_excel(path := tmp_path / "early.xlsx", engine="xlsxwriter", index=False)
    assert sc.read(path).metadata["date"].tolist() == list(dates)
