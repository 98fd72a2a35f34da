import pytest

import splogcore as sc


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
