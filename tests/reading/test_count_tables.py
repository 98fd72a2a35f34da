import pytest

import splogcore as sc
from splogcore.reading.assembly import read_files
from splogcore.reading.parts import File, ReadOptions
from tests.reading.files import zipped


def cells(corpus):
    return sc.count(corpus).to_frame().values.tolist()


EXPECTED = [["a", "Cat", 2], ["b", "Cat", 1], ["b", "the", 3]]


@pytest.mark.parametrize(
    "content",
    ["id,Cat,the\na,2,0\nb,1,3\n", ";Cat;the\na;2,0;0\nb;1;3\n", "Cat\tthe\na\t2\t0\nb\t1\t3\n"],
)
def test_a_table_of_counts_is_taken_as_it_is(write, content):
    assert cells(sc.read(write("t.csv", content), matrix=True)) == EXPECTED


def test_transpose(write):
    assert (
        cells(sc.read(write("t.csv", "term,a,b\nCat,2,1\nthe,0,3\n"), transpose=True)) == EXPECTED
    )


def test_a_table_of_numbers_is_guessed_to_be_counts_with_a_notice(write):
    path = write("t.csv", "doc,Cat,the\na,2,0\nb,1,3\n")
    assert cells(sc.read(path)) == EXPECTED
    assert "table of counts" in sc.read(path).receipt.notices[0]
    assert sc.read(path, matrix=False).texts == ("a", "b")


def test_a_column_of_words_becomes_metadata(write):
    corpus = sc.read(write("t.csv", "id,kind,Cat,the\na,pet,2,0\nb,farm,1,3\n"), matrix=True)
    assert cells(corpus) == EXPECTED
    assert corpus.metadata["kind"].tolist() == ["pet", "farm"]


