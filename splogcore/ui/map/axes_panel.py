"""Choose the plane: a pair of axes, a rotation, or the one that spreads some groups."""

from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import streamlit as st

from splogcore.analysis.questions.periods import ordered_columns
from splogcore.analysis.resampling import split_half
from splogcore.figures import snippets
from splogcore.figures.map_scene import colouring_of
from splogcore.figures.pictures import colour_of
from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.view import axis_captions
from splogcore.settings.declared import MOST_DIMENSIONS, TURNS, UNTURNED, defaults_of
from splogcore.study.stages import is_large
from splogcore.ui import clickable, dialogs, messages, widgets, work
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap
from splogcore.values.frames import grouping_columns
from splogcore.values.messages import counted, percent

_PAIRS = (*combinations(range(1, 5), 2), *((n, n + 1) for n in range(5, 17, 2)))
_WORDS = 2
_NO_TURN = defaults_of("layout", *{*TURNS} - {"rotate"})


def gallery(session: Session, picture: ShownMap) -> None:
    space, view, cards = picture.space, picture.view, []
    unturned = session.settings.changed(**_NO_TURN)
    for axes in _PAIRS:
        if max(axes) > max(space.dimensions, 2):
            continue
        flip = session.as_drawn(unturned.changed(axes=axes)).flip
        pair = picture.study.changed(**_NO_TURN, axes=axes, flip=flip).view()
        words = (
            " ↔ ".join(", ".join(end) or "…" for end in caption)
            for caption in axis_captions(space, pair, _WORDS)
        )
        title = f"{pair.axis_names[0]} and {axes[1]}: {percent(pair.axis_shares.sum())} shown"
        colour, set_colours = colour_of(unturned, pair), picture.study.findings.set_colours
        image = snippets.thumbnail(pair.xy, colouring_of(pair, colour, None, space, set_colours))
        is_shown = pair.axis_names == view.axis_names
        cards.append((_PAIRS.index(axes), title, image, "\n".join(words), is_shown))
    if picked := clickable.draw("axis-pairs", snippets.gallery(cards)):
        session.change(**_NO_TURN, axes=_PAIRS[int(picked)])
        dialogs.close()


def two_groups(session: Session, picture: ShownMap) -> None:
    messages.sentence("Across runs from one group to the other. Up shows most of the rest.")
    sides, state = {}, st.session_state
    with work.showing_errors(session):
        for name, label, nobody in (("group_a", "Toward", ""), ("group_b", "from", "all the rest")):
            chosen = state.get(f"draft-{name}", getattr(session.settings, name))
            change = partial(state.__setitem__, f"draft-{name}")
            with widgets.row(f"group-row-{name}"):
                st.markdown(label, width=70)
                sides[name] = group_picker.pick(
                    session, picture.study, name, chosen, change, nobody
                )
        if st.button("Turn the map", type="primary", disabled=not any(sides.values())):
            session.change(**sides)
            dialogs.close()


