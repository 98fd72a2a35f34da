"""JSON, JSON Lines and Parquet."""

import io
import json
import math
import statistics
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from splogcore.reading.formats.cell_text import cell_text, table_of_records
from splogcore.reading.parts import ReadJob, Table, damaged_unless_read_as
from splogcore.reading.tables.names import HEADER_NAMES, TEXT_NAMES, column_names
from splogcore.reading.tables.numbers import looks_numeric
from splogcore.values.messages import SplogError, listed

_PARQUET_BATCH_ROWS = 64  # few, since one stored value can stand for a long text in every row
_SAMPLED = 50

Record = dict[str, Any]


def read_json(job: ReadJob) -> Table:
    text = job.text()
    with damaged_unless_read_as("a list of records"):
        try:
            value = parsed_json(text)
        except _NotJsonError as error:
            if error.fault.msg == "Extra data" and _is_record(text.strip().partition("\n")[0]):
                return _table(job, _lines(text, job))
            raise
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
    """Convert columns to what was shown: months are stored as counts, and floats gain digits."""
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
    except json.JSONDecodeError as error:
        raise _NotJsonError(error) from error
    except RecursionError as error:
        raise SplogError("It is nested too deeply to be a list of documents.") from error


class _NotJsonError(SplogError):
    def __init__(self, fault: json.JSONDecodeError) -> None:
        self.fault, place = fault, f"line {fault.lineno}, column {fault.colno}"
        super().__init__(f"It is not valid JSON: {fault.msg} at {place}.")


def _table(job: ReadJob, records: Iterable[tuple[int, dict[str, Any]]]) -> Table:
    return table_of_records(job, ((number, _with_abstract(record)) for number, record in records))


def _with_abstract(record: dict[str, Any]) -> dict[str, Any]:
    """Rebuild an abstract that OpenAlex gives as the places of each of its words."""
    if isinstance(record.get("abstract_inverted_index", ""), dict | None):
        index = record.pop("abstract_inverted_index") or {}
        with damaged_unless_read_as("OpenAlex's JSON"):
            words = sorted((int(place), word) for word, places in index.items() for place in places)
        record["abstract"] = record.get("abstract") or " ".join(word for _, word in words)
    return record


def _is_record(line: str) -> bool:
    try:
        return isinstance(parsed_json(line), dict | list)
    except _NotJsonError:
        return False


def _lines(text: str, job: ReadJob) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, as_record(parsed_json(line))
        except _NotJsonError as error:
            reason = f"It is not valid JSON: {error.fault.msg} at column {error.fault.colno}."
            job.leave_out(f"line {number}", reason)


def as_record(item: Any) -> Record:
    if isinstance(item, list):
        return {f"column {position}": cell for position, cell in enumerate(item, 1)}
    return item if isinstance(item, dict) else {"text": item}


def records_in(value: Any, job: ReadJob) -> list[Record]:
    if isinstance(value, list) and _are_tokens(value):
        job.notice("Each list of words was read as a text.")
        value = list(map(" ".join, value))
    if not isinstance(value, dict):
        return list(map(as_record, value if isinstance(value, list) else [value]))
    if (records := _of_data_frame(value, job)) is not None:
        return records
    texts = [member for key, member in value.items() if key.casefold() in TEXT_NAMES]
    if lists := dict(_lists_in(value, "", wants_records=len(value) > 1)):
        path = max(lists, key=lambda p: (p == job.options.sheet, p == "data", len(repr(lists[p]))))
        longest = max((len(text) for text in texts if isinstance(text, str)), default=0)
        if path == job.options.sheet or longest <= len(repr(lists[path])) / 2:
            if len(lists) > 1:
                job.guess("sheet", path, lists)
            if len(value) > 1:
                job.notice(f"The records under {path} were read, and nothing else.")
            return list(map(as_record, lists[path]))
    if texts or not job.alone:
        return [value]
    return [{"id": key, **as_record(member)} for key, member in value.items()]


def _are_tokens(items: list[Any]) -> bool:
    """Whether these are texts cut into words, and not a table's rows, which are equally long."""
    if not all(isinstance(item, list) for item in items) or len(set(map(len, items))) < 2:
        return False
    return all(isinstance(word, str) and len(word.split()) < 2 for item in items for word in item)


