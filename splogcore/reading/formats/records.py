"""JSON, JSON Lines and Parquet."""

import io
import json
from collections.abc import Iterator
from typing import Any

from splogcore.reading.formats.cells import table_of_records
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table
from splogcore.reading.tables.headers import TEXT_NAMES
from splogcore.values.errors import SplogError

_PARQUET_BATCH_ROWS = 64  # few, since one stored value can stand for a long text in every row


def read_json(job: ReadJob) -> Table:
    text = job.text()
    try:
        value = _parsed(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and _is_record(text.strip().partition("\n")[0]):
            return table_of_records(_lines(text, job))
        raise SplogError(
            f"It is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from error
    with damaged_unless_read_as("a list of records"):
        return table_of_records(enumerate(map(_as_record, _records_in(value, job)), 1))


def read_json_lines(job: ReadJob) -> Table:
    text = job.text()
    if text.lstrip().startswith("["):
        return read_json(job)
    with damaged_unless_read_as("JSON Lines"):
        return table_of_records(_lines(text, job))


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
            records += batch.to_pylist()
        return table_of_records(enumerate(records, 1))


def _parsed(text: str) -> Any:
    try:
        # Numbers stay as typed, as they would in a CSV.
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
        )
    except RecursionError as error:
        raise SplogError("It is nested too deeply to be a list of documents.") from error


def _is_record(line: str) -> bool:
    try:
        return isinstance(_parsed(line), dict)
    except json.JSONDecodeError:
        return False


def _lines(text: str, job: ReadJob) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, _as_record(_parsed(line))
        except json.JSONDecodeError as error:
            reason = f"It is not valid JSON: {error.msg} at column {error.colno}."
            job.leave_out(f"line {number}", reason)


def _as_record(item: Any) -> dict[str, Any]:
    if isinstance(item, list):
        return {f"column {position}": cell for position, cell in enumerate(item, 1)}
    return item if isinstance(item, dict) else {"text": item}


def _records_in(value: Any, job: ReadJob) -> list[Any]:
    """The records, in whichever of the usual shapes they were saved."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    members = list(value.values())
    texts = [member for key, member in value.items() if key.casefold() in TEXT_NAMES]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    if len(members) > 1 and _are_columns(members) and (texts or isinstance(members[0], list)):
        first = members[0]
        keys = first if isinstance(first, dict) else range(len(first))
        return [{name: column[key] for name, column in value.items()} for key in keys]
    if lists := list(_lists_in(value, "", wants_records=len(members) > 1)):
        path, longest = max(lists, key=lambda found: (found[0] == "data", len(repr(found[1]))))
        if not any(isinstance(text, str) and len(text) > len(repr(longest)) / 2 for text in texts):
            if len(members) > 1:
                job.notice(f"The records under {path} were read, and nothing else.")
            return longest
    if texts or not job.alone:
        return [value]
    return [{"id": key, **_as_record(member)} for key, member in value.items()]


def _are_columns(members: list[Any]) -> bool:
    if all(isinstance(member, list) for member in members):
        is_flat = not any(isinstance(cell, dict) for member in members for cell in member)
        return is_flat and len(set(map(len, members))) == 1
    return all(isinstance(m, dict) and m.keys() == members[0].keys() for m in members)


def _lists_in(
    value: dict[str, Any], path: str, wants_records: bool
) -> Iterator[tuple[str, list[Any]]]:
    for key, member in value.items():
        if isinstance(member, dict) and path.count(".") < 2:
            yield from _lists_in(member, f"{path}{key}.", True)
        elif isinstance(member, list) and member:
            is_texts = not wants_records or (not path and key.casefold() in TEXT_NAMES)
            if is_texts or isinstance(member[0], dict):
                yield path + key, member
