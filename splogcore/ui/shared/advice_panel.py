"""Above the map: one quiet line of notices, and in yellow what may mislead, with its remedies."""

import re
from collections.abc import Iterator
from html import escape
from itertools import compress
from typing import Any

from splogcore.analysis.diagnoses import COPIES, NAMES, Diagnosis, Remedy, diagnoses, left_out_of
from splogcore.counting.notices import not_counted
from splogcore.figures import snippets
from splogcore.figures.map_scene import sampling_notice
from splogcore.figures.passages import EVERYTHING, left_out
from splogcore.reading.filters import NOT_CHOSEN
from splogcore.settings.changes import described
from splogcore.settings.declared import SETTINGS, Stage, defaults_of, names_of
from splogcore.settings.starting_points import STYLE_COUNTING
from splogcore.ui import clickable
from splogcore.ui.session.state import Session
from splogcore.ui.work import ShownMap
from splogcore.values.messages import counted, listed, series

_IN_SIGHT = 2
_PLAIN = "plain"
_ROW_NUMBERS = re.compile(r":? \(?“?\d[\d#]*”?(?:, “?\d[\d#]*”?)+(?: and [\d,]+ more)?\)?")
_NO_STYLE = Diagnosis(
    "This recipe is for authorship, but the little words that mark a style are left out.",
    Remedy("Count the commonest 100 words", dict(STYLE_COUNTING)),
)


def draw(session: Session, picture: ShownMap, diagnose: bool = True) -> None:
    """Draw advice as one element: Streamlit removes spare ones late, which redraws the map."""
    counts, rules = picture.space.counts, picture.space.counts.rules
    found = dict([*diagnoses(picture.space, picture.view).items()][:_IN_SIGHT]) if diagnose else {}
    if session.settings.preset in ("style", "delta") and rules and rules.stop_words:
        found["style"] = _NO_STYLE
    changes: dict[str, dict[str, Any]] = {EVERYTHING: {"remove": ()}, COPIES: {"copies": "each"}}
    html = ""
    for code, one in found.items():
        picks = dict(zip((code, f"{code}-2"), one.remedies, strict=False))
        changes |= {pick: remedy.changes for pick, remedy in picks.items()}
        buttons = (snippets.button(pick, _label(remedy)) for pick, remedy in picks.items())
        message = escape(_ROW_NUMBERS.sub("", one.message))
        inside = f"<p>{message}</p>{''.join(buttons)}"
        html += f'<div class="splog-advice {code}" role="status">{inside}</div>'

    removals = rules.cleaning.removals if rules and diagnose else ()
    changes |= {code: {"remove": tuple(x for x in removals if x != code)} for code in removals}
    clutter = picture.study.run(left_out_of, counts) if removals else ()
    copies = list(compress(counts.ids, counts.copies)) if diagnose and counts.copies.any() else []
    said = [one.message for one in found.values()] + not_counted(removals)
    first, rest = ([line for line in some if line not in said] for some in _notices(picture))
    start, button = "", ""
    if diagnose and (plain := _plain_start(session)):
        changes[_PLAIN], start = plain, session.source.chosen_start
        button = snippets.button(_PLAIN, "Read them as they are")
    summary = [*first, start, *_in_brief(picture, removals, len(copies))]
    line = " ".join(
        _ROW_NUMBERS.sub("", one) for one in filter(None, summary if any(summary) else rest)
    )
    notes = snippets.notices(
        [*filter(None, [*first, start]), *rest], line, left_out(clutter, copies)
    )

    def apply(code: str) -> None:
        if code in changes:
            session.change(**changes[code])

    clickable.draw("advice", f'<div class="splog-quiet">{notes}{button}</div>{html}', apply)


def _plain_start(session: Session) -> dict[str, Any]:
    """Give the changes that undo the start which was chosen for these texts, while it stands."""
    chosen, settings = session.source.defaults, session.settings
    telling = "stem", "lemmas", "split"
    is_standing = all(getattr(settings, name) == getattr(chosen, name) for name in telling)
    if not (session.source.chosen_start and is_standing):
        return {}
    return defaults_of(*names_of(Stage.RECIPE), *telling)


def _label(remedy: Remedy) -> str:
    """Add the steps that a remedy sets, which a label such as "Correct for size" does not say."""
    changes = remedy.changes.items()
    steps = [described(*one) for one in changes if SETTINGS[one[0]].stage == Stage.RECIPE]
    return escape(remedy.label) + (f"<small>{escape(', '.join(steps))}</small>" if steps else "")


def _set_aside(picture: ShownMap) -> list[str]:
    receipt = picture.space.counts.corpus.receipt
    return [name for name, reason in receipt.set_aside if reason != NOT_CHOSEN]


def _in_brief(picture: ShownMap, removals: tuple[str, ...], copies: int) -> Iterator[str]:
    counts = picture.space.counts
    if absent := len(_set_aside(picture)) + len(counts.corpus) - len(counts.ids):
        yield f"Not on the map: {counted(absent, counts.corpus.noun)}."
    if removals:
        yield f"Not counted: {series([NAMES[code] for code in removals])}."
    if copies:
        they_shape = "copies shape" if copies > 1 else "copy shapes"
        yield f"{copies:,} long {they_shape} the map only once."


def _notices(picture: ShownMap) -> tuple[list[str], list[str]]:
    """List those about this picture, and then those about the corpus."""
    space, view = picture.space, picture.view
    receipt, lines = space.counts.corpus.receipt, [*space.counts.notices]
    if names := _set_aside(picture):
        lines.append(
            f"{counted(receipt.read, 'document')} read; set aside: {listed(names, 3)}. "
            "The Corpus page says why."
        )
    of_documents = space.documents.notices if view.points == "terms" else ()
    first = [*sampling_notice(view), *space.notices, *view.notices, *of_documents]
    return first, [*lines, *receipt.notices]
