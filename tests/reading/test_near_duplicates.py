import random
from itertools import combinations

import pandas as pd
import pytest

import splogcore as sc
from splogcore.reading.near_duplicates import first_of_family

WORDS = [f"{a}{b}{'long' * (a % 4)}" for a in range(60) for b in "abcdefghij"]


def altered(chance, words, share):
    changed = set(chance.sample(range(len(words)), round(share * len(words))))
    return [chance.choice(WORDS) if at in changed else word for at, word in enumerate(words)]


def test_the_families_are_those_of_comparing_every_pair():
    chance, texts = random.Random(0), []
    for size in range(8, 400, 8):
        words = chance.choices(WORDS, k=size)
        texts += [words, altered(chance, words, chance.choice([0.01, 0.02, 0.03, 0.1]))]
    chance.shuffle(texts)
    runs = [{tuple(words[at : at + 5]) for at in range(len(words) - 4)} for words in texts]
    expected = list(range(len(texts)))
    for one, other in combinations(range(len(texts)), 2):
        if len(runs[one] & runs[other]) / len(runs[one] | runs[other]) >= 0.8:
            expected[other] = one
    assert 10 < len(set(expected)) - len(texts) // 2 < 40
    assert first_of_family([" ".join(words) for words in texts]).tolist() == expected


@pytest.mark.parametrize(
    ("texts", "firsts"),
    [
        (["“It’s a fine day,” she said — twice.", '"IT\'S a fine day"\nshe said, twice'], [0, 0]),
        (["人人生而自由，在尊严和权利上一律平等。", "人人生而自由,在尊严和权利上一律平等"], [0, 0]),
        (["red fox", "red owl", "fox red", "🦊", "!", "?"], [0, 1, 2, 3, 4, 5]),
    ],
)
def test_only_the_words_and_their_order_matter(texts, firsts):
    assert first_of_family(texts).tolist() == firsts


def test_the_receipt_names_each_copy_and_the_one_kept(write):
    story = " ".join(WORDS[:100])
    texts = [story, "other", story + " ends", story + " ends", story, "other"]
    path = write("t.csv", pd.DataFrame({"id": [*"abcdef"], "text": texts}).to_csv(index=False))
    corpus = sc.read(path, drop_near_duplicates=True, drop_duplicates=True, where="id!=a")
    assert corpus.ids == ("b", "c")
    assert corpus.receipt.set_aside[1:] == (
        ("d", "It is a duplicate of c."),
        ("e", "It is a near-duplicate of c."),
        ("f", "It is a duplicate of b."),
    )
