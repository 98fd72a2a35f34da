"""Score several recipes on one corpus."""

from collections.abc import Iterator, Mapping

from splogcore.analysis.scoreboard import Scorecard, scorecard
from splogcore.latent.fitting import rough_fit
from splogcore.pipeline.stages import Pipeline, is_large
from splogcore.settings.declared import Stage
from splogcore.values.errors import StepError

Result = Scorecard | str  # a string says why the recipe cannot map this corpus


def scorecards(recipes: Mapping[str, Pipeline], column: str) -> Iterator[tuple[str, Result]]:
    """Each as soon as it is known. `column` holds the labels, or is empty."""
    for name, one in recipes.items():
        yield name, one.run(_scored, one, column, is_large=is_large(one.counts()))


def is_scored(pipeline: Pipeline, column: str) -> bool:
    return pipeline.has_run(_scored, pipeline, column)


def _scored(pipeline: Pipeline, column: str) -> Result:
    counts, settings = pipeline.counts(), pipeline.settings
    # Nine large spaces would push everything else out of the cache.
    is_kept = not is_large(counts) or pipeline.cache.holds(pipeline.key(Stage.FIT))
    try:
        space = (
            pipeline.space() if is_kept else rough_fit(counts, settings.recipe, settings.dimensions)
        )
    except StepError as error:
        return str(error)
    return scorecard(space, counts.metadata[column] if column else None)
