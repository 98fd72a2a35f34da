import io
import json
import random
import zipfile
from collections import namedtuple
from pathlib import Path

import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from pyarrow import parquet

import splogcore as sc
from splogcore.export.subsets import subset_writer
from splogcore.project_file.opening import open_project
from splogcore.project_file.settings import settings_of
from splogcore.reading.parts import File
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import SETTINGS, Settings, Stage, names_of
from splogcore.study.sources import of_corpus
from splogcore.study.study import Study
from tests.settings import examples

Opened = namedtuple("Opened", "corpus settings")
SURVEY = """id,text,age,score,day,code,=note
007,"cats and dogs

birds and cats",31,1.234,2020-05-17,1,</script>
b,dogs chase birds,,2.5,,2,
c,fish and cats,45,,1790-01-08,3,Zoë
d,,50,1,2021-01-01,4,no text
e,fish and cats,52,4,2021-02-01,5,twin
f,birds eat fish,60,5,2021-03-01,x,last
"""


@pytest.fixture
def survey(write):
    return write("survey.csv", SURVEY)


@pytest.fixture
def saved(splog, tmp_path):
    def saved(*arguments):
        result = splog("save", *arguments, "--out", out := tmp_path / "work.splog")
        assert result.exit_code == 0, result.stderr
        return out

    return saved


def opened(file):
    saved = open_project(file)
    return Opened(saved.corpus, settings_of(saved)[0])


def reopened(corpus, settings):
    study = Study.of(of_corpus("key", corpus), settings)
    return opened(File("work.splog", in_memory(subset_writer(study))))


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def edited(path, change):
    parts = parts_of(path)
    change(manifest := json.loads(parts["project.json"]))
    path.write_bytes(packed(parts | {"project.json": json.dumps(manifest)}))
    return path


def as_parquet(**columns):
    parquet.write_table(pa.table(columns), stream := io.BytesIO())
    return stream.getvalue()


def test_a_corpus_comes_back_whole(survey):
    corpus = sc.read(survey, where="code!=x")
    again = opened(File("work.splog", in_memory(Study(corpus).project_writer()))).corpus
    assert (again.ids, again.texts, again.receipt) == (corpus.ids, corpus.texts, corpus.receipt)
    assert all([corpus.receipt.set_aside, corpus.receipt.duplicates, corpus.receipt.guesses])
    assert set(map(str, corpus.metadata.dtypes)) == {"Int64", "Float64", "datetime64[us]", "str"}
    assert_frame_equal(again.metadata, corpus.metadata)


def test_a_table_of_counts_comes_back_whole(saved, splog, write):
    path = write("table.csv", "id,p,unused,q\na,1.5,0,0\nempty,0,0,0\nb,0.1,0,2\nc,0,0,7\n")
    before, after = sc.read(path, matrix=True), sc.read(saved(path, "--matrix"))
    assert (after.ids, after.table.terms) == (before.ids, before.table.terms)
    assert (after.table.matrix != before.table.matrix).nnz == 0


def test_every_setting_comes_back():
    def changed(name):
        return [value for value in examples.values_of(name) if value != SETTINGS[name].default][-1]

    stored = {*names_of(*set(Stage) - {Stage.READ})} - {"model"}
    settings = Settings(**{name: changed(name) for name in stored}, model="some/model")
    assert reopened(sc.read("sample:synonyms"), settings).settings == settings


@pytest.mark.parametrize(
    "source",
    [
        "sample:deerwester --flip xy --axes 3,1",
        "sample:smoking --points terms",
        "sample:synonyms --split 8 --stem --hold-out topic=money --themes 3 --separate theme",
        "sample:synonyms --rows letters --preset rank --dimensions 5 --rotate varimax",
        "sample:synonyms --stop-words french --ngrams 2 --unit characters --scale retained",
    ],
)
def test_a_project_gives_the_same_map(saved, table, source):
    assert_frame_equal(table("map", saved(*source.split())), table("map", *source.split()))


def test_every_command_opens_a_project(saved, table):
    counting, fitting = ["--max-terms", 30], ["--preset", "tfidf", "--dimensions", 4]
    project = saved("sample:synonyms", *counting, *fitting)
    for command, flags in [
        (["read"], []),
        (["count"], counting),
        (["spectrum"], counting + fitting),
        (["loadings"], counting + fitting),
        (["search", "--query", "bank"], counting + fitting),
        (["diagnose"], counting + fitting),
        (["compare", "--preset", "raw"], [*counting, "--dimensions", 4]),
    ]:
        assert_frame_equal(table(*command, project), table(*command, "sample:synonyms", *flags))


