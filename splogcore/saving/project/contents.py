"""A corpus <-> the Parquet tables and the receipt in a project file."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from splogcore.reading.archives import Package
from splogcore.reading.tables.count_tables import checked_counts, require_names
from splogcore.saving.files import Writer
from splogcore.saving.project.shapes import TEXT, ShapeError, list_of, record, whole
from splogcore.values.corpus import Corpus, CountTable, Duplicate, Guess, Receipt, SetAside

_TEXT, _INTEGER, _FLOAT = pa.large_string(), pa.int64(), pa.float64()
_DTYPES = {_TEXT: "str", _INTEGER: "Int64", _FLOAT: "Float64", pa.timestamp("us"): "datetime64[us]"}
_SCHEMAS = {
    "documents.parquet": pa.schema({"id": _TEXT, "text": _TEXT}),
    "terms.parquet": pa.schema({"term": _TEXT}),
    "counts.parquet": pa.schema({"row": _INTEGER, "column": _INTEGER, "count": _FLOAT}),
}
_METADATA = "metadata.parquet"
_BATCH_ROWS = 4_096


def _rows(kind: Callable[..., Any], **shapes: Any) -> Any:
    return list_of(lambda value: kind(**record(shapes)(value)))


RECEIPT = record(
    {
        "read": whole(0),
        "set_aside": _rows(SetAside, name=TEXT, reason=TEXT),
        "guesses": _rows(Guess, file=TEXT, option=TEXT, value=TEXT, choices=list_of(TEXT)),
        "notices": list_of(TEXT),
        "duplicates": _rows(Duplicate, id=TEXT, same_as=TEXT),
        "unmatched_rows": list_of(TEXT),
    }
)


def receipt_entries(receipt: Receipt) -> dict[str, Any]:
    lists = "set_aside", "guesses", "duplicates"
    return vars(receipt) | {key: [row._asdict() for row in getattr(receipt, key)] for key in lists}


def table_writers(corpus: Corpus) -> dict[str, Writer]:
    from pyarrow import parquet

    columns: dict[str, list[Any]] = {"documents.parquet": [corpus.ids, corpus.texts]}
    if corpus.table:
        cells = corpus.table.matrix.tocoo()
        columns["terms.parquet"] = [corpus.table.terms]
        columns["counts.parquet"] = [cells.row, cells.col, cells.data]
    tables = {name: pa.table(parts, schema=_SCHEMAS[name]) for name, parts in columns.items()}
    if not corpus.metadata.columns.empty:
        tables[_METADATA] = pa.table({name: pa.array(c) for name, c in corpus.metadata.items()})
    write = partial(parquet.write_table, compression="zstd", write_statistics=False)
    return {name: partial(write, table) for name, table in tables.items()}


def corpus_from(
    package: Package, receipt: Mapping[str, Any], spend: Callable[[int], None]
) -> Corpus:
    """`spend` hears of each size as it is unpacked."""
    documents = _table(package, "documents.parquet", spend)
    ids, texts = (tuple(column.to_pylist()) for column in documents.columns)
    if not ids or len(set(ids)) < len(ids):
        raise ShapeError("its documents' ids are missing or repeated")
    metadata = pd.DataFrame(index=range(len(ids)))
    if _METADATA in package.names:
        metadata = _metadata(_table(package, _METADATA, spend), len(ids))
    table = None
    if package.names.keys() & {"counts.parquet", "terms.parquet"}:
        terms = tuple(_table(package, "terms.parquet", spend)["term"].to_pylist())
        require_names("column", terms)
        rows, columns, cells = map(np.array, _table(package, "counts.parquet", spend).columns)
        matrix = sparse.csr_array((cells, (rows, columns)), shape=(len(ids), len(terms)))
        table = CountTable(checked_counts(matrix, ids, terms), terms)
    return Corpus(ids, texts, metadata, Receipt(**receipt), table)


def _metadata(table: Any, rows: int) -> pd.DataFrame:
    names = table.column_names
    if len(table) != rows or len(set(names)) < len(names):
        raise ShapeError(f"{_METADATA} does not match its documents")
    columns = {}
    for name, column in zip(names, table.columns, strict=True):
        values = pd.Series(pd.array(column.to_pylist(), dtype=_DTYPES[column.type]))
        if column.type == _FLOAT and not np.isfinite(values.dropna().to_numpy(float)).all():
            raise ShapeError(f"{_METADATA} holds an infinite number")
        columns[name] = values.fillna("") if column.type == _TEXT else values
    return pd.DataFrame(columns, index=range(rows))


def _table(package: Package, name: str, spend: Callable[[int], None]) -> Any:
    import pyarrow.compute as pc
    from pyarrow import parquet

    data = package.read(name)
    file = parquet.ParquetFile(io.BytesIO(data))
    fields = [field.with_type(_widened(field.type)) for field in file.schema_arrow]
    schema = _SCHEMAS.get(name, pa.schema(fields))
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
    if name in _SCHEMAS and any(column.null_count for column in table.columns):
        raise ShapeError(f"{name} has empty cells")
    return table


def _widened(kind: Any) -> Any:
    return _TEXT if kind == pa.string() else kind
