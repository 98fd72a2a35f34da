"""The exported code is run, and its coordinates compared with the view's."""

import io
import runpy
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.reading.assembly import read_files
from splogcore.reading.parts import Condition, File, ReadOptions
from splogcore.saving.files import in_memory
from splogcore.saving.project.format import project_writer
from splogcore.saving.reproducing import Origin
from splogcore.saving.results import Result
from splogcore.saving.settings import Settings, preset_steps
from splogcore.values.home import HOME

NAME = "-it's $(my) `file`.csv"
IDS = ['a, "b"', " c", "$HOME", "back\\slash", "é 中"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.read_csv(HOME / "data" / "synonyms.csv", dtype=str)
    table.loc[: len(IDS) - 1, "id"] = IDS
    table = table.rename(columns={"text": "the text", "topic": "it's about"})
    table.assign(**{"a=b": range(len(table))}).to_csv(NAME, sep=";", index=False)
    table[["id"]].assign(year=range(len(table))).to_csv("years.csv", index=False)


def by_python(text):
    Path("again.py").write_text(text, "utf-8")
    return runpy.run_path("again.py")["view"].to_frame()


def by_shell(text, splog):
    """A real shell takes the quoting apart; the command itself runs in this process."""
    stand_in = "splog() { printf '%s\\0' \"$@\"; }\n"
    words = subprocess.run(
        ["sh"], input=(stand_in + text).encode(), capture_output=True, check=True
    )
    result = splog(*words.stdout.decode().split("\0")[:-1])
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), dtype={"id": str})


def assert_same(found, expected):
    assert (list(found), list(found["id"])) == (list(expected), list(expected["id"]))
    assert_allclose(found.iloc[:, 1:6], expected.iloc[:, 1:6], atol=1e-12)


def cases():
    years = File("years.csv", b"")
    where = Condition("year", ">=", "2"), Condition("it's about", "!=", "money")
    reading = ReadOptions(("the text",), "id", "utf-8", "semicolon", 1, 6, False, where=where)
    yield Settings(), False, False
    yield Settings(ReadOptions(**vars(reading) | {"metadata": years})), False, False
    counting = {"stop_words": "none", "min_docs": 1, "max_terms": 60, "stem": True, "numbers": True}
    counting |= {"language": "en", "ngrams": (1, 2), "hold_out": ("id=$HOME", "id=é 中")}
    steps = preset_steps("tfidf") | {"distortion": "power", "exponent": 0.3}
    yield Settings(counting=counting, steps=steps, dimensions=6, scale="retained"), False, False
    yield Settings(toward=(IDS[0], IDS[2], IDS[3]), mirrored=frozenset({2})), False, False
    yield Settings(separate="it's about", points="terms", colour="column:it's about"), False, False
    yield Settings(rotate="ica", rotate_dimensions=4, axes=(3, 1), groups=3), False, False
    yield Settings(counting={"rows": "letters"}, steps=preset_steps("rank")), False, False
    yield (
        Settings(counting={"stop_words": ("it's", 'x"y', *["the", "of", "a", "bank"] * 9)}),
        False,
        True,
    )
    yield Settings(counting={"stop_words": ()}), False, True
    yield Settings(ReadOptions(ids=(IDS[0], *IDS[2:]), drop_duplicates=True)), False, True
    yield Settings(ReadOptions(where=(Condition("a=b", "<", "20"),))), True, True


@pytest.mark.parametrize(("settings", "python_needs_project", "shell_needs_project"), [*cases()])
def test_the_apps_code_gives_its_view(splog, settings, python_needs_project, shell_needs_project):
    if settings.reading.metadata:
        years = File("years.csv", Path("years.csv").read_bytes())
        settings.reading = ReadOptions(**vars(settings.reading) | {"metadata": years})
    corpus = read_files([File(NAME, Path(NAME).read_bytes())], settings.reading)
    space = sc.fit(
        sc.count(corpus, **settings.counting), sc.Recipe(**settings.steps), settings.dimensions
    )
    space = sc.group(space, settings.groups) if settings.groups else space
    view = sc.project(space, **settings.view_arguments)
    origin = Origin.of((NAME,), settings.reading, is_project=False)
    result, expected = Result(origin, corpus, settings, space, view), view.to_frame()
    python, shell = (result.script(suffix, "p.splog") for suffix in (".py", ".sh"))
    assert (python.needs_project, shell.needs_project) == (
        python_needs_project,
        shell_needs_project,
    )
    if shell.needs_project:
        Path("p.splog").write_bytes(in_memory(project_writer(corpus, settings)))
    assert_same(by_python(python.text), expected)
    assert_same(by_shell(shell.text, splog), expected)


@pytest.mark.parametrize(
    "arguments",
    [
        "sample:smoking",
        "sample:synonyms --ids ids.txt --stop-words stop.txt --min-docs 1 --demean none --flip y",
        "p.splog --no-stem --where topic!=money",
        "p.splog --stop-words none --preset raw",
    ],
)
def test_the_commands_code_gives_its_view(splog, table, write, arguments):
    write("ids.txt", "\n".join(sc.read("sample:synonyms").ids[::2]))
    write("stop.txt", "the bank")
    splog("save", "sample:synonyms", "--stem", "--stop-words", "stop.txt", "--out", "p.splog")
    expected = table("map", *arguments.split())
    for name in ("code.py", "code.sh"):
        assert splog("map", *arguments.split(), "--out", name).exit_code == 0
    assert_same(by_python(Path("code.py").read_text("utf-8")), expected)
    assert_same(by_shell(Path("code.sh").read_text("utf-8"), splog), expected)


def test_the_methods_paragraph_says_what_was_done(splog, table):
    flags = "--stem --max-terms 25 --hold-out topic=money --distortion power --exponent 0.3"
    flags = [*flags.split(), "--dimensions", 5, "--separate", "topic", "--split", 10]
    splog("map", "sample:synonyms", *flags, "--out", "methods.txt")
    paragraph, points = (
        Path("methods.txt").read_text("utf-8"),
        table("map", "sample:synonyms", *flags),
    )
    for fact in [
        "passages of 10 words",
        "Snowball stemmer for English",
        f"{len(points)} documents as rows and 25 terms",
        f"{(points['topic'] == 'money').sum()} (topic=money) took no part",
        "f ^ 0.3",
        "weighted by idf",
        "both row and column means",
        "kept 5 dimensions",
        "no evidence that the groups differ",
        f"median document is {100 * points['shown'].median():.1f}% shown",
    ]:
        assert fact in paragraph