@pytest.mark.parametrize(
    ("flags", "same_as"),
    [
        ("--demean none", "--stem --preset style --demean none --separate topic --flip x"),
        ("--preset tfidf --no-stem", "--preset tfidf --separate topic --flip x"),
        ("--rotate varimax --flip none", "--stem --preset style --rotate varimax"),
        ("--axes 1,3", "--stem --preset style --axes 1,3 --flip x"),
        ("--corpus-only", ""),
    ],
)
def test_flags_override_a_projects_settings(saved, table, flags, same_as):
    own = ["--stem", "--preset", "style", "--separate", "topic", "--flip", "x"]
    project = saved("sample:synonyms", *own)
    expected = table("map", "sample:synonyms", *same_as.split())
    assert_frame_equal(table("map", project, *flags.split()), expected)


def test_a_file_of_stop_words_travels_inside(saved, table, write):
    words = write("stop.txt", "bank river the")
    expected = table("count", "sample:synonyms", "--stop-words", words)
    project = saved("sample:synonyms", "--stop-words", words)
    words.unlink()
    assert_frame_equal(table("count", project), expected)


def test_a_later_stop_list_does_not_move_the_map(saved, table, monkeypatch):
    project = saved("sample:synonyms")
    expected = table("map", project)
    monkeypatch.setattr(
        "splogcore.counting.stop_words.stop_words_of", lambda _: frozenset({"bank"})
    )
    assert not table("map", "sample:synonyms").equals(expected)
    assert_frame_equal(table("map", project), expected)


def test_reading_options_are_not_applied_twice(saved, survey, splog):
    project = saved(survey, "--split", "paragraphs", "--text-column", "text", "--subset")
    assert sc.read(project).ids == ("007#1", "007#2", "b#1", "c#1", "e#1", "f#1")
    again = splog("read", project, "--encoding", "utf-16", "--text-column", "code")
    assert again.stdout == splog("read", project).stdout
    assert "were ignored" in again.stderr


def test_a_projects_corpus_can_be_narrowed(saved, survey, write):
    extra = write("extra.csv", "id,town\n007,Ely\nc,Rye\ne,Wem\n")
    options = {"split": "paragraphs", "where": "age>30", "drop_duplicates": True, "metadata": extra}
    narrowed = sc.read(saved(survey, "--where", "code!=x", "--subset"), **options)
    direct = sc.read(survey, **options | {"where": ["age>30", "code!=x"]})
    assert narrowed.ids == direct.ids == ("007#1", "007#2", "c#1")
    assert_frame_equal(narrowed.metadata, direct.metadata)
    assert {"b#1", "e#1"} == {name for name, _ in narrowed.receipt.set_aside}
    assert "does not name the 2 that were left out" in " ".join(narrowed.receipt.notices)
    assert sc.read(saved(survey), ids=["c", "b"]).ids == ("b", "c")


def test_a_project_is_opened_alone_and_never_overwritten(saved, splog, survey):
    project = saved(survey)
    before = project.read_bytes()
    assert "Give it alone" in splog("map", project, survey).stderr
    assert "would overwrite" in splog("save", project, "--out", project).stderr
    assert "no axis 9" in splog("save", survey, "--axes", "1,9", "--out", project).stderr
    assert project.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(version=4, recipe="new"), "newer Splog (splogcore"),
        (lambda m: m.update(format="other"), "'format' has an impossible value"),
        (lambda m: m.pop("recipe"), "'recipe' is missing"),
        (lambda m: m["view"].update(axes=[1, "2"]), "'axes' has an impossible value"),
        (lambda m: m["view"].update(zoom=2), "unknown entry, 'zoom'"),
        (lambda m: m["counting"].update(stop_words="words.txt"), "'stop_words' has an impossible"),
    ],
)
def test_a_strange_project_is_refused(saved, splog, change, message):
    result = splog("map", edited(saved("sample:synonyms"), change))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "work.splog" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    "change",
    [
        {"documents.parquet": as_parquet(id=["a"] * 9, text=["x"] * 9)},
        {"documents.parquet": as_parquet(id=list("abcdefghi"), text=["x"] * 8 + [None])},
        {"metadata.parquet": as_parquet(topic=["one row"])},
        {"metadata.parquet": as_parquet(topic=[[1]] * 9)},
        {"metadata.parquet": as_parquet(topic=[float("inf")] * 9)},
        {"counts.parquet": as_parquet(row=[99], column=[0], count=[1.0])},
        {"counts.parquet": as_parquet(row=[0], column=[0], count=[float("nan")])},
        {"counts.parquet": None, "terms.parquet": None},
    ],
)
def test_parts_that_do_not_fit_together_are_refused(saved, change):
    parts = parts_of(saved("sample:deerwester")) | change
    with pytest.raises(sc.SplogError, match=r"work\.splog is damaged"):
        opened(File("work.splog", packed({n: data for n, data in parts.items() if data})))


