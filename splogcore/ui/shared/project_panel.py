"""Save the corpus, the settings and the findings as one file, and warn before they are lost."""

from dataclasses import replace

import streamlit as st

from splogcore.reading.project_file import SUFFIX
from splogcore.saving.project_file import (
    left_out_by,
    project_writer,
    saved_words,
    whole_project_writer,
)
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads

_ABOUT = "It holds the full texts, so share it only with people who may read them."
# A download starts no run of the page, so after one the browser asks until the file is made.
_ASKING = """
const BUTTONS = ".st-key-export-Save-the-project, [class*=st-key-export-Save-only]";
let newest;
document.addEventListener("click", ({ target }) => {
  if (!target.closest(BUTTONS)) return;
  const before = newest.data;
  let tries = 0;
  const timer = setInterval(() => {
    const isOver = newest.data !== before || !newest.parentElement.isConnected || ++tries > 60;
    if (isOver) clearInterval(timer);
    else newest.setTriggerValue("asked", tries);
  }, 2500);
});
export default function (component) {
  newest = component;
}
"""


def draw(session: Session, is_primary: bool = False) -> None:
    def saved(is_whole: bool) -> None:
        if is_whole:
            remembered.saved = findings
        session.remark = saved_words(kept, left_out, is_whole)
        session.projects_saved += 1

    remembered, findings = session.remembered(), session.findings
    pipeline = replace(session.pipeline, settings=session.as_drawn(session.settings))
    kept, left_out = len(pipeline.corpus()), left_out_by(pipeline)
    stem = downloads.stem_of(session.source)
    downloads.button(
        "Save the project",
        stem + SUFFIX,
        pipeline,
        whole_project_writer,
        type="primary" if is_primary else "secondary",
        help=f"All {kept + left_out:,} documents, the settings and the findings. {_ABOUT}",
        on_made=lambda: saved(is_whole=True),
    )
    if left_out:
        downloads.button(
            f"Save only the {kept:,} in the filter",
            f"{stem}-subset{SUFFIX}",
            pipeline,
            project_writer,
            type="tertiary",
            help=f"Without the text of the other {left_out:,}.",
            on_made=lambda: saved(is_whole=False),
        )
    component = st.components.v2.component("splog_saving", js=_ASKING)
    component(key="after-saving", data=session.projects_saved, on_asked_change=lambda: None)
