import codecs
import csv
import io
import zipfile
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from python_calamine import CalamineWorkbook
from scipy.io import mmread

import splogcore as sc
from splogcore.export.tables import table_writer
from splogcore.runtime.files import in_memory, save, text_writer

AWKWARD = ["=1+1", "</script>", "007", "https://example.org", "<r>&</r>", "Zoë 中文", "_x0041_"]


@pytest.fixture
def awkward(write):
    texts = ["cat cat dog", "dog bird", "fish cat", "fish bird", "cat", "dog dog fish", "bird cat"]
    table = pd.DataFrame({"id": AWKWARD, "text": texts, "=note": ["a\tb\nc", *"defghi"]})
    return write("awkward.csv", table.to_csv(index=False))


def cells_of(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()


def test_a_workbook_keeps_text_as_text(splog, table, awkward, tmp_path):
    splog("map", awkward, "--out", out := tmp_path / "map.xlsx")
    header, *rows = cells_of(out.read_bytes())
    assert header == ["id", "x", "y", "shown", "hidden", "discarded", "=note"]
    assert [row[0] for row in rows] == AWKWARD
    assert_allclose([row[1:6] for row in rows], table("map", awkward).iloc[:, 1:6], atol=1e-15)
    sheet = zipfile.ZipFile(out).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet
    assert b"hyperlink" not in sheet


def test_a_workbook_keeps_numbers_dates_and_gaps():
    frame = pd.DataFrame(
        {
            "n": pd.array([3, None], "Int64"),
            "day": pd.array([datetime(2020, 5, 17), None], "datetime64[us]"),
            "early": pd.array([datetime(1790, 1, 8), datetime(1950, 1, 4)], "datetime64[us]"),
        }
    )
    assert cells_of(in_memory(table_writer(frame, ".xlsx")))[1:] == [
        [3, date(2020, 5, 17), "1790-01-08"],
        ["", "", "1950-01-04"],
    ]


def test_a_workbook_keeps_every_kind_of_cell():
    rows = [
        [f" a\x01\r{n}\n", n / 8, n % 2 == 0, datetime(2020, 5, 17, 1, n % 60)] for n in range(120)
    ]
    frame = pd.DataFrame(rows, columns=list("abcd"))
    assert cells_of(in_memory(table_writer(frame, ".xlsx")))[1:] == rows
    endless = pd.DataFrame({"a": [np.inf], "b": ["<r>so</r>"]})
    assert cells_of(in_memory(table_writer(endless, ".xlsx"))) == [["a", "b"], ["inf", "<r>so</r>"]]


def test_a_text_too_long_for_excel_is_cut_with_a_notice(splog, write, tmp_path):
    path = write("long.csv", f"id,text\na,{'word 😀 ' * 5000}\nb,short text\n")
    result = splog("read", path, "--out", out := tmp_path / "long.xlsx")
    assert "1 text in text had to be cut" in result.stderr
    cut = cells_of(out.read_bytes())[1][1]
    assert cut.endswith("…")
    assert 32_760 < len(cut.encode("utf-16-le")) / 2 <= 32_767


@pytest.mark.parametrize(("shape", "noun"), [((1_048_576, 1), "rows"), ((1, 16_385), "columns")])
def test_a_table_too_large_for_excel_is_refused(shape, noun):
    with pytest.raises(sc.SplogError, match=f"{noun}, and an Excel sheet holds"):
        in_memory(table_writer(pd.DataFrame(np.zeros(shape)), ".xlsx"))


def test_csv_is_plain_unless_it_is_for_excel(splog, awkward, tmp_path):
    splog("map", awkward, "--out", plain := tmp_path / "plain.csv")
    splog("map", awkward, "--out", marked := tmp_path / "marked.csv", "--excel")
    assert marked.read_bytes() == codecs.BOM_UTF8 + plain.read_bytes()
    assert splog("map", awkward).stdout_bytes == plain.read_bytes()
    with plain.open(encoding="utf-8", newline="") as stream:
        assert [row["id"] for row in csv.DictReader(stream)] == ["'=1+1", *AWKWARD[1:]]


def test_a_lone_carriage_return_does_not_end_a_row():
    data = in_memory(table_writer(pd.DataFrame({"a": ["x\r=1+1"], "b": [1]}), ".csv"))
    assert list(csv.reader(io.StringIO(data.decode(), newline=""))) == [
        ["a", "b"],
        ["x\r=1+1", "1"],
    ]


def test_parquet_keeps_text_exactly(splog, awkward, tmp_path):
    splog("map", awkward, "--out", out := tmp_path / "map.parquet")
    assert pd.read_parquet(out)["id"].tolist() == AWKWARD


def test_loadings(table):
    space = sc.fit(sc.count(sc.read("sample:synonyms")), dimensions=3)
    printed = table("loadings", "sample:synonyms", "--dimensions", 3)
    assert list(printed) == ["term", "axis_1", "axis_2", "axis_3"]
    assert tuple(printed["term"]) == space.counts.terms
    assert_allclose(printed.iloc[:, 1:], space.loadings, atol=1e-14)


def test_matrix_market_comes_with_its_ids_and_terms(splog, awkward, tmp_path):
    counts = sc.count(sc.read(awkward))
    assert "counts.ids.txt" in splog("count", awkward, "--out", tmp_path / "counts.mtx").stderr
    assert (mmread(tmp_path / "counts.mtx") != counts.matrix).nnz == 0
    assert (tmp_path / "counts.ids.txt").read_text("utf-8").splitlines() == AWKWARD
    assert tuple((tmp_path / "counts.terms.txt").read_text().split()) == counts.terms


def test_matrix_market_writes_all_of_a_symmetric_table_of_fractions(splog, write, tmp_path):
    path = write("square.csv", "id,p,q\na,1.5,0.1\nb,0.1,2\n")
    splog("count", path, "--matrix", "--out", out := tmp_path / "square.mtx")
    assert out.read_text().startswith("%%MatrixMarket matrix coordinate real general")
    assert mmread(out).toarray().tolist() == [[1.5, 0.1], [0.1, 2]]


def test_the_projectors_pair_lines_up(splog, table, awkward, tmp_path):
    splog("projector", awkward, "--out", vectors := tmp_path / "p.tsv")
    principal = table("map", awkward, "--scale", "principal")[["x", "y"]]
    assert_allclose(np.loadtxt(vectors)[:, :2], principal, atol=1e-7)
    lines = (tmp_path / "p.metadata.tsv").read_text("utf-8").splitlines()
    assert lines[:3] == ["id\t'=note", "'=1+1\ta b c", "</script>\td"]
    assert len(lines) == len(AWKWARD) + 1


def test_a_single_column_of_labels_has_no_header(splog, awkward, tmp_path):
    splog("projector", awkward, "--points", "terms", "--out", tmp_path / "p.tsv")
    assert (tmp_path / "p.metadata.tsv").read_text().split() == ["bird", "cat", "dog", "fish"]


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("map a.csv --metadata m.csv --out m.csv", "m.csv"),
        ("count a.csv --ids c.ids.txt --out c.mtx", "c.ids.txt"),
        ("read . --out m.csv", "m.csv"),
    ],
)
def test_no_input_is_overwritten(splog, write, tmp_path, monkeypatch, command, victim):
    monkeypatch.chdir(tmp_path)
    files = {"a.csv": "id,text\na,cat dog\nb,dog\n", "m.csv": "id,n\na,1\n", "c.ids.txt": "a\nb"}
    for name, content in files.items():
        write(name, content)
    result = splog(*command.split())
    assert result.exit_code == 2
    assert f"would overwrite the input {victim}" in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_files_that_belong_together_appear_together(write, tmp_path):
    def fail(stream):
        stream.write(b"half")
        raise OSError(28, "No space left on device")

    first = write("first.txt", "earlier work")
    with pytest.raises(sc.SplogError, match=r"second\.txt: No space"):
        save({first: text_writer("new"), tmp_path / "second.txt": fail})
    assert list(tmp_path.iterdir()) == [first]
    assert first.read_text() == "earlier work"


