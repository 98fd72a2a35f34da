"""BibTeX, without its LaTeX."""

import functools
import logging
import re
from collections import Counter
from typing import Any

from splogcore.reading.formats.bibliographies import Fields, bibliography
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table
from splogcore.values.wording import listed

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
_UNHEARD = logging.NullHandler()


def read(job: ReadJob) -> Table:
    # What these would log reaches the receipt instead.
    for name in ("bibtexparser", "pylatexenc"):
        logging.getLogger(name).addHandler(_UNHEARD)
    text = job.text()
    with damaged_unless_read_as("BibTeX"):
        records = list(map(_fields, _entries(job, text)))
    return bibliography(job, records, _SOURCES)


def _entries(job: ReadJob, text: str) -> list[Any]:
    """Also those that repeat a key or a field, which the parser holds back."""
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.library import Library
    from bibtexparser.middlewares.parsestack import default_parse_stack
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
        elif isinstance(whole, Entry) or isinstance(block, String):
            blocks.append(whole)
    if renamed:
        job.notice(f"Entries that repeat a key were numbered: {listed(renamed)}.")
    library = Library(blocks)
    for step in default_parse_stack():
        library = step.transform(library)
    return library.entries


def _fields(entry: Any) -> Fields:
    fields = {"@key": [entry.key], "@type": [entry.entry_type]}
    for field in entry.fields:
        name, value = field.key.lower(), str(field.value)
        fields.setdefault(name, []).append(_plain(value) if name in _IN_LATEX else value)
    return fields


def _plain(latex: str) -> str:
    if not re.search(r"[\\{}$~]|--|``", latex):
        return latex
    latex = _POINTERS.sub("", latex)
    # Exports rarely escape these, and a bare % would silently comment out the rest.
    bare = r"(?<!\\)([%&#])" if latex.count("$") % 2 == 0 else r"(?<!\\)([%&#$])"
    return str(_converter().latex_to_text(re.sub(bare, r"\\\1", latex)))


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
