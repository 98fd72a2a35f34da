"""What may mislead on a map or clutters its counts, in plain words, each with a remedy."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.scores import length_correlation
from splogcore.counting.cleaning import NAMES as OF_NAMES
from splogcore.counting.cleaning import REMOVALS, cleaned_in_place, struck_spans
from splogcore.counting.copies import SHORTEST_COPY, families_among
from splogcore.counting.footers import repeated_lines
from splogcore.counting.names import CAPITALIZING_NOUNS
from splogcore.counting.needs import Loss, ends_of, letters_left, needed_by, sample_of
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.reading.filters import id_conditions
from splogcore.reading.near_duplicates import first_of_family
from splogcore.values.arrays import Indices, evenly
from splogcore.values.corpus import Corpus
from splogcore.values.counts import NO_CLEANING, Cleaning, Counts
from splogcore.values.messages import counted, listed, percent, shortened

# docs/exploring.md says how these were chosen.
_MEAN_COSINE = 0.95
_LENGTH_CORRELATION = 0.7
_TIED = 0.99
_DUPLICATE_SHARE = 0.01
_OUTLIERS = 3
_FEWEST, _MANY = 30, 100  # documents
_OUTLIER_SHARE, _OUTLIER_SHARE_AMONG_FEW = 1 / 2, 2 / 3
_PASSAGE_WORDS = 200
_FEWEST_SOURCES, _OF_A_THEME, _MOST_THEMES, _TWO_LARGEST = 4, 0.8, 0.6, 0.7
_SOURCE = re.compile(r"(?i)(?:source|book|novel|work|file|author|speaker|interview\w*)(?:[ _]?id)?")
_DUST = 1e-9
_OF_THE_CORPUS = ("erased", "duplicates", "sources")  # the others are about a plane's axes
COPIES, PATTERNS = "near-duplicates", "patterns"
NAMES = REMOVALS | {COPIES: COPIES, PATTERNS: "matches of your patterns"}
_FEWEST_COPIES, _SHARE_OF_COPIES, _LARGE_FAMILY = 2, 0.01, 5  # fewer do no harm to a map
_EXAMPLES, _AROUND, _LONGEST_STRUCK = 3, 45, 110  # then characters


class Remedy(NamedTuple):
    label: str
    changes: dict[str, object]  # arguments of read, count, Recipe or project, by name

    @property
    def flags(self) -> str:
        words = []
        for name, value in self.changes.items():
            for one in value if isinstance(value, tuple) else (value,):
                words += [f"--{name.replace('_', '-')}", *([] if one is True else [str(one)])]
        return shlex.join(words)


class Diagnosis(NamedTuple):
    message: str
    remedy: Remedy
    second: Remedy | None = None

    @property
    def remedies(self) -> list[Remedy]:
        return [self.remedy, *filter(None, [self.second])]


def diagnoses_table(space: Space, view: View) -> pd.DataFrame:
    """Tabulate `code` and `message` for each thing that may mislead in `view`."""
    rows = [
        (code, " ".join([one.message, *(f"{way.label}: {way.flags}" for way in one.remedies)]))
        for code, one in diagnoses(space, view).items()
    ]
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
    """Warn of fitted duplicates. Short texts do not count, as two people may give one answer."""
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


def _sources(space: Space, view: View) -> Diagnosis | None:
    """Say so if most themes are drawn from only one or two of many books or speakers."""
    themes, counts = view.themes, space.counts
    if not themes or themes.column or themes.whole or len(themes.members) < _FEWEST_SOURCES:
        return None
    for column in _source_columns(counts):
        codes = pd.factorize(counts.metadata[column], use_na_sentinel=False)[0]
        sizes = [np.sort(np.bincount(codes[theme.rows])) for theme in themes.members]
        narrow = sum(own[-2:].sum() >= _OF_A_THEME * own.sum() for own in sizes)
        is_even = np.sort(np.bincount(codes))[-2:].sum() < _TWO_LARGEST * len(codes)
        if is_even and narrow > _MOST_THEMES * len(sizes):
            past = Remedy("Look past them", {"look_past": column})
            rules, removals = counts.rules, counts.cleaning.removals
            names = Remedy("Leave out names", {"remove": (*removals, OF_NAMES)})
            may_have_names = rules and rules.language not in CAPITALIZING_NOUNS
            return Diagnosis(
                f"{narrow} of the {len(sizes)} themes come mostly from one or two sources "
                f"({shortened(column)}), so they may only repeat who wrote what.",
                *([names, past] if may_have_names and OF_NAMES not in removals else [past]),
            )
    return None


def _source_columns(counts: Counts) -> list[str]:
    """List the passages' parent, and columns named like a source. A topic's label is none."""
    named = [str(name) for name in counts.metadata if _SOURCE.fullmatch(str(name))]
    return [*filter(None, [counts.roster.parent_column]), *named]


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
    "sources": _sources,
    "unstable": _unstable,
}


class Example(NamedTuple):
    id: str
    before: tuple[str, ...]  # kept and struck parts, by turns
    after: str

    def __str__(self) -> str:
        return f"In {self.id}, “{''.join(self.before)}” becomes “{self.after}”."


class Copy(Example):
    def __str__(self) -> str:
        return f"{self.id} nearly repeats {self.after}."


class Clutter(NamedTuple):
    code: str
    documents: int
    total: int
    examples: tuple[Example, ...]
    is_of_sample: bool = False

    @property
    def message(self) -> str:
        share = f"{self.documents:,} of {counted(self.total, 'document')}"
        if self.code == COPIES:
            return f"Near-duplicates: {share}."
        if self.is_of_sample:
            share += " looked at"
        return f"{NAMES[self.code].capitalize()}: in {share}."


def still_counted(counts: Counts) -> list[tuple[Clutter, Remedy]]:
    """What the defaults would have dealt with, but these settings do not."""
    if not counts.rules:
        return []
    corpus, cleaning = counts.corpus, counts.rules.cleaning
    held_out = np.zeros(len(corpus), bool)
    held_out[counts.roster.rows] = counts.held_out
    fitted = list(compress(corpus.texts, ~held_out))
    needed = {*needed_by(fitted, corpus.joined_columns)} - {*cleaning.removals}
    remedies: dict[str, dict[str, object]] = {
        code: {"remove": (*cleaning.removals, code)} for code in needed
    }
    # If there are long copies and none is unfitted, then each has a say.
    has_reprints = not counts.copies.any() and _has_many_reprints(corpus.texts)
    rows = counts.roster.rows
    if has_reprints and np.any(families_among(corpus.texts, cleaning, held_out)[rows] != rows):
        remedies[COPIES] = {"drop_near_duplicates": True}
    found = clutter_in(corpus, "markup" in {*needed, *cleaning.removals}) if remedies else ()
    return [
        (one, Remedy(f"Leave out {NAMES[one.code]}", remedies[one.code]))
        for one in found
        if one.code in remedies
    ]


def clutter_in(corpus: Corpus, without_markup: bool) -> tuple[Clutter, ...]:
    """List each kind of clutter that the corpus has, with examples."""
    lines = repeated_lines(corpus.texts, without_markup, corpus.joined_columns)
    found = _each_of(Cleaning(tuple(REMOVALS), (), lines), corpus.ids, corpus.texts, without_markup)
    return tuple(one for one in [*found, _copies(corpus)] if one.documents)


def left_out_of(counts: Counts) -> tuple[Clutter, ...]:
    """List each removal that was made, with examples. Of a large corpus, a sample is searched."""
    assert counts.rules
    corpus, cleaning = counts.corpus, counts.rules.cleaning
    # Non-answers may be too few for a sample to hold one, but they have no terms.
    empty = np.setdiff1d(np.arange(len(corpus)), counts.roster.rows)
    chosen = {*sample_of(corpus.texts), *(corpus.texts[row] for row in _some(empty))}
    rows = [row for row, text in enumerate(corpus.texts) if text in chosen]
    ids, texts = [corpus.ids[row] for row in rows], [ends_of(corpus.texts[row]) for row in rows]
    found = _each_of(cleaning, ids, texts, "markup" in cleaning.removals)
    return tuple(one._replace(is_of_sample=len(rows) < len(corpus)) for one in found)


def matches_in(corpus: Corpus, patterns: tuple[str, ...]) -> Clutter:
    """Find what `patterns` remove. They must have passed `count`'s check that they are quick."""
    both = NO_CLEANING, Cleaning((), patterns)
    before, after = (letters_left(corpus.texts, cleaning) for cleaning in both)
    return _struck(PATTERNS, corpus.ids, corpus.texts, Loss(*both, before, after))


