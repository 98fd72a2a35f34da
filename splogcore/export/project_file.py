"""Write a project. `reading` opens one."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from typing import Any, BinaryIO

import pyarrow as pa

from splogcore.export.subsets import subset_of
from splogcore.export.withholding.censor import GAP
from splogcore.findings.found import Findings
from splogcore.findings.pins import Pin
from splogcore.findings.sets import NamedSet
from splogcore.project.findings import parts_of
from splogcore.project.opening import MANIFEST, RECEIPT, SETS, VERSION
from splogcore.project.settings import entries_of
from splogcore.project.tables import METADATA, SCHEMAS
from splogcore.reading.narrowing import with_usual_split
from splogcore.reading.reader import read_options
from splogcore.runtime.files import Writer, bytes_writer, in_memory, text_writer, zipped
from splogcore.runtime.memory import BudgetError
from splogcore.settings.declared import FILTERS, NARROWING, Settings, Stage, defaults_of
from splogcore.study.stages import Pipeline
from splogcore.values.corpus import Corpus, Receipt
from splogcore.values.wording import counted


def project_writer(pipeline: Pipeline) -> Writer:
    """The documents that its filter keeps, as they were cut, and no words of the others."""
    subset = subset_of(pipeline, replace(_lasting(pipeline), **defaults_of(*NARROWING)))
    write_all = _writer(subset.corpus, subset.settings, pipeline, subset.findings)

    def write(stream: BinaryIO) -> tuple[str, ...]:
        write_all(stream)
        return subset.notices

    return write


def whole_project_writer(pipeline: Pipeline) -> Writer:
    """Every document, uncut, with the filter and the way to cut them as settings."""
    settings, sample = _lasting(pipeline), pipeline.source.sample
    settings = replace(settings, split=settings.split or (sample.split if sample else None))
    pins = tuple(_with_its_texts_named(pin, settings) for pin in pipeline.findings.pins)
    return _writer(uncut(pipeline), settings, pipeline, replace(pipeline.findings, pins=pins))


def _with_its_texts_named(pin: Pin, saved: Settings) -> Pin:
    """A project holds one reading of its files, so it cannot make a pin of another one again."""
    if (pin.settings.text_column, pin.settings.sheet) == (saved.text_column, saved.sheet):
        return pin
    told = "It was made from other columns or another sheet than this project's texts."
    return replace(
        pin, exhibit=replace(pin.exhibit, caption=f"{pin.exhibit.caption} {told}".strip())
    )


def uncut(pipeline: Pipeline) -> Corpus:
    """Every document, whole. If they are cut even when nobody asks, it remembers how."""
    plain = replace(pipeline, will_fit=False).changed(**defaults_of(*NARROWING))
    usual = ""
    with suppress(BudgetError):  # then nothing can rest on that cut
        if not (usual := (corpus := plain.corpus()).split):
            return corpus
    whole = plain.changed(split="none").corpus()
    return whole if whole.split else with_usual_split(whole, usual)


def left_out_by(pipeline: Pipeline) -> int:
    """How many documents or passages only a whole project would keep."""
    return len(pipeline.changed(**defaults_of(*FILTERS)).corpus()) - len(pipeline.corpus())


def saved_words(kept: int, left_out: int, is_whole: bool) -> str:
    everything = counted(kept + left_out, "document")
    if not left_out:
        return f"Saved all {everything}."
    if is_whole:
        return f"Saved all {everything}, with the filter that keeps {kept:,} of them."
    return (
        f"Saved only {kept:,} of {everything}: the filter left out {left_out:,}. "
        f"Where a pin or a note quotes those, the file has {GAP}."
    )


def _lasting(pipeline: Pipeline) -> Settings:
    """With no path, and no theme that another fit could mean otherwise."""
    settings = pipeline.plain(Stage.COUNT) if pipeline.may_name_themes else pipeline.settings
    return replace(settings, ids=read_options(ids=settings.ids or None).ids)


def _writer(corpus: Corpus, settings: Settings, in_use: Pipeline, findings: Findings) -> Writer:
    parts = {RECEIPT: _json(_receipt_entries(corpus.receipt))}
    # Through the cache, so that saving after each change compresses the texts only once.
    parts |= {name: bytes_writer(table) for name, table in in_use.run(_tables, corpus).items()}
    if findings.sets:
        parts[SETS] = _json([_as_saved(one, corpus) for one in findings.sets])
    parts |= {name: _content(part) for name, part in parts_of(findings).items()}
    manifest = {
        "format": "splog-project",
        "version": VERSION,
        "made_by": f"splogcore {version('splogcore')}",
        "parts": list(parts),
        **entries_of(settings, in_use.corpus()),
    }
    return zipped({MANIFEST: _json(manifest), **parts})


def _as_saved(one: NamedSet, corpus: Corpus) -> dict[str, Any]:
    """Passages that are saved as such are the project's documents from then on."""
    entries = asdict(replace(one, split="") if one.split == corpus.split else one)
    del entries["identity"]
    return entries


def _content(part: bytes | dict[str, Any]) -> Writer:
    return bytes_writer(part) if isinstance(part, bytes) else _json(part)


def _receipt_entries(receipt: Receipt) -> dict[str, Any]:
    lists = "set_aside", "guesses", "duplicates"
    return vars(receipt) | {key: [row._asdict() for row in getattr(receipt, key)] for key in lists}


def _tables(corpus: Corpus) -> dict[str, bytes]:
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
    return {name: in_memory(partial(write, table)) for name, table in tables.items()}


def _json(entries: object) -> Writer:
    return text_writer(json.dumps(entries, ensure_ascii=False, indent=1, allow_nan=False) + "\n")
