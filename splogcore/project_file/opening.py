"""Open a project file, or refuse it. Options can narrow its corpus, but not read it anew."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from splogcore.findings.sets import NamedSet
from splogcore.project_file.tables import ShapeError, corpus_from
from splogcore.project_file.vectors import EMBEDDED, OWN, vectors_from
from splogcore.reading.limits import Allowance, LimitError
from splogcore.reading.parts import PROJECT_SUFFIX, File, damaged_unless_read_as
from splogcore.reading.paths import exists, file_at
from splogcore.reading.zips import CheckedZip
from splogcore.values.corpus import Corpus
from splogcore.values.messages import SplogError, shortened
from splogcore.values.vectors import KeyedVectors

VERSION = 3
MANIFEST, RECEIPT, SETS = "project.json", "receipt.json", "sets.json"
FINDINGS = "findings/"  # starts the names of the parts that hold the title, the notes and the pins


class SavedProject(NamedTuple):
    name: str  # of the file
    corpus: Corpus
    choices: dict[str, Any]  # the manifest's other entries, as JSON that is not yet checked
    sets: tuple[NamedSet, ...]
    findings: dict[str, bytes]  # those parts, by name, not yet checked
    embedded: KeyedVectors | None


def is_project(names: Sequence[str]) -> bool:
    projects = [name for name in names if name.lower().endswith(PROJECT_SUFFIX)]
    if projects and len(names) > 1:
        raise SplogError(f"{projects[0]} is a project, so it takes no other input. Give it alone.")
    return bool(projects)


def project_at(names: Sequence[str]) -> SavedProject | None:
    """The project that these sources name, if they name one."""
    if not is_project(names) or (exists(names[0]) and Path(names[0]).is_dir()):
        return None
    return open_project(file_at(names[0]))


def open_project(file: File) -> SavedProject:
    """Read a project file of any version, or refuse one that is damaged or too large."""
    from splogcore.project_file.shapes import Manifest, Stamp, receipt_from, sets_from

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
        corpus = replace(corpus, vectors=vectors_from(archive, OWN))
        embedded = vectors_from(archive, EMBEDDED)
        sets = sets_from(archive.read(SETS)) if SETS in archive.names else ()
        findings = {name: archive.read(name) for name in archive.names if name.startswith(FINDINGS)}
    return SavedProject(file.name, corpus, manifest.model_extra or {}, sets, findings, embedded)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn a failed check of the project `name` into an error that names the entry at fault."""
    from pydantic import ValidationError

    from splogcore.project_file.shapes import fault_in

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
