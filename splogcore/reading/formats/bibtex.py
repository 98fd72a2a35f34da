"""BibTeX, without its LaTeX."""

import functools
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from splogcore.reading.formats.bibliographies import Fields, bibliography
from splogcore.reading.parts import ReadJob, Table, damaged_unless_read_as
from splogcore.values.messages import listed

# A first entry with its first field, since a post can begin "@kim {hello, ..." too.
START = re.compile(
    r"(?i)(?>(?:\s*+(?:%.*|@comment *\{.*))*)\s*+(?:Scopus\s+EXPORT.*\s*+)?"
    r"@(?:string *[{(]|preamble *[{(]\s*+[\"{]|[a-z]+ *[{(][^\n,={}]*+,\s*+[\w-]+\s*+=\s*+\S)"
)
_SOURCES = {
    "id": "@key",
    "title": "title",
    "abstract": "abstract",
    "author": "author authors",
    "year": "year date",
    "journal": "journal journaltitle booktitle",
    "keywords": "keywords author_keywords",
    "type": "@type",
    "doi": "doi",
}
_IN_LATEX = frozenset(" ".join(_SOURCES.values()).split()) - {"doi"}
_POINTERS = re.compile(
    r"\\(?:href|url|cite[a-z]*|(?:eq|auto|c)?ref|label|(?:text)?color)\{[^{}]*\}"
)
_SYNTAX = re.compile(r'\\.|[{}"#]')
_DOLLAR = re.compile(r"(?<!\\)\$")
_MATHS = re.compile(r"\\[a-zA-Z]|[_^=<>]")
_GROUP = re.compile(r"\{[^{}]*\}")
_PROSE = re.compile(r"\s\(?[^\W\d_]{2,}(?![^\s,.;:)])")
_UNHEARD = logging.NullHandler()


def read(job: ReadJob) -> Table:
    # What these would log reaches the receipt instead.
    for name in ("bibtexparser", "pylatexenc"):
        logging.getLogger(name).addHandler(_UNHEARD)
    text = job.text()
    with damaged_unless_read_as("BibTeX"):
        records = list(_records(job, text))
    return bibliography(job, records, _SOURCES)


def _records(job: ReadJob, text: str) -> Iterator[Fields]:
    from bibtexparser.model import String

    blocks = _blocks(job, text)
    strings: dict[str, str] = {}
    for block in blocks:
        if isinstance(block, String):
            strings[block.key.lower()] = _value(job, block.value, strings)
    for entry in blocks:
        if not isinstance(entry, String):
            fields = {"@key": [entry.key], "@type": [entry.entry_type]}
            for field in entry.fields:
                name, value = field.key.lower(), _value(job, field.value, strings)
                fields.setdefault(name, []).append(_plain(value) if name in _IN_LATEX else value)
            yield fields


def _blocks(job: ReadJob, text: str) -> list[Any]:
    """Parse entries and strings, also those that the parser holds back for a repeated key."""
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, ParsingFailedBlock, String

    blocks, renamed = [], []
    uses: Counter[str] = Counter()
    for block in parse_string(text, parse_stack=[]).blocks:
        whole: Any = block
        while isinstance(whole, ParsingFailedBlock):
            whole = whole.ignore_error_block
        if isinstance(whole, Entry):
            uses[key := whole.key] += 1
            if uses[key] > 1:
                whole.key = f"{key} ({uses[key]})"
                renamed.append(whole.key)
        if whole is None:
            line = (block.start_line or 0) + 1
            job.leave_out(f"line {line}", "Its braces or quotes do not pair up.")
        elif isinstance(whole, Entry | String):
            blocks.append(whole)
    if renamed:
        job.notice(f"Entries that repeat a key were numbered: {listed(renamed)}.")
    return blocks


def _value(job: ReadJob, written: str, strings: dict[str, str]) -> str:
    """A # outside braces and quotes joins texts, numbers and the names of strings."""
    cuts, depth, is_quoted = [-1], 0, False
    for sign in _SYNTAX.finditer(written) if "#" in written else ():
        depth += (sign[0] == "{") - (sign[0] == "}")
        is_quoted ^= sign[0] == '"' and not depth
        if sign[0] == "#" and not (depth or is_quoted):
            cuts.append(sign.start())
    parts = []
    for start, end in pairwise([*cuts, len(written)]):
        part = written[start + 1 : end].strip()
        if part[:1] + part[-1:] in ("{}", '""'):
            part = part[1:-1]
        elif part.lower() in strings:
            part = strings[part.lower()]
            job.allowance.spend(job.file.name, len(part))  # strings can double one another
        parts.append(part)
    return "".join(parts)


def _plain(latex: str) -> str:
    if not re.search(r"[\\{}$~]|--|``", latex):
        return latex
    latex = _POINTERS.sub("", latex)
    # Exports rarely escape these, and a bare % would silently comment out the rest.
    return str(_converter().latex_to_text(re.sub(r"(?<!\\)([%&#])", r"\\\1", _with_money(latex))))


def _with_money(latex: str) -> str:
    """Escape each $ that opens no formula."""
    parts = _DOLLAR.split(latex)
    written, at = [parts[0]], 1
    while at < len(parts):
        if at + 1 < len(parts) and _is_formula(*parts[at - 1 : at + 2]):
            written += ["$", parts[at], "$", parts[at + 1]]
            at += 2
        else:
            written += [r"\$", parts[at]]
            at += 1
    return "".join(written)


def _is_formula(before: str, inside: str, after: str) -> bool:
    has_signs, has_words = bool(_MATHS.search(inside)), _PROSE.search(_GROUP.sub("", inside))
    if not (inside.lstrip()[:1].isdigit() or before[-1:].isdigit()):
        return has_signs or not has_words
    return not has_words and (has_signs or not (inside[-1:].isspace() or after[:1].isdigit()))


@functools.cache
def _converter() -> Any:
    from pylatexenc import latex2text

    # By default, a command that it has no rule for is dropped with the words inside it.
    rules = latex2text.get_default_latex_context_db()
    rules.set_unknown_macro_spec(latex2text.MacroTextSpec("", discard=False))
    signs = {"textless": "<", "textgreater": ">", "LaTeX": "LaTeX", "TeX": "TeX"}
    specs = [latex2text.MacroTextSpec(name, sign) for name, sign in signs.items()]
    rules.add_context_category("signs", macros=specs, prepend=True)
    return latex2text.LatexNodes2Text(latex_context=rules)
