"""Where the app's corpora come from. A visitor can name only these, never a path or a URL."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from splogcore.reading.assembly import read_files
from splogcore.reading.parts import File, ReadOptions
from splogcore.reading.samples import Sample, read_sample, samples
from splogcore.values.corpus import Corpus

_FIRST_SAMPLE = "state-of-the-union"
_GIVEN = "given"


@dataclass(frozen=True)
class Source:
    key: str
    title: str
    read: Callable[[ReadOptions], Corpus]
    sample: Sample | None = None
    is_upload: bool = False

    @property
    def is_fixed(self) -> bool:
        """Read once, by the flags that started the app."""
        return self.key == _GIVEN


_offered: dict[str, Source] = {}


def offer(corpus: Corpus, title: str, sample_name: str | None) -> None:
    """Open every visitor's app on `corpus`."""
    sample = samples()[sample_name] if sample_name else None
    title = f"{sample.title} (as started)" if sample else title
    _offered[_GIVEN] = Source(_GIVEN, title, lambda _: corpus, sample)


def public() -> dict[str, Source]:
    return _offered | {
        name: Source(name, sample.title, partial(read_sample, name), sample)
        for name, sample in samples().items()
    }


def first() -> Source:
    return _offered.get(_GIVEN) or public()[_FIRST_SAMPLE]


def of_upload(key: str, title: str, files: list[File]) -> Source:
    return Source(key, title, partial(read_files, files), is_upload=True)
