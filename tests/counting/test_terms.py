import numpy as np
import pytest
from numpy.testing import assert_allclose

import splogcore as sc

# Each language's code, and its word for "rights" or "freedom".
UDHR = {
    "arabic": ("ar", "الحقوق"),
    "chinese": ("zh", "权利"),
    "english": ("en", "rights"),
    "finnish": ("fi", "oikeus"),
    "french": ("fr", "libertés"),
    "german": ("de", "freiheit"),
    "greek": ("el", "δικαίωμα"),
    "hindi": ("hi", "अधिकार"),
    "japanese": ("ja", "権利"),
    "korean": ("ko", "권리를"),
    "russian": ("ru", "право"),
    "spanish": ("es", "derechos"),
    "thai": ("th", "สิทธิ"),
    "turkish": ("tr", "hakkı"),
}


def cells(texts, **options):
    return {(i, term): n for i, term, n in sc.count(texts, **options).to_frame().values}


@pytest.mark.parametrize("language", UDHR)
def test_each_language_gives_real_words_and_a_map(corpora, language):
    code, word = UDHR[language]
    counts = sc.count(sc.read(corpora / "udhr" / f"{language}.txt"))
    assert counts.rules.language == code
    assert word in [counts.terms[i] for i in np.argsort(-counts.matrix.sum(axis=0))[:15]]
    view = sc.project(sc.fit(counts))
    assert len(view.ids) == 31
    assert np.all(view.shown > 0)


@pytest.mark.parametrize("batch", [5, 10**6])
def test_a_stem_is_shown_as_its_commonest_word(monkeypatch, batch):
    monkeypatch.setattr("splogcore.runtime.threads.BATCH_CHARACTERS", batch)
    texts = ["studied pony", "studies ponies studies", "study"]
    assert cells(texts, stem=True) == {
        ("1", "studies"): 1,
        ("1", "pony"): 1,
        ("2", "studies"): 2,
        ("2", "pony"): 1,
        ("3", "studies"): 1,
    }


def test_stemming_follows_the_language():
    assert cells(["книги книга книги"], stem=True, language="russian") == {("1", "книги"): 3}
    counts = sc.count(["我们喜欢自由"], stem=True)
    assert counts.notices == ("There is no stemming for Chinese, so no word forms were merged.",)
    with pytest.raises(sc.SplogError, match="no language 'elvish'"):
        sc.count(["cat"], language="elvish")


def test_word_ngrams_stay_inside_a_document():
    found = cells(["red fox, the red fox", "owl"], ngrams=(1, 2))
    assert found == {
        ("1", "red"): 2,
        ("1", "fox"): 2,
        ("1", "red fox"): 2,
        ("1", "fox red"): 1,
        ("2", "owl"): 1,
    }


def test_character_ngrams_keep_function_words_spaces_and_punctuation():
    assert set(sc.count(["The  end!"], unit="characters", ngrams=3).terms) == {
        *("the", "he␣", "e␣e", "␣en", "end", "nd!", "d!␣")
    }


@pytest.mark.parametrize("ngrams", [(2, 1), (0, 1), (1, 9), (1, 2, 3), "one"])
def test_a_bad_ngram_range_is_refused(ngrams):
    with pytest.raises(sc.SplogError, match=r"n-?gram"):
        sc.count(["cat"], ngrams=ngrams)


@pytest.mark.parametrize(
    ("text", "negations"),
    [
        ("Le chat ne mange pas dans la maison", {"ne", "pas"}),
        ("The cat is not in the house, and never was", {"not", "never"}),
    ],
)
def test_negations_are_counted_unless_they_are_dropped(text, negations):
    kept, dropped = sc.count([text]), sc.count([text], keep_negations=False)
    assert set(kept.terms) - set(dropped.terms) == negations


def test_one_language_s_negation_is_still_another_s_stop_word():
    counts = sc.count(["le chat et le chien"], stop_words=["list:french", "list:finnish"])
    assert counts.terms == ("chat", "chien")


@pytest.mark.parametrize(
    "options", [{"stem": True, "ngrams": (1, 2)}, {"unit": "characters", "ngrams": (2, 4)}]
)
def test_new_text_is_counted_by_the_fitted_rules(options):
    corpus = sc.read("sample:synonyms")
    space = sc.fit(sc.count(corpus, **options))
    # One at a time, so that its own commonest forms differ from the corpus's.
    for row in (8, 13, 19):
        folded = sc.project(sc.fold_in(space, corpus.texts[row]))
        assert_allclose(folded.xy[0], sc.project(space).xy[row], atol=1e-10)


def test_degenerate_corpora_give_a_sound_result_or_name_the_cause():
    two = sc.project(sc.fit(sc.count(["red fox", "grey owl"]), dimensions=50))
    assert_allclose(np.abs(two.xy), [[1, 0], [1, 0]], atol=1e-12)
    with_empty = sc.count(["red fox", "", "the", "grey owl"])
    assert with_empty.notices == ("2 documents set aside, with no terms: 2, 3.",)
    with pytest.raises(sc.SplogError, match="weight idf turns every document to zeros"):
        sc.fit(sc.count(["red fox"] * 3))
    twins = sc.project(sc.fit(sc.count(["red fox", "red fox", "grey owl", "grey fox"])))
    assert_allclose(twins.xy[0], twins.xy[1])


def test_an_ignored_term_goes_as_it_is_shown():
    texts = ["The red fox taxed the red foxes"]
    assert sc.count(texts, ignore="RED").terms == ("fox", "foxes", "taxed")
    assert sc.count(texts, ignore=["foxes", "tax"], stem=True).terms == ("red",)
    assert sc.count(texts[0].split(" taxed")[:1], ignore="red fox", ngrams=(1, 2)).terms == (
        "fox",
        "red",
    )
