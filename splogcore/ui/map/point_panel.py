"""One point: where its share goes, the words behind that, and who is really near it."""

from functools import partial
from html import escape

import numpy as np
import streamlit as st

from splogcore.analysis.neighbours import neighbours_of
from splogcore.analysis.resampling import RESAMPLES
from splogcore.analysis.words import contributions, counts_of, shown_by_words
from splogcore.figures import snippets
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.settings.declared import UNTURNED
from splogcore.ui import clickable, messages
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, keeping
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap
from splogcore.values.messages import counted, percent

_WORDS, _DOCUMENTS, _PASSAGES = 8, 3, 8


def can_resample(space: Space, view: View, row: int) -> bool:
    is_on_a_plane = view.points == "documents" and not (view.wedges or space.sides)
    return is_on_a_plane and not np.any(space.counts.matrix[[row]].data % 1)


def draw(session: Session, picture: ShownMap, row: int) -> None:
    space, view = picture.space, picture.view
    document_panel.facts(space, view, row)
    shares(space, view, row)
    with st.container(horizontal=True, gap="xsmall"):
        is_off = not (picture.is_partial or space.cloud(view.points).retained_lengths[row])
        turn = partial(session.change, toward=(view.ids[row],))
        st.button("Turn to show it", size="small", disabled=is_off, on_click=turn)
        themes = view.themes if view.wedges and view.themes and not view.themes.column else None
        if themes and view.theme_of is not None and view.theme_of[row] >= 0:
            number = themes.members[view.theme_of[row]].number
            open_it = partial(session.change, theme=number)
            st.button(f"Open theme {number}", size="small", on_click=open_it)
        keeping.for_document(session, space, view, row)
    names = "Words" if view.points == "documents" else "Uses", "Neighbours", "Dimensions"
    words, neighbours, dimensions = st.tabs(names, key=f"point-{view.points}", on_change="rerun")
    if words.open:
        with words:
            _words(session, space, view, row)
    elif picture.is_partial:
        messages.aside("The other dimensions will be ready in a moment.")
    elif neighbours.open:
        with neighbours:
            _neighbours(session, space, view, row)
    else:
        with dimensions:
            _dimensions(session, space, view, row)


def shares(space: Space, view: View, row: int) -> None:
    others = counted(max(space.dimensions - 2, 0), "other kept dimension")
    turned = f"in {others}, where a turn can reach"
    parts = (
        (
            "hidden",
            view.hidden[row],
            turned if space.dimensions > 2 else "as no other dimension is kept",
        ),
        ("discarded", view.discarded[row], f"beyond the {space.dimensions:,} kept: in no view"),
    )
    shown, lost = (escape(percent(share[row], exact=True)) for share in (view.shown, view.lost))
    widths = [("shown", view.shown[row]), *(part[:2] for part in parts)]
    bar = "".join(f'<i class="{name}" style="width:{share:.3%}"></i>' for name, share in widths)
    key = f'<li><i class="shown"></i><b>{shown} shown</b> on this map, and <b>{lost} lost</b>:</li>'
    key += "".join(
        f'<li><i class="{name}"></i><b>{escape(percent(share, exact=True))} {name}</b> {where}</li>'
        for name, share, where in parts
    )
    st.html(f'<div class="splog-shares"><div aria-hidden="true">{bar}</div><ul>{key}</ul></div>')
    if space.sides and space.sides.with_words and view.points == "documents" and view.shown[row]:
        part = min(max(shown_by_words(space, view, row) / view.shown[row], 0), 1)
        sides = f"its words bring {percent(part)} and its vector {percent(1 - part)}"
        messages.aside(f"Of what is shown, {sides}.")
    if view.erased[row]:
        messages.notices(["The recipe erased it, so its place says nothing about it."])


def _words(session: Session, space: Space, view: View, row: int) -> None:
    parts = contributions(space, view, row)
    styles: dict[str, str] = {}
    most = _WORDS if view.points == "documents" else _DOCUMENTS
    lead = "Words that go with" if space.sides and not space.sides.with_words else "Behind"
    # A word that is behind both is marked as shown.
    lists = {"shown": parts.strongest(parts.shown, most), "lost": parts.strongest(parts.lost, most)}
    for style, cells in lists.items():
        names = [parts.names[i] for i in cells.tolist()]
        messages.aside(f"{lead} what is {style}")
        st.html(snippets.chips(names, style, view.points == "documents"))
        styles = dict.fromkeys(names, style) | styles
    if view.points == "documents":
        document_panel.text(session, space, row, styles)
    else:
        _uses(session, space, row)


def _uses(session: Session, space: Space, row: int) -> None:
    counts, uses = space.counts, counts_of(space, "terms", row)
    users = counted(int(np.count_nonzero(uses)), counts.corpus.noun)
    messages.aside(f"Counted {uses.sum():,.10g} times in {users}. Most in:")
    if not any(counts.corpus.texts):
        document_panel.count_table(counts.ids, uses)
        return
    term, rows = [counts.terms[row]], document_panel.largest(uses, _PASSAGES)
    times = [f"{uses[i]:,.10g}×" for i in rows]
    passages = document_panel.excerpt_rows(session.study, counts, rows, term, figures=times)
    clickable.draw("uses", passages, lambda i: session.show_documents([counts.ids[int(i)]]))
    st.html(snippets.words_after("Every use of", term))


def _neighbours(session: Session, space: Space, view: View, row: int) -> None:
    found = neighbours_of(space, view.points, view.xy, row)
    kept = counted(space.dimensions, "dimension")
    lists = (
        (f"<b>True neighbours</b> (solid lines), by cosine in {kept}", found.true),
        ("<b>False neighbours</b> (dashed), close only on this map", found.false),
    )
    html = "".join(
        f'<p class="splog-aside">{title}{"" if rows.size else ": none"}</p>'
        + snippets.rows_of((i, view.ids[i], f"{found.cosines[i]:.2f}", "") for i in rows.tolist())
        for title, rows in lists
    )
    clickable.draw(
        "neighbours", html, lambda i: session.select((view.ids[row], view.ids[int(i)]), view.points)
    )
    messages.aside("Click one to compare the two. On the map, shift-click.")


def _dimensions(session: Session, space: Space, view: View, row: int) -> None:
    along = space.cloud(view.points).unit_scores(np.array([row]))[0] ** 2
    strongest = (np.argsort(-along, kind="stable")[:2] + 1).tolist()

    def look_along(axis: str) -> None:
        other = next((n for n in strongest if n != int(axis)), 2)
        session.change(**UNTURNED | {"axes": (int(axis), other)}, layout="plane")

    on_map = np.sum(view.plane_of(row) ** 2, axis=1) > 0.5
    titles = [f"Axis {n}: {percent(share)}" for n, share in enumerate(along, 1)]
    top = f"Most is along axis {strongest[0]}: {percent(along.max())}"
    bars = snippets.bars(along, np.where(on_map, "shown", "hidden").tolist(), titles, top, 90)
    clickable.draw("point-dimensions", bars, look_along)
    messages.aside("Click a bar to look along that axis.")
    if can_resample(space, view, row):
        change = partial(setattr, session, "shows_resamples")
        st.toggle("Where resamples land", **bound("resamples", session.shows_resamples, change))
        messages.aside(
            f"Its words are redrawn {RESAMPLES} times, and the ellipse holds 95% of the results. "
            "It is not a confidence region: redrawing loses rare words, so the point itself can "
            "lie outside."
        )
