import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

import splogcore as sc


@pytest.mark.parametrize("seed", range(24))
def test_runs_are_counted_as_scikit_learn_counts_them(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr("splogcore.runtime.threads.BATCH_CHARACTERS", rng.choice([60, 10**6]))
    words = ["ant", "bee", "cat", "dog"]
    texts = [" ".join(rng.choice(words, size)) for size in rng.choice([1, 2, 3, 9, 400], 14)]
    shortest, least = int(rng.integers(1, 4)), int(rng.integers(1, 3))
    ngrams = shortest, shortest + int(rng.integers(3))
    unit, analyzer = [("words", "word"), ("characters", "char")][seed % 2]
    counts = sc.count(texts, ngrams=ngrams, unit=unit, min_docs=least, stop_words="none")
    spelled = [text.replace(" ", "␣") + "␣" for text in texts] if seed % 2 else texts
    peer = CountVectorizer(ngram_range=ngrams, analyzer=analyzer, min_df=least)
    expected = peer.fit_transform(spelled).toarray()
    assert list(counts.terms) == list(peer.get_feature_names_out())
    assert np.array_equal(counts.matrix.toarray(), expected[expected.any(axis=1)])


def test_runs_that_are_all_too_rare_are_said_to_be():
    with pytest.raises(sc.SplogError, match="none occurs in 2 or more"):
        sc.count(["ant bee", "cat dog"], ngrams=(2, 2), min_docs=2)
