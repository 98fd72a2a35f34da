import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.transform.recipe import PRESETS


@pytest.fixture(scope="module")
def synonyms():
    return sc.read("sample:synonyms")


@pytest.fixture(scope="module")
def deerwester():
    return sc.fit(sc.count(sc.read("sample:deerwester")), sc.Recipe(), dimensions=2)


def directions(space, **arguments):
    view = sc.project(space, scale="renormalized", **arguments)
    return dict(zip(view.ids, view.xy, strict=True))


@pytest.mark.parametrize("preset", PRESETS)
def test_fitted_text_folds_in_onto_itself(synonyms, preset):
    space = sc.fit(sc.count(synonyms), sc.Recipe.preset(preset), dimensions=5)
    view = sc.project(space)
    folded = sc.project(sc.fold_in(space, synonyms.texts[3:9]))
    assert_allclose(folded.xy, view.xy[3:9], atol=1e-10)
    assert_allclose(folded.hidden, view.hidden[3:9], atol=1e-10)


def test_deerwesters_query_finds_titles_that_share_no_word_with_it(deerwester):
    folded = sc.fold_in(deerwester, "Human COMPUTER interaction")
    query = directions(folded)["1"]
    near = {name for name, unit in directions(deerwester).items() if unit @ query > 0.9}
    assert near == {"c1", "c2", "c3", "c4", "c5"}
    assert "interaction" in sc.project(folded).notices[0]


def test_landauers_correlations_in_the_rank_two_reconstruction(deerwester):
    rebuilt = sc.project(deerwester, scale="principal").xy @ deerwester.loadings.T
    human, user, minors = map(deerwester.counts.terms.index, ["human", "user", "minors"])
    before = np.corrcoef(deerwester.counts.matrix.toarray().T)[human, [user, minors]]
    assert_allclose(before, [-0.38, -0.29], atol=0.005)
    assert_allclose(np.corrcoef(rebuilt.T)[human, [user, minors]], [0.94, -0.83], atol=0.005)


def test_text_with_no_known_term_has_no_direction(synonyms):
    view = sc.project(sc.fold_in(sc.fit(sc.count(synonyms)), ["zebra", "", "river"]))
    assert view.discarded[:2].tolist() == [1, 1]
    assert view.shown[2] > 0
    assert "No known term, so no direction: 1, 2" in view.notices[1]


def test_the_teaching_sample_shows_what_its_description_says(synonyms):
    counts = sc.count(synonyms)
    car, automobile = (counts.matrix[:, counts.terms.index(w)] for w in ("car", "automobile"))
    assert car @ automobile == 0
    space = sc.fit(counts)
    term = directions(space, points="terms")
    assert term["car"] @ term["automobile"] > 0.95
    for ambiguous in ("bank", "current"):
        blend = np.linalg.solve(np.column_stack([term["account"], term["stream"]]), term[ambiguous])
        assert blend.min() > 0.2


def test_fit_leaves_the_callers_matrix_alone():
    matrix = sparse.csr_array(([2.0, 0.0, 1.0, 4.0], [1, 0, 0, 2], [0, 2, 2, 4]), (3, 3))
    space = sc.fit(matrix, sc.Recipe(distortion="log"))
    assert matrix.data.tolist() == [2, 0, 1, 4]
    assert matrix.data.flags.writeable
    assert sc.project(space).ids == ("1", "3")
    assert "1 document set aside, with no terms: 2" in space.counts.notices[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sc.fit([[1, -2], [1, 1]]), "row 1, column 2 is -2"),
        (lambda: sc.fit([[1, 2], [np.nan, 1]]), "row 2, column 1 is missing"),
        (lambda: sc.fit([[1, 2], [np.inf, 1]]), "row 2, column 1 is inf"),
        (lambda: sc.fit([[1, 2], [1]]), "rows of one length"),
        (lambda: sc.fit(np.zeros((2, 2))), "Every count"),
        (lambda: sc.fit(np.zeros((0, 2))), "no row"),
        (lambda: sc.fit([[1, 2]]), "two or more documents"),
        (lambda: sc.fit(["a text", "another"]), "Call count first"),
        (lambda: sc.fit(np.eye(3), "raw"), "Expected a Recipe"),
        (lambda: sc.fit(np.eye(3), dimensions=0), "dimensions must be"),
        (lambda: sc.project(np.eye(3)), "Expected the Space"),
        (lambda: sc.fold_in(sc.fit(np.eye(3)), np.eye(2)), "2 columns.*3 terms"),
    ],
)
def test_mistakes_raise_splog_error(call, message):
    with pytest.raises(sc.SplogError, match=message):
        call()
