"""A map with all that led to it, and the files that it can become."""

from dataclasses import dataclass, replace

import pandas as pd

from splogcore.figures.map_scene import KEPT
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.project_file import SUFFIX
from splogcore.reading.reader import sample_in
from splogcore.reading.samples import sample_named
from splogcore.saving.files import Writer, text_writer
from splogcore.saving.methods import methods_paragraph
from splogcore.saving.pictures import PICTURE_SUFFIXES, colour_of, label_of, picture_writer
from splogcore.saving.project.format import project_writer
from splogcore.saving.reproducing import Origin, Script, python_script, shell_command
from splogcore.saving.settings import Settings
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError
from splogcore.values.frames import unused_name

_SCRIPTS = {".py": python_script, ".sh": shell_command}
MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".txt", *_SCRIPTS)


@dataclass(frozen=True)
class Result:
    origin: Origin
    corpus: Corpus  # as it was read, even where the rows are its words or letters
    settings: Settings
    space: Space
    view: View

    @property
    def methods(self) -> str:
        reading, sample = dict(self.origin.reading), sample_in(self.origin.inputs)
        if sample and (split := sample_named(sample).split):
            reading.setdefault("split", split)
        return methods_paragraph(reading, self.settings, self.space, self.view)

    def script(self, suffix: str, project: str) -> Script:
        """`suffix` is .py or .sh. `project` names the file to fall back on."""
        # A column chosen for other points is remembered, but the command would refuse it.
        settings, view = self.settings, self.view
        colour = settings.colour * (settings.colour in (KEPT, colour_of(settings, view)))
        label = settings.label * (label_of(settings, view) == settings.label)
        return _SCRIPTS[suffix](self.origin, replace(settings, colour=colour, label=label), project)


def frame_with_texts(space: Space, view: View) -> pd.DataFrame:
    """The view's table, with each document's text as its last column."""
    if view.noun != "document":
        raise SplogError(f"The map's {view.noun}s have no texts. Map documents, or leave them out.")
    frame, counts = view.to_frame(), space.counts
    texts = [counts.corpus.texts[row] for row in counts.rows.tolist()]
    frame[unused_name("text", frame.columns)] = pd.array(texts, dtype="str")
    return frame


def map_files(result: Result, suffix: str, stem: str) -> dict[str, Writer]:
    """By the ending of each file's name. A script may need a project beside it."""
    if suffix in PICTURE_SUFFIXES:
        return {suffix: picture_writer(result.space, result.view, result.settings, suffix)}
    if suffix not in _SCRIPTS:
        return {suffix: text_writer(result.methods + "\n")}
    script = result.script(suffix, stem + suffix + SUFFIX)
    files = {suffix: text_writer(script.text)}
    if script.needs_project:
        files[suffix + SUFFIX] = project_writer(result.corpus, result.settings)
    return files
