"""One HTML file that gives an account of a corpus, and of what was found in it."""

import io
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

from splogcore.export.report import sections
from splogcore.export.report.disclosure import TEXTS, Disclosure, NoText
from splogcore.export.report.overview import overview_of
from splogcore.export.report.room import room_for_report
from splogcore.figures.web_page import page_in_parts
from splogcore.runtime.files import Writer
from splogcore.settings.declared import defaults_of
from splogcore.study.sources import Source
from splogcore.study.study import Study
from splogcore.values.messages import require_choice

__all__ = ["OPENED_OUT", "TEXTS", "report_writer", "room_for_report"]
OPENED_OUT = ("theme", "toward", "points", "title")  # a report's map leaves these settings aside


def report_writer(study: Study, texts: str = "excerpts", title: str = "") -> Writer:
    """Write a study's report as one web page. A `title` takes the place of the findings' own."""

    def write(stream: BinaryIO) -> list[str]:
        require_choice("amount of text", texts, TEXTS)
        titled = replace(study.findings, title=title or study.findings.title)
        opened = study.replaced(findings=titled).changed(**defaults_of(*OPENED_OUT))
        room = room_for_report(opened, texts, is_held=isinstance(stream, io.BytesIO))
        # These take room of their own, and give it back.
        opened.ring()
        opened.found_themes()
        with room:
            disclosure = (NoText if texts == "none" else Disclosure)(opened, texts)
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
