"""JSON, JSON Lines and Parquet."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.json_layouts import as_record, records_in
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table
from splogcore.values.errors import SplogError

_PARQUET_BATCH_ROWS = 64  # few, since one stored value can stand for a long text in every row


def read_json(job: ReadJob) -> Table:
    text = job.text()
    try:
        value = parsed_json(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and _is_record(text.strip().partition("\n")[0]):
            return _table(job, _lines(text, job))
        raise not_json(error) from error
    with damaged_unless_read_as("a list of records"):
        return _table(job, enumerate(records_in(value, job), 1))


def read_json_lines(job: ReadJob) -> Table:
    text = job.text()
    if text.lstrip().startswith("["):
        return read_json(job)
    with damaged_unless_read_as("JSON Lines"):
        return _table(job, _lines(text, job))


def read_parquet(job: ReadJob) -> Table:
    from pyarrow import parquet

    name, records = job.file.name, []
    with damaged_unless_read_as("a Parquet file"):
        file = parquet.ParquetFile(io.BytesIO(job.file.data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        claimed = sum(group.total_byte_size for group in groups)
        job.allowance.spend(name, claimed)
        for batch in file.iter_batches(_PARQUET_BATCH_ROWS, use_threads=False):
            job.allowance.spend(name, max(0, batch.nbytes - claimed))
            claimed = max(0, claimed - batch.nbytes)
            records += _as_shown(batch).to_pylist()
        return table_of_records(job, enumerate(records, 1))


def _as_shown(batch: Any) -> Any:
    """pandas stores a month as a count since 1970, and a short float would gain digits."""
    for position, field in enumerate(batch.schema):
        if field.type == pa.float32():
            shown = batch[position].cast(pa.string()).cast(pa.float64())
        elif b"pandas.period" in (field.metadata or {}).values() or "pandas.period" in str(
            field.type
        ):
            periods = batch.select([position]).to_pandas().iloc[:, 0]
            shown = pa.array(periods.dt.start_time)
        else:
            continue
        batch = batch.set_column(position, field.name, shown)
    return batch


def parsed_json(text: str) -> Any:
    try:
        # Numbers stay as typed, as they would in a CSV.
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
        )
    except RecursionError as error:
        raise SplogError("It is nested too deeply to be a list of documents.") from error


def not_json(error: json.JSONDecodeError) -> SplogError:
    return SplogError(
        f"It is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
    )


def _table(job: ReadJob, records: Iterable[tuple[int, dict[str, Any]]]) -> Table:
    return table_of_records(job, ((number, _with_abstract(record)) for number, record in records))


def _with_abstract(record: dict[str, Any]) -> dict[str, Any]:
    """OpenAlex gives an abstract as the places of each of its words."""
    if isinstance(record.get("abstract_inverted_index", ""), dict | None):
        index = record.pop("abstract_inverted_index") or {}
        with damaged_unless_read_as("OpenAlex's JSON"):
            words = sorted((int(place), word) for word, places in index.items() for place in places)
        record["abstract"] = record.get("abstract") or " ".join(word for _, word in words)
    return record


def _is_record(line: str) -> bool:
    try:
        return isinstance(parsed_json(line), dict | list)
    except json.JSONDecodeError:
        return False


def _lines(text: str, job: ReadJob) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, as_record(parsed_json(line))
        except json.JSONDecodeError as error:
            reason = f"It is not valid JSON: {error.msg} at column {error.colno}."
            job.leave_out(f"line {number}", reason)
