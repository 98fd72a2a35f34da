"""The stage functions of docs/library.md. Each asks a `Study` of the value that it is given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from splogcore.analysis.diagnoses import diagnoses_table
from splogcore.analysis.questions.shuffling import Care
from splogcore.export.report import report_writer
from splogcore.figures.paths import periods_along
from splogcore.figures.pictures import PICTURE_SUFFIXES, checked_looks, picture_of
from splogcore.findings.sets import with_sets
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.reading.in_memory import as_corpus
from splogcore.runtime import files
from splogcore.settings.declared import THEMING, Settings, Stage, checked, names_of
from splogcore.study.sources import Source, of_corpus, of_inputs, source_of
from splogcore.study.study import Location, Several, Study
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError

_READING = (*names_of(Stage.READ), "sets")
_VIEWING = names_of(Stage.TURN, Stage.VIEW)


def read(source: Location | Sequence[Location] | pd.DataFrame, **options: Any) -> Corpus:
    """Read files, folders or archives, one project, one "sample:NAME" or a DataFrame.

    Whatever is not among the `options` of docs/input.md is guessed, and `corpus.receipt` says how.
    A project's named sets, or those in the table `sets`, become the column `set`.
    """
    if isinstance(source, pd.DataFrame):
        given = source_of(source)
    else:
        given = of_inputs(source if isinstance(source, list | tuple) else [source])
    study = _opened(given, _only(options, _READING))
    corpus = with_sets(study.corpus(), study.findings.sets)
    notices = corpus.receipt.notices + study.notices
    return replace(corpus, receipt=replace(corpus.receipt, notices=notices))


def count(corpus: Corpus | Sequence[str], **options: Any) -> Counts:
    """Count the terms of a `Corpus` or a list of strings. A table of counts passes through.

    docs/input.md and docs/cleaning.md give the `options`.
    """
    source = of_corpus("corpus", as_corpus(corpus))
    return _opened(source, _only(options, names_of(Stage.COUNT))).counts()


def project(space: Space, axes: Sequence[int] = (1, 2), **view: Any) -> View:
    """Look at `space` along two of its axes, turn it, or lay it out as the wheel."""
    seen = _of_fit(space, _only(view, _VIEWING) | {"axes": axes}).view()
    if not space.origin:
        return seen
    folded = seen_like(seen, space, seen.points)
    return replace(folded, notices=tuple(dict.fromkeys(seen.notices + folded.notices)))


def themes(
    space: Space, themes: int | str | None = None, *, by: str | None = None, **which: Any
) -> pd.DataFrame:
    """List the themes, or the parts of one `theme`. `by` counts them by a column's values."""
    return _of_fit(space, _only(which, THEMING) | {"themes": themes}).themes(by)


def chance(space: Space, **view: Any) -> pd.DataFrame:
    """Give the chance ring of the view that `project` would make of the same arguments."""
    return _of_fit(space, _only(view, _VIEWING)).chance()


def search(space: Space, query: str, top: int | None = 10) -> pd.DataFrame:
    """Rank the `top` documents, or all with None, by their likeness to `query`."""
    return _of(_checked(space), {}).search(query, top)


def contrast(counts: Counts | Space, a: Several, b: Several = None, **more: Any) -> pd.DataFrame:
    """Do as `Study.contrast`. `themes` and `theme_numbers` say which themes a condition means."""
    how = {name: more.pop(name) for name in Care._fields if name in more}
    return _of(counts, _only(more, THEMING)).contrast(a, b, **how)


def trend(counts: Counts | Space, over: str, terms: Several = None, **more: Any) -> pd.DataFrame:
    """Do as `Study.trend`. `themes` and `theme_numbers` say which themes `by` means."""
    how = {
        name: more.pop(name) for name in ("by", "period", "movers", *Care._fields) if name in more
    }
    return _of(counts, _only(more, THEMING)).trend(over, terms, **how)


def attribute(
    space: Space,
    label_column: str,
    apart: str | None = None,
    summary: bool = False,
    confusion: bool = False,
    *,
    any_length: bool = False,
) -> pd.DataFrame:
    """Do as `Study.attribute`."""
    return _of(_checked(space), {}).attribute(
        label_column, apart, summary, confusion, any_length=any_length
    )


def concordance(
    counts: Counts | Space,
    term: str,
    *,
    where: Several = None,
    sort: str = "document",
    **which: Any,
) -> pd.DataFrame:
    """Do as `Study.concordance`. `themes` and `theme_numbers` say which themes `where` means."""
    return _of(counts, _only(which, THEMING)).concordance(term, where=where, sort=sort)


def diagnose(space: Space, view: View | None = None) -> pd.DataFrame:
    """List what may mislead in `view`, by default axes 1 and 2."""
    return diagnoses_table(_checked(space), view or project(space))


def save_map(
    space: Space,
    view: View,
    path: Location,
    *,
    colour: str | None = None,
    label: str | None = None,
    title: str = "",
    along: str = "",
) -> list[str]:
    """Draw `view` of `space` as .svg, .pdf, .png or .html, and return any notices.

    `colour` is a metadata column, "by-theme", "lost", "kept" or "none"; `label` is a column, "id"
    or "none". A path joins the periods, or the values in order, of the column `along`.
    """
    if not isinstance(view, View) or view.ids != _checked(space).cloud(view.points).ids:
        raise SplogError("Give save_map a space, and a view that project made from that space.")
    files.check_destination(path := files.as_path(path), PICTURE_SUFFIXES)
    looks = checked({"colour": colour, "label": label, "title": title})
    settings = Settings(**looks | checked_looks(view.metadata, view.noun, looks))
    periods = periods_along(space.counts, along) if along else None
    picture = picture_of(space, view, settings, periods=periods)
    return files.save({path: picture.writer(path.suffix.lower())})


def save_report(
    source: Study | Location | Corpus, path: Location, *, texts: str = "excerpts", title: str = ""
) -> list[str]:
    """Write a report on a study, a corpus, a file or a project as .html, and return any notices.

    `texts` is "none", "excerpts" or "full".
    """
    files.check_destination(path := files.as_path(path), [".html"])
    study = source if isinstance(source, Study) else Study.of(source_of(source))
    study.refuse_to_overwrite(path)
    if study is not source and not study.source.is_project:
        study = study.opened().with_suited_start().with_first_layout()
    said = [] if study is source or not study.source.chosen_start else [study.source.chosen_start]
    return said + files.save({path: report_writer(study, texts, title)})


def _only(given: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    if others := [name for name in given if name not in names]:
        raise SplogError(f"{others[0]} is no option here. Choose from: {', '.join(names)}.")
    return given


def _opened(source: Source, options: dict[str, Any]) -> Study:
    """Open a source without a project's own settings, as no stage function applies those."""
    bare = Study.of(source).replaced(will_fit=False)
    return bare.opened(corpus_only=True, **options)


def _checked(space: Space) -> Space:
    if not isinstance(space, Space):
        raise SplogError(f"Expected the Space that fit returns, not a {type(space).__name__}.")
    return space


def _of_fit(space: Space, settings: dict[str, Any]) -> Study:
    """Make a study of a fit. Folded-in documents have no say in its turns and themes."""
    return _of(_checked(space).origin or space, settings)


def _of(given: Counts | Space, settings: dict[str, Any]) -> Study:
    space, counts = (given, given.counts) if isinstance(given, Space) else (None, given)
    if not isinstance(counts, Counts):
        raise SplogError(f"Expected counts, not a {type(given).__name__}. Call count first.")
    source = Source("given", lambda _: counts.corpus, counts=counts, space=space)
    return Study.of(source, Settings(**checked(settings)))
