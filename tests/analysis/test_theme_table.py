"""The themes table, the cross table, kept numbers and the chance ring."""

import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import splogcore as sc
from splogcore.analysis.chance import dealt
from splogcore.latent.themes import find_themes, numbered
from splogcore.project_file.opening import MANIFEST
from splogcore.study.steadying import matching_numbers, membership
from tests.themes import themed_frame


@pytest.fixture(scope="module")
def noise():
    """Zipf's law, in documents of very different lengths."""
    rng, odds = np.random.default_rng(0), 1 / np.arange(1, 401)
    lengths = rng.lognormal(3.5, 0.8, 800).astype(int) + 2
    return sc.fit(rng.multinomial(lengths, odds / odds.sum()), dimensions=20)


def test_dealing_keeps_every_word_and_length(themed_space, monkeypatch):
    monkeypatch.setattr("splogcore.analysis.chance._TOKENS_AT_ONCE", 100)
    counts = themed_space.counts.matrix
    other = dealt(counts, 0)
    assert_array_equal(other.sum(axis=0), counts.sum(axis=0))
    assert_array_equal(other.sum(axis=1), np.sort(counts.sum(axis=1)))


@pytest.mark.parametrize("view", [{}, {"layout": "wheel"}, {"rotate": "varimax"}], ids=str)
def test_a_twentieth_of_noise_lies_beyond_the_ring(noise, view):
    assert 0.03 <= sc.chance(noise, **view)["beyond"][0] <= 0.08


def test_themes_of_noise_are_mixed(noise):
    found = sc.themes(noise).query("theme != ''")
    assert (found["beyond_chance"].sum(), set(found["name"])) == (0, {"mixed"})
    assert "None of the 9 themes is beyond chance" in found.attrs["notices"][-1]


def test_real_themes_hold_and_lie_beyond_the_ring(themed_space):
    found, view = sc.themes(themed_space, 5), sc.project(themed_space, layout="wheel", themes=5)
    assert "All 5 themes are beyond chance" in found.attrs["notices"][-1]
    assert sc.chance(themed_space, layout="wheel", themes=5)["beyond"][0] > 0.5
    for row in found.itertuples():
        own = view.to_frame().query("theme_2 == @row.theme")
        assert (row.documents, row.median_shown) == (len(own), pytest.approx(own["shown"].median()))
        assert len(set(row.examples.split(", ")) & set(own["id"])) == 4


def test_some_views_have_no_ring(themed_space):
    fractions = sc.fit(themed_space.counts.matrix / 3, dimensions=4)
    for space, view in (fractions, {}), (themed_space, {"separate": "theme"}):
        with pytest.raises(sc.SplogError, match="no chance ring"):
            sc.chance(space, **view)


def test_columns_of_every_kind_are_crossed(write):
    frame, rng = themed_frame(), np.random.default_rng(0)
    frame["year"] = rng.integers(1900, 2000, len(frame))
    frame["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 360, 150), "D")
    frame["score"] = np.where(frame.index % 30 == 0, np.nan, rng.random(150))
    frame["author"] = [f"writer {n * 11 % 70}" for n in range(150)]
    study = sc.Study(write("t.csv", frame.to_csv(index=False)), dimensions=12, themes=5)
    cross = study.themes_by("theme")
    assert_array_equal(cross.is_beyond & (cross.counts > cross.expected), cross.counts > 20)
    for column, ends in {
        "year": ["1900 to 1909", "1990 to 1999"],
        "day": ["2020-01", "2020-12"],
        "score": ["0 to under 0.1", "(blank)"],
        "author": ["writer 0", "(20 more)"],
    }.items():
        cross = study.themes_by(column)
        assert [cross.by.values[0], cross.by.values[-1]] == ends
        assert (cross.counts.sum(), cross.verdict[:8]) == (150, "No count")


@pytest.mark.parametrize("reading", [{"where": "theme!=brass"}, {"split": 30}], ids=str)
def test_themes_keep_their_numbers(write, themed_space, reading):
    def labels(space, found):
        column = space.documents.metadata["theme"]
        return {column[theme.rows].mode()[0]: theme.number for theme in found.members}

    earlier = numbered(find_themes(themed_space, 5), (9, 4, 2, 7, 1))
    # Dealt out, or a text's second half would have none of its theme's words, and themes would tie.
    frame = themed_frame()
    frame["text"] = [" ".join(words[::2] + words[1::2]) for words in frame["text"].str.split()]
    corpus = sc.read(write("dealt.csv", frame.to_csv(index=False)), **reading)
    space = sc.fit(sc.count(corpus), dimensions=12)
    later = find_themes(space, space.documents.metadata["theme"].nunique())
    later = numbered(later, matching_numbers(membership(earlier), later))
    assert len(labels(space, later)) == len(later.members)
    assert labels(space, later).items() <= labels(themed_space, earlier).items()
    assert matching_numbers(membership(find_themes(space)), find_themes(space)) == ()


def test_the_commands(splog, table, tmp_path):
    source, project = "sample:synonyms", tmp_path / "p.splog"
    header = "theme,name,documents,share,words,examples,median_shown,beyond_chance"
    assert ",".join(table("themes", source)) == header
    assert table("themes", source, "--theme", 2)["theme"].tolist() == [2.1, 2.2]
    assert table("themes", source, "--by", "topic")["money"].sum() == 8
    assert list(table("chance", source, "--layout", "wheel")) == ["ring", "beyond"]
    assert splog("chance", source, "--toward", "flat tyre").exit_code == 2
    splog("save", source, "--layout", "wheel", "--themes", 4, "--out", project)
    assert table("map", project)["theme"].max() == 4
    assert table("map", project, "--themes", "auto")["theme"].max() == 2
    splog("save", source, "--out", project)
    view = json.loads(zipfile.ZipFile(project).read(MANIFEST))["view"]
    assert (view["layout"], view["themes"], view["theme_numbers"]) == ("plane", None, [])
