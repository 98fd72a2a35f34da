"""Open a project file, or refuse it. Options can narrow its corpus, but not read it anew."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from splogcore.reading.building import UNFILTERED, build_corpus, selected
from splogcore.reading.job import damaged_unless_read_as
from splogcore.reading.limits import Allowance, LimitError
from splogcore.reading.parts import Document, File, ReadOptions, ReceiptDraft
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.reading.project_tables import ShapeError, corpus_from
from splogcore.reading.reordering import reordered
from splogcore.reading.sets import NamedSet, has_passages
from splogcore.reading.sources import exists, file_at
from splogcore.reading.zips import CheckedZip
from splogcore.values.corpus import Corpus, Guess, Receipt
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text, unused_name
from splogcore.values.wording import shortened

SUFFIX = ".splog"
VERSION = 3
MANIFEST, RECEIPT, SETS = "project.json", "receipt.json", "sets.json"
FINDINGS = "findings/"  # starts the names of the parts that hold the title, the notes and the pins
_NARROWING = ("split", "metadata", "join_on", "date_order", *UNFILTERED)
_IGNORED = (
    "A project holds documents that are already read, so choices of columns, sheet, encoding "
    "and layout were ignored."
)
_CUT_ALREADY = (
    "These documents were stored as passages, so each can be cut further, but they cannot be "
    "joined again. To cut the texts another way, open the original files."
)
_USUAL_SPLIT = "split"  # the option of a guess that is yet to be applied


class SavedProject(NamedTuple):
    name: str  # of the file
    corpus: Corpus
    choices: dict[str, Any]  # the manifest's other entries, as JSON that is not yet checked
    sets: tuple[NamedSet, ...]
    findings: dict[str, bytes]  # those parts, by name, not yet checked


def is_project(names: Sequence[str]) -> bool:
    projects = [name for name in names if name.lower().endswith(SUFFIX)]
    if projects and len(names) > 1:
        raise SplogError(f"{projects[0]} is a project, so it takes no other input. Give it alone.")
    return bool(projects)


def project_at(names: Sequence[str]) -> SavedProject | None:
    """The project that these sources name, if they name one."""
    if not is_project(names) or (exists(names[0]) and Path(names[0]).is_dir()):
        return None
    return open_project(file_at(names[0]))


def open_project(file: File) -> SavedProject:
    from splogcore.reading.project_shapes import Manifest, Stamp, receipt_from, sets_from

    with refusing_damage(file.name):
        archive, spend = CheckedZip(file), partial(Allowance().spend, file.name)
        spend(archive.size, len(archive.members))
        stamp = Stamp.model_validate_json(entries := archive.read(MANIFEST))
    # Before the rest of the shape, which a later version is free to change.
    if stamp.version > VERSION:
        raise SplogError(
            f"{file.name} was saved by a newer Splog ({shortened(str(stamp.made_by))}), in format "
            f"{stamp.version}; this one reads up to format {VERSION}. Upgrade Splog to open it."
        )
    with refusing_damage(file.name):
        manifest = Manifest.model_validate_json(entries)
        # A zip's checksums do not cover its names, and a table without counts would pass for text.
        if absent := [part for part in manifest.parts if part not in archive.names]:
            raise ShapeError(f"its part {shortened(absent[0])} is missing")
        corpus = corpus_from(archive, receipt_from(archive.read(RECEIPT)), spend)
        sets = sets_from(archive.read(SETS)) if SETS in archive.names else ()
        findings = {name: archive.read(name) for name in archive.names if name.startswith(FINDINGS)}
    return SavedProject(file.name, corpus, manifest.model_extra or {}, sets, findings)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Around any check of the project `name`. pydantic's errors name the entry at fault."""
    from pydantic import ValidationError

    from splogcore.reading.project_shapes import fault_in

    try:
        with damaged_unless_read_as("a Splog project"):
            yield
    except LimitError:
        raise
    except SplogError as error:
        cause = error.__cause__
        fault = str(cause) if isinstance(cause, ShapeError) else ""
        fault = fault_in(cause) if isinstance(cause, ValidationError) else fault
        raise SplogError(
            f"{name} is damaged, or is not a Splog project{fault and ': '}{fault}. "
            "Use another copy, or save the project again."
        ) from error


def with_usual_split(whole: Corpus, split: str) -> Corpus:
    """`narrowed` will cut it so, unless it is told another way."""
    guesses = whole.receipt.guesses + (Guess("", _USUAL_SPLIT, split),) * bool(split)
    return replace(whole, receipt=replace(whole.receipt, guesses=guesses))


def narrowed(corpus: Corpus, options: ReadOptions) -> Corpus:
    """A saved corpus, cut into passages, joined to more metadata, or filtered."""
    usable = ReadOptions(**{name: getattr(options, name) for name in (*_NARROWING, "dimensions")})
    is_cut = has_passages(corpus) and any(map(PASSAGE_NUMBER.search, corpus.ids))
    notices = [_IGNORED] * (usable != options) + [_CUT_ALREADY] * (is_cut and bool(usable.split))
    corpus = reordered(corpus, options.date_order) if options.date_order else corpus
    guesses = corpus.receipt.guesses
    if guesses and guesses[-1].option == _USUAL_SPLIT:
        guesses, usual = guesses[:-1], guesses[-1].value
        usable = replace(usable, split=usable.split or (int(usual) if usual.isdecimal() else usual))
    if usable != ReadOptions():
        corpus = _rebuilt(corpus, usable, guesses)
        guesses = tuple(dict.fromkeys(corpus.receipt.guesses))
    notices = list(dict.fromkeys([*corpus.receipt.notices, *notices]))
    receipt = replace(corpus.receipt, guesses=guesses, notices=tuple(notices))
    return corpus if receipt == corpus.receipt else replace(corpus, receipt=receipt)


def _rebuilt(corpus: Corpus, usable: ReadOptions, guesses: tuple[Guess, ...]) -> Corpus:
    saved = corpus.metadata
    marker = unused_name("saved row", saved.columns)
    cells = {name: as_text(column).tolist() for name, column in saved.items()}
    cells[marker] = [str(row) for row in range(len(corpus))]
    documents = [
        Document(name, text, {column: values[row] for column, values in cells.items()})
        for row, (name, text) in enumerate(zip(corpus.ids, corpus.texts, strict=True))
    ]
    draft = ReceiptDraft(guesses=[*guesses])
    unfiltered = replace(usable, split=usable.split or "none", **UNFILTERED)
    fresh = build_corpus(documents, unfiltered, draft, corpus.table)
    # The saved columns keep their types, which another guess from their text might not.
    metadata, rows = fresh.metadata.drop(columns=marker), fresh.metadata[marker].to_numpy(int)
    for name, column in saved.items():
        metadata[name] = column.array.take(rows)
    fresh = replace(fresh, metadata=metadata, split=fresh.split or corpus.split)
    fresh = selected(fresh, usable, draft)
    return replace(fresh, receipt=_continued(corpus.receipt, fresh.receipt, [*cells]))


def _continued(saved: Receipt, fresh: Receipt, columns: list[str]) -> Receipt:
    about_types = tuple(start for c in columns for start in (f"Column {c} is", f"In column {c},"))
    notices = [notice for notice in fresh.notices if not notice.startswith(about_types)]
    return replace(
        fresh,
        set_aside=saved.set_aside + fresh.set_aside,
        notices=tuple(dict.fromkeys([*saved.notices, *notices])),
        unmatched_rows=saved.unmatched_rows + fresh.unmatched_rows,
    )
