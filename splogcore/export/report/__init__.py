"""One HTML file that gives an account of a corpus, and of what was found in it."""

import io
import os
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

from splogcore.export.report import sections
from splogcore.export.report.disclosure import TEXTS, disclosure_for
from splogcore.export.report.overview import overview_of
from splogcore.export.report.room import room_for_report
from splogcore.figures.web_page import page_in_parts
from splogcore.reading.paths import exists
from splogcore.runtime.files import Writer, check_destination, save
from splogcore.settings.declared import defaults_of
from splogcore.study.opening import with_first_layout
from splogcore.study.sources import Source, of_corpus, of_inputs
from splogcore.study.stages import Pipeline
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError, require_choice

__all__ = ["OPENED_OUT", "TEXTS", "report_writer", "room_for_report", "save_report"]
OPENED_OUT = ("theme", "toward", "points", "title")  # a report's map leaves these settings aside


def save_report(
    source: str | os.PathLike[str] | Corpus,
    path: str | os.PathLike[str],
    *,
    texts: str = "excerpts",
    title: str = "",
) -> list[str]:
    """Write a report on a corpus, a file or a project as .html, and return any notices.

    A project brings its settings and findings. `texts` is "none", "excerpts" or "full".
    """
    check_destination(path := Path(path), [".html"])
    if isinstance(source, Corpus):
        given = of_corpus("corpus", source)
    elif isinstance(source, str | os.PathLike):
        if path.exists() and exists(source) and path.samefile(source):
            raise SplogError(f"The report would overwrite its input {path}. Choose another name.")
        given = of_inputs((os.fspath(source),))
    else:
        raise SplogError("Give save_report a path, or a corpus that read made.")
    pipeline = Pipeline(given, given.defaults, findings=given.findings)
    if not (given.sample or given.is_project):
        pipeline = pipeline.suited()
    if not given.is_project:
        pipeline = replace(pipeline, settings=with_first_layout(pipeline))
    return save({path: report_writer(pipeline, texts, title)})


def report_writer(pipeline: Pipeline, texts: str = "excerpts", title: str = "") -> Writer:
    """A `title` takes the place of the findings' own."""

    def write(stream: BinaryIO) -> list[str]:
        require_choice("amount of text", texts, TEXTS)
        titled = replace(pipeline.findings, title=title or pipeline.findings.title)
        opened = replace(pipeline, findings=titled).changed(**defaults_of(*OPENED_OUT))
        room = room_for_report(opened, texts, is_held=isinstance(stream, io.BytesIO))
        # These take room of their own, and give it back.
        opened.chance()
        opened.repeats()
        with room:
            disclosure = disclosure_for(opened, texts)
            overview, findings = overview_of(opened, disclosure), disclosure.findings()
            name = disclosure.censor.text(_name_of(opened.source))
            heading = findings.title or f"A report on {name}"
            body = sections.body(overview, replace(findings, title=heading), disclosure)
            styles = files(__name__).joinpath("report.css").read_text("utf-8")
            stream.writelines(map(str.encode, page_in_parts(heading, body, overview.scene, styles)))
        return list(disclosure.notices)

    return write


def _name_of(source: Source) -> str:
    return source.title or ", ".join(Path(one).name for one in source.inputs[:3]) or "a corpus"
