"""The presets and the visitor's own recipe, scored on their corpus."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splogcore.analysis.scoreboard import (
    MOST_ASKED,
    Scorecard,
    labelled_rows,
    scoreboard_frame,
    scorecard,
)
from splogcore.figures.map_scene import COLUMN
from splogcore.figures.score_table import score_table
from splogcore.saving.files import in_memory
from splogcore.saving.tables import table_writer
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.ui import messages, work
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.values.counts import Counts
from splogcore.values.errors import StepError
from splogcore.values.frames import grouping_columns

_OWN = "your recipe"


def recipes(session: Session) -> dict[str, Recipe]:
    presets = {name: preset.recipe for name, preset in PRESETS.items()}
    if not session.settings.preset:
        with suppress(StepError):
            return {_OWN: Recipe(**session.settings.steps)} | presets
    return presets


def label_column(session: Session, counts: Counts) -> str:
    """By default the column that colours the map; empty for no labels."""
    columns = grouping_columns(counts.metadata)
    coloured = session.settings.colour.removeprefix(COLUMN)
    usual = coloured if coloured in columns else next(iter(columns), "")
    return links.page_value(session, "labels", usual, ["", *columns])


def draw(session: Session, counts: Counts, toolbar: DeltaGenerator) -> None:
    with toolbar:
        column = label_column(session, counts)
        st.selectbox(
            "Labels",
            ["", *grouping_columns(counts.metadata)],
            format_func=lambda name: f"Labels: {name}" if name else "No labels",
            label_visibility="collapsed",
            width=220,
            **links.page_widget(session, "labels", column),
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
    wanted, board = recipes(session), st.empty()
    results: dict[str, Scorecard | str] = dict.fromkeys(wanted, "Waiting…")
    in_use = session.settings.preset or _OWN
    for name, recipe in wanted.items():
        board.html(score_table(results, bool(column), in_use))
        try:
            results[name] = _scorecard(session, counts, recipe, column)
        except StepError as error:
            results[name] = str(error)
    board.html(score_table(results, bool(column), in_use))
    cards = {name: card for name, card in results.items() if isinstance(card, Scorecard)}
    table = table_writer(scoreboard_frame(cards, intervals=True), ".csv", excel=True)
    toolbar.download_button(
        "Download", lambda: in_memory(table), "scores.csv", "text/csv", on_click="ignore"
    )


def _scorecard(session: Session, counts: Counts, recipe: Recipe, column: str) -> Scorecard:
    dimensions, labels = session.settings.dimensions, counts.metadata[column] if column else None
    return work.cached(
        session,
        (counts.fingerprint, recipe, dimensions, "scorecard", column),
        lambda: scorecard(work.fit_of(session, counts, recipe, dimensions), labels),
        work.is_large(counts),
    )
