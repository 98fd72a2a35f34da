"""Settings travel by flags, links, project files and exported code, and give the same map."""

import io
import random
import runpy
import subprocess
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.export.reproducing import python_script, shell_command
from splogcore.export.subsets import subset_writer
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import SETTINGS, Settings, Stage
from splogcore.settings.links import query_of, settings_in
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from tests.settings import examples


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples.write_into(tmp_path)
    # Each count would first try its pattern in a new process, which has tests of its own.
    monkeypatch.setattr("splogcore.counting.patterns._TOO_SHORT_TO_BE_SLOW", 10**6)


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
    return pd.read_csv(io.StringIO(result.stdout), dtype={"id": str}, keep_default_na=False)


def numbers(table):
    """A document with no place on the map has blanks."""
    return table.iloc[:, 1:6].replace("", None).astype(float)


def assert_same(found, expected):
    assert (list(found), list(found["id"])) == (list(expected), list(expected["id"]))
    assert_allclose(numbers(found), numbers(expected), atol=1e-12)


def mappable(name):
    """Random settings that give a map, with `name` among those that were drawn."""
    chance, source = random.Random(name), of_inputs((examples.NAME,))
    for _ in range(200):
        names = [name, *chance.sample(list(SETTINGS), 9)]
        study = Study.of(source, Settings(**examples.random_changes(chance, names)))
        try:
            return study, study.view().to_frame()
        except sc.SplogError:
            continue
    pytest.fail(f"No settings with {name} give a map.")


@pytest.mark.parametrize("name", SETTINGS)
def test_random_settings_give_the_same_map_by_every_road(splog, table, name):
    study, expected = mappable(name)
    settings, source = study.settings, study.source

    link = urlencode(query_of(settings, source.defaults))
    linked, refused = settings_in(dict(parse_qsl(link, keep_blank_values=True)), source.defaults)
    assert (linked, refused) == (settings, [])
    assert_same(Study.of(source, linked).view().to_frame(), expected)

    for writer in (Study.project_writer, subset_writer):
        Path("p.splog").write_bytes(in_memory(writer(study)))
        saved = of_inputs(("p.splog",))
        assert_same(Study.of(saved, saved.defaults).view().to_frame(), expected)
        assert saved.defaults.of(Stage.LOOK, Stage.SCREEN) == settings.of(Stage.LOOK, Stage.SCREEN)

    assert_same(by_python(python_script(study, "p.splog").text), expected)
    command = shell_command(study, "p.splog")
    has_a_list = settings.ids or settings.terms or settings.only
    has_a_list = has_a_list or isinstance(settings.stop_words, tuple)
    assert command.needs_project == bool(has_a_list), "Every other setting has its flag."
    assert_same(by_shell(command.text, splog), expected)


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
    points = points[points["shown"] != ""].astype({"shown": float})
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
