"""Above the map: what someone looking at it must know, and what may mislead, with a remedy."""

from html import escape
from itertools import compress

from splogcore.analysis.diagnoses import COPIES, Diagnosis, Remedy, diagnoses, left_out_of
from splogcore.counting.notices import not_counted
from splogcore.figures import snippets
from splogcore.figures.map_scene import sampling_notice
from splogcore.figures.passages import EVERYTHING, left_out
from splogcore.reading.filters import NOT_CHOSEN
from splogcore.settings.changes import described
from splogcore.settings.declared import SETTINGS, Stage
from splogcore.settings.starting_points import STYLE_COUNTING
from splogcore.ui import clickable
from splogcore.ui.session.state import Session
from splogcore.ui.work import ShownMap
from splogcore.values.messages import counted, listed

_IN_SIGHT = 2
_NO_STYLE = Diagnosis(
    "This recipe is for authorship, but the little words that mark a style are left out.",
    Remedy("Count the commonest 100 words", dict(STYLE_COUNTING)),
)


def draw(session: Session, picture: ShownMap, diagnose: bool = True) -> None:
    """Draw advice as one element: Streamlit removes spare ones late, which redraws the map."""
    space, rules = picture.space, picture.space.counts.rules
    counts, removals = space.counts, rules.cleaning.removals if rules and diagnose else ()
    clutter = picture.study.run(left_out_of, counts) if removals else ()
    copies = list(compress(counts.ids, counts.copies)) if diagnose and counts.copies.any() else []
    found = dict([*diagnoses(space, picture.view).items()][:_IN_SIGHT]) if diagnose else {}
    if session.settings.preset in ("style", "delta") and rules and rules.stop_words:
        found["style"] = _NO_STYLE
    changes = {code: remedy.changes for code, (_, remedy, _) in found.items()}
    for code in removals:
        changes[code] = {"remove": tuple(one for one in removals if one != code)}
    changes |= {EVERYTHING: {"remove": ()}, COPIES: {"copies": "each"}}
    html = "".join(
        f'<div class="splog-advice {code}" role="status"><p>{escape(message)}</p>'
        f"{snippets.button(code, escape(remedy.label) + _what_it_sets(remedy))}</div>"
        for code, (message, remedy, _) in found.items()
    )
    said = [message for message, *_ in found.values()] + not_counted(removals)
    notices = [line for line in _notices(picture) if line not in said]
    html += snippets.notices(notices, in_sight=2 - bool(html))

    def apply(code: str) -> None:
        if code in changes:
            session.change(**changes[code])

    clickable.draw("advice", left_out(clutter, copies) + html, apply)


def _what_it_sets(remedy: Remedy) -> str:
    """A label such as "Correct for size" does not say which steps it changes."""
    changes = remedy.changes.items()
    steps = [described(*one) for one in changes if SETTINGS[one[0]].stage == Stage.RECIPE]
    return f"<small>{escape(', '.join(steps))}</small>" if steps else ""


def _notices(picture: ShownMap) -> list[str]:
    space, view = picture.space, picture.view
    receipt = space.counts.corpus.receipt
    lines = [*sampling_notice(view), *space.counts.notices, *space.notices, *view.notices]
    if view.points == "terms":
        lines += space.documents.notices
    if names := [name for name, reason in receipt.set_aside if reason != NOT_CHOSEN]:
        lines.append(
            f"{counted(receipt.read, 'document')} read; set aside: {listed(names, 3)}. "
            "The Corpus page says why."
        )
    return [*lines, *receipt.notices]
