import pytest

import splogcore as sc
from tests.reading.files import zipped

MEMBERS = {
    "pets/10.txt": "ten cats",
    "pets/2.txt": "two dogs",
    "wild/2.txt": "two wolves",
    "wild/.DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/pets/._2.txt": b"\0\5\x16\7",
    "wild/photo.jpg": b"\xff\xd8\xff",
    "wild/blank.txt": " \n",
}


@pytest.mark.parametrize("kind", ["zip", "folder"])
def test_a_zip_and_a_folder_read_alike(write, tmp_path, kind):
    for name, content in MEMBERS.items():
        write(f"folder/{name}", content)
    write("a.zip", zipped(MEMBERS))
    corpus = sc.read(tmp_path / ("a.zip" if kind == "zip" else "folder"))
    assert corpus.to_frame().values.tolist() == [
        ["pets/2", "two dogs", "pets"],
        ["pets/10", "ten cats", "pets"],
        ["wild/2", "two wolves", "wild"],
    ]
    assert [name for name, _ in corpus.receipt.set_aside] == ["wild/blank.txt", "wild/photo.jpg"]


def test_files_that_would_share_an_id_keep_their_suffix(write):
    corpus = sc.read([write("a.txt", "one"), write("a.md", "two"), write("b.txt", "three")])
    assert corpus.ids == ("a.md", "a.txt", "b")


def test_tables_that_would_share_ids_are_told_apart(write):
    corpus = sc.read([write("a.csv", "text\none\n"), write("b.csv", "text\ntwo\n")])
    assert corpus.to_frame().values.tolist() == [["a/1", "one", "a.csv"], ["b/1", "two", "b.csv"]]


def test_one_bad_file_never_stops_the_rest(write):
    corpus = sc.read([write("a.txt", "one"), write("b.zip", "PK no"), write("c.txt", "two")])
    assert corpus.texts == ("one", "two")
    assert corpus.receipt.set_aside[0].name == "b.zip"
    assert "damaged" in corpus.receipt.set_aside[0].reason


@pytest.mark.parametrize(
    ("text", "unit", "texts"),
    [("a\nb\n\n \nc\n", "paragraphs", ("a\nb", "c")), ("a\r\nb\r\n", "lines", ("a", "b"))],
)
def test_one_text_alone_is_split_with_a_notice(write, text, unit, texts):
    corpus = sc.read(write("essay.txt", text))
    assert (corpus.ids, corpus.texts) == (("essay#1", "essay#2"), texts)
    assert f"2 {unit}" in corpus.receipt.notices[0]


def test_passages_remember_their_parent_and_its_metadata(write):
    path = write("a.csv", "id,text,year\nx,a b c d e f g h i,1999\ny,j k l m n o,2000\n")
    assert sc.read(path, split=4).to_frame().values.tolist() == [
        ["x#1", "a b c d", 1999, "x"],
        ["x#2", "e f g h i", 1999, "x"],
        ["y#1", "j k l m", 2000, "y"],
        ["y#2", "n o", 2000, "y"],
    ]


def test_passages_of_text_without_spaces_end_between_words(write):
    assert sc.read(write("a.txt", "我们喜欢自由。他们喜欢和平。"), split=3).texts == (
        "我们喜欢自由。",
        "他们喜欢和平。",
    )


def test_a_missing_path_or_an_empty_folder_says_so(tmp_path):
    with pytest.raises(sc.SplogError, match=r"nothing\.csv: No such file"):
        sc.read(tmp_path / "nothing.csv")
    with pytest.raises(sc.SplogError, match="No documents were found"):
        sc.read(tmp_path)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["café", "thé"], "cp437"),
        (["café"], "utf-8"),
        (["Война и мир"], "cp866"),
        (["吾輩は猫である"], "shift_jis"),
    ],
)
def test_names_in_a_zip_that_are_not_marked_as_utf8(write, names, encoding):
    stand_ins = {"x" * len(name.encode(encoding)): name.encode(encoding) for name in names}
    data = zipped({f"{stand_in}.txt": "one" for stand_in in stand_ins})
    for stand_in, raw in stand_ins.items():
        data = data.replace(stand_in.encode(), raw)
    assert sc.read(write("a.zip", data)).ids == tuple(names)


def test_author_and_title_names_give_an_author_column(write):
    named = zipped({"Austen_Emma.txt": "one", "Толстой_Война_и_мир.txt": "two"})
    assert sc.read(write("a.zip", named)).metadata["author"].tolist() == ["Austen", "Толстой"]
    numbered = zipped({"doc_1.txt": "one", "doc_2.txt": "two"})
    assert "author" not in sc.read(write("a.zip", numbered)).metadata