def test_a_row_of_totals_gets_a_notice(write):
    corpus = sc.read(write("t.csv", "id,x,y\na,2,0\nb,1,3\nTotal,3,3\n"), matrix=True)
    assert "Total adds up the rest" in corpus.receipt.notices[0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,1,-3", "row b, column y is -3"),
        ("b,1,", "row b, column y is empty"),
        ("b,NaN,1", "row b, column x holds 'NaN'"),
        ('b,"1,234",1', "row b, column x is ambiguous"),
        ("a,1,1", "2 rows called 'a'"),
    ],
)
def test_a_bad_cell_is_named(write, row, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.read(write("t.csv", f"id,x,y\na,2,1\n{row}\n"), matrix=True)


def test_bare_numbers_lose_no_row_or_column(write):
    corpus = sc.read(write("t.csv", "1,2,3\n4,0,6\n1,1,5\n"))
    assert sc.count(corpus).matrix.toarray().tolist() == [[1, 2, 3], [4, 0, 6], [1, 1, 5]]


@pytest.mark.parametrize(
    "content",
    [
        "Cat,the\na,2,0\nb,1,3\n",
        '"Cat" "the"\n"a" 2 0\n"b" 1 3\n',
        "Cat the\na 2 0\nb 1 3\n",
        '"","doc_id","Cat","the"\n"1","a",2,0\n"2","b",1,3\n',
        "id,Cat,the\n,(n),(n)\na,2,0\nb,1,3\nSource: a count made by the keepers,,\n",
        "id,Cat,the,Remarks\na,2,0,\nb,1,3,\n",
        "id,Cat,the,Remarks\n,-,-,\na,2,0,seen twice\nb,1,3,checked\n",
        "Cat,the,id\n2,0,a\n1,3,b\n",
        "Counted in May\nCat,the,\na,2,0,\nb,1,3,\n",
        "document,term,count\na,Cat,2\nb,Cat,1\nb,the,1\nb,the,2\n",
        ",word,book,n,total\n1,Cat,a,2,2\n2,Cat,b,1,4\n3,the,b,3,4\n",
    ],
)
@pytest.mark.parametrize("matrix", [None, True])
def test_counts_as_people_and_programs_lay_them_out(write, content, matrix):
    assert cells(sc.read(write("t.csv", content), matrix=matrix)) == EXPECTED


def test_triples_with_no_header_lose_no_row(write):
    assert cells(sc.read(write("t.csv", "a,Cat,2\nb,Cat,1\nb,the,3\n"), matrix=True)) == EXPECTED


def test_any_column_can_be_the_id(write):
    path = write("t.csv", "Cat,the,name\n2,0,a\n1,3,b\n")
    assert cells(sc.read(path, id_column="name")) == EXPECTED
    assert sc.count(sc.read(path, matrix=True, id_column="none")).matrix.sum() == 6


def test_remarks_and_gaps_do_not_turn_counts_into_text(write):
    table = "id,x,y,z,Notes\na,1,2,3,\nb,4,{},6,counted again at dusk\nc,7,8,9,\n"
    corpus = sc.read(write("t.csv", table.format(5)))
    assert (corpus.table.terms, corpus.metadata["Notes"][1][:7]) == (("x", "y", "z"), "counted")
    with pytest.raises(sc.SplogError, match="row b, column y holds 'n/a'"):
        sc.read(write("t.csv", table.format("n/a")))


@pytest.mark.parametrize(
    "content",
    [
        "id,q1,q2,q3,Comments\na,1,2,3,\nb,4,5,5,owls hunt\nc,2,2,1,\n",
        "id,rude,spam,kind,post\na,0,1,0,owls hunt\nb,1,0,0,\n",
        "id,year,likes,shares,notes\na,2020,0,0,owls hunt\nb,2021,3,2,\n",
    ],
)
def test_ratings_and_ticks_beside_a_text_are_no_counts(write, content):
    assert sc.read(write("t.csv", content), split="none").texts == ("owls hunt",)


MATRIX = "%%MatrixMarket matrix coordinate integer general\n% owls\n2 2 3\n1 1 2\n2 1 1\n2 2 {}\n"


def test_matrix_market_with_lists_of_names(write):
    files = {"m.mtx": MATRIX.format(3), "m.terms": "Cat\nthe\n", "docs.txt": "a\nb\n"}
    assert cells(sc.read(write("m.zip", zipped(files)))) == EXPECTED
    assert cells(sc.read(write("m.txt", MATRIX.format(2.5))))[-1] == ["2", "2", 2.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MATRIX.format("2,5"), "line 6 holds '2 2 2,5'"),
        (MATRIX.format(-1), "row 2, column 2 is -1"),
        (MATRIX.format(3).replace("2 2 3", "2000000000 2 3", 1), "too short for the size"),
    ],
)
def test_a_bad_matrix_market_file_is_named(write, content, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.read(write("m.mtx", content))


def test_a_gap_in_rs_table_is_named_and_near_twins_get_a_notice(write):
    with pytest.raises(sc.SplogError, match="row b, column x holds 'NA'"):
        sc.read(write("t.txt", '"x" "y"\n"a" 1 2\n"b" NA 3\n"c" 0 1\n'))
    corpus = sc.read(write("t.csv", "doc,word,n\na,Owl,1\na,owl,2\nb,owl,1\n"))
    assert "kept apart: Owl and owl" in corpus.receipt.notices[-1]


def test_a_table_that_r_made_long_is_triples(write):
    text = '"","Var1","Var2","Freq"\n"1","a","owl",2\n"2","b","owl",1\n"3","a","vole",3\n'
    counts = sc.count(sc.read(write("a.csv", text)))
    assert counts.terms == ("owl", "vole")
    assert counts.matrix.toarray().tolist() == [[2, 3], [1, 0]]


def test_terms_that_a_form_would_have_for_headings_are_still_counts():
    given = File("counts.csv", b"doc,timestamp,why?,owl\na,1,0,2\nb,0,3,1\nc,2,2,0\n")
    assert read_files([given], ReadOptions()).table.terms == ("timestamp", "why?", "owl")
