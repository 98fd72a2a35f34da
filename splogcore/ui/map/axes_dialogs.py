"""The gallery of axis pairs, and the scree chart that sets how many dimensions are kept."""

from itertools import combinations
from typing import Any

import numpy as np
import streamlit as st

from splogcore.analysis.resampling import split_half
from splogcore.figures import snippets
from splogcore.figures.map_scene import colouring_of
from splogcore.latent.captions import axis_captions
from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.space import Space
from splogcore.latent.view import View, project
from splogcore.saving.pictures import colour_of
from splogcore.ui import clickable, messages, work
from splogcore.ui.session.link_format import MOST_DIMENSIONS
from splogcore.ui.session.state import Session
from splogcore.values.wording import counted, percent

_PAIRS = (*combinations(range(1, 5), 2), *((n, n + 1) for n in range(5, 17, 2)))
_WORDS = 2


def gallery(session: Session, space: Space, view: View) -> None:
    settings, cards = session.settings, []
    arguments: dict[str, Any] = settings.view_arguments | {"toward": (), "separate": ""}
    for axes in _PAIRS:
        if max(axes) > max(space.dimensions, 2):
            continue
        flip = "".join(x for x, axis in zip("xy", axes, strict=True) if axis in settings.mirrored)
        arguments.update(axes=axes, flip=flip)
        pair = project(space, **arguments)
        words = (
            " ↔ ".join(", ".join(end) or "…" for end in caption)
            for caption in axis_captions(space, pair, _WORDS)
        )
        title = f"{pair.axis_names[0]} and {axes[1]}: {percent(pair.axis_shares.sum())} shown"
        picture = snippets.thumbnail(pair.xy, colouring_of(pair, colour_of(settings, pair)))
        cards.append(
            (
                _PAIRS.index(axes),
                title,
                picture,
                "\n".join(words),
                pair.axis_names == view.axis_names,
            )
        )
    if picked := clickable.draw("axis-pairs", snippets.gallery(cards)):
        settings.turn(rotate=settings.rotate)
        settings.axes = _PAIRS[int(picked)]
        st.rerun()


def dimensions(session: Session, space: Space, view: View) -> None:
    settings, whole = session.settings, space
    if (
        settings.dimensions or DEFAULT_DIMENSIONS
    ) < DEFAULT_DIMENSIONS:  # so that K can go up again
        with work.showing_progress():
            whole = work.fit_of(session, space.counts, space.recipe, None)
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
        settings.dimensions = int(picked or typed)
        st.rerun()
    _repeats(session, space)


def _repeats(session: Session, space: Space) -> None:
    settings = session.settings
    axes = (1, 2) if settings.is_turned or space.dimensions < 2 else settings.axes
    st.markdown("**Would these axes come out again?**")
    st.caption(
        "Every document's words are dealt into two halves. Each half is fitted on its own, and the "
        "two maps are lined up and correlated. Near 1, an axis repeats; near 0, it is noise."
    )
    if st.button(f"Test axes {axes[0]} and {axes[1]}"):
        with messages.showing_errors(session), work.showing_progress():
            key, large = (space.fingerprint, "halves", axes), work.is_large(space.counts)
            found = work.cached(session, key, lambda: split_half(space, axes), large)
            results = (f"Axis {axis}: {r:.2f}" for axis, r in zip(axes, found, strict=True))
            messages.sentence(" · ".join(results), "title")
