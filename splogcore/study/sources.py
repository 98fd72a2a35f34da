"""Where a corpus comes from, and the settings that it opens with."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from splogcore.findings.found import Findings
from splogcore.project.findings import findings_of
from splogcore.project.opening import SavedProject, project_at
from splogcore.project.settings import settings_of
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import File, ReadOptions
from splogcore.reading.paths import file_at
from splogcore.reading.reader import read_sources, sample_in
from splogcore.reading.samples import PREFIX, Sample, read_sample, sample_named
from splogcore.settings.declared import Settings, preset_steps
from splogcore.settings.kinds import COLUMN
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError


def _no_file(name: str) -> File:
    raise SplogError("Metadata can be joined only to an upload. Drop that setting.")


@dataclass(frozen=True)
class Source:
    key: str  # tells its results from those of other sources in the same cache
    read: Callable[[ReadOptions], Corpus]
    title: str = ""
    defaults: Settings = field(default_factory=Settings)
    inputs: tuple[str, ...] = ()  # what the command would be given, if anything short will do
    sample: Sample | None = None
    is_project: bool = False
    size: int = 0  # in bytes, where that is known
    file_named: Callable[[str], File] = _no_file  # finds the file that a setting names
    path_of: Callable[[str], str] = str  # what the command would be given for that file
    findings: Findings = field(default_factory=Findings)  # those that a project brings

    @property
    def mirrors(self) -> frozenset[int]:
        """The axes that the app mirrors in its opening picture."""
        return Settings(flip=self.sample.flip if self.sample else "none").mirrored_axes

    @property
    def opening(self) -> Settings:
        """A link lists what differs from these. One that names no layout is of the plane."""
        plane = replace(self.defaults, layout="plane", theme_numbers=())
        return plane.mirroring(plane.mirrored_axes ^ self.mirrors)


def of_corpus(key: str, corpus: Corpus) -> Source:
    """Documents that are already read."""
    return Source(key, partial(narrowed, corpus))


def of_sample(name: str) -> Source:
    sample = sample_named(name)
    defaults = Settings(
        colour=sample.colour and COLUMN + sample.colour, **preset_steps(sample.preset)
    )
    return Source(
        name, partial(read_sample, name), sample.title, defaults, (PREFIX + name,), sample
    )


def of_project(saved: SavedProject) -> Source:
    source = of_corpus(saved.name, saved.corpus)
    return replace(
        source, defaults=settings_of(saved), is_project=True, findings=findings_of(saved)
    )


def of_inputs(inputs: tuple[str, ...]) -> Source:
    """As the command is given them. Only this source opens paths."""
    if saved := project_at(inputs):
        source = of_project(saved)
    elif name := sample_in(inputs):
        source = of_sample(name)
    else:
        source = Source("inputs", partial(read_sources, inputs))
    return replace(source, inputs=inputs, file_named=file_at)
