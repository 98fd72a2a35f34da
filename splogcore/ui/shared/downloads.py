"""Download buttons. A file is made only when its button is pressed, and waits its turn."""

import re
import weakref
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.export.tables import table_writer
from splogcore.findings.found import Findings
from splogcore.findings.history import Snapshot
from splogcore.runtime.files import Writer, in_memory
from splogcore.runtime.progress import reporting_to
from splogcore.study.sources import Source
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora, state


def button(
    label: str,
    name: str,
    study: Study,
    write: Callable[[Study], Writer],
    on_made: Callable[[Findings], object] = id,
    **details: Any,
) -> None:
    """Offer a download. `write` must hold nothing of the corpus, which may be forgotten first."""
    key, drawn = study.source.key, Snapshot(study.settings, study.findings)
    jobs, tab = state.current().jobs, weakref.ref(state.current())

    def make() -> bytes:
        session = tab()
        settings, findings = session.brought_up_to_date(key, drawn) if session else drawn
        again = Study.of(corpora.find(key), settings, QUEUE, findings)
        with reporting_to(jobs.stop_if_closed):
            is_long = is_large(again.counts())
            data = QUEUE.get((key, object()), lambda: in_memory(write(again)), is_long, keep=False)
        on_made(findings)
        return data

    st.download_button(
        label,
        make,
        name,
        "application/octet-stream",
        f"export-{label}",
        on_click="ignore",
        **details,
    )


def table(
    label: str, name: str, study: Study, make: Callable[[Study], pd.DataFrame], **details: Any
) -> None:
    """Offer a table, in the format of its file's `name`."""
    suffix = PurePosixPath(name).suffix
    button(label, name, study, lambda one: table_writer(make(one), suffix, excel=True), **details)


def stem_of(source: Source) -> str:
    """What the names of its files start with."""
    title = source.key if source.sample and source.key != corpora.GIVEN else source.title
    return re.sub(r"\W+", "-", PurePosixPath(title).stem).strip("-")[:60] or "corpus"
