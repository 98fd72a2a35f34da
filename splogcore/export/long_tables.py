"""Write a table that comes in parts, holding only one part at a time."""

from collections.abc import Iterator
from typing import BinaryIO, TypeAlias

import pandas as pd
import pyarrow as pa

from splogcore.export.tables import table_writer
from splogcore.runtime.files import Writer, in_memory

Rows: TypeAlias = pd.DataFrame | Iterator[pd.DataFrame]  # one or more parts, with the same columns


def long_table_writer(
    rows: Rows, suffix: str, verbatim: bool = False, excel: bool = False
) -> Writer:
    """The file that `table_writer` would give for the whole. A workbook cannot come in parts."""
    if isinstance(rows, pd.DataFrame):
        return table_writer(rows, suffix, verbatim, excel)

    def write_text(stream: BinaryIO) -> None:
        for number, part in enumerate(rows):
            data = in_memory(table_writer(part, suffix, verbatim, excel))
            if suffix == ".json":
                data = (b"," if number else b"[") + data[1:-1]
            elif number and suffix != ".jsonl":
                data = data.partition(b"\n")[2]  # without the header
            stream.write(data)
        stream.write(b"]" * (suffix == ".json"))

    def write_parquet(stream: BinaryIO) -> None:
        from pyarrow.parquet import ParquetWriter

        tables = (pa.Table.from_pandas(part, preserve_index=False) for part in rows)
        with ParquetWriter(stream, (first := next(tables)).schema) as file:
            file.write_table(first)
            for table in tables:
                file.write_table(table)

    return write_parquet if suffix == ".parquet" else write_text
