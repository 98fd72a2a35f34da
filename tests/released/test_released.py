"""What people stored with a release still opens: its projects, links and commands.

The files beside this were written by that release's own code.
"""

import json
import re
import shlex
from pathlib import Path
from urllib.parse import parse_qsl

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.counting import lexicon
from splogcore.project_file.opening import VERSION
from splogcore.reading.parts import File
from splogcore.study.sources import of_inputs
from tests.released.digest import digest
from tests.ui.driving import Visit

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "357c917.json").read_text("utf-8"))


def each(part):
    return pytest.mark.parametrize(("name", "then"), RELEASED[part].items(), ids=RELEASED[part])


def assert_same(table, then):
    assert digest(table) == then | {"sums": pytest.approx(then["sums"], abs=1e-6)}


@each("links")
def test_a_link_opens_the_same_picture(name, then):
    visit = Visit(dict(parse_qsl(name, keep_blank_values=True)))
    assert visit.session.problem is None
    assert_same(visit.view.to_frame(), then)


@each("commands")
def test_a_command_prints_the_same_table(table, monkeypatch, name, then):
    monkeypatch.chdir(HERE)
    if "--ngrams" in name:  # runs then crossed the ends of sentences, which no setting brings back
        monkeypatch.setattr(lexicon, "_ENDS", re.compile("(?!)"))
    printed = table(*shlex.split(name))
    if name.startswith("map turned") and "theme" in printed:  # in place of the column of groups
        printed = printed.assign(group="").drop(columns="theme")
    assert_same(printed[then["columns"]], then)


@pytest.mark.parametrize("version", [*range(1, VERSION + 1), "3-vectors"])
def test_a_project_of_each_version_gives_its_map_point_for_point(table, version):
    recorded = pd.read_csv(
        HERE / f"version-{version}.csv", dtype={"id": str}, keep_default_na=False
    )
    assert_frame_equal(table("map", HERE / f"version-{version}.splog"), recorded, atol=1e-9)


def test_the_second_version_brings_its_findings_and_all_its_documents():
    source = of_inputs((str(HERE / "version-2.splog"),))
    found, (picture, words) = source.findings, source.findings.pins
    assert (found.title, found.summary, source.defaults.title) == ("A title", "A summary", "Two")
    sets = [(one.name, len(one.ids), len(one.rejected), one.note) for one in found.sets]
    assert sets == [("Left out", 3, 0, "Why"), ("Held", 2, 1, "")]
    assert (picture.note, picture.settings.stem, picture.values) == (
        "A note",
        True,
        (("off", "Held"),),
    )
    assert picture.exhibit.picture.startswith(b"<svg")
    assert words.exhibit.table.rows == (tuple(words.exhibit.quotation),)
    assert len(sc.read(HERE / "version-2.splog")) == 27


@pytest.mark.parametrize("name", ["version-1.splog", "table.splog"])
def test_a_project_opens_in_the_app_on_its_own_map(name):
    visit = Visit("sample=smoking", files=[File(name, (HERE / name).read_bytes())])
    assert_same(visit.view.to_frame(), RELEASED["commands"][f"map {name}"])


def test_a_project_from_before_the_present_defaults_is_counted_as_it_was(table):
    """Its model-written texts hold markup, addresses, negations, copies and non-answers."""
    recorded = pd.read_csv(HERE / "untidy.csv", dtype={"id": str}, keep_default_na=False)
    assert_frame_equal(table("map", HERE / "untidy.splog"), recorded, atol=1e-9)
    source = of_inputs((str(HERE / "untidy.splog"),))
    [pin], [kept] = source.findings.pins, source.findings.sets
    assert pin.settings == source.defaults.changed(demean="none")
    assert (pin.settings.remove, pin.settings.copies, kept.ids) == ((), "each", ("d0", "d3"))
    assert not table("map", HERE / "untidy.splog", "--corpus-only")["x"].equals(recorded["x"])


def test_a_project_that_names_groups_opens_with_that_many_themes_and_says_so(splog):
    said = "turned.splog had 3 k-means groups. It opens with 3 themes instead."
    study = sc.Study(path := HERE / "turned.splog")
    chosen = study.settings
    assert (chosen.themes, chosen.separate, chosen.colour) == (3, "theme", "by-theme")
    assert study.notices == (said,)
    assert said in splog("map", path).stderr
    visit = Visit("sample=smoking", files=[File(path.name, path.read_bytes())])
    assert said in visit.text
    assert_frame_equal(visit.view.to_frame(), study.view().to_frame())
