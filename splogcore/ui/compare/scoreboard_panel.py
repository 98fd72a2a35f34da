"""The presets and the visitor's own recipe, scored on their corpus."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splogcore.analysis.scoreboard import (
    MOST_ASKED,
    Scorecard,
    labelled_rows,
    scoreboard_frame,
    scorecard,
)
from splogcore.figures.score_table import score_table
from splogcore.pipeline.stages import Pipeline, is_large
from splogcore.saving.tables import table_writer
from splogcore.settings.declared import preset_steps
from splogcore.settings.kinds import COLUMN
from splogcore.transform.recipe import PRESETS
from splogcore.ui import messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, pinning
from splogcore.values.counts import Counts
from splogcore.values.errors import StepError
from splogcore.values.frames import grouping_columns

_OWN = "your recipe"


def recipes(pipeline: Pipeline) -> dict[str, Pipeline]:
    presets = {name: pipeline.changed(**preset_steps(name)) for name in PRESETS}
    return presets if pipeline.settings.preset else {_OWN: pipeline} | presets


def label_column(session: Session, counts: Counts) -> str:
    """By default the column that colours the map; empty for no labels."""
    columns = grouping_columns(counts.metadata)
    coloured = session.settings.colour.removeprefix(COLUMN)
    usual = coloured if coloured in columns else next(iter(columns), "")
    return links.page_value(session, "labels", usual, ["", *columns])


def draw(session: Session, pipeline: Pipeline, toolbar: DeltaGenerator) -> None:
    counts = pipeline.counts()
    with toolbar:
        column = label_column(session, counts)
        st.selectbox(
            "Labels",
            ["", *grouping_columns(counts.metadata)],
            format_func=lambda name: f"Labels: {name}" if name else "No labels",
            label_visibility="collapsed",
            width=220,
            **widgets.page_bound(session, "labels", column),
        )
    if column:
        labelled_rows(counts, counts.metadata[column])  # so that a refusal comes before the table
    chance = " The amber tick is chance." * bool(column)
    sample = f" They come from a sample of {MOST_ASKED:,}." * (len(counts.rows) > MOST_ASKED)
    messages.sentence(
        "Each score has its 95% interval. The best is marked, with all whose intervals overlap it: "
        f"this corpus cannot tell those apart.{chance}{sample} "
        "The share shown is no score, since the mean alone can make it large.",
        "aside",
    )
    wanted, board = recipes(pipeline), st.empty()
    results: dict[str, Scorecard | str] = dict.fromkeys(wanted, "Waiting…")
    in_use = session.settings.preset or _OWN
    for name, one in wanted.items():
        board.html(score_table(results, bool(column), in_use))
        try:
            results[name] = pipeline.run(_scorecard, one, column, is_large=is_large(counts))
        except StepError as error:
            results[name] = str(error)
    board.html(score_table(results, bool(column), in_use))
    cards = {name: card for name, card in results.items() if isinstance(card, Scorecard)}
    frame = scoreboard_frame(cards, intervals=True)
    table = table_writer(frame, ".csv", excel=True)
    with toolbar:
        downloads.button("Download", "scores.csv", pipeline, lambda _: table)
        pinning.table_button(session, "scores", "The recipes, scored", lambda: frame)


def _scorecard(pipeline: Pipeline, column: str) -> Scorecard:
    return scorecard(pipeline.space(), pipeline.counts().metadata[column] if column else None)
