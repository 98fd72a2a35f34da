"""Score several recipes on one corpus, or its search on judged queries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from splogcore.analysis.nearest import to_search
from splogcore.analysis.retrieval import Evaluation, evaluate, with_model_scored
from splogcore.analysis.scoreboard import Scorecard, scorecard
from splogcore.analysis.search import require_searchable
from splogcore.latent.fitting import rough_fit
from splogcore.latent.room import job_of, room_for
from splogcore.latent.space import Space
from splogcore.reading.judgements import Judged
from splogcore.runtime import costs, memory
from splogcore.runtime.memory import BudgetError
from splogcore.runtime.threads import side_by_side
from splogcore.settings.declared import Stage, defaults_of, names_of
from splogcore.study.cache import Latest
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.values.arrays import Floats
from splogcore.values.messages import SplogError, StepError
from splogcore.values.vectors import BOTH, WORDS

Result = Scorecard | str  # a string says why the recipe cannot map this corpus


def scorecards(recipes: Mapping[str, Study], column: str) -> Iterator[tuple[str, Result]]:
    """Yield each recipe's scores as soon as they are known. `column` holds the labels, if any."""
    recipes = {name: _as_scored(study) for name, study in recipes.items()}
    waiting = list(recipes)
    while waiting:
        names = [waiting.pop(0)]
        if waiting and all(_is_slow(recipes[name], column) for name in (*names, waiting[0])):
            # Much of a fit uses only one core.
            names.append(waiting.pop(0))
            pair = [recipes[name] for name in names]
            yield from zip(names, pair[0].run(_together, column, *pair, is_large=True), strict=True)
        else:
            yield names[0], _result(recipes[names[0]], column)


def is_scored(study: Study, column: str) -> bool:
    return study.has_run(_scored, _as_scored(study), column)


def _as_scored(study: Study) -> Study:
    """Keep the view that is in use, but for what moves no document against another."""
    # An opened theme is of one recipe alone, and so stands for its wheel.
    layout = "wheel" if study.settings.theme else study.settings.layout
    usual = defaults_of("points", "flip", "theme", "theme_numbers")
    return study.up_to(Stage.VIEW).changed(**usual, layout=layout)


def _places(study: Study, space: Space) -> Floats:
    """Lay out a fit that may be rough, and so must stay out of the study's cache."""
    source = replace(
        study.source, read=lambda _: space.counts.corpus, counts=space.counts, space=space
    )
    settings = study.settings.changed(**defaults_of(*names_of(Stage.READ, Stage.COUNT)))
    try:
        return Study.of(source, settings, Latest(), study.findings).view().xy
    except BudgetError:
        raise
    except SplogError as error:  # such as an axis that this recipe lacks
        raise StepError(str(error), "dimensions") from error


def _is_slow(study: Study, column: str) -> bool:
    """Whether it is worth running beside another, and there is room for both."""
    counts, dimensions = study.size()
    has_room = memory.fits(2 * _need(job_of(counts), dimensions))
    return is_large(counts) and has_room and not is_scored(study, column)


def _together(column: str, *studies: Study) -> list[Result]:
    return side_by_side([partial(_result, one, column) for one in studies])


def _result(study: Study, column: str) -> Result:
    return study.run(_scored, study, column, is_large=is_large(study.counts()))


def _scored(study: Study, column: str) -> Result:
    counts, settings = study.counts(), study.settings
    # Nine large spaces would push everything else out of the cache.
    is_kept = not is_large(counts) or study.cache.holds(study.key(Stage.FIT))
    room = room_for(*study.size(), "Scoring recipes in {} of {}", _need)
    labels = counts.metadata[column] if column else None
    try:
        # Not inside the room: this may wait for another's fit, which may wait for room.
        kept = study.space() if is_kept else None
        with room:
            space = kept or rough_fit(counts, settings.recipe, settings.dimensions)
            return scorecard(space, _places(study, space), labels)
    except StepError as error:
        return str(error)


def _need(job: costs.Job, dimensions: int) -> float:
    return max(job.to_fit(dimensions), job.with_copies(dimensions, 5) + to_search(job.rows))


def retrieval_scores(study: Study, judged: Judged, sweep: bool = False) -> Evaluation:
    """Score the search by words alone, and then with any vectors."""
    require_searchable(space := study.changed(features=WORDS).space())
    found = evaluate(space, judged, sweep)
    if study.features() == WORDS:
        return found
    return with_model_scored(found, study.changed(features=BOTH).space())
