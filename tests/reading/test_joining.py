import time
from functools import partial

import pytest

import splogcore as sc
from splogcore.reading.additions import addition_to, read_grown
from splogcore.reading.assembly import read_files
from splogcore.reading.parts import File, ReadOptions
from splogcore.values.frames import as_text

TEXTS = ["owls hunt at dusk", "voles dig in fields", "hens sleep in barns", "foxes run at dawn"]


def table(rows):
    return rows.replace(" ", "\n")


def answers(rows, start=0):
    header, *cells = rows.split(" ")
    lines = [f"{row},{text}" for row, text in zip(cells, TEXTS[start:], strict=False)]
    return "\n".join([f"{header},text", *lines])


def files(**contents):
    return [File(f"{name}.csv", text.encode()) for name, text in contents.items()]


def kinds(corpus):
    return "".join(cell or "-" for cell in as_text(corpus.metadata["kind"]))


def joined_on(corpus):
    return [guess.value for guess in corpus.receipt.guesses if guess.option == "join_on"]


JOINS = [
    ("respondent 3 1 2", "respondent,kind 1,a 2,b 3,c", "cab", "respondent"),
    ("respondent 2 1 2 1", "Respondent,kind 1,a 2,b", "baba", "Respondent"),
    ("seat 3 1 2", "kind,seat a,1 b,2 c,3", "cab", "seat"),
    ("seat 3 1 2", "id,seat,kind 1,1,a 2,2,b 3,3,c", "cab", "seat"),
    ("id,ward 1,East 2,west 3,east", "ward,kind east,a west,b north,c", "aba", "ward"),
    ("id,respondent 1,2 2,2 3,1", "respondent,kind 1,a 2,b", "bba", "respondent"),
    ("respondent,sex 2,f 1,m 3,f", "respondent,sex,kind 1,m,a 2,f,b 3,f,c", "bac", "respondent"),
    ("id 007 008 010", "id,kind 10,a 7,b", "b-a", "id"),
    ("id 7 8 0", "id,kind 008,a 007,b 000,c", "bac", "id"),
    ("id 7 07 8", "id,kind 7,a 8.0,b", "a-b", "id"),
    ("id 007 07 8", "id,kind 7,a 8,b", "--b", "id"),
    ("zip 02134 02134 00501", "zip,kind 501,a 2134,b", "bba", "zip"),
    ("id R_a R_A", "id,kind R_A,a", "-a", "id"),
    ("id 1 2 3", "id,kind 1,a 1,a 2,b 3,c", "abc", "id"),
    ("id 1 2 3", "id,kind 1,a 1,z 2,b 3,c", "-bc", "id"),
    ("id 3 1 2", "person,kind 1,a 2,b 3,c", "cab", "person"),
    ("id,user_id 1,2 2,1 3,2", "id,kind 1,a 2,b 3,c", "abc", "id"),
    ("user_id 2 2 1", "id,kind 1,a 2,b", "bba", "user_id=id"),
    (
        "user_id,wave 1,1 1,2 2,1",
        "user_id,wave,kind 1,2,a 2,1,b 1,1,c 2,2,d",
        "cab",
        "user_id,wave",
    ),
]
DOUBTS = [
    ("n 7 8 9", "id,kind 3,a 2,b 1,c", "id", "cba"),
    (",n,m 1,7,0 2,8,0 3,9,0", ",kind,z 3,a,0 2,b,0 1,c,0", "column 1", "cba"),
    ("seat,desk 1,2 2,1", "seat,desk,kind 1,1,a 2,2,b", "desk", "ba"),
    ("id,ward 1,y 2,x 3,y", "id,ward,kind 1,x,a 2,y,b", "ward", "bab"),
    ("id,user_id 1,2 2,1 3,2", "id,kind 1,a 2,b", "user_id", "bab"),
    ("id,user_id 1,4 2,1 3,4", "id,kind 1,a 2,b 3,c 4,d", "user_id=id", "dad"),
    ("id,user_id 1,4 2, 3,4", "id,kind 1,a 2,b 3,c 4,d", "id", "abc"),
    ("id 1 2 3 4", "age,kind 4,a 50,b 60,c", "age", "---a"),
    ("who x y x", "name,kind y,a x,b", "who=name", "bab"),
    ("who x y x", "name,kind y,a x,b", "WHO", "bab"),
]


