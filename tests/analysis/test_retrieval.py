import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis import retrieval
from splogcore.analysis.retrieval import evaluate, query_scores
from splogcore.analysis.search import typed_query, word_similarities
from splogcore.reading.judgements import Judged
from tests.dense_reference import random_counts

QUERIES = "id,text\nq1,human computer interaction\nq2,graph minors\nq3,zebra\nq4,time\n"
QRELS = "".join(f"q1 0 c{n} 1\n" for n in range(1, 6)) + "q2 0 m1 1\nq2 0 m4 2\nq3 0 c1 1\n"


def by_the_book(similarity, relevant):
    """Walk down the ranking."""
    order = sorted(range(len(similarity)), key=lambda row: (-similarity[row], row in relevant))
    ranks = [rank for rank, row in enumerate(order, 1) if row in relevant]
    points = [(Fraction(hit, len(relevant)), hit / rank) for hit, rank in enumerate(ranks, 1)]
    curve = [max(p for recall, p in points if recall >= Fraction(tenth, 10)) for tenth in range(11)]
    return [sum(p for _, p in points) / len(relevant), *curve]


def test_a_worked_example():
    scores = query_scores(np.array([0.9, 0.8, 0.7, 0.6, 0.5]), np.array([0, 3, 4]))
    assert_allclose(scores, [(1 + 2 / 4 + 3 / 5) / 3, 1, 1, 1, 1, *[0.6] * 7])


def test_scores_are_those_of_a_walk_down_the_ranking_with_ties_against_us():
    rng = np.random.default_rng(0)
    for _ in range(100):
        similarity = rng.integers(-3, 9, 40) / 10
        relevant = rng.permutation(40)[: rng.choice([1, 3, 7, 10, 30, 40])]
        dust = rng.normal(0, 1e-15, 40)
        assert_allclose(
            query_scores(similarity + dust, relevant), by_the_book(similarity, relevant)
        )


def test_a_document_that_cannot_be_found_counts_as_missed():
    assert query_scores(np.array([0.9, 0.1]), np.array([0, -1])).tolist() == [
        0.5,
        *[1] * 6,
        *[0] * 5,
    ]


@pytest.fixture
def trial():
    rng, counts = np.random.default_rng(1), sc.count(random_counts(1, 30, 25))
    texts = tuple(" ".join(rng.choice(counts.terms, 4)) for _ in range(7))
    relevant = tuple(tuple(rng.choice(counts.ids, 5, replace=False).tolist()) for _ in texts)
    return counts, Judged(tuple("abcdefg"), texts, relevant, ())


def test_the_rankings_are_those_of_a_search_however_the_queries_are_batched(trial, monkeypatch):
    counts, judged = trial
    space = sc.fit(counts, dimensions=6)
    monkeypatch.setattr(retrieval, "_BATCH_CELLS", 90)
    result = evaluate(space, judged)
    relevant = [space.documents.find(ids) for ids in judged.relevant]
    queries = [typed_query(space, text)[0] for text in judged.texts]
    by_lsa = [space.documents.cosines(query.points.scores[0]) for query in queries]
    by_words = [word_similarities(space, query)[0] for query in queries]
    for scores, cosines in (result.lsa, by_lsa), (result.words, by_words):
        assert_allclose(scores.table, list(map(by_the_book, cosines, relevant)))


def test_cutting_one_fit_short_gives_what_a_smaller_fit_would(trial):
    counts, judged = trial
    swept = evaluate(sc.fit(counts, dimensions=20), judged, sweep=True).by_dimensions
    assert (min(swept), max(swept)) == (1, 20)
    for size in (1, 2, 5):
        assert_allclose(
            swept[size].table, evaluate(sc.fit(counts, dimensions=size), judged).lsa.table
        )


def test_a_dash_in_a_judged_query_counts_nothing_against():
    space = sc.fit(sc.count(["cat dog", "dog bird", "bird cat"]), sc.Recipe())
    result = evaluate(space, Judged(("a",), ("cat -dog",), (("1",),), ()))
    assert result.lsa.mean_average_precision == result.words.mean_average_precision == 1


def test_queries_with_no_direction_score_nothing():
    counts = sc.count(["cat cat dog", "dog bird bird", "the", "bird cat cat dog"])
    judged = Judged(("a", "b", "c"), ("zebra", "dog", "bird"), (("1",), ("1",), ("2", "3")), ())
    result = evaluate(sc.fit(counts, sc.Recipe(weight="idf")), judged)
    assert result.words.average_precisions.tolist() == [0, 0, 0.5]
    assert result.lsa.average_precisions.tolist() == [0, 0, 0.5]
    assert result.notices == (
        "Queries with no known term, scored 0: 1 (a).",
        "Queries that the recipe turns to zeros, scored 0: 1 (b).",
        "1 relevant pair counted as missed: the document has no terms.",
    )


def test_the_command(splog, write):
    files = "--queries", write("q.csv", QUERIES), "--qrels", write("qrels", QRELS)
    result = splog("evaluate", "sample:deerwester", "--dimensions", 2, *files)
    assert result.stdout.splitlines()[0] == "method,mean_average_precision,precision_9pt"
    scores = pd.read_csv(io.StringIO(result.stdout), index_col=0)["mean_average_precision"]
    # Words miss c3, c5 and m1, which tie at 0 with all the rest; and m4 ties with m3.
    assert scores["words"] == pytest.approx(((3 + 4 / 8 + 5 / 9) / 5 + (1 / 2 + 2 / 9) / 2) / 3)
    assert list(scores.index) == ["words", "lsa"]
    assert scores["lsa"] > scores["words"]
    assert "Queries without judgements, left out: 1 (q4)." in result.stderr
    assert "Scored 3 queries" in result.stderr


def test_the_command_refuses_bad_files_and_keeps_good_ones(splog, write):
    queries, qrels = write("q.csv", QUERIES), write("qrels.csv", QRELS)
    start = "evaluate", "sample:deerwester", "--queries", queries, "--qrels"
    for rest, message in [(["gone.txt"], "Cannot read"), ([qrels, "--out", qrels], "overwrite")]:
        result = splog(*start, *rest)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
    assert qrels.read_text() == QRELS


@pytest.fixture
def measured(table, corpora):
    def measured(name, preset):
        docs, queries, qrels = (corpora / name / f"{f}.csv" for f in ("docs", "queries", "qrels"))
        flags = "--queries", queries, "--qrels", qrels, "--preset", preset
        return table("evaluate", docs, *flags).set_index("method")

    return measured


def test_deerwesters_precision_on_med(measured):
    assert_allclose(measured("med", "raw")["precision_9pt"], [0.45, 0.51], atol=0.03)


@pytest.mark.parametrize(("name", "least"), [("med", 0.68), ("cisi", 0.23)])
def test_the_default_recipe_retrieves_well(measured, name, least):
    assert measured(name, "balanced").loc["lsa", "mean_average_precision"] >= least
