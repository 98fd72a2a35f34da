"""A paragraph that says how a map was made, for the methods section of a paper."""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import TypeAlias

import numpy as np

from splogcore.counting.cleaning import NAMES, NON_ANSWERS, REMOVALS
from splogcore.counting.copies import SHORTEST_COPY
from splogcore.counting.counter import default_min_docs
from splogcore.counting.languages import LANGUAGES
from splogcore.counting.names import TIMES_AS_OFTEN
from splogcore.counting.stop_words import described
from splogcore.latent.coherence import BAR, WORDS
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.filters import in_brief
from splogcore.reading.near_duplicates import LIKENESS, RUN
from splogcore.reading.tables.metadata import ORDER_NAMES
from splogcore.settings.declared import Settings, naming_findings
from splogcore.study.study import Study
from splogcore.transform.steps import STEPS
from splogcore.values.counts import Cleaning, Counts, TermRules
from splogcore.values.messages import counted, listed, percent, series

_Hide: TypeAlias = Callable[[str], str]
# Each finishes "The counts were ...". Any other option is given by its name and formula.
_STEP_WORDS = {
    ("size", "l1"): "scaled to rates in a row of average length",
    ("length", "l2"): "scaled to unit length in each row",
    ("demean", "documents"): "centred on each row's mean",
    ("demean", "terms"): "centred on each column's mean",
    ("demean", "both"): "centred on both row and column means",
    ("postnormalize", "l2"): "rescaled to unit length in each row",
    ("postnormalize", "standardize"): "rescaled to unit length in each column",
}
_STEP_FORMS = {
    "distortion": "transformed by the {name} function ({formula}, for each non-zero value f)",
    "weight": "weighted by {name} ({formula}, for each value x)",
}
_SCALE_WORDS = {
    "share": "Each point's coordinates are divided by the length of its whole vector, so that its "
    "squared distance from the centre is the share of it that the map shows (cos²)",
    "retained": "Each point's coordinates are divided by its length in the kept dimensions",
    "principal": "Points are in principal coordinates: singular vectors times their values",
    "orthonormal": "Points are in orthonormal coordinates, which are the singular vectors alone",
    "renormalized": "Each point is scaled to unit length in the plane",
}
_NAMED = 20


def methods_paragraph(
    study: Study,
    more: Sequence[str] = (),
    with_themes: bool = False,
    hide: _Hide | None = None,
) -> str:
    """Write the methods paragraph, with `more` sentences, and themes if the map rests on them.

    With `hide`, no pattern is given, and every name and value passes through it.
    """
    settings, corpus, space, view = study.settings, study.corpus(), study.space(), study.view()
    split = "sentences" if corpus.has_sentences else corpus.split
    sentences = [
        *_corpus(settings, split, space.counts, hide or str),
        *_terms(settings, space.counts, hide),
        *_fit(space, hide or str),
        *(_themes(study) if with_themes or settings.has_themes else ()),
        *(_wheel(view, hide or str) if view.wedges else _plane(settings, space, view, hide or str)),
        f"The median {view.noun} is {percent(float(np.median(view.shown)), exact=True)} shown",
        *more,
        f"The analysis used Splog (splogcore {version('splogcore')})",
    ]
    return " ".join(f"{sentence}." for sentence in sentences)


def _corpus(settings: Settings, split: str, counts: Counts, hide: _Hide) -> Iterator[str]:
    receipt = counts.corpus.receipt
    if split:
        pieces = f"passages of {split} words" if split.isdecimal() else split
        yield f"Texts were cut into {pieces}, each then treated as a document"
    if settings.date_order:
        yield f"Dates that could be in either order were read {ORDER_NAMES[settings.date_order]}"
    limits = in_brief(settings.where) + (["a list of ids"] if settings.ids else [])
    if limits:
        yield f"Documents were selected by {hide(listed(limits, 8))}"
    if settings.drop_near_duplicates and not counts.corpus.table:
        yield (
            f"Of documents that shared at least {LIKENESS} (Jaccard) of their {RUN}-word runs, "
            "only the first was kept"
        )
    elif settings.drop_duplicates or settings.drop_near_duplicates:
        yield "Exact duplicates were dropped"
    aside = f", after {len(receipt.set_aside):,} had been set aside" if receipt.set_aside else ""
    yield f"The corpus comprised {counted(receipt.read, 'document')}{aside}"


