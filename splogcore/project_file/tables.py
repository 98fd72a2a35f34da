"""The Parquet tables in a project file -> a corpus."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from splogcore.reading.tables.count_tables import checked_counts, require_names
from splogcore.reading.zips import CheckedZip
from splogcore.values.corpus import Corpus, CountTable, Receipt

_TEXT, _INTEGER, _FLOAT = pa.large_string(), pa.int64(), pa.float64()
_DTYPES = {_TEXT: "str", _INTEGER: "Int64", _FLOAT: "Float64", pa.timestamp("us"): "datetime64[us]"}
SCHEMAS = {
    "documents.parquet": pa.schema({"id": _TEXT, "text": _TEXT}),
    "terms.parquet": pa.schema({"term": _TEXT}),
    "counts.parquet": pa.schema({"row": _INTEGER, "column": _INTEGER, "count": _FLOAT}),
}
METADATA = "metadata.parquet"
_BATCH_ROWS = 4_096


class ShapeError(ValueError):
    """Names the part of a project that is wrong."""


def corpus_from(archive: CheckedZip, receipt: Receipt, spend: Callable[[int], None]) -> Corpus:
    """Unpack a project's corpus. `spend` hears of each size as it is unpacked."""
    documents = _table(archive, "documents.parquet", spend)
    ids, texts = (tuple(column.to_pylist()) for column in documents.columns)
    if not ids or len(set(ids)) < len(ids):
        raise ShapeError("its documents' ids are missing or repeated")
    metadata = pd.DataFrame(index=range(len(ids)))
    if METADATA in archive.names:
        metadata = _metadata(_table(archive, METADATA, spend), len(ids))
    table = None
    if archive.names.keys() & {"counts.parquet", "terms.parquet"}:
        terms = tuple(_table(archive, "terms.parquet", spend)["term"].to_pylist())
        require_names("column", terms)
        rows, columns, cells = map(np.array, _table(archive, "counts.parquet", spend).columns)
        matrix = sparse.csr_array((cells, (rows, columns)), shape=(len(ids), len(terms)))
        table = CountTable(checked_counts(matrix, ids, terms, is_signed=True), terms)
    return Corpus(ids, texts, metadata, receipt, table)


def _metadata(table: Any, rows: int) -> pd.DataFrame:
    names = table.column_names
    if len(table) != rows or len(set(names)) < len(names):
        raise ShapeError(f"{METADATA} does not match its documents")
    columns = {}
    for name, column in zip(names, table.columns, strict=True):
        values = pd.Series(pd.array(column.to_pylist(), dtype=_DTYPES[column.type]))
        if column.type == _FLOAT and not np.isfinite(values.dropna().to_numpy(float)).all():
            raise ShapeError(f"{METADATA} holds an infinite number")
        columns[name] = values.fillna("") if column.type == _TEXT else values
    return pd.DataFrame(columns, index=range(rows))


def _table(archive: CheckedZip, name: str, spend: Callable[[int], None]) -> Any:
    import pyarrow.compute as pc
    from pyarrow import parquet

    data = archive.read(name)
    file = parquet.ParquetFile(io.BytesIO(data))
    fields = [field.with_type(_widened(field.type)) for field in file.schema_arrow]
    schema = SCHEMAS.get(name, pa.schema(fields))
    found = [(field.name, field.type) for field in fields]
    if found != [(f.name, f.type) for f in schema] or not set(schema.types) <= _DTYPES.keys():
        raise ShapeError(f"{name} has the wrong columns")
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    claimed = sum(group.total_byte_size for group in groups)
    spend(claimed)
    # As dictionaries, so that one long text repeated a million times is measured before it is made.
    texts = [position for position, field in enumerate(fields) if field.type == _TEXT]
    batches = []
    for batch in parquet.ParquetFile(io.BytesIO(data), read_dictionary=texts).iter_batches(
        _BATCH_ROWS, use_threads=False
    ):
        size = 8 * batch.num_rows * batch.num_columns
        for column in map(batch.column, texts):
            size += pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0
        spend(max(0, size - claimed))
        claimed = max(0, claimed - size)
        batches.append(batch.cast(schema))
    table = pa.Table.from_batches(batches, schema)
    if name in SCHEMAS and any(column.null_count for column in table.columns):
        raise ShapeError(f"{name} has empty cells")
    return table


def _widened(kind: Any) -> Any:
    return _TEXT if kind == pa.string() else kind
