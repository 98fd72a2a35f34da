"""The files that a map can become."""

from splogcore.export.methods import methods_paragraph
from splogcore.export.reproducing import SCRIPTS
from splogcore.export.subsets import subset_writer
from splogcore.figures.pictures import PICTURE_SUFFIXES
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.runtime.files import Writer, text_writer
from splogcore.study.study import Study

MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".txt", *SCRIPTS)


def map_files(study: Study, suffix: str, stem: str = "") -> dict[str, Writer]:
    """Give the map's writers, by each file name's ending. A script may need a project beside it."""
    if suffix in PICTURE_SUFFIXES:
        return {suffix: study.picture(can_zoom=suffix == ".html").writer(suffix)}
    if suffix == PROJECT_SUFFIX:
        return {suffix: subset_writer(study)}
    if suffix not in SCRIPTS:
        return {suffix: text_writer(methods_paragraph(study) + "\n")}
    script = SCRIPTS[suffix](study, stem + suffix + PROJECT_SUFFIX)
    files = {suffix: text_writer(script.text)}
    if script.needs_project:
        files[suffix + PROJECT_SUFFIX] = subset_writer(study)
    return files
