"""The map that a visitor with no link is about to ask for."""

from contextlib import suppress

from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora
from splogcore.values.errors import SplogError


def prepare() -> None:
    with suppress(SplogError, MemoryError):  # the page will say why
        source = corpora.find(corpora.first_key())
        study = Study.of(source, cache=QUEUE)
        if not is_large(study.counts()):  # or the page wants its leading axes first
            study.space()
