"""The presets and the visitor's own recipe, scored on their corpus."""

import streamlit as st

from splogcore.analysis.scoreboard import MOST_ASKED, Scorecard, labelled_rows, scoreboard_frame
from splogcore.figures.tables import deciding_scores, score_table, verdict
from splogcore.settings.declared import preset_steps
from splogcore.settings.kinds import COLUMN
from splogcore.study.scoring import Result, is_scored, scorecards
from splogcore.study.study import Study
from splogcore.transform.recipe import PRESETS
from splogcore.ui import messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, pinning
from splogcore.ui.streamlit_internals import Container
from splogcore.values.counts import Counts
from splogcore.values.frames import grouping_columns

_OWN = "your recipe"


def recipes(study: Study) -> dict[str, Study]:
    presets = {name: study.changed(**preset_steps(name)) for name in PRESETS}
    return presets if study.settings.preset else {_OWN: study} | presets


def _view_in_use(study: Study) -> str:
    settings = study.settings
    if settings.is_wheel or settings.theme:
        return "the wheel"
    if settings.is_turned:
        return "the turned plane"
    return "the plane of axes {} and {}".format(*settings.axes)


def label_column(session: Session, counts: Counts) -> str:
    """Give the column of labels: by default the one that colours the map, and "" for none."""
    columns = grouping_columns(counts.metadata)
    coloured = session.settings.colour.removeprefix(COLUMN)
    usual = coloured if coloured in columns else next(iter(columns), "")
    return links.page_value(session, "labels", usual, ["", *columns])


def draw(session: Session, study: Study, toolbar: Container) -> None:
    counts = study.counts()
    with toolbar:
        column = label_column(session, counts)
        titles = {name: f"Labels: {name}" for name in grouping_columns(counts.metadata)}
        chosen = widgets.page_bound(session, "labels", column)
        widgets.choose("Labels", {"": "No labels"} | titles, width=220, **chosen)
    if column:
        labelled_rows(counts, counts.metadata[column])  # so that a refusal comes before the table
    deciding = {name: f"Best by {title}" for name, title in deciding_scores(bool(column)).items()}
    score = next(iter(deciding))
    if column:
        with toolbar:
            score = widgets.page_choice(session, "best-by", "Best by", deciding, width=290)
    wanted, headline, board = recipes(study), st.empty(), st.empty()
    chance = " The amber tick is chance." if column else ""
    if column and counts.roster.parent_column:
        chance += " Of many texts, agreement takes one passage each."
    is_sampled = len(counts.roster.rows) > MOST_ASKED
    sample = f" They come from a sample of {MOST_ASKED:,}." if is_sampled else ""
    messages.aside(
        f"The map that is scored is {_view_in_use(study)}, as on the Map page. "
        f"Each score has its 95% interval.{sample}{chance} The best in each column is shaded, with "
        "all that are within noise of it. Recipes are compared point by point, so two can differ "
        "even where their intervals overlap. "
        "The share shown is no score, since the mean alone can make it large."
    )
    results: dict[str, Result] = dict.fromkeys(wanted, "Waiting…")
    in_use, arriving = session.settings.preset or _OWN, scorecards(wanted, column)
    for done, one in enumerate(wanted.values()):
        if not is_scored(one, column):
            with headline:
                messages.sentence(f"Scored {done} of {len(wanted)} recipes…")
            board.html(score_table(results, bool(column), in_use))
        results.update([next(arriving)])
    cards = {name: card for name, card in results.items() if isinstance(card, Scorecard)}
    best, text = verdict(cards, score)
    board.html(score_table(results, bool(column), in_use, best))
    with headline.container(horizontal=True, vertical_alignment="center"):
        if best:
            messages.sentence(text)
        if best and best != in_use:
            st.button(
                f"Use {best}", type="primary", on_click=session.change, kwargs=preset_steps(best)
            )
    frame = scoreboard_frame(cards)
    with toolbar:
        downloads.table("Download", "scores.csv", study, lambda _: frame)
        pinning.table_button(session, "scores", "The recipes, scored", lambda: frame)
