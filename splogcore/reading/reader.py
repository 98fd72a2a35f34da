"""`read`: paths and sample names -> a corpus."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from splogcore.reading.assembly import read_files
from splogcore.reading.decoding import decode
from splogcore.reading.filters import parse_conditions
from splogcore.reading.parts import Account, File, ReadOptions
from splogcore.reading.samples import PREFIX, read_sample
from splogcore.reading.sources import files_at, read_bytes
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError

Source = str | os.PathLike[str]


def read(
    source: Source | Sequence[Source],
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
    metadata: Source | None = None,
    where: str | Sequence[str] | None = None,
    drop_duplicates: bool = False,
    ids: Source | Sequence[str] | None = None,
) -> Corpus:
    """Read files, folders or archives, or one "sample:NAME". See docs/input.md.

    Whatever is not given is guessed, and `corpus.receipt` says how.
    """
    options = replace(
        narrowing_options(split, metadata, where, drop_duplicates, ids),
        text_columns=(text_column,) if isinstance(text_column, str) else tuple(text_column or ()),
        id_column=id_column,
        encoding=encoding,
        separator=separator,
        header_row=header_row,
        matrix=matrix,
        transpose=transpose,
        sheet=sheet,
    )
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if not sources or not all(isinstance(one, str | os.PathLike) and one for one in sources):
        raise SplogError("Give read a path, a list of paths, or a name such as sample:deerwester.")
    names = [str(one) for one in sources]
    if name := sample_in(names):
        return read_sample(name, options)
    account = Account()
    return read_files(files_at([Path(name) for name in names], account), options, account)


def sample_in(sources: Sequence[str]) -> str | None:
    """The name of the sample that `sources` asks for, if it asks for one."""
    if not any(source.startswith(PREFIX) for source in sources):
        return None
    if len(sources) > 1:
        raise SplogError("A sample cannot be read together with other input. Give it alone.")
    return sources[0].removeprefix(PREFIX)


def narrowing_options(
    split: str | int | None = None,
    metadata: Source | None = None,
    where: str | Sequence[str] | None = None,
    drop_duplicates: bool = False,
    ids: Source | Sequence[str] | None = None,
) -> ReadOptions:
    """Those arguments of `read` that also apply to documents that are already read."""
    return ReadOptions(
        split=int(split) if isinstance(split, str) and split.isdecimal() else split,
        metadata=File(Path(metadata).name, read_bytes(Path(metadata))) if metadata else None,
        where=parse_conditions(where),
        drop_duplicates=drop_duplicates,
        ids=_ids(ids),
    )


def _ids(given: Source | Sequence[str] | None) -> tuple[str, ...]:
    """A list of ids, or a file with one on each line."""
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        lines = decode(read_bytes(Path(given))).text.splitlines()
        given = [line.strip() for line in lines if line.strip()]
    if not (ids := tuple(map(str, given))):
        raise SplogError("The list of ids is empty. Give one id on each line.")
    return ids
