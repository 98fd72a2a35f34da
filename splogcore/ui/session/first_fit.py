"""The map that a visitor with no link is about to ask for."""

from contextlib import suppress

from splogcore.study.stages import Pipeline, is_large
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora
from splogcore.values.errors import SplogError


def prepare() -> None:
    with suppress(SplogError, MemoryError):  # the page will say why
        source = corpora.find(corpora.first_key())
        pipeline = Pipeline(source, source.defaults, QUEUE, source.findings)
        if not is_large(pipeline.counts()):  # or the page wants its leading axes first
            pipeline.space()
