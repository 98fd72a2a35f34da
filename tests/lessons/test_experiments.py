"""Each experiment reaches its conclusion, and each has a case in which it must not."""

import numpy as np
import pytest

import splogcore as sc
from splogcore import Recipe
from splogcore.lessons import common, layouts, size, splog
from splogcore.lessons.afterwards import say_of_terms
from splogcore.lessons.angles import experiments as angles
from splogcore.lessons.common import balanced
from splogcore.lessons.demeaning import experiments as demeaning
from splogcore.lessons.matrix import experiments as matrix
from splogcore.lessons.scales import experiments as scales
from splogcore.lessons.shadow import experiments as shadow
from splogcore.lessons.vowels import experiments as vowels
from splogcore.values.arrays import unit

RAW = Recipe()


def test_two_dimensions_give_the_published_correlations(titles):
    space = titles.space(RAW, 9)
    user, minors = matrix.word_pair(space, 2), matrix.word_pair(space, 2, ("human", "minors"))
    assert user.together == 0
    assert [*user[2:], *minors[2:]] == pytest.approx([-0.38, 0.94, -0.29, -0.83], abs=0.005)
    assert matrix.rebuilt(space, 9, list(range(12))) == pytest.approx(space.counts.matrix.toarray())


def test_the_query_finds_titles_that_have_none_of_its_words(titles):
    space = titles.space(RAW, 9)
    ids, words, latent = np.array(space.counts.ids), *(matrix.search(space, k) for k in (None, 2))
    assert list(ids[words.cosines > 0]) == list(ids[latent.shares_a_word]) == ["c1", "c2", "c4"]
    assert list(ids[latent.cosines > 0.9]) == ["c1", "c2", "c3", "c4", "c5"]
    every = matrix.search(space, 9).cosines
    assert every * words.cosines.max() / every.max() == pytest.approx(words.cosines)
    assert matrix.share_without_overlap(space.counts) == pytest.approx(22 / 36)


def test_a_large_corpus_shows_the_querys_best_finds_and_why(addresses):
    space = addresses.space(RAW, 9)
    found, counts = matrix.search(space, 2), space.counts
    rows, best = matrix.telling_rows(found), matrix.best_find(space, found)
    assert {found.cosines.argmax(), best.row, found.cosines.argmin()} <= set(rows)
    assert np.all(np.diff(found.cosines[rows]) <= 0)
    assert best.cosine == found.cosines[~found.shares_a_word].max()
    used = [counts.matrix[best.row, counts.terms.index(w)] > 0 for w in (found.query, *best.words)]
    assert used == [False, True, True, True]
    pair = matrix.word_pair(space, 2)
    assert pair.after > pair.before + 0.3


def test_foreshortening_needs_squares():
    arrow = shadow.tilted(60)
    assert (arrow.shown, arrow.shortening, arrow.with_squares) == pytest.approx((0.25, 0.5, 0.5))
    assert abs(arrow.by_the_paper - arrow.shortening) > 0.3


@pytest.mark.parametrize("dimensions", [2, 3, 100, 1000])
def test_a_plane_shows_its_share_of_a_random_direction(dimensions):
    shown = shadow.mean_shown(shadow.random_directions(dimensions))
    assert shown == pytest.approx(2 / dimensions, rel=0.15)


def test_documents_fall_inward_as_dimensions_are_counted(addresses):
    shown = np.array(
        [np.sum(shadow.shadows(balanced(addresses), k) ** 2, 1) for k in (2, 3, 20, None)]
    )
    assert shown[0] == pytest.approx(1)
    assert np.all(np.diff(shown, axis=0) < 0)
    assert np.median(shown[-1]) < 0.1


@pytest.mark.parametrize("kept", [2, 20])
def test_rows_of_u_have_root_k_over_n_only_on_average(addresses, kept):
    rows = shadow.rows_of_u(balanced(addresses), kept)
    assert rows.root_mean_square == pytest.approx(np.sqrt(kept / len(rows.lengths)))
    assert rows.lengths.max() > 3 * rows.lengths.min()


def test_renormalizing_makes_neighbours_of_unlike_documents(addresses):
    rim = shadow.rim_neighbours(balanced(addresses))
    assert rim.rim_cosine > 0.99
    assert rim.inner < rim.outer / 2


def test_cosines_match_the_dense_matrix(titles):
    cells = balanced(titles).matrix
    units = unit(cells.dense())
    assert common.cosines(cells, np.arange(9)) == pytest.approx(units @ units.T)


def test_raw_counts_map_length_and_l1_does_not(addresses):
    raw, rates = addresses.space(RAW), addresses.space(Recipe(size="l1"))
    assert size.pasted(raw, 4) == pytest.approx(4 * size.pasted(raw, 1))
    assert size.pasted(rates, 4) == pytest.approx(size.pasted(rates, 1))
    assert size.size_correlations(raw)[0] > 0.95
    assert np.abs(size.size_correlations(rates)).max() < 0.3


