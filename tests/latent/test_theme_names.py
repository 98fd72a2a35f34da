"""Which documents a theme holds, what it is called, and whether it is beyond chance."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.findings.history import merged
from splogcore.latent import coherence
from splogcore.values.arrays import unit
from tests.themes import WORDS, themed_frame


@pytest.fixture(scope="module")
def paragraphs():
    return sc.Study("sample:state-of-the-union-paragraphs", where="year>=1960")


def test_the_surplus_has_the_mean_and_variance_that_shuffling_gives():
    rng = np.random.default_rng(0)
    cells = rng.random((40, 5)) < 0.3
    half = coherence._Half(sparse.csr_array(cells * 1), np.arange(40))
    surplus, variance = half.surplus(np.arange(5))
    runs = cells[half.rows].reshape(5, coherence.RUN, 5)

    def pairs(runs):
        return np.sum(runs.sum(axis=2) * (runs.sum(axis=2) - 1) / 2)

    shuffled = [pairs(rng.permuted(runs, axis=1)) for _ in range(4_000)]
    assert surplus == pytest.approx(pairs(runs) - np.mean(shuffled), abs=0.2)
    assert variance == pytest.approx(np.var(shuffled), rel=0.1)


def test_real_themes_pass_and_use_the_words_of_their_names(paragraphs):
    themes, corpus = paragraphs.found_themes(), paragraphs.counts().roster
    assert np.mean([theme.is_beyond_chance for theme in themes.members]) >= 0.75
    for theme in (theme for theme in themes.members if not theme.is_mixed):
        texts = [corpus.text_of(row).lower() for row in theme.rows]
        for word in theme.name.replace(",", "").split():
            assert np.mean([word in text for text in texts]) >= 0.1


def test_a_document_near_no_theme_is_in_none_but_keeps_its_radius(paragraphs):
    study = paragraphs.changed(layout="wheel")
    themes, view, table = study.found_themes(), study.view(), study.themes()
    centres = np.array([theme.centre for theme in themes.members])
    is_far = (unit(study.space().documents.scores) @ centres.T).max(axis=1) < 0.2
    assert 0 < is_far.sum() == table["documents"].iloc[-1]
    assert (table["theme"].iloc[-1], table["documents"].sum()) == ("", len(is_far))
    assert np.array_equal(view.points_frame()["theme"] == "", is_far)
    assert_allclose(np.sum(view.xy[is_far] ** 2, axis=1), view.shown[is_far])
    assert view.shown[is_far].min() > 0


def test_a_name_has_the_phrase_that_its_members_use():
    rng, texts = np.random.default_rng(0), []
    patterns = ["{} exchange rate {}", "{} top up. {} the end", "{} easy to {}"]
    for n, pattern in enumerate(patterns):
        own = WORDS[12 * n : 12 * n + 12]
        texts += [pattern.format(*(" ".join(rng.choice(own, 2)) for _ in "ab")) for _ in range(60)]
    names = sc.Study(texts, themes=3, language="en", ignore="end", dimensions=3).themes()["name"]
    assert {name.split(", ")[0] for name in names} == {"exchange rate", "top up", "easy"}


def test_typical_documents_are_from_different_sources(paragraphs):
    study = sc.Study("sample:state-of-the-union", where="year>=1990", split=300, themes=4)
    for examples in study.themes()["examples"][:4]:
        assert len({name.partition("#")[0] for name in examples.split(", ")}) == 4


def test_a_persons_name_follows_its_theme_and_is_saved(tmp_path, table):
    def harps(study):
        points = study.view().to_frame()
        return points["theme_2"][points["theme"] == "harp"].mode()[0]

    def names(study):
        return dict(study.themes()[["theme", "name"]].to_numpy())

    study = sc.Study(themed_frame(), themes=5, dimensions=12)
    named = study.renamed({harps(study): "  The   harps "})
    for other in (named, named.changed(distortion="rank", where="theme!=brass", themes=4)):
        assert [n for n, name in names(other).items() if name == "The harps"] == [harps(other)]
        assert f"{harps(other)}: The harps" in set(other.cross("theme_2")["row"])
    assert "The harps" not in names(named.changed(where="theme!=harp", themes=4)).values()
    assert names(named.renamed({harps(study): ""})) == names(study)
    named.changed(layout="wheel").save(tmp_path / "a.splog")
    assert "The harps" in set(table("themes", tmp_path / "a.splog")["name"])
    sc.Study(tmp_path / "a.splog").save(tmp_path / "a.svg")
    assert "The harps" in (tmp_path / "a.svg").read_text("utf-8")
    points = table("map", tmp_path / "a.splog")
    assert points["theme_name"][points["theme"] == "harp"].mode()[0] == "The harps"
    study.renamed({1: "Customer service and delivery"}).changed(layout="wheel").save(
        tmp_path / "b.svg"
    )
    assert "delivery" in (tmp_path / "b.svg").read_text("utf-8")


def test_a_name_does_not_pass_to_a_theme_that_swallowed_its_own():
    study = sc.Study(themed_frame(), themes=5, dimensions=12)
    named = study.renamed({n: f"Name {n}" for n in range(1, 6)}).changed(themes=2)
    coarse = named.themes()
    assert not coarse["name"][0].startswith("Name")
    assert "No theme here is like what you named “Name " in coarse.attrs["notices"][0]
    fine = named.renamed({1: "Most"}).changed(themes=5).themes()
    assert fine["name"].tolist()[:5] == [f"Name {n}" for n in range(1, 6)]


def test_two_tabs_names_are_merged():
    study = sc.Study(themed_frame(), themes=5, dimensions=12).renamed({1: "One", 2: "Two"})
    mine, theirs = study.renamed({1: "First", 3: "Three"}), study.renamed({2: "", 4: "Four"})
    names = merged(study.findings, mine.findings, theirs.findings).theme_names
    assert {one.name for one in names} == {"First", "Three", "Four"}


def test_a_column_gives_the_wedges_with_the_same_exact_radius():
    frame = themed_frame()
    frame["kind"] = frame["theme"].where(frame.index % 10 > 0, "")
    study = sc.Study(frame, layout="wheel", wedges="KIND", dimensions=12)
    view, cloud = study.view(), study.space().documents
    assert {theme.name for theme in view.themes.members} == set(frame["theme"])
    for theme in view.themes.members:
        rows = np.flatnonzero(frame["kind"] == theme.name)
        plane = np.linalg.svd(unit(cloud.scores[rows]))[2][:2].T
        shown = np.sum((cloud.scores[rows] @ plane) ** 2, axis=1) / cloud.lengths[rows] ** 2
        assert_allclose(np.sum(view.xy[rows] ** 2, axis=1), shown)
    assert np.array_equal(view.theme_of < 0, frame["kind"] == "")
    with pytest.raises(sc.SplogError, match="kind has 1 value here"):
        study.changed(where="kind=harp").view()


def test_sentences_are_cut_as_people_write_them():
    text = "Mr. Li likes it, e.g. the sound. great price!Bad\nwifi.\n\nDone"
    assert sc.read(pd.DataFrame({"text": [text]}), split="sentences").texts == (
        "Mr. Li likes it, e.g. the sound.",
        "great price!",
        "Bad\nwifi.",
        "Done",
    )
