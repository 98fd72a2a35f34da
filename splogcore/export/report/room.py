"""Whether a report has room, known before anything is fitted."""

from functools import partial

from splogcore.analysis.chance import room_for_ring
from splogcore.analysis.resampling import is_whole
from splogcore.export.withholding.censor import texts_in
from splogcore.figures.map_scene import MOST_DRAWN
from splogcore.latent.room import room_for
from splogcore.latent.themes import room_for_themes
from splogcore.runtime import costs
from splogcore.runtime.memory import MEGABYTE, BudgetError, Room
from splogcore.settings.declared import FILTERS
from splogcore.study.study import Study

_TO_DRAW, _A_POINT = 50.0 * MEGABYTE, 1_000  # bytes
_TO_SEARCH = 80.0  # bytes for each character of the findings, whose runs of words are held


def room_for_report(study: Study, texts: str, is_held: bool = False) -> Room:
    """Take room to write a report, or refuse for any part of it. `is_held` keeps it in memory."""
    (counts, dimensions), settings = study.size(), study.settings
    own, names = _to_write(study, texts, is_held), f"A report (texts={texts}) on {{}} of {{}}"
    parts = [
        partial(room_for, work=names, need=lambda job, kept: job.held(kept) + own),
        partial(room_for_themes, count=settings.themes),
    ]
    if is_whole(counts.features.fitted_matrix):
        parts.append(partial(room_for_ring, axes=settings.last_axis, themes=settings.themes))
    rooms, refusals = [], []
    for part in parts:
        try:
            rooms.append(part(counts, dimensions))
        except BudgetError as error:
            refusals.append(error)
    if refusals:
        raise min(refusals, key=_leniency)
    return rooms[0]


def _leniency(refusal: BudgetError) -> tuple[bool, bool, int]:
    """Rank a refusal by how little its remedy gives up. The strictest serves every part."""
    remedy = refusal.remedy
    return bool(remedy), remedy.keys() == {"dimensions"}, remedy.get("dimensions", 0)


def _to_write(study: Study, texts: str, is_held: bool) -> float:
    """The bytes that it takes beside the fit."""
    corpus, settings, findings = study.corpus(), study.settings, study.findings
    size, held = costs.of_texts(corpus.texts), _TO_SEARCH * sum(map(len, texts_in(findings)))
    if is_read_again := findings and any(getattr(settings, name) for name in FILTERS):
        size *= 1 + len(corpus.receipt.set_aside) / len(corpus)
        held += size
    searching = size * (2.5 if settings.remove_pattern else 2 if is_read_again else 0)
    writing = _TO_DRAW + _A_POINT * min(len(corpus), MOST_DRAWN)
    writing += 5 * sum(len(pin.exhibit.drawing or pin.exhibit.old_picture) for pin in findings.pins)
    if texts == "full":
        writing += size * (any(study.counts().cleaning) + is_held)
    return held + max(searching, writing)
