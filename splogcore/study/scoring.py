"""Score several recipes on one corpus."""

from collections.abc import Iterator, Mapping
from functools import partial

from splogcore.analysis.nearest import to_search
from splogcore.analysis.scoreboard import Scorecard, scorecard
from splogcore.latent.fitting import rough_fit
from splogcore.latent.room import room_for
from splogcore.runtime import costs
from splogcore.runtime.threads import side_by_side
from splogcore.settings.declared import Stage
from splogcore.study.stages import Pipeline, is_large
from splogcore.values.errors import StepError

Result = Scorecard | str  # a string says why the recipe cannot map this corpus


def scorecards(recipes: Mapping[str, Pipeline], column: str) -> Iterator[tuple[str, Result]]:
    """Each as soon as it is known. `column` holds the labels, or is empty."""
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


def is_scored(pipeline: Pipeline, column: str) -> bool:
    return pipeline.has_run(_scored, pipeline, column)


def _is_slow(pipeline: Pipeline, column: str) -> bool:
    return is_large(pipeline.counts()) and not is_scored(pipeline, column)


def _together(column: str, *pipelines: Pipeline) -> list[Result]:
    return side_by_side([partial(_result, one, column) for one in pipelines])


def _result(pipeline: Pipeline, column: str) -> Result:
    return pipeline.run(_scored, pipeline, column, is_large=is_large(pipeline.counts()))


def _scored(pipeline: Pipeline, column: str) -> Result:
    counts, settings = pipeline.counts(), pipeline.settings
    # Nine large spaces would push everything else out of the cache.
    is_kept = not is_large(counts) or pipeline.cache.holds(pipeline.key(Stage.FIT))
    room = room_for(*pipeline.size(), "Scoring recipes in {} of {}", _need)
    labels = counts.metadata[column] if column else None
    try:
        # Not inside the room: this may wait for another's fit, which may wait for room.
        kept = pipeline.space() if is_kept else None
        with room:
            space = kept or rough_fit(counts, settings.recipe, settings.dimensions)
            return scorecard(space, labels)
    except StepError as error:
        return str(error)


def _need(job: costs.Job, dimensions: int) -> float:
    return max(job.to_fit(dimensions), job.with_copies(dimensions, 5) + to_search(job.rows))
