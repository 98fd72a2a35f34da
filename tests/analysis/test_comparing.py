import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import splogcore as sc
from splogcore.analysis import scores
from splogcore.analysis.alignment import aligned, movers, pulls
from splogcore.analysis.nearest import nearest
from splogcore.analysis.scoreboard import Scorecard, _mean, scorecard
from splogcore.figures.tables import score_table, verdict
from splogcore.latent.planes import Basis
from splogcore.latent.view import plane_view
from splogcore.runtime.threads import side_by_side
from splogcore.transform.recipe import PRESETS
from splogcore.values.frames import grouping_columns
from tests.themes import WORDS


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize("angle", [0, 1, 2.5])
def test_a_rotated_or_mirrored_copy_aligns_with_no_movers(themed_space, angle, mirror):
    view = sc.project(themed_space)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * [1, mirror]
    copy = plane_view(themed_space, basis=Basis(view.plane @ turn, "Copy"))
    assert bool(movers((themed_space, view), (themed_space, copy), 5)) == (
        (angle, mirror) != (0, 1)
    )
    back = aligned(themed_space, copy, view)
    assert_allclose(back.xy, view.xy, atol=1e-12)
    assert movers((themed_space, view), (themed_space, back), 5) == []


def test_aligning_keeps_every_radius_and_the_words_account_for_the_move(themed_space):
    other = sc.fit(themed_space.counts, sc.Recipe.preset("tfidf"), 2)
    before, plain = (other, sc.project(other)), sc.project(themed_space)
    after = themed_space, aligned(themed_space, plain, before[1])
    assert_allclose(after[1].shown, plain.shown)
    assert np.linalg.norm(after[1].xy - before[1].xy) < np.linalg.norm(plain.xy - before[1].xy)
    first = movers(before, after, 3)[0]
    assert first.distance == np.linalg.norm(after[1].xy - before[1].xy, axis=1).max()
    assert_allclose(pulls(*after, [first.row] * 2, np.eye(2)).sum(axis=1), after[1].xy[first.row])
    assert first.words
    assert set(first.words) <= set(other.counts.corpus.texts[first.row].split())


def test_the_scores_equal_their_definitions(themed_space):
    labels = themed_space.counts.metadata["theme"]
    xy, latent = sc.project(themed_space).xy, themed_space.documents.scores
    on_map = np.argsort(cdist(xy, xy), axis=1)[:, 1:]
    in_space = np.argsort(cdist(latent, latent, "cosine"), axis=1)[:, 1:]
    card, codes = (
        scorecard(themed_space, sc.project(themed_space).xy, labels),
        pd.factorize(labels)[0],
    )
    assert card.map_agreement.value == pytest.approx(
        np.mean(codes[on_map[:, :5]] == codes[:, None])
    )
    assert card.latent_agreement.value == pytest.approx(
        np.mean(codes[in_space[:, :5]] == codes[:, None])
    )
    kept = [len(set(a[:10]) & set(b[:10])) / 10 for a, b in zip(on_map, in_space, strict=True)]
    assert card.neighbours_kept.value == pytest.approx(np.mean(kept))
    assert card.chance == pytest.approx(29 / 149)


def test_length_correlation_is_the_larger_with_the_log_of_the_total():
    counts = sc.count(np.diag([1, 2, 4, 8]))
    xy = np.array([[1, 0], [0, -1], [0, -2], [1, -3.0]])
    assert scores.length_correlation(counts, xy) == pytest.approx(1)
    assert scores.length_correlation(sc.count(np.eye(4)), xy) == 0


def test_shuffled_labels_score_at_chance_and_the_intervals_say_so(themed_space):
    labels = themed_space.counts.metadata["theme"]
    shuffles = (labels.sample(frac=1, random_state=seed, ignore_index=True) for seed in range(40))
    cards = [
        scorecard(themed_space, sc.project(themed_space).xy, shuffled) for shuffled in shuffles
    ]
    for name in ("map_agreement", "latent_agreement"):
        found = [getattr(card, name) for card in cards]
        assert np.mean([score.value for score in found]) == pytest.approx(cards[0].chance, abs=0.01)
        assert np.mean([score.low <= cards[0].chance <= score.high for score in found]) >= 0.9
    real = scorecard(themed_space, sc.project(themed_space).xy, labels)
    assert not real.latent_agreement.ties_with(cards[0].latent_agreement)
    html = score_table({"real": real, "shuffled": cards[0], "broken": "<why>"}, True, "real")
    assert html.count('class="best"') == 6  # the two tie wherever labels play no part
    assert "&lt;why&gt;" in html


