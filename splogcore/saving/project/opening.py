"""A project as the input of `read`, where options can narrow its corpus but not read it anew."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from inspect import signature
from pathlib import Path
from typing import Any, ParamSpec, cast

from splogcore.reading import reader
from splogcore.reading.assembly import finish
from splogcore.reading.parts import Account, Document, File, ReadOptions
from splogcore.reading.sources import read_bytes
from splogcore.saving.project.format import SUFFIX, Project, open_project
from splogcore.values.corpus import Corpus, Receipt
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text, unused_name

Arguments = ParamSpec("Arguments")
_NARROWING = ("split", "metadata", "where", "drop_duplicates", "ids")
_IGNORED = (
    "A project holds documents that are already read, so choices of columns, sheet, encoding "
    "and layout were ignored."
)


def is_project(names: Sequence[str]) -> bool:
    projects = [name for name in names if name.lower().endswith(SUFFIX)]
    if projects and len(names) > 1:
        raise SplogError(f"{projects[0]} is a project, so it takes no other input. Give it alone.")
    return bool(projects)


def project_at(source: object) -> Project | None:
    """The project that the source of a `read` names, if it names one."""
    sources = source if isinstance(source, list | tuple) else [source]
    names = [str(one) for one in sources if isinstance(one, str | os.PathLike)]
    if not is_project(names) or Path(names[0]).is_dir():
        return None
    return open_project(File(Path(names[0]).name, read_bytes(Path(names[0]))))


def narrowed(corpus: Corpus, options: ReadOptions) -> Corpus:
    """A saved corpus, cut into passages, joined to more metadata, or filtered."""
    usable = ReadOptions(**{name: getattr(options, name) for name in _NARROWING})
    if usable != options:
        return _with_notice(narrowed(corpus, usable))
    if usable == ReadOptions():
        return corpus
    saved = corpus.metadata
    marker = unused_name("saved row", saved.columns)
    cells = {name: as_text(column).tolist() for name, column in saved.items()}
    cells[marker] = [str(row) for row in range(len(corpus))]
    documents = [
        Document(name, text, {column: values[row] for column, values in cells.items()})
        for row, (name, text) in enumerate(zip(corpus.ids, corpus.texts, strict=True))
    ]
    fresh = finish(
        documents, replace(usable, split=usable.split or "none"), Account(), corpus.table
    )
    # The saved columns keep their types, which another guess from their text might not.
    metadata, rows = fresh.metadata.drop(columns=marker), fresh.metadata[marker].to_numpy(int)
    for name, column in saved.items():
        metadata[name] = column.array.take(rows)
    return replace(
        fresh, metadata=metadata, receipt=_continued(corpus.receipt, fresh.receipt, [*cells])
    )


def _continued(saved: Receipt, fresh: Receipt, columns: list[str]) -> Receipt:
    about_types = tuple(start for c in columns for start in (f"Column {c} is", f"In column {c},"))
    notices = [notice for notice in fresh.notices if not notice.startswith(about_types)]
    return replace(
        fresh,
        set_aside=saved.set_aside + fresh.set_aside,
        guesses=saved.guesses,
        notices=tuple(dict.fromkeys([*saved.notices, *notices])),
        unmatched_rows=saved.unmatched_rows + fresh.unmatched_rows,
    )


def read_project(project: Project, **options: Any) -> Corpus:
    """`options` are those of `read`."""
    signature(reader.read).bind("", **options)
    usable = {name: options.pop(name) for name in _NARROWING if name in options}
    corpus = narrowed(project.corpus, reader.narrowing_options(**usable))
    return _with_notice(corpus) if any(options.values()) else corpus


def _with_notice(corpus: Corpus) -> Corpus:
    notices = (*corpus.receipt.notices, _IGNORED)
    return replace(corpus, receipt=replace(corpus.receipt, notices=notices))


def _with_projects(read: Callable[Arguments, Corpus]) -> Callable[Arguments, Corpus]:
    @wraps(read)
    def read_any(source: Any, **options: Any) -> Corpus:
        reading: Any = partial(read, source)
        if project := project_at(source):
            reading = partial(read_project, project)
        return cast(Corpus, reading(**options))

    read_any.__module__ = __name__  # so that it can be pickled
    return cast(Callable[Arguments, Corpus], read_any)


read = _with_projects(reader.read)