@pytest.fixture(params=["files", "passages", "project", "project of passages"])
def read(request, write, splog, tmp_path):
    def read(ours, theirs, **options):
        source, is_cut = write("a.csv", answers(ours)), "passages" in request.param
        if "project" in request.param:
            flags = ["--split", "lines", "--subset"] * is_cut + ["--out", tmp_path / "a.splog"]
            assert splog("save", source, "--preset", "raw", *flags).exit_code == 0
            source = tmp_path / "a.splog"
        elif is_cut:
            options["split"] = "lines"
        return sc.read(source, metadata=write("m.csv", table(theirs)), **options)

    return read


@pytest.mark.parametrize(("ours", "theirs", "expected", "key"), JOINS)
def test_tables_are_joined_on_what_they_share(read, ours, theirs, expected, key):
    corpus = read(ours, theirs)
    assert (kinds(corpus), joined_on(corpus)) == (expected, [key])
    assert f"join on: {key}" in corpus.receipt.how_read
    assert kinds(read(ours, theirs, join_on=key)) == expected


@pytest.mark.parametrize(("ours", "theirs", "join_on", "expected"), DOUBTS)
def test_a_doubtful_join_must_be_asked_for(read, ours, theirs, join_on, expected):
    with pytest.raises(sc.SplogError, match="--join-on"):
        read(ours, theirs)
    assert kinds(read(ours, theirs, join_on=join_on)) == expected


@pytest.mark.parametrize(
    ("theirs", "join_on", "message"),
    [
        ("respondent,kind 1,a 1,b 2,c 2,d", None, "several rows for 2 documents"),
        ("respondent,kind 1,a 2,b", "person", "no column 'person'.*respondent, kind"),
        ("respondent,kind 1,a 2,b", "kind", "a row for no document"),
    ],
)
def test_a_join_that_cannot_be_made_says_why(read, theirs, join_on, message):
    with pytest.raises(sc.SplogError, match=message):
        read("respondent 1 2", theirs, join_on=join_on)


def test_numbered_files_are_no_row_numbers():
    texts = [File("007.txt", b"owls"), File("8.txt", b"voles")]
    [sheet] = files(m=table("interview,kind 8,a 7,b"))
    assert kinds(read_files(texts, ReadOptions(metadata=sheet))) == "ba"


def test_a_column_of_file_names_comes_before_one_that_mentions_files():
    texts = [File("a.txt", b"owls"), File("b.txt", b"voles")]
    [sheet] = files(m=table("sequel,file,kind b,a.txt,x a,b.txt,y"))
    assert kinds(read_files(texts, ReadOptions(metadata=sheet))) == "xy"


def test_a_sheet_among_the_files_is_joined_on_what_is_asked():
    both = files(a=answers("n 7 8"), metadata=table("id,kind 2,a 1,b"))
    assert "--join-on" in dict(read_files(both, ReadOptions()).receipt.set_aside)["metadata.csv"]
    assert kinds(read_files(both, ReadOptions(join_on="id"))) == "ba"


def test_many_documents_and_rows_with_one_value_take_linear_time():
    rows = range(30_000)
    ours = "id,ward,text\n" + "".join(f"{n},east,owls hunt\n" for n in rows)
    [sheet] = files(m="id,ward,kind\n" + "".join(f"{n},east,a\n" for n in rows))
    started = time.process_time()
    assert kinds(read_files(files(a=ours), ReadOptions(metadata=sheet))) == "a" * len(rows)
    assert time.process_time() - started < 10


def grown(old, new, **options):
    read = partial(read_files, files(old=old))
    addition = addition_to(read(ReadOptions()), files(new=new), "new.csv")
    return read_grown(read, addition, ReadOptions(**options))


