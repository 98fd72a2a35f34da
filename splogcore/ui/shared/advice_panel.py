"""Above the map: what someone looking at it must know, and what may mislead, with a remedy."""

from functools import partial
from html import escape

from splogcore.analysis.clutter import Clutter, clutter_in, offered, remedy_for
from splogcore.analysis.diagnoses import Diagnosis, diagnoses
from splogcore.analysis.remedies import Remedy
from splogcore.figures import snippets
from splogcore.figures.cleaning import offer
from splogcore.figures.map_scene import sampling_notice
from splogcore.reading.filters import NOT_CHOSEN
from splogcore.settings.changes import described
from splogcore.settings.declared import SETTINGS, Stage
from splogcore.settings.starting_points import STYLE_COUNTING
from splogcore.ui import clickable
from splogcore.ui.session.state import Session
from splogcore.ui.work import CLUTTER, Picture
from splogcore.values.wording import counted, listed

_IN_SIGHT = 2
_QUICK = 2_000_000  # characters that are looked through before the map is drawn
_NO_STYLE = Diagnosis(
    "This recipe is for authorship, but the little words that mark a style are left out.",
    Remedy("Count the commonest 100 words", dict(STYLE_COUNTING)),
)


def draw(session: Session, picture: Picture, diagnose: bool = True) -> None:
    """As one element: Streamlit removes spare ones late, and the map would be redrawn each time."""
    space, rules = picture.space, picture.space.counts.rules
    removed = session.settings.remove
    clutter = offered(_clutter(session, picture), removed) if diagnose and rules else []
    most = _IN_SIGHT - bool(clutter)
    found = dict([*diagnoses(space, picture.view).items()][:most]) if diagnose else {}
    if session.settings.preset in ("style", "delta") and rules and rules.stop_words:
        found["style"] = _NO_STYLE
    remedies = {code: remedy for code, (_, remedy) in found.items()}
    remedies |= {one.code: remedy_for([one], removed) for one in clutter}
    remedies["clean"] = remedy_for(clutter, removed)
    html = offer(clutter, "clean") + "".join(
        f'<div class="splog-advice {code}" role="status"><p>{escape(message)}</p>'
        f"{snippets.button(code, escape(remedy.label) + _what_it_sets(remedy))}</div>"
        for code, (message, remedy) in found.items()
    )
    said = [message for message, _ in found.values()]
    notices = [line for line in _notices(picture) if line not in said]

    def apply(code: str) -> None:
        if code in remedies:
            session.change(**remedies[code].changes)

    clickable.draw("advice", html + snippets.notices(notices, in_sight=2 - bool(html)), apply)


def _clutter(session: Session, picture: Picture) -> tuple[Clutter, ...]:
    """A large corpus is looked through behind the map. The samples are known to be clean."""
    pipeline, corpus = picture.pipeline, picture.pipeline.corpus()
    if pipeline.source.sample:
        return ()
    is_large = sum(map(len, corpus.texts)) > _QUICK
    find = partial(pipeline.run, clutter_in, corpus, is_large=is_large)
    is_due = is_large and not pipeline.has_run(clutter_in, corpus)
    if is_due and picture.is_partial:
        return ()
    return session.jobs.if_there_is_memory(CLUTTER, corpus.fingerprint, find, is_due, ()) or ()


def _what_it_sets(remedy: Remedy) -> str:
    """A label such as "Correct for size" does not say which steps it changes."""
    changes = remedy.changes.items()
    steps = [described(*one) for one in changes if SETTINGS[one[0]].stage == Stage.RECIPE]
    return f"<small>{escape(', '.join(steps))}</small>" if steps else ""


def _notices(picture: Picture) -> list[str]:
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
