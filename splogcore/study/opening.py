"""The layout that a corpus is first seen in."""

from splogcore.settings.declared import Settings, Stage
from splogcore.study.stages import Pipeline

_WHEEL_DOCUMENTS, _WHEEL_SHARE = 300, 0.05


def with_first_layout(pipeline: Pipeline) -> Settings:
    """The wheel, for a corpus of some size whose plane shows little."""
    is_fitted = pipeline.cache.holds(pipeline.key(Stage.FIT))
    plane = pipeline if is_fitted else pipeline.changed(dimensions=2)
    if len(pipeline.counts().ids) >= _WHEEL_DOCUMENTS and plane.view().shown_overall < _WHEEL_SHARE:
        return pipeline.settings.changed(layout="wheel")
    return pipeline.settings
