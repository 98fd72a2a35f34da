from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis.search import typed_query, word_similarities
from splogcore.transform.recipe import PRESETS
from tests.dense_reference import dense_transform
from tests.themes import WORDS


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def cosines(space, query):
    found = sc.search(space, query, top=None).set_index("id")["similarity"]
    return found[list(space.documents.ids)].to_numpy()


@pytest.fixture(scope="module")
def addresses():
    return sc.fit(sc.count(sc.read("sample:state-of-the-union")))


def test_slavery_finds_the_years_around_the_civil_war(table):
    found = table("search", "sample:state-of-the-union", "--query", "slavery", "--top", 3)
    assert [1850 <= int(name[:4]) <= 1870 for name in found["id"]] == [True] * 3


def test_one_word_finds_the_addresses_that_hold_it(addresses):
    holds = addresses.counts.matrix.T.tocsr()
    df = np.diff(holds.indptr)
    terms = np.random.default_rng(0).choice(np.flatnonzero((df >= 10) & (df <= 40)), 300, False)
    found = [sc.search(addresses, addresses.counts.terms[term])["id"] for term in terms]
    rows = map(addresses.documents.find, found)
    assert np.mean([*map(np.isin, rows, (holds[[term]].indices for term in terms))]) >= 0.72


def test_a_pasted_address_finds_itself(addresses):
    for row in range(0, 237, 30):
        found = sc.search(addresses, addresses.counts.corpus.texts[row], top=1)
        assert list(found["id"]) == [addresses.documents.ids[row]]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_query_takes_the_recipes_scalings_and_none_of_its_means(themed_space, preset):
    counts, recipe = themed_space.counts, sc.Recipe.preset(preset)
    space, dense = sc.fit(counts, recipe, 12), counts.matrix.toarray()
    a, q = dense_transform(dense, recipe), dense_transform(dense, replace(recipe, demean="none"))[3]
    if recipe.weight == "chi-square":
        q = dense[3] / np.sqrt(dense.sum(axis=0))
    text = counts.corpus.texts[3]
    assert_allclose(
        cosines(space, text), unit(a @ space.loadings) @ unit(q @ space.loadings), atol=1e-9
    )
    by_words = word_similarities(space, typed_query(space, text)[0])
    assert_allclose(by_words[0], unit(a) @ unit(q), atol=1e-9)


@pytest.mark.parametrize("distortion", ["splog", "interval"])
def test_a_query_that_the_distortion_would_zero_is_its_weighted_counts(themed_space, distortion):
    space = sc.fit(themed_space.counts, sc.Recipe(distortion=distortion, weight="idf"), 12)
    columns = space.terms.find(WORDS[[0, 70]])
    idf = np.log(150 / np.count_nonzero(space.counts.matrix.toarray(), axis=0))[columns]
    expected = unit(space.documents.scores) @ unit(idf @ space.loadings[columns])
    assert_allclose(cosines(space, f"{WORDS[0]} {WORDS[70]}"), expected, atol=1e-9)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_word_counts_against_as_much_as_it_would_count_for(themed_space, preset):
    space = sc.fit(themed_space.counts, sc.Recipe.preset(preset), 12)
    plus, minus = (
        typed_query(space, f"{WORDS[0]} {sign}{WORDS[12]}")[0].cells.toarray()[0]
        for sign in ("", "-")
    )
    plus[space.terms.find([WORDS[12]])] *= -1
    assert_allclose(minus, plus)


def test_a_minus_chooses_between_two_meanings(splog):
    space = sc.fit(sc.count(sc.read("sample:synonyms")), dimensions=4)
    assert list(sc.search(space, "bank -river", 2)["id"]) == ["loan for wheels", "house loan"]
    assert list(sc.search(space, "bank -money", 2)["id"]) == ["flooded ford", "old bridge"]
    told = splog("search", "sample:synonyms", "--query", "-river").stderr
    assert "Counted against: river. Nothing counts in favour" in told
    assert_allclose(cosines(space, "-river"), -cosines(space, "river"))


@pytest.mark.parametrize("form", ["{}-{}", "{} - {}", "{} --{}", "{}- {}", "{} —{}", "{} -5 {}"])
def test_the_dashes_of_prose_count_nothing_against(themed_space, form):
    assert_allclose(
        cosines(themed_space, form.format(*WORDS[[0, 12]])),
        cosines(themed_space, f"{WORDS[0]} {WORDS[12]}"),
    )


def test_a_tables_term_may_begin_with_a_hyphen():
    table = pd.DataFrame([[5, 0], [0, 5]], index=["running", "walked"], columns=["-ing", "-ed"])
    assert sc.search(sc.fit(table, sc.Recipe()), "-ing")["id"][0] == "running"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("zebra", "None of the query's words"),
        ("-zebra", "None of the query's words"),
        ("-", "None of the query's words"),
        ("cat -cat", "no part of this query"),
        ("dog", "no part of this query"),  # IDF erases it
        ("fish", "no part of this query"),  # in a discarded dimension
    ],
)
def test_a_query_with_no_direction_finds_nothing_and_says_why(query, cause):
    counts = sc.count(["cat cat cat dog", "cat cat dog", "fish dog"], min_docs=1)
    found = sc.search(sc.fit(counts, sc.Recipe(weight="idf"), 1), query)
    assert found.empty
    assert cause in found.attrs["notices"][-1]


def test_deerwesters_query_finds_the_five_and_none_of_the_four(table, splog):
    command = "search", "sample:deerwester", "--preset", "raw", "--dimensions", 2, "--query"
    found = table(*command, "human computer interaction").set_index("id")["similarity"]
    assert found[[f"c{n}" for n in range(1, 6)]].min() > 0.9
    assert found[[f"m{n}" for n in range(1, 5)]].max() < 0.1
    assert found.is_monotonic_decreasing
    unknown = splog(*command, "zebra")
    assert (unknown.exit_code, unknown.stdout) == (0, "id,similarity\n")
    assert "zebra" in unknown.stderr
    assert splog(*command, " ").exit_code == 2
