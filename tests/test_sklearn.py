import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import splogcore as sc
from splogcore.sklearn import SplogLSA


@pytest.fixture(scope="module")
def corpus():
    return sc.read("sample:synonyms")


@estimator_checks.parametrize_with_checks([SplogLSA()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_set_output_transform_pandas,
    ],
)
def test_feature_names(check):
    check("SplogLSA", SplogLSA(2))


def test_it_is_the_librarys_fit(corpus):
    counts = sc.count(corpus)
    space = sc.fit(counts, sc.Recipe(distortion="splog", weight="idf", length="l2"), 5)
    lsa = SplogLSA(5, preset="tfidf", distortion="splog").fit(counts.matrix)
    assert lsa.recipe_ == space.recipe
    assert_allclose(lsa.singular_values_, space.singular_values)
    assert_allclose(
        lsa.transform(counts.matrix)[:, :2], sc.project(space, scale="principal").xy, atol=1e-10
    )
    assert lsa.get_feature_names_out().tolist() == [f"sploglsa{n}" for n in range(5)]


def test_a_grid_search_over_a_pipeline_finds_the_topics(corpus):
    steps = CountVectorizer(stop_words="english"), SplogLSA(), KNeighborsClassifier(3)
    grid = {"sploglsa__n_components": [1, 3], "sploglsa__demean": ["none", "both"]}
    search = GridSearchCV(make_pipeline(*steps), grid, cv=3, error_score="raise")
    search.fit(list(corpus.texts), corpus.metadata["topic"].tolist())
    assert search.best_params_["sploglsa__n_components"] == 3
    assert search.best_score_ > 0.8


def test_an_empty_row_keeps_its_place_and_has_no_direction():
    counts = sparse.csr_matrix([[2, 1, 0], [0, 0, 0], [0, 3, 1], [1, 0, 4]])
    scores = SplogLSA(9).fit_transform(counts)
    assert scores.shape == (4, 2)
    assert np.any(scores, axis=1).tolist() == [True, False, True, True]


def test_a_wrong_option_is_named():
    with pytest.raises(sc.SplogError, match="no distortion 'cube'"):
        SplogLSA(distortion="cube").fit(np.eye(3))