@pytest.mark.parametrize(
    ("between", "is_undone"), [("none", True), ("power", True), ("log", False)]
)
def test_l2_undoes_l1_unless_a_log_comes_between(addresses, between, is_undone):
    angle = size.l1_before_l2(
        addresses.space(Recipe(distortion=between, length="l2"))
    ).largest_angle
    assert angle == 0 if is_undone else angle > 5


def test_the_mean_takes_axis_one(addresses):
    plain, centred = (addresses.space(Recipe(size="l1", demean=d), 5) for d in ("none", "terms"))
    assert demeaning.mean_direction(plain)[0] > 0.999
    assert not demeaning.mean_direction(centred).any()


@pytest.mark.parametrize(
    ("steps", "remaining"),
    [
        ({"demean": "terms"}, "documents"),
        ({"size": "l1", "demean": "terms"}, "neither"),
        ({"size": "l1", "distortion": "log", "demean": "terms"}, "documents"),
        ({"size": "l1", "weight": "idf", "demean": "terms"}, "documents"),
        ({"demean": "both"}, "neither"),
        ({"demean": "both", "postnormalize": "l2"}, "terms"),
        ({"demean": "both", "postnormalize": "standardize"}, "documents"),
    ],
)
def test_which_means_are_left(addresses, steps, remaining):
    assert demeaning.means_left(addresses.counts(), Recipe(**steps)).remaining == remaining


@pytest.mark.parametrize("afterwards", ["none", "l2", "standardize"])
def test_double_demeaning_costs_one_rank_that_scaling_does_not_return(addresses, afterwards):
    recipes = RAW, Recipe(demean="both", postnormalize=afterwards)
    assert [demeaning.square(addresses.counts(), recipe).rank for recipe in recipes] == [6, 5]


@pytest.mark.parametrize("mean", [0.25, 1, 3])
def test_the_mean_multiplies_the_error_only_when_nothing_is_kept(mean):
    ratios = demeaning.poisson_error_ratios(mean)
    assert ratios[0] == pytest.approx(1 + mean, rel=0.03)
    assert np.all((ratios[1:] >= 1) & (ratios[1:] < 1.05))


def test_the_mean_costs_at_most_one_dimension(addresses):
    plain, centred = (addresses.space(Recipe(size="l1", demean=d), 5) for d in ("none", "terms"))
    assert np.all(demeaning.error_ratios(plain, centred) >= 1)
    assert np.all(demeaning.errors(plain)[1:] <= demeaning.errors(centred)[:-1])


