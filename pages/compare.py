"""See and measure what a change of recipe does."""

from splogcore.ui import sections, widgets, work
from splogcore.ui.compare import scoreboard_panel, side_by_side, variations
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar

PARTS = {
    "pair": ("Side by side", side_by_side.draw),
    "vary": ("Vary one step", variations.draw),
    "scores": ("Scoreboard", scoreboard_panel.draw),
}

session = state.current()
sections.learn(session)
sidebar.draw(session)
toolbar = widgets.row("toolbar")
with toolbar:
    titles = {name: title for name, (title, _) in PARTS.items()}
    part = widgets.page_choice(session, "part", "Part", titles, look="buttons")
changes_line.draw(session)

with work.showing_errors(session), work.showing_progress():
    PARTS[part][1](session, work.counted_study(session), toolbar)
