"""The files that a map can become."""

import pandas as pd

from splogcore.pipeline.stages import Pipeline
from splogcore.reading.project_file import SUFFIX
from splogcore.saving.files import Writer, text_writer
from splogcore.saving.methods import methods_paragraph
from splogcore.saving.pictures import PICTURE_SUFFIXES, picture_writer
from splogcore.saving.project_file import project_writer
from splogcore.saving.reproducing import SCRIPTS
from splogcore.values.errors import SplogError
from splogcore.values.frames import unused_name

MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".txt", *SCRIPTS)


def frame_with_texts(pipeline: Pipeline) -> pd.DataFrame:
    """The view's table, with each document's text as its last column."""
    view, counts = pipeline.view(), pipeline.counts()
    if view.noun != "document":
        raise SplogError(f"The map's {view.noun}s have no texts. Map documents, or leave them out.")
    frame = view.to_frame()
    texts = [counts.corpus.texts[row] for row in counts.rows.tolist()]
    frame[unused_name("text", frame.columns)] = pd.array(texts, dtype="str")
    return frame


def map_files(pipeline: Pipeline, suffix: str, stem: str = "") -> dict[str, Writer]:
    """By the ending of each file's name. A script may need a project beside it."""
    settings = pipeline.settings
    if suffix in PICTURE_SUFFIXES:
        return {suffix: picture_writer(pipeline.grouped(), pipeline.view(), settings, suffix)}
    if suffix == SUFFIX:
        return {suffix: project_writer(pipeline.corpus(), settings)}
    if suffix not in SCRIPTS:
        return {suffix: text_writer(methods_paragraph(pipeline) + "\n")}
    script = SCRIPTS[suffix](pipeline, stem + suffix + SUFFIX)
    files = {suffix: text_writer(script.text)}
    if script.needs_project:
        files[suffix + SUFFIX] = project_writer(pipeline.corpus(), settings)
    return files
