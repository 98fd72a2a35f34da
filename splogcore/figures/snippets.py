"""Small pictures and lists as HTML. A button's `data-pick` is what a click on it reports."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from splogcore.figures.colours import Colouring
from splogcore.values.arrays import Floats
from splogcore.values.messages import abridged, distinctly_abridged

_MOST_IN_THUMBNAIL = 1_200


def button(pick: object, content: str, style: str = "", title: str = "") -> str:
    """Make a button that reports `pick`. `content` is HTML; the rest is text."""
    about = f' title="{escape(title)}"' if title else ""
    return f'<button class="{style}" data-pick="{escape(str(pick))}"{about}>{content}</button>'


def notices(lines: Sequence[str], summary: str = "", more: str = "") -> str:
    """Put notices on one quiet line, which opens on them all and on any `more` HTML."""
    if len(lines) == 1 and not (summary or more):
        return f'<div class="splog-notices" role="status"><p>{escape(lines[0])}</p></div>'
    if not (lines or more):
        return ""
    head = f"<span>{escape(summary or lines[0])}</span> <u>Details</u>"
    body = "".join(f"<p>{escape(line)}</p>" for line in lines) + more
    inside = f"<summary>{head}</summary><div>{body}</div>"
    return f'<details class="splog-notices" role="status">{inside}</details>'


def marks(names: Iterable[str], style: str = "", are_words: bool = True) -> str:
    return " ".join(
        f'<mark class="{style}"{opening(name) if are_words else ""}>{escape(abridged(name))}</mark>'
        for name in names
    )


def opening(word: str) -> str:
    """The attributes by which, in the app, an element opens a word's concordance."""
    return f' data-word="{escape(word)}" role="button" tabindex="0"'


def chips(names: Iterable[str], style: str = "", are_words: bool = True) -> str:
    return f'<p class="splog-chips">{marks(names, style, are_words) or "none"}</p>'


def words_after(text: str, words: Iterable[str]) -> str:
    return f'<p class="splog-aside">{escape(text)} {marks(words)}</p>'


def rows_of(entries: Iterable[tuple[object, str, str, str]]) -> str:
    """A list to click in. Each entry is its pick, a name, a figure, and HTML to go below."""
    rows = list(entries)
    names = distinctly_abridged([name for _, name, _, _ in rows], 70)
    buttons = (
        button(pick, f"<b>{escape(name)}</b><i>{escape(figure)}</i><p>{below}</p>")
        for name, (pick, _, figure, below) in zip(names, rows, strict=True)
    )
    return f'<div class="splog-rows">{"".join(buttons)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    head = line(header, "th") if header else ""
    return f'<table class="splog-counts">{head}{"".join(line(row, "td") for row in rows)}</table>'


def bars(
    values: Floats, styles: Sequence[str], titles: Sequence[str], top: str, height: int
) -> str:
    """A bar for each dimension, picked by its number. `top` reads the tallest."""
    tallest = values.max() or 1
    buttons = (
        button(n, f'<i class="{style}" style="height:{value / tallest:.1%}"></i>', title=title)
        for n, (value, style, title) in enumerate(zip(values, styles, titles, strict=True), 1)
    )
    return (
        f'<div class="splog-bars"><small>{escape(top)}</small>'
        f'<div style="height:{height}px">{"".join(buttons)}</div>'
        f"<small><span>1</span><span>dimension</span><span>{len(values)}</span></small></div>"
    )


def thumbnail(xy: Floats, colouring: Colouring) -> str:
    """A map zoomed to its points, with its centre marked."""
    rows = np.random.default_rng(0).permutation(len(xy))[:_MOST_IN_THUMBNAIL]
    low, high = xy[rows].min(axis=0, initial=0), xy[rows].max(axis=0, initial=0)
    scale = 1 / (max((high - low) / (280, 200)) or 1)

    def placed(points: Floats) -> Floats:
        return np.asarray((points - (low + high) / 2) * (scale, -scale) + (150, 110))

    width, (x, y) = np.clip(22 - 6.2 * np.log10(len(rows)), 3.5, 11), placed(np.zeros(2))
    paths = [f'<path class="guide" d="M{x:.0f},0V220M0,{y:.0f}H300"/>']
    for group, swatch in enumerate(colouring.swatches):
        places = placed(xy[rows[colouring.groups[rows] == group]]).round().astype(int).tolist()
        dots = "".join(f"M{x},{y}h0" for x, y in places)
        paths.append(f'<path style="stroke:light-dark({swatch.light},{swatch.dark})" d="{dots}"/>')
    return f'<svg viewBox="0 0 300 220" stroke-width="{width:.1f}">{"".join(paths)}</svg>'


def gallery(cards: Iterable[tuple[object, str, str, str, bool]]) -> str:
    """Each card is its pick, a title, a thumbnail, some text, and whether it is the one in use."""
    buttons = (
        button(
            pick,
            f"<b>{escape(title)}</b>{picture}<p>{escape(text)}</p>",
            "current" if is_current else "",
        )
        for pick, title, picture, text, is_current in cards
    )
    return f'<div class="splog-gallery">{"".join(buttons)}</div>'
