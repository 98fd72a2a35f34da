"""The fields above a Markdown text, in YAML or TOML."""

import re
import tomllib
from collections.abc import Mapping

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.job import ReadJob

_BLOCK = re.compile(
    r"""\s*+(---|\+\+\+)[ \t]*\n(?:(?:#.*)?\n)*+(?=["']?[\w-][\w .-]*["']? *[:=])"""
    r"((?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"(?m)^([\w-]+) *[:=] *(.*)")
_ANCHOR = re.compile(r"(?<!\w)&\S")
_LONGEST = 100_000


def without_front_matter(source: str, job: ReadJob) -> str:
    """Its fields go to the job's metadata. Prose between two rules stays in the text."""
    block = _BLOCK.match(source, 0, _LONGEST)
    if not block or not (fields := _fields(block[2], is_toml=block[1] == "+++")):
        return source
    table = table_of_records(job, [(1, fields)])
    job.metadata.update(zip(table.header, next(iter(table.rows)).cells, strict=True))
    return source[block.end() :]


def _fields(block: str, is_toml: bool) -> Mapping[str, object]:
    import yaml

    try:
        if is_toml:
            return tomllib.loads(block)
        # Aliases can unfold to any size. BaseLoader leaves every value as it was typed.
        if not (_ANCHOR.search(block) and "*" in block):
            fields = yaml.load(block, yaml.BaseLoader)
            return fields if isinstance(fields, dict) else {}
    except (yaml.YAMLError, ValueError, RecursionError):
        pass  # often only for a colon in a title
    lines = (line for line in block.split("\n") if line[:1].isalpha())
    if not all(map(_FIELD.match, lines)):
        return {}
    _, *pieces = _FIELD.split(block)
    entries = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    return {name: " ".join((value + more).split()).strip("\"'") for name, value, more in entries}
