"""The retrieval test: bring queries and judgements, and see LSA beside word matching."""

from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from splogcore.analysis.retrieval import Evaluation, evaluate
from splogcore.analysis.search import require_searchable
from splogcore.figures.charts import CONFIG
from splogcore.figures.retrieval_charts import (
    precision_by_dimensions_figure,
    precision_recall_figure,
)
from splogcore.latent.space import Space
from splogcore.reading.judgements import read_judged
from splogcore.reading.parts import File
from splogcore.ui import messages, work
from splogcore.ui.corpus import intake
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session.state import Problem, Session
from splogcore.values.arrays import fingerprint_of
from splogcore.values.errors import SplogError
from splogcore.values.wording import shortened

_FILES = {
    "Queries": "A table with the columns id and text.",
    "Judgements": "A table with query_id, doc_id and, if you like, relevance; or TREC qrels.",
}
_MOST_MB = 50
_MANY_PAIRS = 1_000_000  # of a query and a document


def draw(session: Session, space: Space) -> None:
    files = _held(session)
    if len(files) < len(_FILES):
        messages.sentence(
            "Does LSA find the right documents more often than matching words does? Bring some "
            "queries, and a list of the documents that answer each."
        )
    with messages.showing_errors(session):
        for column, kind in zip(st.columns(2, gap="medium"), _FILES, strict=True):
            with column:
                _file(session, files, kind)
        if len(files) == len(_FILES):
            with work.showing_progress():
                result = _result(session, space, files["Queries"], files["Judgements"])
            _results(result)


def _held(session: Session) -> dict[str, File]:
    """This corpus's files. An uploader would lose them at a page switch."""
    held: dict[str, dict[str, File]] = st.session_state.setdefault("judged-files", {})
    for forgotten in held.keys() - session.chosen.keys():
        del held[forgotten]
    return held.setdefault(session.key, {})


def _file(session: Session, files: dict[str, File], kind: str) -> None:
    def remove() -> None:
        files.pop(kind, None)

    if kind in files:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{kind}: {shortened(files[kind].name)}")
            st.button(
                f"Remove the {kind.lower()}",
                type="tertiary",
                icon=":material/close:",
                on_click=remove,
            )
        return
    # Not `uploads_taken`: a new key would cut off the other file, if it is still on its way.
    turns: dict[str, int] = st.session_state.setdefault("judged-turns", dict.fromkeys(_FILES, 0))
    key = f"{kind}-{turns[kind]}"

    # In a callback: st.rerun would end the run before the other uploader was read.
    def take() -> None:
        uploaded = st.session_state.get(key)
        if not isinstance(uploaded, UploadedFile):  # the browser can report a taken file again
            return
        turns[kind] += 1
        [file] = intake.claim(session, [uploaded])
        try:
            UPLOADS.charge(session.key, file)
            files[kind] = file
        except SplogError as error:
            session.problem = Problem(str(error))

    with st.container(key=f"bring-{kind.lower()}"):
        st.file_uploader(kind, key=key, max_upload_size=_MOST_MB, on_change=take)
    st.caption(_FILES[kind])


def _result(session: Session, space: Space, queries: File, qrels: File) -> Evaluation:
    require_searchable(space)
    corpus, files = space.counts.corpus, fingerprint_of(queries, qrels)
    judged = work.cached(
        session,
        ("judged", corpus.fingerprint, files),
        lambda: read_judged(queries, qrels, corpus.ids),
    )
    return work.cached(
        session,
        ("retrieval", space.fingerprint, files),
        lambda: evaluate(space, judged, sweep=True),
        large=len(judged.ids) * len(corpus) > _MANY_PAIRS,
    )


def _results(result: Evaluation) -> None:
    messages.notices(result.notices)
    messages.sentence(f"{result.summary} {result.verdict}")
    scores = st.column_config.ProgressColumn
    bar: dict[str, Any] = {"min_value": 0.0, "max_value": 1.0, "format": "%.3f"}
    st.dataframe(
        result.to_frame().assign(method=["Word matching", "LSA"]),
        hide_index=True,
        column_config={
            "method": "Method",
            "mean_average_precision": scores(
                "Mean average precision",
                help="The precision on reaching each relevant document, averaged.",
                **bar,
            ),
            "precision_9pt": scores(
                "Nine-point precision",
                help="Interpolated precision, averaged over recall 0.1 to 0.9.",
                **bar,
            ),
        },
    )
    recall, dimensions = st.columns(2, gap="medium")
    recall.plotly_chart(precision_recall_figure(result), config=CONFIG)
    dimensions.plotly_chart(precision_by_dimensions_figure(result), config=CONFIG)
    with st.expander("Precision at each recall"):
        numbers = st.column_config.NumberColumn
        st.dataframe(
            result.by_recall(),
            hide_index=True,
            column_config={
                "recall": numbers("Recall", format="%.1f"),
                "words": numbers("Word matching", format="%.3f"),
                "lsa": numbers("LSA", format="%.3f"),
            },
        )
    with st.expander("Average precision of each query"):
        st.dataframe(
            result.by_query(),
            hide_index=True,
            height=messages.table_height(result.judged.ids, 360),
            column_config={"words": scores("Word matching", **bar), "lsa": scores("LSA", **bar)},
        )
