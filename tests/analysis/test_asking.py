"""What a point, a pair and a group are told."""

import numpy as np
import pytest

import splogcore as sc
from splogcore.analysis.neighbours import neighbours_of, pair_of
from splogcore.analysis.words import contributions, distinctive_terms, shared
from splogcore.figures.passages import excerpt, highlighted
from tests.dense_reference import dense_transform
from tests.themes import WORDS


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.mark.parametrize("points", ["documents", "terms"])
def test_the_cells_parts_add_up_to_what_is_shown_and_lost(themed_space, points):
    view = sc.project(themed_space, points=points, rotate="varimax", axes=(2, 3))
    for row in (0, 70):
        parts = contributions(themed_space, view, row)
        assert parts.shown.sum() == pytest.approx(view.shown[row])
        assert parts.lost.sum() == pytest.approx(view.lost[row])


def test_a_loud_documents_own_words_are_shown_and_a_quiet_ones_are_lost(themed_space):
    view = sc.project(themed_space)
    loud = contributions(themed_space, view, 0)
    assert {loud.names[i] for i in loud.strongest(loud.shown, 5)} <= set(WORDS[:12])
    quiet = contributions(themed_space, view, 100)
    own = np.isin(quiet.names, WORDS[36:48])
    assert quiet.lost[own].sum() > 3 * quiet.shown[own].sum()


def test_a_point_that_is_shown_whole_has_its_strongest_words_behind_that():
    space = sc.fit(sc.count(sc.read("sample:synonyms")))
    view = sc.project(space, toward="flat tyre")
    parts = contributions(space, view, view.ids.index("flat tyre"))
    assert parts.names[parts.strongest(parts.shown, 8)[0]] == "tyre"
    assert not parts.strongest(parts.lost, 8).size


def test_true_neighbours_share_the_theme_and_false_ones_only_the_place(themed_space):
    view = sc.project(themed_space)
    scores = unit(themed_space.documents.scores)
    strangers = 0
    for row in range(60, 150, 7):
        found = neighbours_of(themed_space, "documents", view.xy, row)
        order = np.argsort(-scores @ scores[row])
        assert list(found.true) == list(order[1:6])
        assert not set(found.false) & set(order[:11])
        assert set(found.false) <= set(
            np.argsort(np.linalg.norm(view.xy - view.xy[row], axis=1))[:6]
        )
        strangers += np.sum(found.false // 30 != row // 30)
    assert strangers > 20


def test_a_pair_is_measured_on_the_map_in_k_dimensions_and_whole(themed_space):
    view = sc.project(themed_space)
    a = unit(dense_transform(themed_space.counts.matrix.toarray(), themed_space.recipe))[[3, 99]]
    kept = a @ themed_space.loadings
    for apart, rows in zip(pair_of(themed_space, view, 3, 99), (kept[:, :2], kept, a), strict=True):
        assert apart.cosine == pytest.approx(np.dot(*unit(rows)))
        assert np.cos(np.radians(apart.degrees)) == pytest.approx(apart.cosine)
        assert apart.distance == pytest.approx(np.linalg.norm(rows[0] - rows[1]))
    first, second = (set(themed_space.counts.corpus.texts[row].split()) for row in (3, 99))
    assert set(shared(themed_space, "documents", 3, 99, 100)) == first & second


def test_a_groups_distinctive_words_are_its_own(themed_space):
    assert set(distinctive_terms(themed_space, np.arange(90, 120), 12)["term"]) == set(WORDS[36:48])
    assert distinctive_terms(themed_space, np.arange(150), 12).empty


def test_themes_are_a_column_that_can_be_spread(themed_space, table, themes):
    view = sc.project(themed_space, themes=5, separate="theme")
    assert view.to_frame().groupby("theme").size().tolist() == [30] * 5
    assert "chosen with the labels in theme" in view.notices[0]
    printed = table("map", themes, "--dimensions", 12, "--themes", 5, "--separate", "theme")
    assert printed["x"].tolist() == pytest.approx(view.xy[:, 0])


@pytest.mark.parametrize(
    ("options", "term", "expected"),
    [
        ({}, "we'll", "<b>We’ll</b> tax &lt;i&gt; the Taxes, taxing well"),
        ({"stem": True}, "tax", "We’ll <b>tax</b> &lt;i&gt; the <b>Taxes</b>, <b>taxing</b> well"),
        ({"ngrams": (1, 2)}, "taxes taxing", "We’ll tax &lt;i&gt; the <b>Taxes, taxing</b> well"),
        (
            {"unit": "characters", "ngrams": 3},
            "e␣t",
            "We’ll tax &lt;i&gt; th<b>e T</b>axes, taxing well",
        ),
    ],
)
def test_terms_are_marked_as_they_were_written_and_the_rest_stays_text(options, term, expected):
    text = "We’ll tax <i> the Taxes, taxing well"
    rules = sc.count([text, "tax"], stop_words=["the"], language="en", **options).rules
    marked = highlighted(text, {term: "x"}, rules)
    assert marked.replace('<mark class="x">', "<b>").replace("</mark>", "</b>") == expected


def test_an_excerpt_finds_a_term_deep_in_a_long_text():
    found = excerpt("hay " * 9000 + "Needle " + "hay " * 9000, {"needle": "x"}, None)
    assert found.startswith("…hay")
    assert '<mark class="x">Needle</mark>' in found
    assert len(found) < 200