def cards_of(**shares):
    return {name: Scorecard(None, None, None, _mean(one), None) for name, one in shares.items()}


def test_a_steady_lead_counts_though_the_intervals_overlap():
    usual = np.random.default_rng(0).integers(9, size=400) / 10
    cards = cards_of(plain=usual, better=usual + 0.1 * (np.arange(400) < 120), poor=usual / 2)
    assert cards["better"].neighbours_kept.low < cards["plain"].neighbours_kept.high
    best, text = verdict(cards, "neighbours_kept")
    assert best == "better"
    assert "0.030 ahead of plain. That is more than noise" in text
    assert "level with b" in verdict(cards_of(a=usual, b=usual), "neighbours_kept")[1]
    assert verdict(cards_of(alone=usual), "neighbours_kept") == ("", "")


def test_the_luckiest_of_nine_equal_recipes_seldom_leads_by_more_than_noise():
    draws = np.random.default_rng(0).binomial(5, 0.4, (100, 9, 60)) / 5
    boards = (cards_of(**dict(zip("abcdefghi", draw, strict=True))) for draw in draws)
    assert sum("within noise" in verdict(one, "neighbours_kept")[1] for one in boards) >= 95


@pytest.mark.parametrize("shape", [(3, 20), (14, 9), (700, 2), (700, 30)])
@pytest.mark.parametrize("crowding", [1, 1e-5, 0])
def test_the_nearest_are_exact_even_where_float32_cannot_part_them(shape, crowding):
    points = np.random.default_rng(0).normal(size=shape)
    points[::2] = 5 + crowding * points[::2]
    distances, most = cdist(points, points), min(11, len(points))
    found = nearest(points, np.arange(len(points)), most)
    assert_allclose(np.take_along_axis(distances, found, 1), np.sort(distances)[:, :most])
    assert all(len(set(row)) == most for row in found)


def test_points_at_one_spot_are_not_flattered_by_their_order():
    labels = np.repeat(list("abcd"), 50)
    assert scores.agreement(np.zeros((200, 2)), labels).mean() == pytest.approx(0.25, abs=0.03)


def test_the_command_scores_presets_and_ones_own_recipe(table, splog, themes, themed_space):
    flags = "--label-column", "theme", "--dimensions", 12
    board = table(
        "compare", themes, *flags, "--preset", "raw", "--preset", "balanced", "--weight", "none"
    )
    assert (
        ",".join(board.columns[:6])
        == "preset,map_agreement,latent_agreement,chance,neighbours_kept,length_correlation"
    )
    assert list(board["preset"]) == ["raw", "balanced", "own"]
    card = scorecard(
        themed_space, sc.project(themed_space).xy, themed_space.counts.metadata["theme"]
    )
    assert board["map_agreement"][1] == pytest.approx(card.map_agreement.value)
    assert splog("compare", themes, "--label-column", "key").exit_code == 2


def test_a_large_corpus_is_scored_two_recipes_at_a_time_with_the_same_result(
    table, themes, monkeypatch
):
    command = "compare", themes, "--label-column", "theme", "--dimensions", 12
    one_by_one, pairs = table(*command), []
    monkeypatch.setattr("splogcore.study.scoring.is_large", lambda _: True)
    monkeypatch.setattr(
        "splogcore.study.scoring.side_by_side",
        lambda works: pairs.append(len(works)) or side_by_side(works),
    )
    pd.testing.assert_frame_equal(table(*command), one_by_one)
    assert pairs == [2] * (len(PRESETS) // 2)


def test_without_labels_agreement_is_blank_and_a_failing_preset_is_named(splog):
    result = splog("compare", "sample:smoking")
    lines = result.stdout.splitlines()[1:]
    assert "Left out tfidf" in result.stderr
    assert len(lines) + result.stderr.count("Left out") == len(PRESETS)
    assert all(line.split(",")[1:4] == ["", "", ""] and "nan" not in line for line in lines)


def test_a_column_whose_few_values_all_differ_is_not_offered_as_labels():
    columns = {
        "n": pd.array([1, 2, None, None], "Int64"),
        "note": ["a", "b", "", ""],
        "ok": [*"aab", ""],
    }
    assert grouping_columns(pd.DataFrame(columns)) == ["ok"]


def test_the_passages_of_a_text_do_not_make_a_coin_look_real():
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(rng.choice(WORDS, 6), 80)) for _ in range(60)]
    frame = pd.DataFrame({"text": texts, "coin": rng.permutation([*"ht"] * 30)})
    study = sc.Study(frame, split=10, copies="each")
    card = scorecard(space := study.space(), study.view().xy, space.documents.metadata["coin"])
    assert card.latent_agreement.low < card.chance
