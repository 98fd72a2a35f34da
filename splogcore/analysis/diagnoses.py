"""What may mislead on a map, in plain words, each with a remedy."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.clutter import still_counted
from splogcore.analysis.remedies import Remedy
from splogcore.analysis.scores import length_correlation
from splogcore.counting.copies import SHORTEST_COPY
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.reading.filters import id_conditions
from splogcore.values.wording import counted, listed, percent

# docs/exploring.md says how these were chosen.
_MEAN_COSINE = 0.95
_LENGTH_CORRELATION = 0.7
_TIED = 0.99
_DUPLICATE_SHARE = 0.01
_OUTLIERS = 3
_FEWEST, _MANY = 30, 100  # documents
_OUTLIER_SHARE, _OUTLIER_SHARE_AMONG_FEW = 1 / 2, 2 / 3
_PASSAGE_WORDS = 200
_DUST = 1e-9
_OF_THE_CORPUS = ("erased", "duplicates")  # the others are about axes, and the wheel has none


class Diagnosis(NamedTuple):
    message: str
    remedy: Remedy


def diagnoses_table(space: Space, view: View) -> pd.DataFrame:
    """Tabulate `code` and `message` for each thing that may mislead in `view`."""
    found = diagnoses(space, view).items()
    rows = [(code, f"{text} {remedy.label}: {remedy.flags}") for code, (text, remedy) in found]
    for one, remedy in still_counted(space.counts):
        rows.append((one.code, f"{one.message} {one.examples[0]} {remedy.label}: {remedy.flags}"))
    return pd.DataFrame(rows, columns=["code", "message"], dtype="str")


def diagnoses(space: Space, view: View) -> dict[str, Diagnosis]:
    if (view.points, view.scale) != ("documents", "share"):
        view = seen_like(replace(view, scale="share"), space)
    codes = _OF_THE_CORPUS if view.wedges else _CHECKS
    return {code: found for code in codes if (found := _CHECKS[code](space, view))}


def _steps(space: Space, label: str, **steps: str) -> Remedy:
    now = asdict(space.recipe)
    return Remedy(label, {name: value for name, value in steps.items() if now[name] != value})


def _mean(space: Space, view: View) -> Diagnosis | None:
    first = space.documents.mixed(np.eye(space.dimensions, 1))[~space.roster.unfitted, 0]
    if space.mean_length <= _DUST * np.abs(first).max() or np.sum(view.plane[0] ** 2) < 1 - _DUST:
        return None
    cosine = min(abs(first.mean()) / space.mean_length, 1)
    # A mean that is slight can point along the axis without being most of it.
    if cosine <= _MEAN_COSINE or first.mean() ** 2 < np.mean(first**2) / 10:
        return None
    return Diagnosis(
        f"Axis 1 is just the average {view.noun} (cosine {cosine:.3f}), so half of this map says "
        "how typical each is, not how they differ.",
        _steps(space, "Demean", demean="both", postnormalize="none"),
    )


def _length(space: Space, view: View) -> Diagnosis | None:
    if len(view.ids) < _FEWEST or view.noun != "document":
        return None
    if (correlation := length_correlation(space.counts, view.xy)) <= _LENGTH_CORRELATION:
        return None
    # Ranks and presence are blind to l1, and grow with a document's vocabulary.
    is_blind = space.recipe.distortion in ("rank", "binary")
    steps = {"size": "l1", "demean": "both"} | ({"distortion": "log"} if is_blind else {})
    remedy = _steps(space, "Correct for size", **steps)
    if not remedy.changes and not space.counts.corpus.table:
        remedy = Remedy("Cut into equal passages", {"split": _PASSAGE_WORDS})
    elif not remedy.changes:
        remedy = _steps(space, "Use plain rates", distortion="none", length="l2")
    return Diagnosis(
        f"A document's place follows its length (correlation {correlation:.2f}), so the map may "
        "show size and not content.",
        remedy,
    )


def _erased(space: Space, view: View) -> Diagnosis | None:
    if not space.erasures:
        return None
    step, notice = space.erasures[0]
    option = "log" if step == "distortion" else "none"
    return Diagnosis(notice, _steps(space, f"Set {step} to {option}", **{step: option}))


def _outlier(space: Space, view: View) -> Diagnosis | None:
    held = space.roster.held_out
    fitted = np.flatnonzero(~space.roster.unfitted)
    # A plane that was turned to show a few points is meant to be mostly theirs.
    if len(fitted) < _FEWEST or view.is_chosen:
        return None
    most = _OUTLIER_SHARE if len(fitted) >= _MANY else _OUTLIER_SHARE_AMONG_FEW
    squares = (view.xy * space.documents.lengths[:, None])[fitted] ** 2
    for name, parts in zip(view.axis_names, squares.T, strict=True):
        top = np.argpartition(-parts, _OUTLIERS)[:_OUTLIERS]
        if parts[top].sum() > most * parts.sum():
            top = np.sort(top[parts[top] > parts[top].max() / 10])
            names = [view.ids[row] for row in fitted[top].tolist()]
            everyone = [*(view.ids[row] for row in np.flatnonzero(held).tolist()), *names]
            return Diagnosis(
                f"{percent(parts[top].sum() / parts.sum())} of {name} comes from just "
                f"{counted(len(names), view.noun)} ({listed(names, quoted=True)}), so it says "
                "little about the rest.",
                Remedy(
                    f"Hold {'them' if names[1:] else 'it'} out of the fit",
                    {"hold_out": id_conditions(space.counts.corpus.metadata, everyone)},
                ),
            )
    return None


def _duplicates(space: Space, view: View) -> Diagnosis | None:
    """Those that are fitted. Short texts do not count, since two people may give one answer."""
    counts, corpus = space.counts, space.counts.corpus
    duplicates = corpus.receipt.duplicates
    if view.noun != "document" or len(duplicates) < _DUPLICATE_SHARE * len(view.ids):
        return None
    rows, unfitted = space.documents.find([copy for copy, _ in duplicates]), counts.roster.unfitted
    pairs = [
        " = ".join(pair)
        for pair, row in zip(duplicates, rows.tolist(), strict=True)
        if row >= 0 and not unfitted[row]
        if corpus.table or len(corpus.texts[counts.roster.rows[row]]) >= SHORTEST_COPY
    ]
    if counts.copies.any() or len(pairs) < _DUPLICATE_SHARE * len(view.ids):
        return None
    return Diagnosis(
        f"{len(pairs):,} of {counted(len(view.ids), 'document')} repeat another exactly "
        f"({listed(pairs, 2)}). Copies pull the axes their way.",
        Remedy("Drop the copies", {"drop_duplicates": True})
        if corpus.table
        else Remedy("Give them one say", {"copies": "once"}),
    )


def _unstable(space: Space, view: View) -> Diagnosis | None:
    values, axes = space.singular_values, view.axes
    if view.axis_names[0] != f"Axis {axes[0]}":
        return None
    is_tied = values[1:] > _TIED * values[:-1]  # axis n with axis n + 1, at n − 1
    for first in (np.flatnonzero(is_tied[: max(axes)]) + 1).tolist():
        if (first in axes) != (first + 1 in axes):
            last = first + 1 + int(np.argmin(np.append(is_tied[first:], False)))
            return Diagnosis(
                f"Axes {first} and {first + 1} are almost equally strong (within "
                f"{percent(1 - values[first] / values[first - 1])}), so a small change to the "
                "corpus could give quite another map.",
                Remedy(
                    "Let the words choose the axes",
                    {"rotate": "varimax", "rotate_dimensions": last},
                ),
            )
    return None


_CHECKS: dict[str, Callable[[Space, View], Diagnosis | None]] = {
    "erased": _erased,
    "mean": _mean,
    "length": _length,
    "outlier": _outlier,
    "duplicates": _duplicates,
    "unstable": _unstable,
}
