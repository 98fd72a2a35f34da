"""The report's sections as HTML. Every word of the user's is escaped where it is set."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape

import numpy as np

from splogcore.analysis.theme_tables import typical_rows, verdict
from splogcore.analysis.words import distinctive_terms
from splogcore.counting.cleaning import already_cleaned
from splogcore.counting.notices import NAMES_LEFT_OUT
from splogcore.export.methods import methods_paragraph
from splogcore.export.report.disclosure import Disclosure, commonest_reasons
from splogcore.export.report.overview import Overview
from splogcore.export.withholding.censor import GAP, Censor, Kind
from splogcore.figures.colours import by_theme
from splogcore.figures.look import caption_of
from splogcore.figures.passages import highlighted, richest_passage
from splogcore.figures.tables import badge
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Pin, Table, filter_words, in_plain_words
from splogcore.latent.themes import Theme
from splogcore.reading.filters import BY_A_FILTER
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Indices
from splogcore.values.frames import as_text
from splogcore.values.messages import abridged, counted, percent, shortened
from splogcore.values.vectors import BOTH, VECTORS, WORDS

_HOLDS = {
    "none": "This file holds single terms of the corpus, and none of its sentences.",
    "excerpts": "This file holds an excerpt of each document.",
    "full": "This file holds the documents in full, after any cleaning.",
}
_FITTED = {WORDS: "words alone", VECTORS: "sentence vectors", BOTH: "words and sentence vectors"}
_HINT = (
    "Point at a {noun} to see which it is, and click or draw round some to list them. "
    "A mark in a legend switches its group off. Zoom with + and &minus;, or Ctrl and the wheel."
)
_UNLIKE = (
    "It was pinned under other settings, so its numbers and themes may differ from those above."
)
_NUMBER = re.compile(r"[-+\u2212<>]?[\d.,]*(e[-+]?\d+)?%?")
_SET_WORDS, _TYPICAL_LENGTH = 8, 160


def body(overview: Overview, findings: Findings, disclosure: Disclosure) -> str:
    """Write the report's body. The `findings` must have passed through the `disclosure`."""
    pins = (_pin(n, pin, overview, disclosure) for n, pin in enumerate(findings.pins, 1))
    narrowed = disclosure.censor.text(filter_words(overview.study.settings), Kind.FIGURES)
    holds = f"{narrowed} {_HOLDS[disclosure.texts]}".strip()
    if disclosure.removals:
        holds += f" {disclosure.removals.notice}"
    parts = {
        "Overview": _map(overview, disclosure.censor),
        "Themes": _themes(overview, disclosure),
        "Sets": _sets(overview, findings, disclosure),
        "Findings": "".join(pins),
        "Receipt": _receipt(overview, disclosure),
        "Methods": _methods(overview, disclosure),
    }
    shown = {title: part for title, part in parts.items() if part}
    links = "".join(f'<a href="#{title.lower()}">{title}</a>' for title in shown)
    sections = (
        f'<section id="{title.lower()}"><h2>{title}</h2>{part}</section>'
        for title, part in shown.items()
    )
    return (
        f"<header>{_text('h1', findings.title)}"
        f"{_text('p', findings.summary, 'summary')}{_figures(overview)}"
        f"{_text('p', holds, 'aside')}<nav>{links}</nav></header>"
        f"<main>{''.join(sections)}</main>"
    )