def _of_data_frame(value: Record, job: ReadJob) -> list[Record] | None:
    """The layouts split and columns, and an object of equally long lists."""
    members, rows = list(value.values()), value.get("data")
    if isinstance(rows, list) and isinstance(value.get("columns"), list):
        names = column_names(list(map(cell_text, value["columns"])))
        records = [dict(zip(names, row, strict=True)) for row in rows]
        return _indexed(records, value.get("index"))
    if isinstance(rows, list) and value.keys() == {"name", "index", "data"}:
        return _indexed([{value["name"] or "text": cell} for cell in rows], value["index"])
    if len(members) > 1 and all(isinstance(member, list) for member in members):
        is_flat = not any(isinstance(cell, dict) for member in members for cell in member)
        if is_flat and len(set(map(len, members))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*members, strict=True)]
    if records := _of_numbered_columns(value, job):
        return records
    is_grid = all(isinstance(m, dict) and m.keys() == members[0].keys() for m in members)
    if members and is_grid and _holds_columns(value, job):
        records = [{name: column[key] for name, column in value.items()} for key in members[0]]
        return _indexed(records, list(members[0]))
    return None


def _of_numbered_columns(value: Record, job: ReadJob) -> list[Record]:
    """Read columns that number their cells from 0, even with a gap or beside a note."""
    columns = {name: member for name, member in value.items() if isinstance(member, dict)}
    others = [name for name in value if name not in columns]
    if "0" in value or _has_name(others, TEXT_NAMES) or len(others) > len(columns):
        return []
    keys = {key for column in columns.values() for key in column}
    if "0" not in keys or sum(map(str.isdecimal, keys)) <= max(1, len(keys) / 2):
        return []
    rows: dict[str, Record] = {}
    for name, column in columns.items():
        for key, cell in column.items():
            rows.setdefault(key, {})[name] = cell
    if others:
        job.notice(f"Not read, as they are no columns: {listed(others)}.")
    has_gaps = any(len(column) < len(rows) for column in columns.values())
    order = sorted(rows, key=lambda key: (len(key), key)) if has_gaps else list(rows)
    return _indexed([rows[key] for key in order], order)


def _holds_columns(value: dict[str, Record], job: ReadJob) -> bool:
    """Whether it nests rows within columns, as pandas does by default, and not the reverse."""
    inner = next(iter(value.values()))
    if len(value) == 1:
        return len(inner) > 1 and job.alone and _has_name(value, TEXT_NAMES)
    chosen = {name.casefold() for name in (*job.options.text_columns, job.options.id_column or "")}
    for names in (chosen - {""}, TEXT_NAMES, HEADER_NAMES):
        if _has_name(value, names) or _has_name(inner, names):
            return _has_name(value, names)
    if "0" in value:
        return False
    rows = [list(map(cell_text, m.values()))[:_SAMPLED] for m in list(value.values())[:_SAMPLED]]
    if not job.alone or all(looks_numeric(cell) for row in rows for cell in row if cell):
        return False
    # The cells of a column are more alike in length than those of a row.
    is_columns = _spread(rows) < _spread(zip(*rows, strict=True))
    job.notice(
        f"Its outer keys were taken to name {'columns' if is_columns else 'documents'}. "
        "If that is wrong, choose the text column."
    )
    return is_columns


def _has_name(keys: Iterable[str], names: Iterable[str]) -> bool:
    return not {key.casefold() for key in keys}.isdisjoint(names)


def _spread(groups: Iterable[Iterable[str]]) -> float:
    lengths = ([math.log1p(len(cell)) for cell in group] for group in groups)
    return statistics.fmean(map(statistics.pvariance, lengths))


def _indexed(records: list[Record], index: Any) -> list[Record]:
    """Add pandas' index to the records.

    An index of names gives the ids. One of numbers is kept, unless it only counts from 0.
    """
    labels = list(map(cell_text, index)) if isinstance(index, list) else []
    if not records or labels == list(map(str, range(len(labels)))):
        return records
    is_id = not all(map(looks_numeric, labels)) and not _has_name(records[0], ["id"])
    pairs = zip(labels, records, strict=True)
    return [{"id": label, **row} if is_id else {"index": label} | row for label, row in pairs]


def _lists_in(value: Record, path: str, wants_records: bool) -> Iterator[tuple[str, list[Any]]]:
    for key, member in value.items():
        if isinstance(member, dict) and path.count(".") < 2:
            yield from _lists_in(member, f"{path}{key}.", True)
        elif isinstance(member, list) and member and f"{path}{key}" != "schema.fields":
            is_texts = not wants_records or (not path and key.casefold() in TEXT_NAMES)
            if is_texts or isinstance(member[0], dict):
                yield path + key, member
