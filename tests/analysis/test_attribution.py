import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis import attribution
from splogcore.analysis.attribution import nearest_groups
from splogcore.analysis.questions.shuffling import Care
from tests.themes import WORDS, themed_frame


def by_the_book(space, labels, apart):
    """One document and one group at a time: {group: squared distance} for each document."""
    scores = space.documents.scores
    points = scores / np.linalg.norm(scores, axis=1, keepdims=True)
    for row, point in enumerate(points):
        others = (np.arange(len(points)) != row) & ~space.counts.held_out & (labels != "")
        others &= (apart != apart[row]) | (apart == "")
        groups = {name: points[others & (labels == name)] for name in set(labels[others])}
        own = {name: g.var(axis=0, ddof=1).sum() for name, g in groups.items() if len(g) > 1}
        pooled = own and np.average([*own.values()], weights=[len(groups[n]) - 1 for n in own])
        yield {
            name: np.sum((point - g.mean(axis=0)) ** 2) - own.get(name, pooled or 0) / len(g)
            for name, g in groups.items()
        }


@pytest.fixture
def fitted(write):
    def fitted(frame, recipe=None, dimensions=8, **counting):
        corpus = sc.read(write("texts.csv", frame.to_csv(index=False)), text_column="text")
        return sc.fit(sc.count(corpus, **counting), recipe, dimensions)

    return fitted


@pytest.mark.parametrize("apart", [None, "book"])
@pytest.mark.parametrize(("groups", "books"), [(2, 3), (4, 25), (30, 2), (30, 12)])
def test_the_distances_are_those_of_a_direct_calculation(fitted, monkeypatch, apart, groups, books):
    rng, frame = np.random.default_rng(groups + books), themed_frame(each=10)
    frame["who"] = rng.choice(["", *WORDS[:groups]], 50)
    frame["book"] = rng.choice(["", *WORDS[:books]], 50)
    frame["held"] = rng.choice(["in", "out"], 50, p=[0.8, 0.2])
    space = fitted(frame, hold_out="held=out")
    monkeypatch.setattr(attribution, "_BATCH_CELLS", 700)
    found = nearest_groups(space, "who", Care(apart or "none"))
    units = frame["book"].to_numpy() if apart else np.full(50, "")
    expected = by_the_book(space, frame["who"].to_numpy(), units)
    for row, squares in zip(found.itertuples(), expected, strict=True):
        first, second = sorted(squares, key=squares.get)[:2]
        assert (row.nearest, row.next) == (first, second)
        distances = np.sqrt(np.clip([squares[first], squares[second]], 0, None))
        assert_allclose([row.nearest_distance, row.next_distance], distances, atol=1e-7)


def test_where_labels_mean_nothing_a_large_group_is_not_favoured(fitted):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"text": [" ".join(rng.choice(WORDS, 60)) for _ in range(900)]})
    frame["who"] = ["large"] * 280 + ["small"] * 20 + [""] * 600
    space = fitted(frame, dimensions=100)
    assert 0.35 < np.mean(sc.attribute(space, "who")["nearest"][300:] == "small") < 0.65
    assert 0.35 < sc.attribute(space, "who", summary=True)["balanced_accuracy"][0] < 0.65
    # The control: plain distance to the mean gives the small group far less.
    points = space.documents.scores / space.documents.retained_lengths[:, None]
    large, small = (
        np.linalg.norm(points[300:] - points[rows].mean(axis=0), axis=1)
        for rows in (slice(280), slice(280, 300))
    )
    assert np.mean(small < large) < 0.25


def test_passages_of_one_book_vouch_for_each_other_until_they_are_kept_apart(fitted):
    rng = np.random.default_rng(0)
    rows = [
        (f"book {n}", "ab"[n % 2], " ".join(rng.choice(own, 40)))
        for n, own in enumerate(rng.choice(WORDS, (20, 25)))
        for _ in range(6)
    ]
    space = fitted(pd.DataFrame(rows, columns=["book", "who", "text"]), dimensions=30)
    together, apart = (sc.attribute(space, "who", by, summary=True) for by in ("none", "book"))
    assert together["balanced_accuracy"][0] > 0.95
    assert apart["balanced_accuracy"][0] < 0.65


