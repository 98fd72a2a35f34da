import io
import random
import re
import zipfile
from pathlib import Path

import pytest

import splogcore as sc
from splogcore.reading.assembly import read_files
from splogcore.reading.formats import FORMATS, READERS
from splogcore.reading.parts import File, ReadOptions
from tests.reading.every_format import DOCUMENTS, EXPORTS, ROWS, TABLES, TEXTS
from tests.reading.files import delimited, zipped

EXPECTED = {
    "a": {"café": 1, "hunt": 1, "owls": 2, "rest": 1, "voles": 1},
    "b": {"dig": 1, "find": 1, "fox": 1, "mice": 1, "naïve": 1, "voles": 2, "won't": 1},
    "c": {"fox": 1, "hunt": 1, "mice": 1, "said": 1},
}
SAMPLES = TABLES | EXPORTS | {f"a.{suffix}": make(TEXTS["a"]) for suffix, make in DOCUMENTS.items()}
SAMPLES["counts.csv"] = b"id,x,y,z\na,1,0,2\nb,0,3,1\nc,4,4,0\n"
SAMPLES["triples.csv"] = b"doc,term,n\na,x,1\na,y,2\nb,y,3\n"
SAMPLES["a.mtx"] = b"%%MatrixMarket matrix coordinate real general\n2 3 3\n1 1 2\n1 3 1\n2 2 4.5\n"
SAMPLES["utf16.csv"] = delimited(ROWS).encode("utf-16")
SPLINTERS = [
    b'"',
    b"\n",
    b",",
    b"\0",
    b"{",
    b"}",
    b"[",
    b"<",
    b"&",
    b"\\",
    b"\xff",
    b"9" * 30,
    b"$",
]


def counts_of(source):
    frame = sc.count(sc.read(source)).to_frame()
    return {name: dict(rows[["term", "count"]].values) for name, rows in frame.groupby("id")}


def test_every_reader_has_a_sample():
    assert {READERS.get(File(name, b"").suffix) for name in SAMPLES} >= set(READERS.values())


@pytest.mark.parametrize("name", TABLES)
def test_every_table_gives_the_same_counts(write, name):
    assert counts_of(write(name, TABLES[name])) == EXPECTED


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_counts(write, name):
    assert list(counts_of(write(name, EXPORTS[name])).values()) == list(EXPECTED.values())


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_every_kind_of_document_gives_the_same_counts(write, suffix):
    paths = [write(f"{name}.{suffix}", DOCUMENTS[suffix](text)) for name, text in TEXTS.items()]
    assert counts_of(paths) == EXPECTED


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        (TEXTS["b"], ["cp1252"]),
        ("Совы охотятся ночью, а лисы спят", ["cp1251"]),
        ("猫は一日中寝ている", ["shift_jis", "euc_jp"]),
        ("猫头鹰在夜里捕食，狐狸在睡觉", ["gbk"]),
    ],
)
def test_every_encoding_gives_the_same_counts(write, text, encodings):
    content = delimited([["id", "text"], ["a", text], ["b", text[:6]]])
    expected = sc.count([text, text[:6]]).to_frame()[["term", "count"]]
    for encoding in ["utf-8", "utf-8-sig", "utf-16", *encodings]:
        frame = sc.count(sc.read(write("a.csv", content.encode(encoding)))).to_frame()
        assert frame[["term", "count"]].equals(expected), encoding


def mangled(data, rng):
    if zipfile.is_zipfile(io.BytesIO(data)) and rng.random() < 0.6:
        # Inside a sound zip, or the checksum would stop the damage before any parser met it.
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice(sorted(members))
        return zipped(members | {name: mangled(members[name], rng)})
    if rng.random() < 0.25:
        return data[: rng.randrange(len(data))]
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(1), rng.choice(SPLINTERS), data[start // 2 :][:20]])
        data = data[:start] + piece + data[start + rng.choice([0, len(piece), 9]) :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_gives_documents_or_a_splog_error(name):
    for seed in range(120):
        data = mangled(SAMPLES[name], random.Random(seed))
        try:
            corpus = read_files([File(name, data)], ReadOptions())
            assert len(set(corpus.ids)) == len(corpus) == corpus.receipt.read > 0, seed
            corpus.to_frame().to_csv().encode()
            sc.count(corpus)
        except sc.SplogError as error:
            message = str(error)
            assert message.endswith("."), (seed, message)


def test_the_manual_lists_the_formats_that_are_read():
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    section = manual.partition("## Formats")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| ([^|]+) \| (`\.[^|]+) \|", section, re.MULTILINE)
    listed = {name: re.findall(r"\.\w+", suffixes) for name, suffixes in rows}
    assert listed == {one.name: list(filter(None, one.suffixes)) for one in FORMATS}