LOOKING_LIKE_FORMULAS = [
    *("-5", "=1+1", "+44 20", "@home", "'-5", "''=x", "'Tis", "'-ish' is a suffix"),
    *("-the dogs' bowls", "''-ish'", "- a,\n-b"),
]


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
def test_a_table_reads_back_as_it_was_written_and_holds_no_formula(splog, write, suffix):
    cells = LOOKING_LIKE_FORMULAS
    columns = {"id": cells, "text": cells[::-1], "=note": cells, "'-n": range(-len(cells), 0)}
    source = write("source.json", pd.DataFrame(columns).to_json(orient="records"))
    splog("read", source, "--text-column", "text", "--out", out := source.with_suffix(suffix))
    again = sc.read(out, text_column="text").to_frame()
    assert again.to_dict("list") == {name: list(values) for name, values in columns.items()}
    with out.open(newline="") as lines:
        rows = list(csv.reader(lines, delimiter="," if suffix == ".csv" else "\t"))
    assert not [cell for row in rows for cell in row[:3] if cell[0] in "=+-@"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_sets_read_back_as_they_were_written(splog, write, suffix):
    cells = LOOKING_LIKE_FORMULAS[:-1]
    texts = write("texts.json", pd.DataFrame({"id": cells, "text": "cats and dogs"}).to_json())
    given = pd.DataFrame({"id": cells, "set": cells[::-1], "colour": "#123456", "note": cells})
    sets = write("given.json", given.to_json(orient="records"))
    splog("sets", texts, "--sets", sets, "--out", out := sets.with_suffix(suffix))
    splog("sets", texts, "--sets", out, "--out", again := sets.with_suffix(".parquet"))
    assert pd.read_parquet(again).to_dict("list") == given.assign(text="cats and dogs").to_dict(
        "list"
    )


@pytest.mark.parametrize(
    "texts",
    [
        ["'Tis the season", "'90s music", "'@home is best'", "'-' means none"],
        ["'-5 is what she typed", "=5 is what he typed"],
    ],
)
def test_an_apostrophe_in_another_persons_file_stays(write, texts):
    path = write("theirs.csv", pd.DataFrame({"text": texts, "n": 1}).to_csv(index=False))
    assert list(sc.read(path).texts) == texts


def test_a_file_that_a_folder_links_to_is_not_overwritten(splog, write, tmp_path):
    corpus = write("b.csv", before := "text\nred fish\nblue fish\n")
    (folder := tmp_path / "links").mkdir()
    (folder / "l.csv").symlink_to(corpus)
    assert "would overwrite" in splog("count", folder, "--out", corpus).stderr
    assert corpus.read_text() == before
