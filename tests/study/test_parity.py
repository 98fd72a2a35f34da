"""The app, the command, `Study` and the stage functions give the same answers."""

import io
import random
import runpy
from dataclasses import replace

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.export.reproducing import python_script
from splogcore.export.tables import table_writer
from splogcore.reading.parts import File
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import SETTINGS, Settings, Stage, dashed, names_of
from tests.themes import themed_frame
from tests.ui.driving import Visit

CHOICES = {
    "where": [("year>=1902",), ("set!=Odd",), ("side=left", "set!=Early")],
    "hold_out": [("year=1905",), ("set=Few",)],
    "min_docs": [3, 5],
    "ngrams": [(1, 2)],
    "distortion": ["rank", "splog", "none"],
    "weight": ["none", "entropy"],
    "demean": ["none", "terms"],
    "dimensions": [6, 12],
    "theme_numbers": [(3, 1, 2)],
    "scale": ["principal", "retained"],
}
VIEWS = [
    {},
    {"layout": "wheel"},
    {"theme": "2"},
    {"toward": ("theme=1",)},
    {"toward": ("set=Few",)},
    {"group_a": ("theme=2",), "group_b": ("theme=3",)},
    {"group_a": ("set=Few",)},
    {"separate": "theme"},
    {"separate": "set"},
    {"rotate": "varimax"},
]
GROUPS = ["theme=1", "theme=3", "theme!=2", "set=Late", "year>=1906"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, frame = tmp_path_factory.mktemp("parity"), themed_frame()[["id", "text"]]
    frame = frame.assign(year=1900 + frame.index % 10, side=["left", "right", "left"] * 50)
    frame.loc[7, "text"] = "the and of"
    frame.to_csv(folder / "corpus.csv", index=False)
    ids = frame["id"]
    sets = {"Odd": ids[1::8], "Early": ids[:9], "Late": ids[100:], "Few": ids[60:90:6]}
    rows = [(one, name) for name, members in sets.items() for one in members]
    pd.DataFrame(rows, columns=["id", "set"]).to_csv(folder / "sets.csv", index=False)
    return folder / "corpus.csv", folder / "sets.csv"


def assert_same(tables):
    """As each would be printed, so that types and indexes do not matter."""
    texts = (in_memory(table_writer(table, ".csv", verbatim=True)) for table in tables)
    first, *others = (pd.read_csv(io.BytesIO(text)) for text in texts)
    assert len(first)
    for other in others:
        assert_frame_equal(other, first, atol=1e-9, check_dtype=False)


def flags_of(settings):
    for name, value in settings.items():
        for text in SETTINGS[name].kind.to_flag(value):
            yield from (f"--{dashed(name)}", text)


def asked_in(visit, **page_values):
    visit.session.page_values.clear()
    visit.session.unread_link = page_values
    return visit.run(**{"answer-table": True})


@pytest.mark.parametrize("seed", range(len(VIEWS)))
def test_every_route_gives_the_same_view_themes_and_answers(files, table, tmp_path, seed):
    chance, (path, sets) = random.Random(seed), files
    fit = {name: chance.choice(CHOICES[name]) for name in chance.sample(list(CHOICES), 4)}
    fit["themes"], turn, group = chance.choice([3, 4, 6]), VIEWS[seed], chance.choice(GROUPS)

    def of(*stages):
        return {name: fit[name] for name in names_of(*stages) if name in fit}

    def command(name, *more, last=Stage.TURN):
        stages = [stage for stage in Stage if stage <= last]
        return table(name, path, "--sets", sets, *flags_of(of(*stages)), *more)

    study = sc.Study(pd.read_csv(path), sets=sets, **fit, **turn)
    counts = sc.count(sc.read(path, sets=sets, **of(Stage.READ)), **of(Stage.COUNT))
    recipe = sc.Recipe(**vars(sc.Recipe.preset("balanced")) | of(Stage.RECIPE))
    space, which = sc.fit(counts, recipe, **of(Stage.FIT)), of(Stage.TURN)
    study.save(saved := tmp_path / "study.splog")
    upload = [File(saved.name, saved.read_bytes())]
    visit = Visit("sample=smoking", files=upload)

    (script := tmp_path / "again.py").write_text(python_script(study, str(saved)).text)
    views = [sc.project(space, **which, **of(Stage.VIEW), **turn)]
    views.append(replace(visit.view, roster=visit.session.study.space().roster))
    views.append(runpy.run_path(str(script))["view"])
    kept = study.view().to_frame().loc[lambda rows: rows["id"].isin(counts.corpus.ids)]
    printed = command("map", *flags_of(turn), last=Stage.VIEW)
    assert_same([kept, printed, *(view.to_frame() for view in views)])

    study = study.changed(theme="")
    visit = Visit("sample=smoking", files=upload, page="questions").change(theme="")
    found = [study.themes(), command("themes"), sc.themes(space, **which)]
    assert_same([*found, visit.session.study.themes()])

    found = [study.contrast(group), command("contrast", "--a", group)]
    page = asked_in(visit, part="differ", a=group).app.dataframe[0].value
    assert_same([*found, sc.contrast(space, group, **which), page])

    found = [study.trend("year", by="theme"), command("trend", "--over", "year", "--by", "theme")]
    page = asked_in(visit, part="changed", follow="theme", over="year").app.dataframe[0].value
    assert_same([*found, sc.trend(space, "year", by="theme", **which), page])

    found = [command("attribute", "--label-column", "year", "--confusion", last=Stage.FIT)]
    found += [study.attribute("year", confusion=True), sc.attribute(space, "year", confusion=True)]
    assert_same([*found, asked_in(visit, part="apart", by="year").app.dataframe[0].value])

    found = [study.cross("theme", "year"), command("cross", "--by", "year")]
    page = asked_in(visit, part="many", count="theme", against="by:year").app.dataframe[0].value
    assert_same([*found, page])

    word = study.contrast(group)["term"][0]
    uses = study.concordance(word, where=group)
    assert_same([uses, sc.concordance(space, word, where=group, **which)])
    assert uses.attrs["notices"][0] in asked_in(visit, part="word", term=word, within=group).text
    assert_same([study.concordance(word), command("concordance", "--term", word)])


def test_reading_and_counting_take_conditions_on_themes_as_the_command_does(table):
    assert_same(
        [
            sc.read("sample:synonyms", where="theme=1").to_frame(),
            table("read", "sample:synonyms", "--where", "theme=1"),
        ]
    )
    held = sc.count(sc.read("sample:synonyms"), hold_out="theme=2")
    assert held.held_out.any()
    flags = "--hold-out", "theme=2", "--preset", "balanced"
    assert_same([sc.project(sc.fit(held)).to_frame(), table("map", "sample:synonyms", *flags)])


def test_the_word_theme_is_known_in_any_case():
    study = sc.Study("sample:synonyms", themes=3)
    for setting in ("separate", "look_past"):
        lower, upper = (study.changed(**{setting: one}).view().xy for one in ("theme", "Theme"))
        assert (lower == upper).all()
    assert Settings(group_a=("Theme=1",)).has_themes
    assert not Settings(group_a=("theme_park=x",)).has_themes
