"""Write a table in the format of a file's suffix."""

import codecs
from collections.abc import Iterator
from typing import Any, BinaryIO, TypeAlias

import pandas as pd
import pyarrow as pa

from splogcore.export.workbooks import write_workbook
from splogcore.reading.formats.cell_text import RISKY, guarded
from splogcore.runtime.files import Writer, in_memory

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")
_SPELLED = ("float64", "bool")
Rows: TypeAlias = pd.DataFrame | Iterator[pd.DataFrame]  # one or more parts, with the same columns


def table_writer(rows: Rows, suffix: str, verbatim: bool = False, excel: bool = False) -> Writer:
    """Choose the writer for a table's format. `verbatim` and `excel` concern CSV and TSV only."""
    if not isinstance(rows, pd.DataFrame):
        return _parts_writer(rows, suffix, verbatim, excel)
    writers: dict[str, Writer] = {
        ".csv": lambda stream: _write_delimited(rows, stream, ",", verbatim, excel),
        ".tsv": lambda stream: _write_delimited(rows, stream, "\t", verbatim, excel),
        ".xlsx": lambda stream: write_workbook(rows, stream),
        ".parquet": lambda stream: rows.to_parquet(stream, index=False),
        ".json": lambda stream: _write_json(rows, stream, lines=False),
        ".jsonl": lambda stream: _write_json(rows, stream, lines=True),
    }
    return writers[suffix]


def _write_delimited(
    frame: pd.DataFrame, stream: BinaryIO, separator: str, verbatim: bool, excel: bool
) -> None:
    if excel:
        # Without this mark Excel assumes a legacy encoding. With it, Python's csv module reads
        # the first column's name wrongly, so it is not the default.
        stream.write(codecs.BOM_UTF8)
    if not verbatim:
        frame = defused(frame)
    # Python 3.11 quotes a carriage return only if the lines end in one.
    texts = (column for _, column in frame.items() if pd.api.types.is_string_dtype(column))
    has_returns = any(column.str.contains("\r(?:[^\n]|$)").any() for column in texts)
    ending = "\r\n" if has_returns else "\n"
    # Arrow spells floats just as exactly, and several times as fast; and true as JSON does.
    floats = {name: column for name, column in frame.items() if column.dtype in _SPELLED}
    frame = frame.assign(**{name: _spelled(column) for name, column in floats.items()})
    frame.to_csv(stream, sep=separator, index=False, lineterminator=ending, encoding="utf-8")


def _spelled(column: pd.Series) -> Any:
    return pd.array(pa.array(column).cast(pa.string()), dtype="str")


def _write_json(frame: pd.DataFrame, stream: BinaryIO, lines: bool) -> None:
    text = frame.to_json(
        orient="records", lines=lines, force_ascii=False, date_format="iso", double_precision=15
    )
    stream.write(text.encode())


def defused(frame: pd.DataFrame) -> pd.DataFrame:
    """Put a ' before each text that a spreadsheet would run as a formula."""
    safe = frame.copy(deep=False)
    for name, column in frame.items():
        if pd.api.types.is_string_dtype(column) and column.str.match(RISKY).any():
            safe[name] = column.map(guarded, na_action="ignore")
    return safe.rename(columns=guarded)


def _parts_writer(rows: Iterator[pd.DataFrame], suffix: str, verbatim: bool, excel: bool) -> Writer:
    """Write parts as one table. A workbook cannot come in parts."""

    def write_text(stream: BinaryIO) -> None:
        for number, part in enumerate(rows):
            data = in_memory(table_writer(part, suffix, verbatim, excel))
            if suffix == ".json":
                data = (b"," if number else b"[") + data[1:-1]
            elif number and suffix != ".jsonl":
                data = data.partition(b"\n")[2]  # without the header
            stream.write(data)
        stream.write(b"]" if suffix == ".json" else b"")

    def write_parquet(stream: BinaryIO) -> None:
        from pyarrow.parquet import ParquetWriter

        tables = (pa.Table.from_pandas(part, preserve_index=False) for part in rows)
        with ParquetWriter(stream, (first := next(tables)).schema) as file:
            file.write_table(first)
            for table in tables:
                file.write_table(table)

    return write_parquet if suffix == ".parquet" else write_text