def dimensions(session: Session, picture: ShownMap) -> None:
    space, view = picture.space, picture.view
    is_cut = (session.settings.dimensions or DEFAULT_DIMENSIONS) < DEFAULT_DIMENSIONS
    with work.showing_progress():  # all of them, so that K can go up again
        whole = picture.study.changed(dimensions=None).space() if is_cut else space
    shares, held = whole.shares, np.cumsum(whole.shares)
    messages.sentence(
        f"{counted(space.dimensions, 'dimension')} kept, holding {percent(space.shares.sum())} of "
        "the corpus. What lies in them but off the map is hidden; the rest is discarded. "
        "Click a bar to keep that many."
    )
    styles = np.where(np.arange(len(shares)) < space.dimensions, "hidden", "discarded")
    styles[: space.dimensions][np.sum(view.plane**2, axis=1) > 0.5] = "shown"
    titles = [
        f"Keep {n + 1}: it adds {percent(s)}, making {percent(held[n])}"
        for n, s in enumerate(shares)
    ]
    top = f"Each dimension's share of the corpus. The first holds {percent(shares[0])}."
    picked = clickable.draw("scree", snippets.bars(shares, styles.tolist(), titles, top, 220))
    with (
        st.form("dimensions", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        typed = st.number_input("Or type a number", 1, MOST_DIMENSIONS, space.dimensions, width=180)
        is_typed = st.form_submit_button("Keep that many")
    if picked or is_typed:
        session.change(dimensions=int(picked or typed))
        dialogs.close()
    _repeats(session, picture)


def _repeats(session: Session, picture: ShownMap) -> None:
    settings, space = picture.study.settings, picture.space
    axes = (1, 2) if settings.is_turned or space.dimensions < 2 else settings.axes
    st.markdown("**Would these axes come out again?**")
    st.caption(
        "Every document's words are dealt into two halves. Each half is fitted on its own, and the "
        "two maps are lined up and correlated. Near 1, an axis repeats; near 0, it is noise."
    )
    if st.button(f"Test axes {axes[0]} and {axes[1]}"):
        with work.showing_errors(session), work.showing_progress():
            found = picture.study.run(split_half, space, axes, is_large=is_large(space.counts))
            results = (f"Axis {axis}: {r:.2f}" for axis, r in zip(axes, found, strict=True))
            messages.title(" · ".join(results))


_ROTATIONS = {"": "none", "varimax": "varimax", "ica": "ICA"}
DIALOGS = {
    "Gallery of axis pairs": gallery,
    "Dimensions to keep": dimensions,
    "Between two groups": two_groups,
}


def draw(session: Session, picture: ShownMap) -> None:
    def turn(**changes: str) -> None:
        session.change(**UNTURNED | changes, layout="plane")

    settings = picture.study.settings
    asked_for = settings.dimensions or DEFAULT_DIMENSIONS
    dimensions = max(asked_for if picture.is_partial else picture.space.dimensions, 2)
    most = 2 if picture.view.is_chosen else dimensions
    with st.container(width=340):
        with st.container(horizontal=True, wrap=False):
            if picture.view.wedges:
                st.caption("Each wedge has axes of its own. Choosing any here goes to the plane.")
            for position, name in enumerate(() if picture.view.wedges else ("Across", "Up")):
                _axis(session, picture.view.axes, most, position, name)
        with st.container(horizontal=True, wrap=False):
            for title in list(DIALOGS)[:2]:
                dialogs.button(title, size="small")
        rotate = bound("rotate", settings.rotate, lambda name: turn(rotate=name))
        label = "Rotate the leading axes into topics"
        widgets.setting(session, "rotate", titles=_ROTATIONS, label=label, **rotate)
        if settings.rotate:
            rotated = min(settings.rotate_dimensions, dimensions)
            widgets.setting(session, "rotate_dimensions", rotated, max_value=dimensions, help=None)
        columns = grouping_columns(picture.space.documents.metadata)
        if columns := [*columns, *filter(None, [settings.separate])]:
            chosen = bound("separate", settings.separate, lambda name: turn(separate=name))
            _column("Turn to spread the groups of", columns, **chosen)
        _own_axes(session, picture)


def _own_axes(session: Session, picture: ShownMap) -> None:
    widgets.setting(session, "x_words", placeholder="war army / peace treaty")
    widgets.setting(session, "y_words", placeholder="whatever shows most of the rest", help=None)
    metadata, past = picture.space.documents.metadata, picture.study.settings.look_past
    columns = [*ordered_columns(metadata), *grouping_columns(metadata), *filter(None, [past])]
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        about = "Set time or source aside, to see what is left."
        _column(
            "Look past",
            columns,
            help=about,
            **widgets.bound_to(session, "look_past", past, "look-past"),
        )
        dialogs.button(list(DIALOGS)[2], size="small")


def _column(label: str, columns: list[str], **details: Any) -> None:
    titles = {name: name or "(no column)" for name in ["", *columns]}
    widgets.choose(label, titles, is_labelled=True, **details)


def _axis(
    session: Session, shown: tuple[int, int], dimensions: int, position: int, name: str
) -> None:
    def choose(axis: int) -> None:
        axes = (axis, shown[1]) if position == 0 else (shown[0], axis)
        if axes[0] != axes[1]:
            session.change(axes=axes)
        else:  # choosing the other axis's number swaps the two, with their mirrors
            swapped = session.settings.changed(axes=shown[::-1])
            session.change(
                axes=swapped.axes, flip=swapped.mirroring(session.settings.mirrored_axes).flip
            )

    titles = {axis: f"{name}: axis {axis}" for axis in range(1, dimensions + 1)}
    widgets.choose(name, titles, **bound(f"view-axis-{position}", shown[position], choose))
