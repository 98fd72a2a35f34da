"""Where the app's corpora come from. A visitor can name only these, never a path or a URL."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from splogcore.reading.assembly import read_files
from splogcore.reading.parts import File, ReadOptions
from splogcore.reading.project_file import is_project, narrowed, open_project
from splogcore.reading.samples import PREFIX, Sample, read_sample, samples
from splogcore.saving.settings import Settings
from splogcore.ui.session import link_format
from splogcore.values.corpus import Corpus
from splogcore.values.wording import listed

_FIRST_SAMPLE = "state-of-the-union"
_GIVEN = "given"
_MOST_NAMED = 12
PASTED = "pasted"  # the name, before its suffix, of text that was never a file


@dataclass(frozen=True)
class Source:
    key: str
    title: str
    read: Callable[[ReadOptions], Corpus]
    sample: Sample | None = None
    is_upload: bool = False
    inputs: tuple[str, ...] = ()  # what the command would be given, if anything short will do
    is_project: bool = False
    settings: Settings | None = None  # those of a project that the app was started on

    @property
    def is_fixed(self) -> bool:
        """Read once, by the flags that started the app."""
        return self.key == _GIVEN


_offered: dict[str, Source] = {}


def offer(
    corpus: Corpus,
    title: str,
    sample_name: str | None,
    inputs: tuple[str, ...] = (),
    saved: Settings | None = None,
) -> None:
    """Open every visitor's app on `corpus`, with a project's `saved` settings if there are any."""
    sample = samples()[sample_name] if sample_name else None
    title = f"{sample.title} (as started)" if sample else title
    _offered[_GIVEN] = Source(
        _GIVEN,
        title,
        lambda options: narrowed(corpus, options),
        sample,
        inputs=inputs,
        is_project=saved is not None,
        settings=saved,
    )


def public() -> dict[str, Source]:
    return _offered | {
        name: Source(
            name, sample.title, partial(read_sample, name), sample, inputs=(PREFIX + name,)
        )
        for name, sample in samples().items()
    }


def first() -> Source:
    return _offered.get(_GIVEN) or public()[_FIRST_SAMPLE]


def of_upload(key: str, title: str, files: list[File]) -> Source:
    names = [file.name for file in files]
    if is_project(names):
        read = partial(_read_project, files[0])
        return Source(key, title, read, is_upload=True, inputs=as_inputs(names), is_project=True)
    return Source(key, title, partial(read_files, files), is_upload=True, inputs=as_inputs(names))


def _read_project(file: File, options: ReadOptions) -> Corpus:
    return narrowed(open_project(file).corpus, options)


def as_inputs(names: list[str]) -> tuple[str, ...]:
    """A few files that the command, run in their folder, would read as the app did."""
    is_few = len(set(names)) == len(names) <= _MOST_NAMED
    is_plain = not any("/" in name or name.startswith((PREFIX, f"{PASTED}.")) for name in names)
    return tuple(names) if is_few and is_plain else ()


def within_the_apps_limits(saved: Settings) -> tuple[Settings, list[str]]:
    """The command allows more than the widgets can show. A link has the same limits as they do."""
    settings = Settings()
    refused = link_format.apply(link_format.query_of(saved, Settings()), settings)
    if not refused:
        return saved, []
    return settings, [
        f"Left at its default, as beyond what the app offers: {listed(refused, 8, 80)}. "
        "The command opens the project as it was saved."
    ]
