import random
import unicodedata
from collections import Counter

import pytest

import splogcore as sc
from splogcore.counting import tally
from splogcore.counting.words import words_of


def terms(*texts, **options):
    return set(sc.count(list(texts), **options).terms)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We’ll and we'll", "we'll and we'll"),
        ("l’histoire d'un jour, aujourd'hui", "histoire un jour aujourd'hui"),
        ("user-perceived", "user perceived"),
        ("the end.Next foo_bar _this_ 'quoted'", "the end next foo bar this quoted"),
        ("the U.S. at 3.14 o'clock", "the u.s at 3.14 o'clock"),
        ("ﬁnal oﬃce co\u00adoperate Splog™ note²", "final office cooperate splog note"),
        (unicodedata.normalize("NFD", "Café naïve"), "café naïve"),
        ("Straße ΛΟΓΟΣ", "straße λογος"),
        ("मानव अधिकारों की घोषणा।", "मानव अधिकारों की घोषणा"),
        ("我们喜欢自由。", "我们 喜欢 自由"),
        ("人間は自由である", "人間 は 自由 で ある"),
        ("ทำงานด้วยกัน", "ทำงาน ด้วย กัน"),
        ("كَتَبَ كـتب، كتب", "كتب كتب كتب"),
        ("İstanbul 😀 👩‍👩‍👧 —", "istanbul"),
    ],
)
def test_words_have_one_spelling(text, words):
    assert words_of(text) == words.split()


def test_turkish_keeps_its_two_letters_i_apart():
    found = terms("IŞIK ve ışık için bu bir İNSAN ile insan gibi ama her şey")
    assert found == {"ışık", "insan"}


def test_english_stop_words_are_only_function_words():
    kept = terms("The system is not a computer, and no research was done by them")
    assert kept == {"system", "not", "computer", "no", "research", "done"}


def test_stop_words_follow_the_language():
    assert terms("Le chat est dans la maison et il mange") == {"chat", "maison", "mange"}
    assert terms("le chat the cat", stop_words="French") == {"chat", "the", "cat"}


def test_keywords_are_not_taken_for_a_foreign_language():
    words = "die cast metal war hat red car come tax men son ten art bad gift"
    assert terms(words) == set(words.split())


def test_stop_words_from_a_list_a_file_or_none(write):
    assert terms("The cat sat", stop_words=["CAT"]) == {"the", "sat"}
    assert terms("The cat sat", stop_words=str(write("s.txt", "\ufeffThe\r\nsat"))) == {"cat"}
    assert terms("The cat sat", stop_words="none") == {"the", "cat", "sat"}
    with pytest.raises(sc.SplogError, match="neither a known language nor a file"):
        terms("cat", stop_words="klingon")


def test_numbers_are_left_out_unless_asked_for():
    assert terms("covid19 cost 1,000.50 in 2020") == {"covid19", "cost"}
    assert terms("cost 1,000.50 in 2020", numbers=True) == {"cost", "1,000.50", "2020"}


def test_the_minimum_documents_is_two_from_ten_documents():
    assert terms(*["cat"] * 8, "cat dog") == {"cat", "dog"}
    assert terms(*["cat"] * 9, "cat dog") == {"cat"}


def test_most_terms_keeps_the_commonest_and_breaks_ties_by_spelling():
    assert terms("pear pear pear fig fig date date kiwi", max_terms=2) == {"pear", "date"}


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["the", "", "42"], {}, "only stop words"),
        (["cat", "dog"], {"min_docs": 2}, "min-docs"),
        (["cat"], {"max_terms": 0}, "max_terms"),
        (["cat", None], {}, "Document 2 is None"),
        ([], {}, "empty"),
        ("papers.csv", {}, "read it first"),
    ],
)
def test_nothing_to_count_names_the_cause(texts, options, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.count(texts, **options)


@pytest.mark.parametrize("seed", range(5))
def test_batched_counts_equal_counting_each_text_alone(seed, monkeypatch):
    monkeypatch.setattr("splogcore.runtime.threads.BATCH_CHARACTERS", 200)
    monkeypatch.setattr(tally, "_BATCHES_A_ROUND", 3)
    rng = random.Random(seed)
    bits = [
        *"ab É.,'’-_ \n\t\xa0\u3000\x1f\x85\u2028\u0301猫😀",
        "cat",
        "l'",
        "12",
        "自由",
        "\ud800",
    ]
    texts = ["".join(rng.choices(bits, k=rng.randrange(60))) for _ in range(100)]
    texts += ["".join(rng.choices("abIl12.,'_: ", k=30)) for _ in range(300)]
    counts = sc.count(texts, stop_words="none", min_docs=1, numbers=True)
    expected = {
        (str(number), word): times
        for number, text in enumerate(counts.corpus.texts, 1)
        for word, times in Counter(words_of(text)).items()
    }
    assert {(i, term): n for i, term, n in counts.to_frame().values} == expected


def test_a_stop_list_keeps_what_a_text_is_about():
    assert terms("Это не война, а мир и жизнь") == {"не", "война", "мир", "жизнь"}
