"""Save the corpus, the settings and the findings as one file."""

from functools import partial

from splogcore.export.subsets import left_out_by, saved_words, subset_writer
from splogcore.findings.found import Findings
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.study.study import Study
from splogcore.ui.serving.memory import VISITORS
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads

_ABOUT = "It holds the full texts, so share it only with people who may read them."


def draw(session: Session, is_primary: bool = False) -> None:
    def saved(is_whole: bool, findings: Findings) -> None:
        if is_whole and (record := VISITORS.corpora_of(session.visitor).get(key)):
            record.saved = findings
        session.remark = saved_words(kept, left_out, is_whole)
        session.projects_saved += 1

    key = session.key
    study = session.study.replaced(settings=session.as_drawn(session.settings))
    kept, left_out = len(study.corpus()), left_out_by(study)
    stem = downloads.stem_of(session.source)
    downloads.button(
        "Save the project",
        stem + PROJECT_SUFFIX,
        study,
        Study.project_writer,
        type="primary" if is_primary else "secondary",
        help=f"All {kept + left_out:,} documents, the settings and the findings. {_ABOUT}",
        on_made=partial(saved, True),
    )
    if left_out:
        downloads.button(
            f"Save only the {kept:,} in the filter",
            f"{stem}-subset{PROJECT_SUFFIX}",
            study,
            subset_writer,
            type="tertiary",
            help=f"Without the text of the other {left_out:,}.",
            on_made=partial(saved, False),
        )