def _each_of(
    every: Cleaning, ids: Sequence[str], texts: Sequence[str], without_markup: bool
) -> list[Clutter]:
    base, before, found = NO_CLEANING, letters_left(texts, NO_CLEANING), []
    for code in every.removals:
        cleaning = every._replace(removals=(*base.removals, code), patterns=())
        after = letters_left(texts, cleaning)
        found.append(_struck(code, ids, texts, Loss(base, cleaning, before, after)))
        if code == "markup" and without_markup:  # the others are sought in what it leaves
            base, before = cleaning, after
    return found


def _struck(code: str, ids: Sequence[str], texts: Sequence[str], loss: Loss) -> Clutter:
    rows = loss.rows
    examples = (_example(ids[row], texts[row], loss.base, loss.cleaning) for row in _some(rows))
    return Clutter(code, len(rows), len(ids), tuple(examples))


def _some(rows: Indices) -> list[int]:
    return list(rows[evenly(len(rows), _EXAMPLES)].tolist())


def _example(name: str, text: str, base: Cleaning, cleaning: Cleaning) -> Example:
    [(clean, places)] = cleaned_in_place([text], cleaning)
    spans = set(struck_spans(text, cleaning)).difference(struck_spans(text, base))
    if not spans:  # only an entity was read
        at = int(np.argmax(np.diff(places) > 1))
        spans = {(at, int(places[at + 1]))}
    start, stop = max(sorted(spans), key=lambda span: min(span[1] - span[0], _LONGEST_STRUCK))
    first, last = max(start - _AROUND, 0), min(stop + _AROUND, len(text))
    if first:  # at a word's edge
        first = text.find(" ", first, start) + 1 or first
    if last < len(text):
        last = max(text.rfind(" ", stop, last), stop)
    edges = [at for span in sorted(spans) if span[1] > first and span[0] < last for at in span]
    edges = [first, *np.clip(edges, first, last).tolist(), last]
    parts = [shortened(_squeezed(text[a:b]), _LONGEST_STRUCK) for a, b in pairwise(edges)]
    opening, closing = "…" if first > 0 else "", "…" if last < len(text) else ""
    parts[0], parts[-1] = opening + parts[0], parts[-1] + closing
    after = _squeezed(clean[slice(*np.searchsorted(places, [first, last]))]).strip()
    return Example(name, tuple(parts), opening + after + closing)


def _squeezed(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _copies(corpus: Corpus) -> Clutter:
    texts = corpus.texts
    first = first_of_family(texts)
    rows = np.flatnonzero(first != np.arange(len(texts)))
    examples = (
        Copy(corpus.ids[row], ("", _opening(texts[row]), ""), corpus.ids[first[row]])
        for row in _some(rows)
    )
    return Clutter(COPIES, len(rows), len(texts), tuple(examples))


def _has_many_reprints(texts: Sequence[str]) -> bool:
    """Whether long near copies are common. Exact copies have a diagnosis of their own."""
    long = [text for text in dict.fromkeys(texts) if len(text) >= SHORTEST_COPY]
    families = Counter(first_of_family(long).tolist())
    is_common = len(long) - len(families) >= max(_FEWEST_COPIES, _SHARE_OF_COPIES * len(texts))
    return is_common or max(families.values(), default=0) >= _LARGE_FAMILY


def _opening(text: str) -> str:
    return shortened(_squeezed(text[: 10 * _LONGEST_STRUCK]), _LONGEST_STRUCK)
