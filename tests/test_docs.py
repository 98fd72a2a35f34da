"""The manual's examples are run as they are written."""

import inspect
import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest

import splogcore as sc
from splogcore.cli import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands_in(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if line.startswith("splog "):
            words = shlex.split(line, comments=True)[1:]
            yield list(takewhile(lambda word: word not in ("|", ">", "&&"), words))


def pages_with(examples):
    return pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@pages_with(lambda page: any(commands_in(page)))
def test_the_commands_run(page, splog, tmp_path, monkeypatch):
    """One that starts the app, or needs the reader's own files, has only its flags checked."""
    monkeypatch.chdir(tmp_path)
    for name, *arguments in filter(None, commands_in(page)):
        given = commands.splog.commands[name].make_context(name, list(arguments)).params
        files = [*given["inputs"], *map(given.get, ("metadata", "ids", "queries", "qrels"))]
        if name == "app" or not all(
            f.startswith("sample:") or Path(f).exists() for f in files if f
        ):
            continue
        result = splog(name, *arguments)
        assert result.exit_code == 0, f"{name} {arguments}: {result.stderr}"
        assert given["out"].stat().st_size if given["out"] else result.stdout


def test_every_command_and_flag_is_in_the_manual():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in commands.splog.commands.items():
        assert f"`splog {name} " in page
        for flag in command.params:
            assert flag.name == "inputs" or re.search(rf"{flag.opts[0]}[`\] ]", page), flag.opts


@pytest.mark.parametrize("name", sc.__all__)
def test_a_public_name_is_documented_and_typed(name):
    value = getattr(sc, name)
    assert re.search(rf"`(sc\.)?{name}[`(]", (ROOT / "docs" / "library.md").read_text("utf-8"))
    assert value.__doc__
    if inspect.isfunction(value):
        assert {*inspect.signature(value).parameters, "return"} == set(value.__annotations__)