def _terms(settings: Settings, counts: Counts, hide: _Hide | None) -> Iterator[str]:
    corpus = counts.corpus
    yield from how_cleaned(counts.cleaning, is_hidden=bool(hide))
    if counts.rules:
        yield from how_counted(counts.rules, hide)
        least = settings.min_docs or default_min_docs(corpus)
        limits = [f"occurred in at least {least:,} documents"] if least > 1 else []
        if most := settings.max_terms:
            limits.append(f"were among the {most:,} commonest")
        if limits:
            yield f"Terms were kept if they {' and '.join(limits)}"
    elif corpus.noun != "document":
        yield f"Each {corpus.noun} was described by counts of its left and right neighbours"
    rows, columns = counts.matrix.shape
    empty = len(corpus) - rows
    yield (
        f"The matrix of counts had {counted(rows, corpus.noun)} as rows and "
        f"{counted(columns, 'term')} as columns"
        + (f", leaving out {counted(empty, corpus.noun)} with no terms" if empty else "")
    )
    if held_out := int(counts.held_out.sum()):
        which = (hide or str)(listed(in_brief(settings.hold_out), 4))
        yield (
            f"Of these rows, {held_out:,} ({which}) took no part in "
            "the fit, and were projected into it afterwards"
        )
    if copies := int(counts.copies.sum()):
        yield (
            f"Of each family of texts of {SHORTEST_COPY} characters or more that shared at least "
            f"{LIKENESS:.0%} of their {RUN}-word runs, only the longest was fitted, "
            f"leaving {counted(copies, 'text')} to be projected afterwards"
        )


def _vectors(space: Space, hide: _Hide) -> Iterator[str]:
    sides, vectors = space.sides, space.counts.vectors
    if not (sides and vectors):
        return
    numbers = counted(vectors.rows.shape[1], "number")
    if vectors.embed:
        yield (
            f"Each cleaned text was embedded as {numbers} by {hide(vectors.name)}, a long one as "
            "the mean of its windows"
        )
    else:
        yield f"Each document had a vector of {numbers}, from {hide(vectors.name)}"
    steps = {
        "scaled to unit length": sides.is_scaled,
        "centred on their mean": sides.mean.any(),
        "rescaled to unit length": sides.is_rescaled and sides.mean.any(),
    }
    done = series([step for step, is_done in steps.items() if is_done] or ["used as they were"])
    yield f"The vectors were {done}"
    if sides.with_words:
        yield "They were set beside the words' rows, also at unit length, with equal weight"
    else:
        yield "They alone were fitted, and the words served only to name axes and themes"


def _fit(space: Space, hide: _Hide) -> Iterator[str]:
    done = []
    for step in STEPS:
        option = step[getattr(space.recipe, step.name)]
        formula = option.formula.replace("exponent", f"{space.recipe.exponent:g}")
        if words := _STEP_WORDS.get((step.name, option.name)):
            done.append(words)
        elif option.name != "none":
            form = _STEP_FORMS.get(step.name, "changed by {name} ({formula})")
            done.append(form.format(name=option.name, formula=formula))
    yield f"The counts were {series(done) if done else 'used as they were'}"
    yield from _vectors(space, hide)
    yield (
        f"A truncated singular value decomposition kept {counted(space.dimensions, 'dimension')}, "
        f"with {percent(min(float(space.shares.sum()), 1))} of the sum of squares"
    )


def _themes(study: Study) -> Iterator[str]:
    themes = study.found_themes()
    found = counted(len(themes.members), "theme")
    again = ", and themes were parted again in the same way" if "." in study.settings.theme else ""
    yield f"The rows were parted into {found} by spherical k-means on their directions{again}"
    if strays := int(np.sum(themes.of_documents() < 0)):
        yield f"In no theme, as near no centre, were {counted(strays, 'row')}"
    passed = sum(theme.is_beyond_chance for theme in themes.members)
    yield (
        f"To test a theme, half of the rows chose its {WORDS} most telling words, and their "
        f"meetings in the other half were compared with chance among rows of like length; "
        f"{passed} passed {BAR:g} standard deviations"
    )


def _wheel(view: View, hide: _Hide) -> Iterator[str]:
    column = view.themes and view.themes.column
    group = f"value of “{hide(column)}”" if column else "theme"
    yield (
        f"The map is a wheel with a wedge for each {group}, in which a {view.noun}'s squared "
        "distance from the centre is the share of it (cos²) that lies in the plane that best shows "
        f"its {'group' if column else 'theme'}; the angle only orders the points"
    )
    yield f"Those planes hold {percent(view.shown_overall, exact=True)} of the sum of squares"


