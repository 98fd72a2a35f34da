"""More like these: the nearest documents outside a set, to accept or reject by keyboard.

The browser holds a few proposals ahead, so that no key waits for the server.
"""

from typing import Any

import numpy as np
import streamlit as st

from splogcore.analysis.likeness import likeness, nearest_outside
from splogcore.analysis.words import distinctive_terms
from splogcore.figures.browser import loader
from splogcore.figures.passages import highlighted
from splogcore.findings.found import Findings
from splogcore.findings.merging import renamed_sets
from splogcore.findings.sets import NamedSet
from splogcore.latent.space import Space
from splogcore.settings.kinds import Switch
from splogcore.ui import messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.values.wording import shortened

_AHEAD, _WORDS, _LONGEST = 15, 20, 4_000
_KEY, _APPLIED = "proposals", "proposals-applied"


def draw(session: Session, chosen: NamedSet, space: Space) -> None:
    counts, sets = space.counts, session.findings.sets
    members = session.study.members()[:, counts.roster.rows]
    if not (own := members[[one.name for one in sets].index(chosen.name)]).any():
        messages.notices(["No document of this set is on the map, so there is nothing to go by."])
        return
    only_free = links.page_value(session, "free", False, Switch())
    passed_over = np.array(members.any(axis=0) if only_free else own)
    rejected = space.documents.find(chosen.in_terms_of(counts.corpus).rejected)
    passed_over[rejected[rejected >= 0]] = True
    cosines = likeness(space, own)
    marks = dict.fromkeys(distinctive_terms(space, np.flatnonzero(own), _WORDS)["term"], "shown")

    def card(row: int) -> dict[str, Any]:
        text = shortened(counts.roster.text_of(row), _LONGEST)
        return {
            "id": counts.ids[row],
            "html": highlighted(text, marks, counts.rules),
            "likeness": f"{cosines[row]:.2f}",
            "sets": [sets[at].name for at in np.flatnonzero(members[:, row]).tolist()],
        }

    data = {
        "tab": session.tab,
        "name": chosen.name,
        "size": int(own.sum()),
        "others": [(one.name, one.colour) for one in sets if one.name != chosen.name],
        "cards": list(map(card, nearest_outside(space, cosines, passed_over, _AHEAD).tolist())),
        "applied": st.session_state.get(_APPLIED, 0),
    }
    component = st.components.v2.component(
        "splog_proposals",
        html='<div class="splog-proposals"></div>',
        js=loader("proposals.js"),
        isolate_styles=False,
    )
    component(key=_KEY, data=data, on_steps_change=lambda: _apply(session, sets))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Only documents in no set", **widgets.page_bound(session, "free", only_free))
        if chosen.rejected:
            again = [lambda findings: findings.editing(findings.latest(chosen).name, rejected=())]
            label = f"Propose the {len(chosen.rejected):,} rejected again"
            st.button(label, type="tertiary", on_click=session.note, args=again)


def _apply(session: Session, drawn: tuple[NamedSet, ...]) -> None:
    """The browser sends each step until it hears that it was applied."""
    corpus, applied = session.study.corpus(), st.session_state.get(_APPLIED, 0)
    steps = [step for step in st.session_state[_KEY].get("steps") or () if step["at"] > applied]

    def judge(findings: Findings) -> Findings:
        renamed = renamed_sets(Findings(sets=drawn), findings)
        for step in steps:
            edit = findings.taking_back if step["isTakenBack"] else findings.judging
            name, into = (renamed.get(step[part]) or step[part] for part in ("set", "into"))
            findings = edit(name, step["id"], into, corpus)
        return findings

    if steps:
        st.session_state[_APPLIED] = steps[-1]["at"]
        session.note(judge)
