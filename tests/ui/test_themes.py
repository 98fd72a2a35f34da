"""The wheel in the app: when it opens, and what keeps its themes familiar."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.reading.parts import File
from splogcore.study.steadying import Steadier
from splogcore.study.study import Study
from splogcore.ui.session import corpora
from tests.themes import themed_frame
from tests.ui.driving import Visit


def uploaded(table):
    return Visit("sample=smoking", files=[File("a.csv", table.to_csv(index=False).encode())])


def members(visit):
    return {theme.number: set(theme.rows.tolist()) for theme in visit.view.themes.members}


@pytest.mark.parametrize(("documents", "layout"), [(299, "plane"), (300, "wheel")])
def test_an_upload_opens_on_the_wheel_if_it_is_large_and_its_plane_shows_little(documents, layout):
    draws = np.random.default_rng(0).integers(2000, size=(documents, 40))
    texts = "\n".join(" ".join(f"w{n}x" for n in row) for row in draws)
    visit = Visit("sample=smoking", files=[File("a.txt", texts.encode())])
    assert visit.link.get("layout", "plane") == layout
    assert bool(visit.view.wedges) == (layout == "wheel")
    assert "Click to drop it" not in visit.markup
    assert not Visit({"upload": visit.session.key}).view.wedges, "A link without one is a plane."


def test_a_large_upload_whose_plane_shows_much_opens_on_it():
    table = themed_frame()
    visit = uploaded(table.loc[table.index.repeat(2)].drop(columns="id", errors="ignore"))
    assert len(visit.view.ids) >= 300
    assert visit.view.shown_overall > 0.05
    assert not visit.view.wedges


def test_many_short_answers_open_on_their_themes_even_if_the_plane_shows_much():
    table = themed_frame().drop(columns="id", errors="ignore")
    table["text"] = table["text"].str.split().str[:8].str.join(" ")
    visit = uploaded(table.loc[table.index.repeat(2)])
    assert visit.session.study.changed(layout="plane").view().shown_overall > 0.05
    assert visit.view.wedges


@pytest.mark.parametrize("name", corpora.public())
def test_the_catalogue_opens_each_sample_as_an_upload_would_open(name):
    source = corpora.find(name)
    by_rule = Study.of(source, replace(source.defaults, layout="plane")).with_first_layout()
    assert by_rule.settings.layout == source.defaults.layout


def test_themes_keep_their_numbers_and_links_and_code_carry_them():
    visit = uploaded(themed_frame()).change(layout="wheel", themes=4)
    before, ids = members(visit), visit.view.ids
    # Thinning the largest theme puts it last by size.
    gone = set(sorted(before["1"])[8:])
    visit.change(ids=tuple(name for row, name in enumerate(ids) if row not in gone))
    names = {n: {visit.view.ids[row] for row in rows} for n, rows in members(visit).items()}
    assert names["1"] <= {ids[row] for row in before["1"]}
    assert min(names, key=lambda number: len(names[number])) == "1"
    assert visit.session.settings.theme_numbers == ()
    assert visit.link["theme-numbers"].endswith(",1")

    visit.change(theme="1")
    assert visit.view.flip == "none"
    friend = visit.elsewhere("map")
    assert_allclose(friend.view.xy, visit.view.xy)
    assert friend.view.opened.name == visit.view.opened.name
    drawn = visit.session.as_drawn(visit.session.settings)
    assert_allclose(Study.of(visit.session.source, drawn).view().xy, visit.view.xy)
    assert members(visit.press("undo").press("undo")) == before


def test_a_theme_or_a_count_that_does_not_exist_is_left_aside():
    visit = Visit("sample=deerwester&layout=wheel&themes=30&theme=7")
    assert visit.text.count("Left aside") == 2
    assert visit.view.wedges
    assert visit.session.settings.themes == 30


def test_a_project_brings_its_own_numbers(splog, tmp_path):
    flags = "--layout", "wheel", "--themes", 3, "--theme-numbers", "7,2,5"
    splog("save", "sample:synonyms", *flags, "--out", out := tmp_path / "work.splog")
    visit = Visit("sample=smoking", files=[File(out.name, out.read_bytes())])
    assert members(visit).keys() == members(visit.elsewhere("map")).keys() == {"7", "2", "5"}
    assert members(visit.change(stem=True)).keys() == {"7", "2", "5"}


def test_numbers_that_were_seen_before_documents_were_added_are_matched_anew():
    frame = themed_frame()
    small, large = (sc.Study(rows, themes=5, dimensions=12) for rows in (frame[::-1][:-25], frame))
    steadier = Steadier(small.source)
    steadier.numbered(small, small.settings)

    def commonest(study):
        points = study.changed(layout="wheel").view().to_frame()
        return points.groupby("theme")["theme_2"].agg(lambda one: one.mode()[0]).to_dict()

    assert commonest(large) != commonest(small)
    assert commonest(steadier.for_more_documents().numbered(large, large.settings)) == commonest(
        small
    )
