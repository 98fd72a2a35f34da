import gzip

import pytest

import splogcore as sc
from tests.reading.files import delimited

ROWS = [
    ["id", "text", "group"],
    ["007", 'Cats, dogs; and "birds" | all pets', "a"],
    ["008", "A first line\nand a second", "b"],
    ["NA", "None", "null"],
]


def written(separator=",", line_end="\n", rows=ROWS):
    return delimited(rows, separator, line_end)


def rows_of(corpus):
    return corpus.to_frame().values.tolist()


@pytest.mark.parametrize(
    "content",
    [
        *(written(separator, end) for separator in ",;\t|" for end in ("\n", "\r\n", "\r")),
        "sep=;\n" + written(";"),
        "Pet survey\n\n" + written(),
        "Pet survey,,\nExported on Monday,,\n,,\n" + written(),
        "Pet survey, spring\n" + written(";"),
        "\n\n" + written().replace("a\n008", "a\n,,\n\n008") + "\n,,\n",
        written().replace("id,text", " ID , Text "),
        written(rows=[[*row, ""] for row in ROWS]),
    ],
)
def test_every_spelling_gives_the_clean_files_documents(write, content):
    assert rows_of(sc.read(write("pets.csv", content))) == ROWS[1:]


def test_gzip(write):
    assert rows_of(sc.read(write("pets.csv.gz", gzip.compress(written().encode())))) == ROWS[1:]


def test_a_cell_of_megabytes(write):
    long = "word " * 600_000 + "end"
    assert sc.read(write("a.csv", f"id,text\n1,{long}\n2,short\n")).texts == (long, "short")


@pytest.mark.parametrize("header", ["text\n", "What did you like?\n", ""])
def test_one_column_whose_texts_hold_commas(write, header):
    texts = ("Good food, slow service", "Cheap and cheerful, but loud", "Nice view, cold soup")
    assert sc.read(write("a.csv", header + "\n".join(texts))).texts == texts


def test_a_table_with_no_header_loses_no_row(write):
    corpus = sc.read(write("a.csv", "1,the cat sat down\n2,a dog ran off\n3,birds fly south\n"))
    assert corpus.texts == ("the cat sat down", "a dog ran off", "birds fly south")
    assert "no header" in corpus.receipt.notices[0]


def test_a_stray_quotation_mark_swallows_nothing(write):
    corpus = sc.read(write("a.csv", 'id,text\n1,"Never closed\n2,fine\n3,"Quoted" then more\n'))
    assert corpus.texts == ('"Never closed', "fine", '"Quoted" then more')
    assert "line 2, 4" in corpus.receipt.notices[0]


def test_every_row_is_accounted_for(write):
    corpus = sc.read(write("a.csv", "id,text,n\na,one two,1\nb,,2\nc,too,many,3\nd,three,4\n"))
    assert corpus.ids == ("a", "d")
    reasons = dict(corpus.receipt.set_aside)
    assert reasons["b"] == "It has no text."
    assert "4 cells where the header has 3" in reasons["a.csv row 4"]
    assert corpus.receipt.summary == "2 documents read, 2 set aside."


def test_the_text_is_the_wordiest_column_unless_named(write):
    path = write("a.csv", "title,story,n\nCats,Cats sleep all day,1\nDogs,Dogs bark at night,2\n")
    assert rows_of(sc.read(path))[0] == ["1", "Cats sleep all day", "Cats", 1]
    named = sc.read(path, text_column=["TITLE", "story"], id_column="title")
    assert rows_of(named)[1] == ["Dogs", "Dogs\n\nDogs bark at night", 2]
    with pytest.raises(sc.SplogError, match=r"no column 'body'. Choose from: title, story, n"):
        sc.read(path, text_column="body")


def test_repeated_ids_give_way_to_row_numbers(write):
    path = write("a.csv", "id,text\nx,one two\nx,three four\n")
    assert rows_of(sc.read(path)) == [["1", "one two", "x"], ["2", "three four", "x"]]
    with pytest.raises(sc.SplogError, match="'x' appears more than once"):
        sc.read(path, id_column="id")


