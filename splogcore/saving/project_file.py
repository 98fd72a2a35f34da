"""Write a project. `reading` opens one."""

import json
from functools import partial
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from splogcore.reading.project_file import MANIFEST, RECEIPT, VERSION
from splogcore.reading.project_tables import METADATA, SCHEMAS
from splogcore.saving.files import Writer, text_writer, zipped
from splogcore.settings.declared import Settings
from splogcore.settings.stored import entries_of
from splogcore.values.corpus import Corpus, Receipt


def project_writer(corpus: Corpus, settings: Settings) -> Writer:
    parts = {RECEIPT: _json(_receipt_entries(corpus.receipt)), **_table_writers(corpus)}
    manifest = {
        "format": "splog-project",
        "version": VERSION,
        "made_by": f"splogcore {version('splogcore')}",
        "parts": list(parts),
        **entries_of(settings, corpus),
    }
    return zipped({MANIFEST: _json(manifest), **parts})


def _receipt_entries(receipt: Receipt) -> dict[str, Any]:
    lists = "set_aside", "guesses", "duplicates"
    return vars(receipt) | {key: [row._asdict() for row in getattr(receipt, key)] for key in lists}


def _table_writers(corpus: Corpus) -> dict[str, Writer]:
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
    return {name: partial(write, table) for name, table in tables.items()}


def _json(entries: dict[str, Any]) -> Writer:
    return text_writer(json.dumps(entries, ensure_ascii=False, indent=1, allow_nan=False) + "\n")
