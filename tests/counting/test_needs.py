"""What is left out with no flag given."""

import random
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import splogcore as sc
from splogcore.counting import cleaning, needs
from splogcore.counting.languages import LANGUAGES

WORDS = [f"{a}{b}{c}o" for a in "bdfgk" for b in "aeiu" for c in "lmnprst"]
CLUTTER = {
    "markup": " <span class=zebra>tag</span>",
    "addresses": " at zebra@example.org today",
    "quoted-replies": "\n> zebra {}",
    "repeated-lines": "\nSent by the zebra post",
}


def prose(number, words=30, seed=0):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=words)) + "." for _ in range(number)]


@pytest.mark.parametrize("code", CLUTTER)
def test_each_is_removed_where_there_is_enough_of_it(code):
    texts = [text + CLUTTER[code].format(n) * (n < 20) for n, text in enumerate(prose(100))]
    counts = sc.count(texts)
    assert counts.cleaning.removals == (code,)
    assert "zebra" not in counts.terms
    assert counts.notices[0].startswith("Not counted: ")
    assert "zebra" in sc.count(texts, remove="none").terms
    assert sc.count(texts[19:]).cleaning.removals == ()


def test_a_list_means_just_that_list_unless_auto_is_in_it():
    texts = [text + CLUTTER["markup"] for text in prose(20)]
    assert sc.count(texts, remove="addresses").cleaning.removals == ("addresses",)
    assert sc.count(texts, remove="addresses,auto").cleaning.removals == ("markup", "addresses")


def test_held_out_documents_have_no_say(write):
    late = [text + "".join(CLUTTER.values()) for text in prose(30, seed=1)] + ["n/a"]
    frame = pd.DataFrame({"text": prose(30) + late, "part": ["old"] * 30 + ["new"] * 31})
    corpus = sc.read(write("t.csv", frame.to_csv(index=False)))
    assert sc.count(corpus, hold_out="part=new").cleaning.removals == ()
    assert len(sc.count(corpus).cleaning.removals) == 5


def test_the_sample_is_bounded_and_owes_nothing_to_the_order():
    texts = prose(4_000, words=3) + ["long " * 50_000 + word for word in WORDS]
    sample = needs.sample_of(texts)
    assert sample == needs.sample_of(texts[::-1])
    assert sum(len(needs.ends_of(text)) for text in sample) < 1_100_000


def test_what_the_texts_consist_of_stays():
    links = [f"https://example.org/{text.replace(' ', '/')}" for text in prose(20, words=4)]
    assert sc.count(links).cleaning.removals == ()
    assert sc.count(["No", "no", "Nothing"]).terms == ("no", "nothing")
    for layout in ("Chat log\nUser> {}\nBot> Noted", "Ticket 7\nFrom: Desk\nSent: Monday\n\n{}"):
        removed = sc.count([*map(layout.format, prose(20))]).cleaning.removals
        assert "quoted-replies" not in removed


@pytest.mark.parametrize(
    ("layout", "code"),
    [
        ('<div class="note"><span style="color:red">{}</span></div>', "markup"),
        ("{}\n> {}", "quoted-replies"),
    ],
)
def test_clutter_goes_even_if_most_replies_are_short(layout, code):
    replies = ["Thanks"] * 12 + prose(8, seed=1)
    assert code in sc.count([*map(layout.format, replies, prose(20))]).cleaning.removals


def test_no_answer_to_one_of_two_questions_is_not_counted():
    frame = pd.DataFrame({"liked": prose(20, 5), "more": ["No comment", "Trees"] * 10})
    terms = sc.Study(frame, text_column=["liked", "more"]).counts().terms
    assert ("comment" in terms, "trees" in terms) == (False, True)


def test_a_common_answer_to_a_second_question_is_no_footer():
    assert "parking" in sc.count([f"{text}\n\nMore parking" for text in prose(40, 5)]).terms


def test_the_lines_of_reprints_are_no_footer():
    story = "\n".join(prose(20, words=10, seed=2))
    texts = [f"{text}\nSent by the zebra post" for text in prose(100)]
    counts = sc.count(texts + [f"Gazette {word}\n{story}" for word in WORDS[:60]])
    assert counts.cleaning.lines == ("Sent by the zebra post",)
    assert (len(counts.roster.rows), counts.copies.sum()) == (160, 59)


@pytest.mark.parametrize(
    "signature",
    ["Ada Zebra", "Zebra", "Keeper of the zebra\nand proud of it", "Ada Zebra\nada{}@example.org"],
)
def test_a_signature_in_three_posts_goes(signature):
    texts = prose(60)
    texts[:3] = [f"{text}\n\n{signature.format(n)}" for n, text in enumerate(texts[:3])]
    assert "zebra" not in sc.count(texts, remove="repeated-lines").terms


def test_non_answers_have_no_terms_and_real_answers_keep_their_words():
    none = [
        "No comment.",
        "N/A",
        " none ",
        "Don’t know",
        "Rien a signaler",
        "k. A.",
        "特になし",
        "No\n\nn/a",
    ]
    real = ["No parking", "Nothing works", "No.\n\nBuses are late", "Trees\n\nNo comment", "“No.”"]
    counts = sc.count(none + real, min_docs=1, language="en")
    assert counts.roster.rows.tolist() == list(range(len(none), len(none + real)))
    assert counts.totals.tolist() == [2, 2, 3, 1, 1]
    assert counts.notices[2].startswith("8 documents set aside, with no answer: 1, 2")
    assert len(sc.count(none + real, min_docs=1, language="en", remove="none").ids) == 13


def test_a_non_answer_is_known_with_its_accents_too():
    texts = ["Rien à dire", "Buses are late", "Trees are green"]
    assert sc.count(texts, min_docs=1, language="en").roster.rows.tolist() == [1, 2]


def test_a_new_non_answer_has_no_place_but_a_query_means_its_word():
    space = sc.fit(sc.count(["n/a", "nothing works", "buses work", "late buses"]))
    assert not sc.fold_in(space, "Nothing").counts.matrix.nnz
    assert sc.search(space, "nothing")["id"][0] == "2"


def test_every_language_has_non_answers_that_are_found():

    lists = tomllib.loads(Path(cleaning.__file__).with_name("non_answers.toml").read_text("utf-8"))
    assert lists.keys() == LANGUAGES.keys()
    phrases = [one for text in lists.values() for one in text.strip().replace("\n", ",").split(",")]
    assert needs.are_non_answers(phrases).all()


@pytest.mark.parametrize("sample", ["state-of-the-union", "synonyms"])
def test_clean_text_loses_nothing(sample):
    assert not list(needs.needed_by(sc.read(f"sample:{sample}").texts))
