"""The Python, and the command line, that give a view's coordinates again."""

import shlex
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from splogcore.figures.map_scene import COLUMN, KEPT, LOST, PLAIN
from splogcore.reading.filters import parse_condition
from splogcore.reading.parts import ReadOptions
from splogcore.saving.settings import Settings
from splogcore.transform.recipe import Recipe
from splogcore.values.errors import SplogError

_WIDTH = 88
_LONGEST_LIST, _LONGEST_COMMAND = 2_000, 4_000  # items; characters
_REPEATED = ("text_column", "where", "hold_out")  # flags that are given once for each item
_FROM_FILES = ("ids", "stop_words")  # flags that take a list only as a file


@dataclass(frozen=True)
class Origin:
    """Where a corpus came from, as `read` would be told. With no `inputs`, it cannot be."""

    inputs: tuple[str, ...] = ()
    reading: Mapping[str, Any] = field(default_factory=dict)
    is_project: bool = False

    @classmethod
    def of(cls, inputs: tuple[str, ...], options: ReadOptions, is_project: bool) -> "Origin":
        reading = _changed(options, ReadOptions(), [one.name for one in fields(options)])
        if "text_columns" in reading:
            reading["text_column"] = reading.pop("text_columns")
        if options.metadata:
            reading["metadata"] = options.metadata.name
        if options.where:
            reading["where"] = tuple(map("".join, options.where))
        # A column whose name holds a = or a < can be tested in the app, but not spelled.
        can_spell = all(_reads_back("".join(one), one) for one in options.where)
        return cls(inputs if can_spell else (), reading, is_project)


@dataclass(frozen=True)
class Script:
    text: str
    needs_project: bool  # it reads the project file, since the original input would not do


def python_script(origin: Origin, settings: Settings, project: str) -> Script:
    """`project` names the file to fall back on."""
    is_direct = bool(origin.inputs) and len(origin.reading.get("ids", ())) <= _LONGEST_LIST
    origin = origin if is_direct else Origin((project,))
    source = origin.inputs[0] if len(origin.inputs) == 1 else origin.inputs
    recipe = f"recipe = sc.Recipe.preset({_literal(settings.preset)})"
    if not settings.preset:
        recipe = _call("recipe = sc.Recipe", [], _steps(settings))
    lines = [
        "import splogcore as sc",
        "",
        _call("corpus = sc.read", [_literal(source)], origin.reading),
        _call("counts = sc.count", ["corpus"], settings.counting),
        recipe,
        _call(
            "space = sc.fit", ["counts", "recipe"], _changed(settings, Settings(), ["dimensions"])
        ),
        *([f"space = sc.group(space, {settings.groups})"] if settings.groups else []),
        _call("view = sc.project", ["space"], _view(settings)),
        "print(view.to_frame())",
    ]
    return Script("\n".join(lines) + "\n", not is_direct)


def shell_command(origin: Origin, settings: Settings, project: str) -> Script:
    """For a POSIX shell. `project` names the file to fall back on."""
    options = {**origin.reading, "corpus_only": origin.is_project or None, **settings.counting}
    options |= {"preset": settings.preset or "raw", **({} if settings.preset else _steps(settings))}
    options |= _changed(settings, Settings(), ["dimensions", "groups"]) | _view(settings)
    options |= _looks(settings)
    parts = [[_as_path(name)] for name in origin.inputs]
    parts += [flag for name, value in options.items() for flag in _flags(name, value)]
    words = [word for part in parts for word in part]
    is_direct = (
        bool(origin.inputs)
        and all(isinstance(options.get(name, ""), str) for name in _FROM_FILES)
        and all(word.isprintable() for word in words)
        and sum(map(len, words)) <= _LONGEST_COMMAND
    )
    lines = ["splog map"]
    for part in map(shlex.join, parts if is_direct else [[_as_path(project)]]):
        if len(lines[-1]) + len(part) > _WIDTH - 3 and lines[-1] != "splog map":
            lines.append(" ")
        lines[-1] += f" {part}"
    return Script(" \\\n".join(lines) + "\n", not is_direct)


def _changed(value: object, default: object, names: list[str]) -> dict[str, Any]:
    pairs = ((name, getattr(value, name)) for name in names)
    return {name: one for name, one in pairs if one != getattr(default, name)}


def _steps(settings: Settings) -> dict[str, Any]:
    steps = _changed(Recipe(**settings.steps), Recipe(), list(settings.steps))
    return {n: one for n, one in steps.items() if n != "exponent" or "power" in steps.values()}


def _view(settings: Settings) -> dict[str, Any]:
    view = _changed(settings, Settings(), list(settings.view_arguments))
    return {n: one for n, one in view.items() if n != "rotate_dimensions" or settings.rotate}


def _looks(settings: Settings) -> dict[str, Any]:
    """They move no point, but `--out map.svg` then gives the same picture."""
    label = settings.label if settings.show_labels else PLAIN
    looks: dict[str, Any] = {"with_terms": settings.with_terms or None}
    for name, choice in (("colour", settings.colour), ("label", label)):
        column = choice.removeprefix(COLUMN)
        is_keyword = column in (LOST, KEPT, PLAIN, "id") or column.startswith(COLUMN)
        looks[name] = (choice if is_keyword else column) or None
    return looks


def _reads_back(text: str, condition: object) -> bool:
    try:
        return parse_condition(text) == condition
    except SplogError:
        return False


def _as_path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def _flags(name: str, value: Any) -> Iterator[list[str]]:
    flag = "--" + name.replace("_", "-")
    if isinstance(value, bool):
        yield [flag if value else flag.replace("--", "--no-")]
    elif name in _REPEATED:
        yield from ([flag, item] for item in value)
    elif isinstance(value, tuple):
        yield [flag, ",".join(_csv_cell(str(item)) for item in value)]
    elif value is not None:
        yield [flag, str(value)]


def _csv_cell(text: str) -> str:
    is_plain = "," not in text and '"' not in text and not text.startswith(" ")
    return text if is_plain else '"' + text.replace('"', '""') + '"'


def _call(start: str, positional: list[str], named: Mapping[str, Any]) -> str:
    arguments = [*positional, *(f"{name}={_literal(value)}" for name, value in named.items())]
    line = f"{start}({', '.join(arguments)})"
    if len(line) <= _WIDTH and "\n" not in line:
        return line
    return f"{start}(\n" + "".join(textwrap.indent(f"{a},\n", "    ") for a in arguments) + ")"


def _literal(value: Any) -> str:
    if isinstance(value, str):
        spelled = repr(value)
        return spelled if '"' in value or "'" in value else f'"{spelled[1:-1]}"'
    if not isinstance(value, tuple) or (value and not isinstance(value[0], str)):
        return repr(value)
    lines = [""]
    for item in map(_literal, value):
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH - 10:
            lines.append("")
        lines[-1] += f" {item},"
    if len(lines) == 1:
        return f"[{lines[0][1:-1]}]"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