def _text(tag: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<{tag}{attribute} dir="auto">{escape(text)}</{tag}>' if text else ""


def _image(exhibit: Exhibit, about: str, style: str = "") -> str:
    """Embed a picture as an image, in which an SVG runs no script and fetches nothing."""
    return f'<img class="{style}" alt="{escape(about)}" src="{exhibit.picture_address}">'


def _grid(head: Sequence[str], rows: Iterable[Sequence[str]], style: str) -> str:
    """Lay out a table whose cells are HTML."""
    lines = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    titles = "".join(f"<th>{title}</th>" for title in head)
    return f'<table class="{style}"><thead><tr>{titles}</tr></thead><tbody>{lines}</tbody></table>'


def _size(size: int, total: int, largest: int, colour: str) -> str:
    bar = f"width:{size / max(largest, 1):.0%};background:{escape(colour)}"
    share = escape(percent(size / total))
    return f'<b>{size:,}</b> <span class="aside">{share}</span><i class="bar" style="{bar}"></i>'


def _figures(overview: Overview) -> str:
    counts = overview.study.counts()
    piece = counts.corpus.piece
    figures = {
        f"{piece}s": f"{len(counts.corpus):,}",
        "different terms": f"{len(counts.terms):,}",
        f"terms in the median {piece}": f"{np.median(counts.matrix.sum(axis=1)):,.0f}",
        "themes": f"{len(overview.study.found_themes().members):,}",
    }
    items = (f"<li><b>{figure}</b> {escape(about)}</li>" for about, figure in figures.items())
    return f'<ul class="figures">{"".join(items)}</ul>'


def _map(overview: Overview, censor: Censor) -> str:
    picture = overview.picture
    still = _image(Exhibit(censor.drawing(picture.drawing())), "The map", "still")
    return (
        f"{_text('p', caption_of(picture.view, picture.look))}"
        f'<div id="map"></div>{still}'
        f'<p class="aside hint">{_HINT.format(noun=picture.view.noun)}</p>'
    )


def _themes(overview: Overview, disclosure: Disclosure) -> str:
    study = overview.study
    themes, roster = study.found_themes(), study.counts().roster
    total, noun = roster.size, roster.corpus.piece
    counted_as = "answer" if roster.corpus.has_sentences else noun
    colours = by_theme(themes, themes.of_documents()).swatches
    largest, hidden = max(theme.mentions for theme in themes.members), overview.picture.look.hidden

    def line(theme: Theme, colour: str) -> list[str]:
        rows = typical_rows(theme, study.space())
        others = ", ".join(word for word in theme.words if word not in re.split(",? ", theme.name))
        name, others = disclosure.censor.texts([theme.name, others])
        name = f"<h3>{badge(theme)}{escape(name)}</h3>"
        size = _size(theme.mentions, total, largest, colour)
        if theme.is_tested and not theme.is_beyond_chance:
            size += _text("p", "may be chance", "aside")
        return [
            name + _text("p", others) + _text("p", _mostly(overview, theme.rows), "aside"),
            size,
            "".join(_typical(overview, row, theme, disclosure) for row in rows if not hidden[row]),
        ]

    lines = map(line, themes.by_number, (swatch.light for swatch in colours))
    head = "Theme and its words", f"{counted_as.title()}s", f"Typical {noun}s"
    about = f"Themes were found by the program, from {_FITTED[study.features()]}. {verdict(themes)}"
    if strays := int(np.sum(themes.of_documents() < 0)):
        about += f" Near no theme, and so in none: {counted(strays, noun)}."
    if roster.corpus.has_sentences:
        about += f" Each of the {total:,} answers counts in every theme that it has a sentence in."
    return _text("p", about) + _grid(head, lines, "listing")


def _typical(overview: Overview, row: int, theme: Theme, disclosure: Disclosure) -> str:
    _, view, look, _ = overview.picture
    counts, title = overview.study.counts(), ""
    if look.label.startswith(COLUMN):
        title = as_text(view.metadata[look.label.removeprefix(COLUMN)].iloc[[row]]).item()
    line = _text("cite", abridged(title or view.ids[row], 90))
    if disclosure.texts == "none" or not (text := counts.roster.text_of(row)):
        return f"<p>{line}</p>"
    [text], rules = disclosure.removals.documents([text]), counts.rules
    styles, rules = dict.fromkeys(theme.words, ""), rules and already_cleaned(rules)
    passage = richest_passage(text, styles, rules, _TYPICAL_LENGTH)
    line += f' <span dir="auto">{highlighted(passage, styles, rules)}</span>'
    if disclosure.texts == "full" and len(text) > _TYPICAL_LENGTH:
        return f"<details><summary>{line}</summary>{_text('blockquote', text)}</details>"
    return f"<p>{line}</p>"


def _mostly(overview: Overview, rows: Indices) -> str:
    colouring = overview.grouping
    if colouring.values is None or colouring.ends:
        return ""
    if (roster := overview.study.counts().roster).corpus.has_sentences:  # one of each answer
        rows = rows[np.unique(roster.parents[rows], return_index=True)[1]]
    sizes = np.bincount(colouring.entry_of(colouring.groups[rows]))
    label = shortened(colouring.swatches[sizes.argmax()].label, 60)
    return f"Commonest {colouring.title}: {label}, {percent(sizes.max() / len(rows))}"


def _sets(overview: Overview, findings: Findings, disclosure: Disclosure) -> str:
    if not findings.sets:
        return ""
    corpus, space = overview.study.corpus(), overview.study.space()
    members = [one.among(corpus) for one in findings.sets]
    largest, lines = max(int(one.sum()) for one in members), []
    for one, is_member in zip(findings.sets, members, strict=True):
        if one.ids and not is_member.any():  # its name and note are about those left out
            continue
        size = _size(int(is_member.sum()), len(corpus), largest, one.colour)
        if absent := len(one.in_terms_of(corpus).ids) - int(is_member.sum()):
            size += _text("p", f"and {absent:,} not on this map", "aside")
        rows, words = np.flatnonzero(is_member[space.roster.rows]), ""
        if len(rows) and space.counts.corpus.noun == "document":
            words = ", ".join(distinctive_terms(space, rows, _SET_WORDS)["term"])
        mark = f'<i class="mark" style="background:{escape(one.colour)}"></i>'
        name, words = disclosure.censor.texts([one.name, words])
        name = f"<h3>{mark}{escape(name)}</h3>{_text('p', words)}"
        lines.append([name, size, _text("p", one.note, "note")])
    tally = np.sum(members, axis=0)
    about = (
        f"These were kept and named by the report's author. Of the "
        f"{counted(len(corpus), corpus.piece)}, {np.sum(tally == 0):,} are in none, "
        f"and {np.sum(tally > 1):,} in several."
    )
    if unseen := len(findings.sets) - len(lines):
        about += f" Not listed, with no member on this map: {counted(unseen, 'set')}."
    head = "Set and its words", f"{corpus.piece.title()}s", "Note"
    return _text("p", about) + _grid(head, lines, "listing")


def _pin(number: int, pin: Pin, overview: Overview, disclosure: Disclosure) -> str:
    exhibit, parts = pin.exhibit, []
    left_out = _text("p", "Left out, as it could give away text of the corpus.", "aside")
    if exhibit.picture:
        parts.append(_image(exhibit, pin.title))
    if exhibit.table:
        parts.append(_table(exhibit.table) if exhibit.table.columns else left_out)
    if exhibit.quotation:
        name, text = exhibit.quotation
        parts.append(_text("blockquote", text) or left_out)
        parts.append(_text("cite", name if disclosure.allows([name]) else GAP))
    figure = ("".join(parts) or left_out) + _text("figcaption", exhibit.caption)
    heading = _text("h3", f"{number}. {pin.title}")
    heading += _text("p", disclosure.censor.text(pin.filter_words, Kind.FIGURES), "aside")
    if pin.is_unlike(overview.study.settings) and not exhibit.quotation:
        heading += _text("p", _UNLIKE, "aside")
    return f"<article>{heading}{_text('p', pin.note, 'note')}<figure>{figure}</figure></article>"


def _table(table: Table) -> str:
    columns = zip(*table.rows, strict=False)
    styles = [("number" if all(map(_NUMBER.fullmatch, cells)) else "") for cells in columns]
    head, *rows = (
        [
            _text("div", cell, style)
            for cell, style in zip(row, styles or [""] * len(row), strict=False)
        ]
        for row in in_plain_words(table)
    )
    more = f"{counted(table.rows_left_out, 'more row')} not pinned." if table.rows_left_out else ""
    return f'<div class="scrolls">{_grid(head, rows, "data")}</div>{_text("p", more, "aside")}'


def _receipt(overview: Overview, disclosure: Disclosure) -> str:
    study = overview.study
    receipt, counts = study.corpus().receipt, study.counts()
    # Whoever was filtered out, perhaps for withdrawing, is counted but not named.
    unread = tuple(one for one in receipt.set_aside if not one.reason.startswith(BY_A_FILTER))
    lines = replace(receipt, set_aside=unread).lines()[1:]
    if filtered := len(receipt.set_aside) - len(unread):
        lines.insert(0, f"The filter left out {filtered:,}.")
    lines = [receipt.headline, *lines, *counts.notices, *study.space().notices]
    lines += [*overview.picture.view.notices, *overview.picture.notices]
    lines = [line for line in lines if not line.startswith(NAMES_LEFT_OUT)]
    if disclosure.texts == "none":  # a notice may quote a name or a cell
        reasons = commonest_reasons(receipt).items()
        lines = [receipt.summary, *(f"{n:,} set aside: {_unquoted(why)}" for why, n in reasons)]
        if receipt.duplicates:
            lines.append(f"{counted(len(receipt.duplicates), 'exact duplicate')}.")
        empty = len(counts.corpus) - len(counts.roster.rows)
        if empty:
            lines.append(f"{counted(empty, 'document')} with no terms, and so not on the map.")
        lines.append("Names and notices are left out of this receipt.")
    lines = disclosure.censor.texts(lines, Kind.FIGURES)
    return f"<ul>{''.join(_text('li', line) for line in dict.fromkeys(lines))}</ul>"


def _unquoted(reason: str) -> str:
    return re.sub(r"(?<!\w)['\"“].*['\"”]|(?<=[=<>]).+", GAP, reason)


def _methods(overview: Overview, disclosure: Disclosure) -> str:
    hide, more = partial(disclosure.censor.text, kind=Kind.FIGURES), _further_methods(overview)
    return _text("p", methods_paragraph(overview.study, list(more), with_themes=True, hide=hide))


def _further_methods(overview: Overview) -> Iterator[str]:
    study, chance = overview.study, overview.picture.look.chance
    if chance:
        yield (
            f"With the words dealt at random among the rows, 95% of points would be at most "
            f"{percent(chance.ring, exact=True)} shown; {percent(chance.beyond, exact=True)} of "
            "the real ones exceed that"
        )
    if sets := study.findings.sets:
        size = int(np.any([one.among(study.corpus()) for one in sets], axis=0).sum())
        yield f"The analyst put {counted(size, 'document')} into {counted(len(sets), 'named set')}"