def test_the_command_places_held_out_and_unlabelled_documents_and_scores_neither(table, write):
    frame = themed_frame()[:100]
    frame.loc[[0, 1, 35, 36], "theme"] = "", "disputed", "disputed", "brass"
    path = write("themes.csv", frame.to_csv(index=False))
    command = "attribute", path, "--label-column", "Theme", "--hold-out", "theme=disputed"
    found = table(*command)
    assert list(found.columns) == ["id", "label", "nearest", "next"]
    assert list(found["label"]) == list(frame["theme"])
    assert list(found["nearest"]) == list(themed_frame()["theme"][:100])
    assert "disputed" not in set(found["next"])
    assert table(*command, "--summary").iloc[0].to_dict() == pytest.approx(
        {"documents": 97, "groups": 4, "balanced_accuracy": (28 / 29 + 3) / 4, "chance": 0.25}
    )
    space = sc.fit(sc.count(sc.read(path), hold_out="theme=disputed"))
    assert sc.attribute(space, "theme").to_numpy().tolist() == found.to_numpy().tolist()


def test_one_known_text_an_author_is_enough_but_cannot_be_checked(fitted):
    frame = themed_frame().iloc[[0, 30, 60, 31]].assign(theme=["a", "b", "c", ""])
    found = sc.attribute(fitted(frame), "theme")
    assert found["nearest"][3] == "b"
    assert not (found["nearest"] == found["label"]).any()
    assert found.attrs["notices"][0].endswith("counts as wrong: a, b, c.")


def test_numbers_are_labels_as_they_were_written(fitted):
    frame = themed_frame(each=4).assign(year=[""] + ["1790"] * 3 + ["1800"] * 16)
    found = sc.attribute(fitted(frame), "year", "none")
    assert list(found.iloc[0, 1:]) == ["", "1790", "1800"]


def test_an_erased_document_is_near_no_group_and_moves_none(fitted):
    texts = ["cat cat dog", "cat cat bird", "dog dog fish", "dog dog bird", "cat dog"]
    frame = pd.DataFrame({"id": [*"vwxyz"], "who": [*"aabba"], "text": texts})
    with_it, without = (
        nearest_groups(fitted(some, sc.Recipe.preset("splog")), "who")
        for some in (frame, frame[:4])
    )
    assert list(with_it.loc[4, ["nearest", "next"]]) == ["", ""]
    assert with_it.attrs["notices"] == ["With no direction, so near no group: z."]
    pd.testing.assert_frame_equal(with_it[:4], without)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--label-column", "author"], "no column 'author'. Choose from: theme, n"),
        (["--label-column", "theme", "--apart", "book"], "no column 'book'"),
        (["--label-column", "n"], "Every document has a different n"),
        (["--label-column", "theme", "--hold-out", "theme!=harp"], "two groups by theme"),
    ],
)
def test_columns_that_cannot_serve_are_refused(splog, write, flags, message):
    frame = themed_frame(each=4).assign(n=np.arange(20) / 8)
    result = splog("attribute", write("themes.csv", frame.to_csv(index=False)), *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_too_many_groups_are_refused_before_the_fit(splog, write, fitted, monkeypatch):
    frame = themed_frame(each=4).assign(who=[*"abcd"] * 5)
    space, path = fitted(frame), write("themes.csv", frame.to_csv(index=False))
    monkeypatch.setattr(attribution, "MOST_GROUPS", 4)
    assert splog("attribute", path, "--label-column", "who").exit_code == 0
    monkeypatch.delattr("splogcore.latent.fitting.truncated_svd")
    message = "theme has 5 values, and at most 4 groups"
    assert message in splog("attribute", path, "--label-column", "theme").stderr
    with pytest.raises(sc.SplogError, match=message):
        sc.attribute(space, "theme")


def test_the_federalist_papers_go_to_their_authors(table, corpora):
    flags = "--label-column", "author", "--hold-out", "author=Disputed"
    found = table("attribute", corpora / "federalist.csv", *flags).value_counts(
        ["label", "nearest"]
    )
    assert found["Hamilton", "Hamilton"] >= 46
    assert found["Madison", "Madison"] >= 12
    assert found["Jay", "Jay"] == 5
    assert found["Disputed", "Madison"] >= 11


def test_so_they_do_by_their_commonest_words_alone(corpora):
    corpus = sc.read(corpora / "federalist.csv")
    counts = sc.count(corpus, stop_words="none", max_terms=100, hold_out="author=disputed")
    found = sc.attribute(sc.fit(counts, sc.Recipe.preset("style")), "author")
    assert list(found["nearest"][counts.held_out]).count("Madison") >= 11
    assert (found["nearest"] == found["label"])[~counts.held_out].mean() > 0.85
