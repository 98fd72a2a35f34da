"""The scoreboard and the themes as HTML tables."""

from collections.abc import Mapping
from html import escape

import pandas as pd

from splogcore.analysis.scoreboard import Score, Scorecard, lead_among
from splogcore.figures import snippets
from splogcore.figures.colours import hue_of, ink_on
from splogcore.latent.themes import MIXED, Theme, Themes
from splogcore.values.messages import listed, percent

# Each with its title, and what it measures.
_COLUMNS = {
    "map_agreement": ("Agreement on the map", "5 nearest others with the same label"),
    "latent_agreement": ("Agreement in all kept dimensions", "the same, by cosine"),
    "neighbours_kept": ("Neighbours kept", "10 true neighbours that stay near on the map"),
    "length_correlation": ("Length correlation", "how far place follows length; less is better"),
}
ABOUT = {
    "documents": "How many are in it",
    "median_shown": "How much of its middling member its own plane shows",
    "beyond_chance": "Whether its words go together, more than chance gives, in documents that had "
    "no part in choosing them",
}


def deciding_scores(has_labels: bool) -> dict[str, str]:
    """Give the titles of the scores by which a recipe can be the best."""
    names = [name for name in _shown(has_labels) if name != "length_correlation"]
    return {name: _COLUMNS[name][0].lower() for name in names}


def verdict(cards: Mapping[str, Scorecard], score: str) -> tuple[str, str]:
    """The best recipe, and whether its lead is within noise. Both empty if it has no rival."""
    if not (lead := lead_among(cards, score)):
        return "", ""
    gap = f"{lead.gap:.3f}" if lead.gap >= 0.0005 else "under 0.001"
    text = f"The best by {_COLUMNS[score][0].lower()} is {lead.name}, "
    text += f"{gap} ahead of {lead.second}. " if lead.gap else f"level with {lead.second}. "
    if not lead.tied:
        return lead.name, f"{text}That is more than noise: it beats every other recipe here."
    rivals = "any other" if 1 < len(lead.tied) == len(cards) - 1 else listed(lead.tied)
    return lead.name, f"{text}Its lead is within noise: this corpus cannot tell it from {rivals}."


def _shown(has_labels: bool) -> list[str]:
    return [name for name in _COLUMNS if has_labels or "agreement" not in name]


def score_table(
    results: Mapping[str, Scorecard | str], has_labels: bool, own: str, best: str = ""
) -> str:
    """Lay out the scoreboard. A result that is a string says why there is no score, or none yet."""
    cards = [card for card in results.values() if isinstance(card, Scorecard)]
    names = _shown(has_labels)
    head = "".join(f"<th>{_COLUMNS[n][0]}<small>{_COLUMNS[n][1]}</small></th>" for n in names)
    lines = [f"<tr><th>Recipe</th>{head}</tr>"]
    for title, card in results.items():
        if isinstance(card, str):
            cells = f'<td colspan="{len(names)}"><small>{escape(card)}</small></td>'
        else:
            cells = "".join(_cell(card, name, cards) for name in names)
        notes = ", ".join(
            (["★ best"] if title == best else []) + (["in use"] if title == own else [])
        )
        lines.append(f'<tr><th scope="row">{escape(title)}<small>{notes}</small></th>{cells}</tr>')
    if has_labels and cards:
        chance = f"<td><span>{cards[0].chance:.2f}</span></td>" * 2
        lines.append(f'<tr><th scope="row">chance</th>{chance}<td></td><td></td></tr>')
    return f'<table class="splog-scores">{"".join(lines)}</table>'


def _cell(card: Scorecard, name: str, cards: list[Scorecard]) -> str:
    score: Score = getattr(card, name)
    best_of = min if name == "length_correlation" else max
    best = best_of((getattr(one, name) for one in cards), key=lambda score: score.value)
    marks = (
        f'<i style="left:{score.low:.1%};width:{score.high - score.low:.1%}"></i>'
        f'<b style="left:{score.value:.1%}"></b>'
    )
    if "agreement" in name:
        marks += f'<u style="left:{card.chance:.1%}"></u>'
    style = "best" if score.ties_with(best) else ""
    return (
        f'<td class="{style}"><span>{score.value:.2f}</span>'
        f"<small>{score.low:.2f}–{score.high:.2f}</small><div>{marks}</div></td>"
    )


def badge(theme: Theme) -> str:
    style = f"background:{hue_of(theme)};color:{ink_on(hue_of(theme))}"
    return f'<i class="splog-badge" style="{style}">{theme.mark or "&nbsp;"}</i>'


def theme_list(themes: Themes, table: pd.DataFrame) -> str:
    """Lay out the themes as buttons, the largest first. `table` is their `themes_table`."""
    titles = zip(("Size", "Shown", "" if themes.column else "Holds"), ABOUT.values(), strict=True)
    head = "".join(f'<b title="{escape(about)}">{title}</b>' for title, about in titles)
    lines = [f"<div><b>{escape(themes.column or themes.noun.title())}</b>{head}</div>"]
    largest, rows = max(one.mentions for one in themes.members), table.set_index("theme")
    for theme in sorted(themes.by_number, key=lambda theme: -theme.mentions):
        row, size = rows.loc[theme.number], theme.mentions
        holds = "yes" if theme.is_beyond_chance else "no" if theme.is_tested else "?"
        words = escape(", ".join(theme.words[:3]))
        hint = f' <span class="weak">({words})</span>' if words and theme.name == MIXED else ""
        cells = (
            f"<span>{badge(theme)}{escape(theme.name)}{hint}</span>"
            f'<span class="size" style="--size:{size / largest:.0%}">{size:,}</span>'
            f"<span>{escape(percent(row['median_shown']))}</span>"
            f"<span>{'' if themes.column else holds}</span>"
        )
        about = f"{percent(row['share'])} of all: {row['words']}".removesuffix(": ")
        lines.append(snippets.button(theme.number, cells, title=about))
    if "" in rows.index:
        name, size = rows.loc["", "name"], rows.loc["", "documents"]
        lines.append(f'<div class="weak"><span>{name}</span><span>{size:,}</span></div>')
    return f'<div class="splog-themes">{"".join(lines)}</div>'
