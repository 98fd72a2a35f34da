"""Write a project."""

import json
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from splogcore.findings.found import Findings
from splogcore.findings.pins import Pin
from splogcore.findings.sets import NamedSet
from splogcore.project_file.findings import parts_of
from splogcore.project_file.opening import MANIFEST, RECEIPT, SETS, VERSION
from splogcore.project_file.tables import METADATA, SCHEMAS
from splogcore.project_file.vectors import OWN, packed_vectors
from splogcore.runtime.files import Writer, bytes_writer, in_memory, text_writer, zipped
from splogcore.settings.declared import Settings
from splogcore.values.corpus import Corpus, Receipt


def project_writer(
    corpus: Corpus, tables: dict[str, bytes], choices: dict[str, Any], findings: Findings
) -> Writer:
    """Write a corpus, with its `packed_tables` and the entries of its settings."""
    parts = {RECEIPT: _json(_receipt_entries(corpus.receipt))}
    parts |= {name: bytes_writer(table) for name, table in tables.items()}
    if findings.sets:
        parts[SETS] = _json([_as_saved(one, corpus) for one in findings.sets])
    parts |= {name: _content(part) for name, part in parts_of(findings).items()}
    manifest = {
        "format": "splog-project",
        "version": VERSION,
        "made_by": f"splogcore {version('splogcore')}",
        "parts": list(parts),
        **choices,
    }
    return zipped({MANIFEST: _json(manifest), **parts})


def _as_saved(one: NamedSet, corpus: Corpus) -> dict[str, Any]:
    """Give a set's entries. Passages that are saved as such are documents from then on."""
    entries = asdict(replace(one, split="") if one.split == corpus.split else one)
    del entries["identity"]
    return entries


def _content(part: bytes | dict[str, Any]) -> Writer:
    return bytes_writer(part) if isinstance(part, bytes) else _json(part)


def _receipt_entries(receipt: Receipt) -> dict[str, Any]:
    lists = "set_aside", "guesses", "duplicates"
    return vars(receipt) | {key: [row._asdict() for row in getattr(receipt, key)] for key in lists}


def packed_tables(corpus: Corpus) -> dict[str, bytes]:
    """Compress the corpus. That is the slow part of saving, so callers keep the result."""
    from pyarrow import parquet

    columns: dict[str, list[Any]] = {"documents.parquet": [corpus.ids, corpus.texts]}
    if corpus.table:
        cells = corpus.table.matrix.tocoo()
        columns["terms.parquet"] = [corpus.table.terms]
        columns["counts.parquet"] = [cells.row, cells.col, cells.data]
    tables = {name: pa.table(parts, schema=SCHEMAS[name]) for name, parts in columns.items()}
    if not corpus.metadata.columns.empty:
        tables[METADATA] = pa.table({name: pa.array(c) for name, c in corpus.metadata.items()})
    write = partial(parquet.write_table, compression="zstd", write_statistics=False)
    packed = {name: in_memory(partial(write, table)) for name, table in tables.items()}
    return packed | packed_vectors(corpus.vectors, OWN)


def _json(entries: object) -> Writer:
    return text_writer(json.dumps(entries, ensure_ascii=False, indent=1, allow_nan=False) + "\n")


def with_its_texts_named(pin: Pin, saved: Settings) -> Pin:
    """Say in a pin's caption if it is of other texts than those that the project holds."""
    if (pin.settings.text_column, pin.settings.sheet) == (saved.text_column, saved.sheet):
        return pin
    told = "It was made from other columns or another sheet than this project's texts."
    return replace(
        pin, exhibit=replace(pin.exhibit, caption=f"{pin.exhibit.caption} {told}".strip())
    )
