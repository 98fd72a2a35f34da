"""Where a corpus comes from, and the settings that it opens with."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from splogcore.embedding import permission
from splogcore.embedding.store import VectorStore
from splogcore.findings.found import Findings
from splogcore.latent.space import Space
from splogcore.project_file.findings import findings_of
from splogcore.project_file.opening import SavedProject, project_at
from splogcore.project_file.settings import settings_of
from splogcore.reading.assembly import read_files
from splogcore.reading.decoding import decode
from splogcore.reading.filters import parse_conditions
from splogcore.reading.formats import READERS
from splogcore.reading.in_memory import as_corpus, is_matrix, read_frame
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import File, ReadOptions, ReceiptDraft
from splogcore.reading.paths import exists, file_at, files_at, read_bytes
from splogcore.reading.samples import PREFIX, Sample, read_sample, sample_named
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings, Stage, preset_steps
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, listed
from splogcore.values.vectors import as_vectors

ARRAY = "array.npy"
_NAMING_FILES = ("metadata", "vectors", "ids", "stop_words", "terms", "only")  # settings
_NAMING_IDS = ("ids", "toward", "hidden_documents")


def _no_file(name: str) -> File:
    raise SplogError("That file did not come with this corpus. Drop that setting.")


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
    notices: tuple[str, ...] = ()  # on how a project's settings were taken
    counts: Counts | None = None  # what a stage function of the library was given
    space: Space | None = None
    chosen_start: str = ""  # says which of the `defaults` were chosen to suit these texts
    embedded: VectorStore = field(default_factory=VectorStore)
    index: pd.Index | None = None  # of the DataFrame that it reads

    @property
    def mirrors(self) -> frozenset[int]:
        """The axes that the app mirrors in its opening picture."""
        return Settings(flip=self.sample.flip if self.sample else "none").mirrored_axes

    @property
    def opening(self) -> Settings:
        """The settings from which a link lists its differences.

        With no layout, it is of the plane.
        """
        plane = replace(self.defaults, layout="plane", theme_numbers=())
        return plane.mirroring(plane.mirrored_axes ^ self.mirrors)

    def options(self, settings: Settings, dimensions: int) -> ReadOptions:
        """Give the reading settings as the readers take them, with the files that they name."""
        given = settings.of(Stage.READ)
        given |= {
            "text_columns": given.pop("text_column"),
            "metadata": self.file_named(settings.metadata) if settings.metadata else None,
            "vectors": settings.vectors and self._file_or_column(settings.vectors),
            "where": parse_conditions(settings.where),
            "ids": listed_ids(settings.ids),
        }
        return ReadOptions(**given, dimensions=dimensions)

    def taking_in(self, given: dict[str, Any]) -> tuple["Source", dict[str, Any]]:
        """Keep a program's own array or function, and put a name for it among its settings."""
        if self.index is not None and any(_is_numbered(given.get(name)) for name in _NAMING_IDS):
            raise SplogError(
                "A frame's index numbers are not its documents' ids, which count from 1 unless a "
                "column gives them. Take ids from a table's id column, or filter the frame itself."
            )
        model, vectors, source = given.get("model"), given.get("vectors"), self
        if callable(model):
            given = given | {"model": self.embedded.name_for(model)}
        elif isinstance(model, str | os.PathLike):
            permission.ask_for(os.fspath(model))
        if not isinstance(vectors, str | os.PathLike | None):
            if isinstance(vectors, pd.DataFrame | pd.Series):
                _require_in_step(vectors, self.index)
            rows = as_vectors(vectors, "The array of vectors")
            file = File(ARRAY, in_memory(lambda stream: np.save(stream, rows)))
            name = f"{fingerprint_of(rows)[:16]}/{ARRAY}"
            source = replace(
                self, file_named=lambda one: file if one == name else self.file_named(one)
            )
            given = given | {"vectors": name}
        return source, given

    def _file_or_column(self, name: str) -> File | str:
        is_file = "/" in name or File(name, b"").suffix in {".npy", *READERS} - {""}
        return self.file_named(name) if is_file else name


def _is_numbered(given: object) -> bool:
    return isinstance(given, pd.Index) and pd.api.types.is_integer_dtype(given)