@pytest.mark.parametrize("split", [None, "lines"])
@pytest.mark.parametrize(
    ("old", "new", "theirs", "expected"),
    [
        ("respondent 2 1", "Respondent 4 3", "respondent,kind 1,a 2,b 3,c 4,d", "badc"),
        ("respondent 2 1", "respondent 1 1", "respondent,kind 1,a 2,b", "baaa"),
        ("ward x x", "WARD y x", "ward,kind x,a y,b", "aaba"),
        ("ward x x", "ward y y", "ward,kind y,b", "--bb"),
        ("ward x y", "n 1 2", "ward,kind x,a y,b", "ab--"),
        ("id 8 9", "n 5 6", "id,kind 8,a 9,b 1,c", "ab--"),
    ],
)
def test_added_documents_are_joined_as_the_others(old, new, theirs, expected, split):
    [sheet] = files(m=table(theirs))
    corpus = grown(answers(old), answers(new, 2), metadata=sheet, split=split)
    assert (kinds(corpus), joined_on(corpus)) == (expected, [theirs.partition(",")[0]])
    assert "kind_2" not in corpus.metadata


@pytest.mark.parametrize("name", ["ResponseId", "Respondent ID", "respondent", "participant_id"])
def test_a_later_export_does_not_double_the_respondents(name):
    first = f"{name},text\nb,owls hunt\na,voles dig\nc,hens sleep"
    later = f"{name},text\nd,foxes run\nc,hens sleep late\nb,owls hunt\na,voles dig"
    numbered = grown(first, later, id_column="none")
    assert numbered.texts == ("owls hunt", "voles dig", "hens sleep", "foxes run")
    for corpus in grown(first, later), read_files(files(a=first, b=later), ReadOptions()):
        assert corpus.ids == tuple(corpus.metadata[name]) == ("b", "a", "c", "d")
        assert len(corpus.receipt.set_aside) == 3


def test_a_second_wave_keeps_its_answers():
    first, second = "respondent,text\n1,none\n2,owls hunt", "respondent,text\n1,none\n2,voles dig"
    assert len(grown(first, second)) == 4
    assert len(read_files(files(a=first, b=second), ReadOptions())) == 4


def test_what_a_respondent_said_is_no_id():
    corpus = read_files(files(a="asked,respondent\nWhy,Owls hunt\nHow,Voles dig"), ReadOptions())
    assert (corpus.ids, corpus.texts) == (("1", "2"), ("Owls hunt", "Voles dig"))


@pytest.mark.parametrize(
    ("old", "new"),
    [("Year", "year"), ("year", "Publication Year"), ("year", "PY"), ("Age group", "age_group")],
)
def test_columns_of_several_exports_are_one(old, new):
    first, second = answers("@ 1 2").replace("@", old), answers("@ 3 4", 2).replace("@", new)
    for corpus in grown(first, second), read_files(files(a=first, b=second), ReadOptions()):
        assert corpus.metadata[old].tolist() == [1, 2, 3, 4]
        assert f"were read as one: {new} as {old}." in corpus.receipt.notices[0]


@pytest.mark.parametrize(("old", "new"), [("Q1_1", "Q11"), ("keywords", "de"), ("C", "C++")])
def test_other_columns_stay_apart(old, new):
    corpus = read_files(files(a=answers(f"{old} 1 2"), b=answers(f"{new} 3 4")), ReadOptions())
    assert {old, new} <= set(corpus.metadata)


@pytest.mark.parametrize(
    ("first", "later", "size"),
    [
        ("ID 1 2", "ID 1 2 3", 3),
        ("Timestamp 10:01 10:07", "Timestamp 10:01 10:07 11:30", 3),
        ("Timestamp 10:01 10:07", "Timestamp 12:01 12:07 12:30", 5),
        ("Timestamp,age 10:01,7 10:07,8", "age,Timestamp,new 7,10:01, 8,10:07, 9,11:30,x", 3),
        ("rating 5 5", "rating 5 5 4", 5),
    ],
)
def test_a_later_export_of_a_form_gives_each_row_once(first, later, size):
    assert len(read_files(files(a=answers(first), b=answers(later)), ReadOptions())) == size


def test_those_who_say_all_good_in_two_waves_are_counted_in_both():
    def wave(last):
        return f"name,text\nAda,All good\nBob,All good\nCy,All good\nDi,{last}"

    assert len(read_files(files(a=wave("Too slow"), b=wave("Too dear")), ReadOptions())) == 8


def test_a_time_shows_a_later_export_even_if_all_say_the_same():
    rows = ["Timestamp,text", *(f"2021-03-14 10:0{n},All good" for n in range(6))]
    assert len(read_files(files(a="\n".join(rows[:5]), b="\n".join(rows)), ReadOptions())) == 6
