"""Write a project, and open one or refuse it."""

import json
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from splogcore.reading.archives import Package
from splogcore.reading.formats.job import damaged_unless_read_as
from splogcore.reading.limits import Allowance, LimitError
from splogcore.reading.parts import File
from splogcore.saving.files import Writer, text_writer, zipped
from splogcore.saving.project import choices, contents
from splogcore.saving.project.shapes import TEXT, ShapeError, list_of, one_of, record, whole
from splogcore.saving.settings import Settings
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError
from splogcore.values.wording import shortened

SUFFIX = ".splog"
VERSION = 1
_FORMAT, _MANIFEST, _RECEIPT = "splog-project", "project.json", "receipt.json"
_SHAPE = record(
    {
        "format": one_of([_FORMAT]),
        "version": whole(1),
        "made_by": TEXT,
        "parts": list_of(TEXT),
        **choices.SHAPES,
    }
)


class Project(NamedTuple):
    corpus: Corpus
    settings: Settings


class NewerProjectError(SplogError):
    pass


def project_writer(corpus: Corpus, settings: Settings) -> Writer:
    receipt = _json(contents.receipt_entries(corpus.receipt))
    parts = {_RECEIPT: receipt, **contents.table_writers(corpus)}
    manifest = {
        "format": _FORMAT,
        "version": VERSION,
        "made_by": f"splogcore {version('splogcore')}",
        "parts": list(parts),
        **choices.entries_of(settings, corpus),
    }
    return zipped({_MANIFEST: _json(manifest), **parts})


def open_project(file: File) -> Project:
    try:
        with damaged_unless_read_as("a Splog project"):
            return _opened(file)
    except (LimitError, NewerProjectError):
        raise
    except SplogError as error:
        cause = error.__cause__
        detail = f": {cause}" if isinstance(cause, ShapeError) else ""
        raise SplogError(
            f"{file.name} is damaged, or is not a Splog project{detail}. "
            "Use another copy, or save the project again."
        ) from error


def _opened(file: File) -> Project:
    package, spend = Package(file), partial(Allowance().spend, file.name)
    spend(sum(entry.file_size for entry in package.entries), len(package.entries))
    manifest = json.loads(package.read(_MANIFEST))
    # Before the rest of the shape, which a later version is free to change.
    if manifest["format"] == _FORMAT and whole(1)(manifest["version"]) > VERSION:
        raise NewerProjectError(
            f"{file.name} was saved by a newer Splog ({shortened(str(manifest.get('made_by')))}), "
            f"in format {manifest['version']}; this one reads up to format {VERSION}. "
            "Upgrade Splog to open it."
        )
    manifest = _SHAPE(manifest)
    # A zip's checksums do not cover its names, and without its counts a table would pass for text.
    if absent := [part for part in manifest["parts"] if part not in package.names]:
        raise ShapeError(f"its part {shortened(absent[0])} is missing")
    receipt = contents.RECEIPT(json.loads(package.read(_RECEIPT)))
    corpus = contents.corpus_from(package, receipt, spend)
    return Project(corpus, choices.settings_from(manifest, corpus))


def _json(entries: dict[str, Any]) -> Writer:
    return text_writer(json.dumps(entries, ensure_ascii=False, indent=1, allow_nan=False) + "\n")