def _plane(settings: Settings, space: Space, view: View, hide: _Hide) -> Iterator[str]:
    plane = f"axes {view.axes[0]} and {view.axes[1]}"
    if view.opened:
        plane = f"the plane that best shows theme {view.opened.number} ({view.opened.name})"
    elif settings.toward:
        chosen = listed(settings.toward, quoted=True)
        if view.points == "documents" and not naming_findings(settings.toward):
            chosen = counted(len(settings.toward), f"chosen {view.noun}")
        plane = f"the plane that best shows {chosen}"
    elif settings.separate:
        plane = (
            "the plane that best separates the centroids of the groups in "
            f"“{hide(settings.separate)}” (chosen with those labels, and so no evidence that the "
            "groups differ)"
        )
    elif view.titles:
        plane = hide(settings.own_plane.in_words)
    elif settings.rotate:
        method = "a varimax" if settings.rotate == "varimax" else "an ICA"
        leading = min(settings.rotate_dimensions, space.dimensions)
        plane += f" after {method} rotation of the first {leading}"
    across, up = (percent(share, exact=True) for share in view.axis_shares)
    mirror = {"x": "left to right", "y": "top to bottom", "xy": "both ways"}.get(view.flip)
    yield (
        f"The map places the {view.noun}s on {plane}{f', mirrored {mirror}' if mirror else ''}; "
        f"its axes hold {across} and {up} of the sum of squares"
    )
    yield _SCALE_WORDS[view.scale]


def how_counted(rules: TermRules, hide: Callable[[str], str] | None) -> Iterator[str]:
    """Yield sentences on how the texts were counted. Every listed term passes through `hide`."""

    def named(terms: Sequence[str]) -> str:
        return (hide or str)(listed(terms, _NAMED, quoted=True))

    shortest, longest = rules.ngrams
    run = str(longest) if shortest == longest else f"{shortest} to {longest}"
    terms = f"single {rules.unit}" if longest == 1 else f"runs of {run} {rules.unit}"
    details = [f"numbers {'included' if rules.numbers else 'left out'}"]
    if rules.unit == "pieces":
        terms += (
            f" of text between {named([rules.separator]) if rules.separator else 'white space'},"
        )
        details = []
    details.append(f"{described(rules)} removed")
    if rules.ignored:
        details.append(f"{named(rules.ignored)} left out")
    if rules.stem:
        details.append(f"word forms merged by the Snowball stemmer for {LANGUAGES[rules.language]}")
    if rules.lemmas:
        source = f"simplemma {version('simplemma')} for {LANGUAGES[rules.language]}"
        details.append(f"word forms replaced by their lemmas in the dictionary of {source}")
    yield f"Terms were {terms} in lower case, with {series(details)}"
    if rules.keep and rules.unit == "words":
        yield f"{series(rules.keep).capitalize()} were counted as terms"
    if whole := sorted({name for _, name in rules.spellings} - {*rules.only, *rules.ignored}):
        yield f"Listed terms were kept whole: {named(whole)}"
    if merged := [f"“{one}” as “{name}”" for one, name in rules.spellings if one != name]:
        yield f"Spellings were merged by counting {(hide or str)(listed(merged, _NAMED, 200))}"
    if rules.only:
        yield f"Only listed terms were counted: {named(rules.only)}"


def how_cleaned(cleaning: Cleaning, is_hidden: bool) -> Iterator[str]:
    removals, patterns, lines, proper = cleaning
    names = REMOVALS | {"repeated-lines": f"signatures and {counted(len(lines), 'repeated line')}"}
    names[NON_ANSWERS] = "non-answers such as “no comment”"
    names[NAMES] = (
        f"{counted(len(proper), 'form')} of names (words capitalized in mid-sentence at least "
        f"{TIMES_AS_OFTEN} times as often as they were in lower case)"
    )
    struck = [names[name] for name in removals]
    if is_hidden and patterns:
        struck.append(f"matches of {counted(len(patterns), 'regular expression')} (not given here)")
    else:
        struck += [f"matches of the regular expression “{pattern}”" for pattern in patterns]
    if struck:
        yield f"Before counting, the texts were cleaned of {series(struck)}"
