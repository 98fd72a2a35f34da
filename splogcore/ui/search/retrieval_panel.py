"""The retrieval test: bring queries and judgements, and see LSA beside word matching."""

from functools import partial
from typing import Any

import streamlit as st

from splogcore.analysis.retrieval import METHODS, Evaluation
from splogcore.analysis.search import require_searchable
from splogcore.figures.corpus_charts import dimensions_plot, recall_plot
from splogcore.reading.judgements import Judged, read_judged
from splogcore.settings.declared import Stage
from splogcore.study.scoring import retrieval_scores
from splogcore.study.study import Study
from splogcore.ui import messages, widgets, work
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.serving.uploads import Upload
from splogcore.ui.session.state import Session
from splogcore.ui.shared import intake, pinning
from splogcore.ui.streamlit_internals import UploadedFile
from splogcore.ui.work import ShownMap
from splogcore.values.corpus import Corpus
from splogcore.values.messages import shortened

_FILES = {
    "Queries": "A table with the columns id and text.",
    "Judgements": "A table with query_id, doc_id and, if you like, relevance; or TREC qrels.",
}
_MOST_MB = 50
_MANY_PAIRS = 1_000_000  # of a query and a document


def draw(session: Session, picture: ShownMap) -> None:
    judged = session.remembered().judged
    files = {kind: upload for kind, key in judged.items() if (upload := UPLOADS.get(key))}
    if len(files) < len(_FILES):
        messages.sentence(
            "Does LSA find the right documents more often than matching words does? Bring some "
            "queries, and a list of the documents that answer each."
        )
    with work.showing_errors(session):
        for column, kind in zip(st.columns(2, gap="medium"), _FILES, strict=True):
            with column:
                _file(session, kind, files.get(kind))
        if len(files) == len(_FILES):
            with work.showing_progress():
                result = _result(picture, files["Queries"].key, files["Judgements"].key)
            _results(session, result)


def _file(session: Session, kind: str, held: Upload | None) -> None:
    if held:
        with widgets.row():
            st.text(f"{kind}: {shortened(held.title)}")
            st.button(
                f"Remove the {kind.lower()}",
                type="tertiary",
                icon=":material/close:",
                on_click=partial(UPLOADS.forget, held.key),
            )
        return
    key = intake.uploader_key(session, kind)

    # In a callback: st.rerun would end the run before the other uploader was read.
    def take() -> None:
        uploaded = st.session_state.get(key)
        if not isinstance(uploaded, UploadedFile):  # the browser can report a taken file again
            return
        [file] = intake.claim(session, kind, [uploaded])
        with session.noting_problems():
            session.remembered().judged[kind] = UPLOADS.add([file], base=session.key).key

    with st.container(key=f"bring-{kind.lower()}"):
        st.file_uploader(kind, key=key, max_upload_size=_MOST_MB, on_change=take)
    st.caption(_FILES[kind])


def _result(picture: ShownMap, *uploads: str) -> Evaluation:
    study, space = picture.study, picture.space
    require_searchable(space)
    judged = study.run(_judged, space.counts.corpus, *uploads)
    is_large = len(judged.ids) * len(space.counts.corpus) > _MANY_PAIRS
    return study.run(_evaluation, study.up_to(Stage.FIT), *uploads, is_large=is_large)


def _judged(corpus: Corpus, *uploads: str) -> Judged:
    queries, qrels = (held.files[0] for key in uploads if (held := UPLOADS.get(key)))
    return read_judged(queries, qrels, corpus.ids)


def _evaluation(study: Study, *uploads: str) -> Evaluation:
    judged = study.run(_judged, study.counts().corpus, *uploads)
    return retrieval_scores(study, judged, sweep=True)


def _results(session: Session, result: Evaluation) -> None:
    messages.notices(result.notices)
    messages.sentence(f"{result.summary} {result.verdict}")
    scores = st.column_config.ProgressColumn
    bar: dict[str, Any] = {"min_value": 0.0, "max_value": 1.0, "format": "%.3f"}
    widgets.table(
        result.to_frame().replace({"method": METHODS}),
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
    with recall:
        pinning.chart(session, "recall", "Precision by recall", recall_plot(result), 300)
    with dimensions:
        figure = dimensions_plot(result)
        pinning.chart(session, "by-dimensions", "Precision by dimensions", figure, 300)
    pinning.table_button(
        session,
        "retrieval",
        "Retrieval test",
        result.to_frame,
        caption=result.verdict,
        label="Pin the scores",
        size="small",
    )
    with st.expander("Precision at each recall"):
        numbers = st.column_config.NumberColumn
        columns = {name: numbers(title, format="%.3f") for name, title in METHODS.items()}
        columns["recall"] = numbers("Recall", format="%.1f")
        widgets.table(result.by_recall(), column_config=columns)
    with st.expander("Average precision of each query"):
        widgets.table(
            result.by_query(),
            360,
            column_config={name: scores(title, **bar) for name, title in METHODS.items()},
        )