def test_guesses_can_be_overridden(write):
    path = write("a.csv", "first,second\nred fox,blue jay\ngrey owl,tan dog\n")
    assert len(sc.read(path, header_row=0)) == 3
    assert sc.read(path, header_row=2, split="none").texts == ("grey owl",)
    assert sc.read(path, separator="none").texts == ("red fox,blue jay", "grey owl,tan dog")


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "is empty"), ("id,text\n", "no rows"), (bytes(range(256)) * 4, "binary data")],
)
def test_a_hopeless_file_is_named(write, content, message):
    with pytest.raises(sc.SplogError, match=f"a.csv: .*{message}"):
        sc.read(write("a.csv", content))


def test_a_doubtful_header_or_text_column_gets_a_notice(write):
    answers = sc.read(write("a.csv", "Loved it\nToo slow\nGood food\n"))
    assert "“Loved it”, was taken as a header" in answers.receipt.notices[0]
    labels = sc.read(write("a.csv", "size,species\n" + "1,setosa\n2,virginica\n" * 5))
    assert "species was read as the text, but has only 2" in labels.receipt.notices[0]


def test_an_override_that_spoils_the_reading_is_named(write):
    with pytest.raises(sc.SplogError, match="read with encoding utf-16"):
        sc.read(write("a.csv", "id,text\na,owls hunt\n"), encoding="utf-16")


def test_a_long_row_loses_nothing(write):
    content = "text,n\nowls hunt,1\nvoles dig,2,late,wet\nfoxes run, and rest, at noon,3\nmice\n"
    corpus = sc.read(write("a.csv", content))
    assert corpus.texts == ("owls hunt", "voles dig", "foxes run, and rest, at noon", "mice")
    assert corpus.metadata["column 3"].tolist() == ["", "late; wet", "", ""]
    assert "punctuation: row 4" in corpus.receipt.notices[0]
    assert "column 3: row 3" in corpus.receipt.notices[1]


@pytest.mark.parametrize(
    "content",
    [
        ('"site" "text"\n"1" "n" "owls hunt"\n"2" "s" "voles dig"\n'),
        ("site,text\n1,n,owls hunt\n2,s,voles dig\n"),
        ("site,text\nn,owls hunt,x\ns,voles dig,y\n"),
    ],
)
def test_rs_row_names_are_told_from_an_extra_last_cell(write, content):
    corpus = sc.read(write("a.csv", content))
    assert (corpus.texts, corpus.metadata["site"].tolist()) == (
        ("owls hunt", "voles dig"),
        ["n", "s"],
    )


def test_two_stray_quotation_marks_fuse_no_rows(write):
    texts = ('"Owls hunt', "voles dig", 'a gap of 3"', "mice")
    content = "id\ttext\tn\n" + "".join(f"d{n}\t{text}\t{n}\n" for n, text in enumerate(texts))
    assert sc.read(write("a.tsv", content)).texts == texts
    rows = [["id", "text"], ["a", "one\ntwo"], ["b", "x\ny\tz"]]
    assert rows_of(sc.read(write("a.tsv", written("\t", rows=rows)))) == rows[1:]


def test_rows_inside_a_quoted_csv_cell_are_pointed_out(write):
    corpus = sc.read(write("a.csv", 'id,text\na,"owls\nb,voles\nc,mice"\nd,foxes\n'))
    assert corpus.ids == ("a", "d")
    assert "line 2 runs over lines that look like rows" in corpus.receipt.notices[0]


def test_a_title_does_not_hand_the_table_to_another_separator(write):
    corpus = sc.read(write("a.csv", "# May\nid,text\na,owls;voles\nb,mice;foxes\n"))
    assert corpus.texts == ("owls;voles", "mice;foxes")


def test_a_cell_may_be_longer_than_the_csv_module_s_usual_limit(write):
    long = "word " * 50_000 + "end"
    assert sc.read(write("long.csv", f'id,text\na,"{long}"\nb,short one\n')).texts[0] == long