def test_standardizing_gives_rare_terms_an_equal_say(addresses):
    steps = {"size": "l1", "distortion": "log", "demean": "both"}
    before, after = (
        say_of_terms(addresses.space(Recipe(**steps, postnormalize=way)))
        for way in ("none", "standardize")
    )
    assert before[len(before) // 2] < 0.1
    assert after == pytest.approx(np.arange(1, len(after) + 1) / len(after))


def test_splog_is_bits_above_the_geometric_mean():
    bits = splog.bits(sc.count(np.array([[8, 2, 1, 0], [0, 3, 3, 1]])), 0)
    assert bits.geometric_mean == pytest.approx(16 ** (1 / 3))
    assert bits.bits == pytest.approx([5 / 3, -1 / 3, -4 / 3])


@pytest.mark.parametrize("recipe", [RAW, splog.SPLOG, Recipe(distortion="log", demean="terms")])
def test_filled_cells_are_counted_without_filling_them(titles, recipe):
    dense = common.prepared(titles.counts(), recipe).dense()
    assert splog.filling(titles.counts(), recipe).cells == np.count_nonzero(dense)


def test_splog_keeps_sparsity_at_a_price(addresses, titles):
    counts = addresses.counts()
    filling = splog.filling(counts, splog.SPLOG)
    assert filling.cells <= counts.matrix.nnz
    assert (filling.documents_centred, filling.terms_centred) == (True, False)
    assert splog.signs_of(counts, "splog").below == pytest.approx(0.61, abs=0.02)
    assert splog.signs_of(counts, "log").below == 0
    assert (len(splog.vanished(titles.counts())), len(splog.vanished(counts))) == (8, 0)


def test_a_rare_word_falls_below_an_absent_one_under_splog_alone():
    counts = sc.count(np.array([[1, 0, 8, 2], [0, 3, 3, 1]]))
    words, uses, values = splog.ladder_of(counts, 0, "splog")
    assert (words, list(uses)) == ([counts.terms[at] for at in (2, 3, 0, 1)], [8, 2, 1, 0])
    assert values == pytest.approx([5 / 3, -1 / 3, -4 / 3, 0])
    assert np.all(np.diff(splog.ladder_of(counts, 0, "log").values) < 0)


def test_zipfs_law_holds_in_the_corpus_and_in_a_document(addresses):
    counts = addresses.counts(stop_words="none", min_docs=1)
    for row in (None, common.typical_row(counts)):
        assert scales.zipf(counts, row).slope == pytest.approx(-1, abs=0.1)
    assert scales.zipf(sc.count(np.ones((3, 20)))).slope == 0


@pytest.mark.parametrize(
    ("distortion", "is_kept"),
    [("log", True), ("reciprocal", True), ("rank", False), ("binary", False)],
)
def test_which_distortions_can_be_undone(addresses, distortion, is_kept):
    twins = scales.twins(addresses.counts(), distortion)
    assert twins.recovered == twins.told_apart == is_kept
    counts = addresses.counts()
    uses = counts.matrix[[common.typical_row(counts)]][:, [*map(counts.terms.index, twins.words)]]
    assert twins.counts == pytest.approx(uses.toarray() * [[1], [3]])


def test_the_three_means():
    means = scales.typical_means(sc.count(np.array([[1, 4, 0], [0, 4, 1]]))).means
    assert means == pytest.approx({"arithmetic": 2.5, "geometric": 2, "harmonic": 1.6})


def test_distortions_spread_the_points_more_evenly_than_counts(addresses):
    plain, *bent = (
        scales.evenness(
            addresses.space(Recipe(size="l1", distortion=d, demean="both")).documents.scores
        ).score
        for d in ("none", "log", "rank", "reciprocal")
    )
    assert plain < min(bent)
    assert scales.evenness(np.indices((24, 24)).reshape(2, -1).T).score == pytest.approx(1)


def test_katz_fits_a_real_word_and_poisson_only_a_random_one(addresses):
    real = scales.bursts(addresses.counts(), scales.words_to_model(addresses.counts())[0])
    assert real.poisson.sum() == pytest.approx(real.observed.sum()) == real.katz.sum()
    assert real.misplaced(real.katz) < 0.15 < 0.5 < real.misplaced(real.poisson)
    counts = sc.count(np.random.default_rng(0).poisson(4, (2000, 3)))
    random = scales.bursts(counts, counts.terms[0])
    assert random.misplaced(random.poisson) < 0.05 < 0.2 < random.misplaced(random.katz)


def test_angle_dot_product_and_chord_agree(addresses):
    pairs = angles.pairs(balanced(addresses))
    assert pairs.worst_error < 1e-12
    assert pairs.reordered == 0


def test_only_euclidean_distance_survives_a_turn(addresses):
    xy = sc.project(balanced(addresses)).xy
    euclidean, *others = (angles.change(xy, angles.turned(xy, 45), m) for m in angles.METRICS)
    assert euclidean == (0, 0)
    assert others[0].largest == pytest.approx(np.sqrt(2) - 1, abs=1e-3)
    assert min(change.new_neighbours for change in others) > 0.1


def test_ica_turns_the_whitened_scores_as_the_map_does(addresses):
    found = angles.unmixing(balanced(addresses))
    assert angles.change(found.whitened, found.independent) == (0, 0)
    assert angles.change(found.scores, found.independent).new_neighbours > 0
    view = sc.project(balanced(addresses), scale="orthonormal", rotate="ica", rotate_dimensions=2)
    assert np.abs(np.corrcoef(view.xy.T, found.independent.T)[:2, 2:]).max(0) == pytest.approx(1)


def test_the_sigmoid_of_most_entropy_is_the_cumulative_distribution():
    values = np.random.default_rng(0).logistic(size=5000)
    gain = angles.infomax_gain(values, tuple(np.arange(0.2, 6, 0.05)))
    assert gain == pytest.approx(np.pi / np.sqrt(3), abs=0.1)
    assert angles.squashing(values, gain).gap < 0.02 < 0.2 < angles.squashing(values, 0.4).gap


def test_which_distortions_find_the_vowels(addresses):
    def end(distortion, axis=1):
        recipe = Recipe(size="l1", distortion=distortion, demean="both")
        return vowels.vowel_end(addresses.space(recipe, 5, rows="letters"), axis)

    assert set(end("rank").run) == set(end("log").run) == set("aeiou")
    assert (end("rank").next_in_line, end("log").next_in_line) == ("y", "space")
    assert set(end("rank").branch) <= set("aeiouy")
    for failed in (end("none"), end("reciprocal"), end("interval"), end("interval", 2)):
        assert len(failed.intruders) > 3
    assert not end("reciprocal", 2).intruders
    vowel_next = vowels.next_vowel(addresses.counts(rows="letters"))
    assert vowel_next.after_consonant > 3 * vowel_next.after_vowel


def test_a_shadow_only_shortens_and_a_torn_layout_is_caught(addresses):
    space = balanced(addresses)
    svd = layouts.fidelity(space, None)
    assert (svd.stretched, svd.radius_order) == (0, pytest.approx(1))
    torn = layouts.fidelity(space, lambda _: svd.xy + [10, 0] * (svd.xy[:, :1] > 0))
    assert torn.stretched > 0.4
    assert max(svd.gaps) < 0.05 < 0.5 < torn.gaps[1]
    whole = layouts.fidelity(space, unit)
    assert 0.4 < svd.neighbours.mean() < whole.neighbours.mean() == 1
