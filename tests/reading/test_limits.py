import gzip
import io
import struct
import subprocess
import sys
import zipfile

import pytest

import splogcore as sc
from tests.reading.files import parquet, zipped

MEGABYTE = bytes(1_000_000)
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))
from splogcore.cli import main
main()
"""


@pytest.fixture(scope="module")
def large_zip():
    """A real 700 MB of zeros; three of these pass the limit."""
    stream = io.BytesIO()
    archive = zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("word/document.xml", "w") as member:
        for _ in range(700):
            member.write(MEGABYTE)
    return stream.getvalue()


def claiming(data, size):
    """The zip with another size for its last member in its directory."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory by a Linux limit")
@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx", "a.epub", "a.csv.gz", "nested.zip"])
def test_what_unpacks_past_the_limit_is_refused_under_a_2_gb_cap(write, large_zip, name):
    if name == "a.csv.gz":
        content = gzip.compress(MEGABYTE * 10) * 300
    elif name == "nested.zip":
        content = zipped(dict.fromkeys(["a.zip", "b.zip", "c.docx"], large_zip))
    else:
        content = claiming(large_zip, 3_000_000_000)
    command = [sys.executable, "-c", CAPPED, "read", write(name, content)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "past the limit of 2,000 MB once unpacked" in result.stderr


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx"])
def test_a_member_larger_than_it_claims_is_damaged(write, large_zip, name):
    with pytest.raises(sc.SplogError, match="damaged inside"):
        sc.read(write(name, claiming(large_zip, 100)))


def test_archives_nest_two_deep(write):
    twice = zipped({"inner.zip": zipped({"a.txt": "one", "b.txt": "two"})})
    assert sc.read(write("a.zip", twice)).ids == ("inner/a", "inner/b")
    with pytest.raises(sc.SplogError, match="nested 2 deep"):
        sc.read(write("a.zip", zipped({"good.txt": "one", "outer.zip": twice})))


def test_the_limits_are_adjustable(write, monkeypatch):
    monkeypatch.setenv("SPLOG_MAX_FILES", "2")
    with pytest.raises(sc.SplogError, match=r"limit of 2 files.*SPLOG_MAX_FILES"):
        sc.read(write("a.zip", zipped(dict.fromkeys("abc", "text"))))
    monkeypatch.setenv("SPLOG_MAX_UNPACKED_MB", "1")
    with pytest.raises(sc.SplogError, match="limit of 1 MB"):
        sc.read(write("a.parquet", parquet({"text": ["word " * 1000] * 300})))


def test_nothing_is_extracted(write, tmp_path):
    path = write("in/a.zip", zipped({"../escape.txt": "one", "/root.txt": "two"}))
    assert sorted(sc.read(path).texts) == ["one", "two"]
    assert [found for found in tmp_path.rglob("*") if found.is_file()] == [path]
