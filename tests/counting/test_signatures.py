import pytest

import splogcore as sc


def cells(counts):
    return {(row.id, row.term): row.count for row in counts.to_frame().itertuples()}


def test_letters_are_folded_and_any_run_of_other_characters_is_one_space():
    assert cells(sc.count(["Ab, 12 a", "É"], rows="letters")) == {
        ("a", "after space"): 2,
        ("a", "before b"): 1,
        ("a", "before space"): 1,
        ("b", "after a"): 1,
        ("b", "before space"): 1,
        ("é", "after space"): 1,
        ("é", "before space"): 1,
        ("space", "after a"): 1,
        ("space", "after b"): 1,
        ("space", "after é"): 1,
        ("space", "before a"): 2,
        ("space", "before é"): 1,
    }


def test_a_rare_letter_is_left_out_and_reported():
    counts = sc.count(["the cat " * 2000, "þe cat"], rows="letters")
    assert "þ" not in counts.ids
    assert "after þ" not in counts.terms
    assert "1 letter left out" in counts.notices[0]


def test_stop_words_are_neighbours_but_not_rows_and_no_pair_crosses_documents():
    assert cells(sc.count(["the cat sat", "the dog sat"], rows="words")) == {
        ("cat", "after the"): 1,
        ("cat", "before sat"): 1,
        ("dog", "after the"): 1,
        ("dog", "before sat"): 1,
        ("sat", "after cat"): 1,
        ("sat", "after dog"): 1,
    }


@pytest.mark.parametrize(
    ("source", "rows", "message"),
    [
        (["12", "3!"], "letters", "no letters"),
        (["cat", "dog"], "words", "No word has a neighbour"),
        (["the", "of"], "words", "No words are left"),
        (sc.read("sample:smoking"), "letters", "no running text"),
    ],
)
def test_what_has_no_such_rows_says_so(source, rows, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.count(source, rows=rows)


def test_rank_puts_the_vowels_together_at_one_end(table):
    flags = "--rows letters --size l1 --distortion rank --weight none"
    order = list(table("map", "sample:state-of-the-union", *flags.split()).sort_values("x")["id"])
    assert set("aeiou") in (set(order[:5]), set(order[-5:]))
