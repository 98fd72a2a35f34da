"""The Python, and the command line, that give a view's coordinates again."""

import shlex
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

from splogcore.embedding.store import FUNCTION
from splogcore.figures.pictures import colour_of, label_of
from splogcore.settings.declared import KEPT, PLAIN, SETTINGS, Stage, dashed
from splogcore.study.sources import ARRAY
from splogcore.study.study import Study
from splogcore.transform.recipe import Recipe

_WIDTH = 88
_LONGEST_LIST, _LONGEST_COMMAND = 2_000, 4_000  # items; characters


class Script(NamedTuple):
    text: str
    needs_project: bool  # it reads the project file, since the original input would not do


def python_script(study: Study, project_file: str) -> Script:
    """Write a program that makes the same view. `project_file` is the name to fall back on."""
    inputs, lines = _inputs(study), ["import splogcore as sc", ""]
    is_direct = bool(inputs) and len(study.settings.ids) <= _LONGEST_LIST
    given = _arguments(study) if is_direct else {}
    if "remove" in given:
        given["remove"] = SETTINGS["remove"].kind.spell(given["remove"])
    source = _literal(inputs[0] if is_direct else project_file)
    if is_direct and inputs[1:]:
        lines[:0] = ["from pathlib import Path", ""]
        source = f"map(Path, {_literal(inputs)})"
    opening = _call("study = sc.Study", [source], given)
    lines += [opening, "view = study.view()", "print(view.to_frame())"]
    return Script("\n".join(lines) + "\n", not is_direct)


def shell_command(study: Study, project_file: str) -> Script:
    """Write the command for a POSIX shell. It reads `project_file` if flags cannot say it all."""
    flags = _flags(_arguments(study))
    parts = [[_as_path(name)] for name in _inputs(study)] + flags
    words = "".join(word for part in parts for word in part)
    is_direct = (
        _inputs(study) and all(flags) and words.isprintable() and len(words) <= _LONGEST_COMMAND
    )
    lines = ["splog map"]
    for part in map(shlex.join, parts if is_direct else [[_as_path(project_file)]]):
        if len(lines[-1]) + len(part) > _WIDTH - 3 and lines[-1] != "splog map":
            lines.append(" ")
        lines[-1] += f" {part}"
    return Script(" \\\n".join(lines) + "\n", not is_direct)


SCRIPTS = {".py": python_script, ".sh": shell_command}


def _inputs(study: Study) -> tuple[str, ...]:
    """List the inputs to read again: none, if only a project could bring the sets or vectors."""
    is_same = study.findings.fingerprint == study.source.findings.fingerprint
    is_array = (study.settings.vectors or "").endswith(ARRAY)
    is_of_a_program = is_array or study.model().startswith(FUNCTION)
    return study.source.inputs if is_same and not is_of_a_program else ()


def _arguments(study: Study) -> dict[str, Any]:
    """Give all that the library or the command must be told, in the order of the work."""
    settings, source = study.settings, study.source
    names = {"metadata": settings.metadata, "vectors": settings.vectors}
    paths = {setting: name and source.path_of(name) for setting, name in names.items()}
    given = {"corpus_only": True} if source.is_project else {}
    given |= settings.changed(**paths).arguments(Stage.READ, Stage.COUNT)
    recipe: dict[str, Any] = {"preset": settings.preset or "raw"}
    if not settings.preset:
        recipe |= {n: v for n, v in settings.of(Stage.RECIPE).items() if v != getattr(Recipe(), n)}
    return given | recipe | settings.arguments(Stage.FIT, Stage.TURN, Stage.VIEW) | _looks(study)


def _looks(study: Study) -> dict[str, Any]:
    """Give the settings that move no point, but make `--out map.svg` give the same picture."""
    settings, view = study.settings, study.view()
    # A column chosen for other points is remembered, but the command would refuse it.
    colour = settings.colour if settings.colour in (KEPT, colour_of(settings, view)) else ""
    label = settings.label if settings.label == label_of(settings, view) else ""
    path = settings.path if study.path()[0] else ""
    usable = settings.changed(
        colour=colour, label=label if settings.show_labels else PLAIN, path=path
    )
    return {
        name: value
        for name, value in usable.arguments(Stage.LOOK).items()
        if SETTINGS[name].has_flag
    }


def _as_path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def _flags(values: Mapping[str, Any]) -> list[list[str]]:
    """Each flag with its value. An empty one stands for a value that no flag can say."""
    flags = []
    for name, value in values.items():
        if isinstance(value, bool):
            flags.append([f"--{'' if value else 'no-'}{dashed(name)}"])
        elif name == "preset":
            flags.append(["--preset", value])
        elif (texts := SETTINGS[name].kind.to_flag(value)) is None:
            flags.append([])
        else:
            flags += [[f"--{dashed(name)}", text] for text in texts]
    return flags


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