def test_a_project_is_held_to_the_unpacking_limit(saved, monkeypatch):
    parts = parts_of(saved("sample:synonyms"))
    repeated = as_parquet(id=list(map(str, range(300))), text=["word " * 2000] * 300)
    assert len(repeated) < 20_000
    monkeypatch.setenv("SPLOG_MAX_UNPACKED_MB", "1")
    for change in ({"documents.parquet": repeated}, {"padding": bytes(2_000_000)}):
        with pytest.raises(sc.SplogError, match="past the limit of 1 MB"):
            opened(File("work.splog", packed(parts | change)))


def mangled(data, chance):
    at = chance.randrange(len(data))
    noise = chance.randbytes(chance.randint(1, 4))
    return chance.choice([data[:at], data[:at] + noise + data[at + len(noise) :]])


def test_a_mangled_file_is_refused_or_gives_the_same_map(saved):
    data, chance, refusals = saved("sample:deerwester").read_bytes(), random.Random(0), 0
    whole = opened(File("work.splog", data))
    for _ in range(300):
        try:
            project = opened(File("work.splog", mangled(data, chance)))
        except sc.SplogError:
            refusals += 1
        else:
            assert project.settings == whole.settings
            assert project.corpus.fingerprint == whole.corpus.fingerprint
    assert refusals > 200


def test_a_mangled_part_in_a_sound_zip_gives_a_refusal_or_a_sound_map(saved):
    parts, chance, refusals = parts_of(saved("sample:deerwester")), random.Random(0), 0
    for name in [*parts] * 40:
        try:
            data = packed(parts | {name: mangled(parts[name], chance)})
            corpus, settings = opened(File("work.splog", data))
            view = sc.project(sc.fit(sc.count(corpus), settings.recipe))
        except sc.SplogError:
            refusals += 1
        else:
            assert_allclose(view.shown + view.hidden + view.discarded, 1)
            assert len(view.to_frame()) == len(view.ids)
    assert refusals > 120


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("project.json", {"version": "1"}, "'version' has an impossible value"),
        ("project.json", {"parts": [1]}, "'parts' has an impossible value"),
        ("project.json", {"made_by": None}, "'made_by' is missing"),
        ("receipt.json", {"read": -1}, "'read' has an impossible value"),
        ("receipt.json", {"read": True}, "'read' has an impossible value"),
        ("receipt.json", {"notices": None}, "'notices' is missing"),
        ("receipt.json", {"notices": ["\ud800"]}, "not a Splog project"),
        ("receipt.json", {"set_aside": [{"name": "a"}]}, "'reason' is missing"),
        ("receipt.json", {"duplicates": [{"id": 1, "same_as": "a"}]}, "'id' has an impossible"),
        ("receipt.json", {"zoom": 2}, "unknown entry, 'zoom'"),
    ],
)
def test_a_strange_manifest_or_receipt_is_named(part, change, message):
    parts = parts_of(Path(__file__).parents[1] / "released" / "version-1.splog")
    entries = json.loads(parts[part]) | change
    parts[part] = json.dumps({k: v for k, v in entries.items() if change.get(k, 0) is not None})
    with pytest.raises(sc.SplogError, match=f"work.splog is damaged.*{message}"):
        open_project(File("work.splog", packed(parts)))


def test_diagnose_looks_at_a_projects_own_view(saved, table):
    raw = "sample:synonyms", "--preset", "raw", "--stop-words", "none"
    assert "mean" in set(table("diagnose", saved(*raw))["code"])
    assert "mean" not in set(table("diagnose", saved(*raw, "--axes", "2,3"))["code"])
    grouped = saved("sample:synonyms", "--themes", 3, "--separate", "theme")
    assert list(table("diagnose", grouped)) == ["code", "message"]