def _require_in_step(vectors: pd.DataFrame | pd.Series, index: pd.Index | None) -> None:
    """Rows are paired by position, and every column is used. Refuse a frame that may mean else."""
    if index is not None and _is_reordered(index, vectors.index):
        raise SplogError(
            "The vectors have the texts' index in another order. To pair them by it, give "
            "vectors.loc[frame.index]; to pair them by position, give vectors.to_numpy()."
        )
    if isinstance(vectors, pd.DataFrame):
        others = vectors.select_dtypes(exclude="floating").columns
        if 0 < 2 * len(others) < vectors.shape[1]:
            names = listed([*map(str, others)])
            raise SplogError(
                f"Among the vectors are columns such as ids or years: {names}. Drop them."
            )


def _is_reordered(index: pd.Index, other: pd.Index) -> bool:
    return len(index) == len(other) and bool(index.isin(other).all()) and not index.equals(other)


def listed_ids(ids: tuple[str, ...] | str) -> tuple[str, ...]:
    """Read them from their file, if `ids` is its path."""
    if not isinstance(ids, str):
        return ids
    lines = map(str.strip, decode(read_bytes(Path(ids))).text.splitlines())
    if not (names := tuple(filter(None, lines))):
        raise SplogError("The list of ids is empty. Give one id on each line.")
    return names


def files_named_by(settings: Mapping[str, Any]) -> list[str]:
    """List what may be files among the values of the settings that can be read from one."""
    values = filter(None, map(settings.get, _NAMING_FILES))
    return [path for value in values for path in getattr(value, "paths", [str(value)])]


def refuse_to_overwrite(path: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse to write over one of the `inputs`, or over a file that is read with its folder."""
    for source in filter(exists, map(Path, inputs)) if exists(path) else ():
        # Each file of a folder, since one may be a link to somewhere else.
        read = source.rglob("*") if source.is_dir() and path.suffix.lower() in READERS else [source]
        if any(map(path.samefile, filter(exists, read))):
            raise SplogError(f"That would overwrite the input {path}. Choose another name.")


def source_of(given: Any) -> Source:
    """Take whatever the library is given. A list holds texts, unless all are paths of files."""
    if isinstance(given, str | os.PathLike):
        return of_inputs([given])
    if isinstance(given, Corpus) or (is_matrix(given) and not isinstance(given, pd.DataFrame)):
        return replace(of_corpus("corpus", as_corpus(given)), file_named=file_at)
    if isinstance(given, pd.Series):
        given = given.to_frame("text")
    elif not isinstance(given, pd.DataFrame):
        if isinstance(given, bytes | Mapping) or not isinstance(given, Iterable):
            raise SplogError(
                f"Expected a DataFrame, a list of texts or a path, not a {type(given).__name__}."
            )
        items = list(given)
        if items and all(map(_is_path, items)):
            return of_inputs(items)
        blanks_filled = ["" if pd.isna(item) is True else item for item in items]
        given = pd.DataFrame({"text": as_corpus(blanks_filled).texts})
    return Source("frame", partial(read_frame, given.copy()), file_named=file_at, index=given.index)


def _is_path(item: object) -> bool:
    is_named = isinstance(item, str) and bool(Path(item).suffix) and exists(item)
    return is_named or isinstance(item, os.PathLike)


def of_corpus(key: str, corpus: Corpus) -> Source:
    """Make a source of documents that are already read."""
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
    settings, notices = settings_of(saved)
    source = of_corpus(saved.name, saved.corpus)
    return replace(
        source,
        defaults=settings,
        is_project=True,
        findings=findings_of(saved),
        notices=notices,
        embedded=VectorStore(saved.embedded),
    )


def of_inputs(inputs: Sequence[object]) -> Source:
    """Open paths, one project or one sample, as the command is given them."""
    if not inputs or not all(isinstance(one, str | os.PathLike) and one for one in inputs):
        raise SplogError("Give a path, a list of paths, or a name such as sample:deerwester.")
    names = tuple(map(str, inputs))
    if saved := project_at(names):
        source = of_project(saved)
    elif not any(name.startswith(PREFIX) for name in names):
        source = Source("inputs", partial(_read_paths, names))
    elif len(names) == 1:
        source = of_sample(names[0].removeprefix(PREFIX))
    else:
        raise SplogError("A sample cannot be read together with other input. Give it alone.")
    return replace(source, inputs=names, file_named=file_at)


def _read_paths(names: Sequence[str], options: ReadOptions) -> Corpus:
    draft = ReceiptDraft()
    return read_files(files_at([Path(name) for name in names], draft), options, draft)
