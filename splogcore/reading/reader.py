"""`read`: paths, samples and projects -> a corpus."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from splogcore.findings.set_tables import read_sets
from splogcore.findings.sets import with_sets
from splogcore.project.opening import project_at
from splogcore.reading.assembly import read_files
from splogcore.reading.building import UNFILTERED
from splogcore.reading.decoding import decode
from splogcore.reading.filters import parse_conditions
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import ReadOptions, ReceiptDraft
from splogcore.reading.paths import file_at, files_at, read_bytes
from splogcore.reading.samples import PREFIX, read_sample
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError

Location = str | os.PathLike[str]


def read(
    source: Location | Sequence[Location],
    *,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    split: str | int | None = None,
    matrix: bool | None = None,
    transpose: bool = False,
    sheet: str | None = None,
    metadata: Location | None = None,
    join_on: str | None = None,
    date_order: str | None = None,
    where: str | Sequence[str] | None = None,
    drop_duplicates: bool = False,
    drop_near_duplicates: bool = False,
    ids: Location | Sequence[str] | None = None,
    sets: Location | None = None,
) -> Corpus:
    """Read files, folders or archives, one project or one "sample:NAME". See docs/input.md.

    Whatever is not given is guessed, and `corpus.receipt` says how. A project's named sets, or
    those in the table `sets`, become the column `set`.
    """
    options = read_options(
        text_column=text_column,
        id_column=id_column,
        encoding=encoding,
        separator=separator,
        header_row=header_row,
        split=split,
        matrix=matrix,
        transpose=transpose,
        sheet=sheet,
        metadata=metadata,
        join_on=join_on,
        date_order=date_order,
        where=where,
        drop_duplicates=drop_duplicates,
        drop_near_duplicates=drop_near_duplicates,
        ids=ids,
    )
    names = _names(source if isinstance(source, list | tuple) else [source])
    saved = project_at(names)
    if not (sets or (saved and saved.sets)):
        return narrowed(saved.corpus, options) if saved else read_sources(names, options)
    # The filter comes last, so that it can name a set.
    loose = replace(options, **UNFILTERED)
    corpus = narrowed(saved.corpus, loose) if saved else read_sources(names, loose)
    named, notices = read_sets(file_at(sets), corpus) if sets else (saved and saved.sets, ())
    receipt = replace(corpus.receipt, notices=corpus.receipt.notices + notices)
    narrowing = {name: getattr(options, name) for name in UNFILTERED}
    corpus = replace(with_sets(corpus, named or ()), receipt=receipt)
    return narrowed(corpus, ReadOptions(**narrowing))


def _names(sources: Sequence[object]) -> list[str]:
    if not sources or not all(isinstance(one, str | os.PathLike) and one for one in sources):
        raise SplogError("Give read a path, a list of paths, or a name such as sample:deerwester.")
    return [str(one) for one in sources]


def read_sources(sources: Sequence[object], options: ReadOptions) -> Corpus:
    """Read paths, or one sample, or one project."""
    names = _names(sources)
    if saved := project_at(names):
        return narrowed(saved.corpus, options)
    if name := sample_in(names):
        return read_sample(name, options)
    draft = ReceiptDraft()
    return read_files(files_at([Path(name) for name in names], draft), options, draft)


def sample_in(sources: Sequence[str]) -> str | None:
    """The name of the sample that `sources` asks for, if it asks for one."""
    if not any(source.startswith(PREFIX) for source in sources):
        return None
    if len(sources) > 1:
        raise SplogError("A sample cannot be read together with other input. Give it alone.")
    return sources[0].removeprefix(PREFIX)


def read_options(**given: Any) -> ReadOptions:
    """The keyword arguments of `read`, with the files that they name read in."""
    columns = given.pop("text_column", None)
    split, metadata = given.get("split"), given.get("metadata")
    given |= {
        "text_columns": (columns,) if isinstance(columns, str) else tuple(columns or ()),
        "split": int(split) if isinstance(split, str) and split.isdecimal() else split,
        "metadata": file_at(metadata) if metadata else None,
        "where": parse_conditions(given.get("where")),
        "ids": _ids(given.get("ids")),
    }
    return ReadOptions(**given)


def _ids(given: Location | Sequence[str] | None) -> tuple[str, ...]:
    """A list of ids, or a file with one on each line."""
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        lines = decode(read_bytes(Path(given))).text.splitlines()
        given = [line.strip() for line in lines if line.strip()]
    if not (ids := tuple(map(str, given))):
        raise SplogError("The list of ids is empty. Give one id on each line.")
    return ids
