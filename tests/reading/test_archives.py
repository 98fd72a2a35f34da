import bz2
import gzip
import io
import struct
import tarfile
import zipfile
import zlib

import pytest

import splogcore as sc
from tests.reading.files import tarred, zipped

MEMBERS = {
    "./pets/a.txt": "cats",
    "./pets/._a.txt": b"\0\5",
    "./wild/é.txt": "owls",
    "./b.jpg": "?",
}


@pytest.mark.parametrize(
    ("name", "packing"),
    [
        ("a.tar", ""),
        ("a.tar.gz", "gz"),
        ("a.TGZ", "gz"),
        ("a.tar.bz2", "bz2"),
        ("a.tar.xz", "xz"),
        ("a.tar (1).gz", "gz"),
        ("a.tar.gz", ""),
    ],
)
def test_a_tar_reads_as_a_zip_does(write, name, packing):
    tar = sc.read(write(name, tarred(MEMBERS, packing)))
    zip_ = sc.read(write("a.zip", zipped(MEMBERS)))
    assert tar.ids == ("pets/a", "wild/é")
    assert tar.to_frame().equals(zip_.to_frame())
    assert tar.receipt.set_aside == zip_.receipt.set_aside


def test_a_tar_beside_other_files_is_a_folder(write):
    paths = [
        write("a.tar.gz", tarred({"x.txt": "cats"})),
        write("b.txt.bz2", bz2.compress(b"owls")),
    ]
    assert sc.read(paths).ids == ("a/x", "b")


def test_a_link_is_not_followed(write):
    stream = io.BytesIO(tarred({"a.txt": "cats"}, ""))
    with tarfile.open(fileobj=stream, mode="a") as archive:
        link = tarfile.TarInfo("b.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(write("secret.txt", "private"))
        archive.addfile(link)
    corpus = sc.read(write("a.tar", stream.getvalue()))
    assert (corpus.texts, corpus.receipt.set_aside[0].name) == (("cats",), "b.txt")


@pytest.mark.parametrize("damage", ["cut at a header", "cut in a file", "bad header"])
def test_what_comes_before_damage_is_read_and_the_rest_reported(write, damage):
    data = tarred({"a.txt": "cats", "b.txt": "owls"}, "")
    data = {
        "cut at a header": data[:1024],
        "cut in a file": data[:1538],
        "bad header": data[:1024] + b"?" + data[1025:],
    }[damage]
    corpus = sc.read(write("a.tgz", gzip.compress(data)))
    assert (corpus.texts, corpus.receipt.set_aside[0].name) == (("cats",), "The rest of a.tgz")


def test_a_compressed_tar_is_one_level_of_nesting(write):
    inner = tarred({"a.txt": "cats"})
    assert sc.read(write("a.tar.gz", tarred({"b.tar.gz": inner}))).ids == ("b/a",)
    with pytest.raises(sc.SplogError, match="nested 2 deep"):
        sc.read(write("a.tar.gz", tarred({"b.zip": zipped({"c.tar.gz": inner})})))


@pytest.mark.parametrize("name", ["a.tar", "a.tgz", "a.tar.xz", "a.txt.bz2", "a.odt", "odt.tgz"])
def test_the_limit_on_size_covers_each_format(write, monkeypatch, name):
    large = {"content.xml": bytes(1_100_000)}
    content = {
        "a.tar": lambda: tarred(large, ""),
        "a.tgz": lambda: tarred(large),
        "a.tar.xz": lambda: tarred(large, "xz"),
        "a.txt.bz2": lambda: bz2.compress(large["content.xml"]),
        "a.odt": lambda: zipped(large),
        "odt.tgz": lambda: tarred({"a.odt": zipped(large)}),
    }[name]()
    monkeypatch.setenv("SPLOG_MAX_UNPACKED_MB", "1")
    with pytest.raises(sc.SplogError, match="limit of 1 MB"):
        sc.read(write(name, content))


def test_the_limit_on_files_covers_a_tar(write, monkeypatch):
    monkeypatch.setenv("SPLOG_MAX_FILES", "2")
    with pytest.raises(sc.SplogError, match="limit of 2 files"):
        sc.read(write("a.tgz", tarred(dict.fromkeys("abc", "text"))))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("会議の予定表", "cp932"),  # 予 and 表 end in the byte of a backslash
        ("会议记录和报告", "gbk"),
        ("회의 기록", "cp949"),
        ("Πρακτικά συνεδρίασης", "cp737"),
        ("Toplantı tutanağı", "cp857"),
        ("Zápis ze schůze výboru", "cp852"),
    ],
)
def test_zip_names_in_older_encodings(write, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"x" * len(raw) + ".txt": "owls"}).replace(b"x" * len(raw), raw)
    assert sc.read(write("a.zip", data)).ids == (name,)


def test_a_zip_name_stored_again_in_utf8_is_preferred(write):
    entry = zipfile.ZipInfo("_.txt")
    field = struct.pack("<BI", 1, zlib.crc32(b"_.txt")) + "猫.txt".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert sc.read(write("a.zip", zipped({entry: "owls"}))).ids == ("猫",)
