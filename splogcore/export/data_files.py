"""The tables, matrices and other files that a study can become."""

import re
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
import pandas as pd

from splogcore.export.methods import methods_paragraph
from splogcore.export.reproducing import SCRIPTS
from splogcore.export.subsets import subset_writer
from splogcore.export.tables import defused
from splogcore.figures.pictures import PICTURE_SUFFIXES
from splogcore.latent.space import Space
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.runtime.files import Writer, text_writer
from splogcore.study.study import Study
from splogcore.values.counts import Counts
from splogcore.values.frames import SET, as_text, blanks_as_text, unused_name, with_metadata
from splogcore.values.messages import SplogError

MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".txt", *SCRIPTS)
_BREAKS = re.compile(r"[\t\n-\r\x1c-\x1e\x85\u2028\u2029]")


def map_table(study: Study, with_texts: bool = False) -> pd.DataFrame:
    view = study.view()
    frame = view.to_frame()
    if with_texts:
        if view.noun != "document":
            raise SplogError(
                f"The map's {view.noun}s have no texts. Map documents, or leave them out."
            )
        frame[unused_name("text", frame.columns)] = pd.array(study.corpus().texts, dtype="str")
    return frame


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


def sets_table(study: Study) -> pd.DataFrame:
    """A row for each membership, then one for each document in no set, and for each empty set.

    A set's colour and note stand on its first row. The text and the metadata follow.
    """
    corpus, rows = study.corpus(), []
    ids, is_in_none = np.array(corpus.ids, object), np.ones(len(corpus), bool)
    for one in study.findings.sets:
        is_in_none &= ~(members := one.among(corpus))
        first, *others = ids[members].tolist() or [""]
        rows += [(first, one.name, one.colour, one.note), *((n, one.name, "", "") for n in others)]
    rows += [(name, "", "", "") for name in ids[is_in_none]]
    table = pd.DataFrame(rows, columns=["id", SET, "colour", "note"], dtype="str")
    documents = corpus.to_frame().set_index("id").reindex(table["id"])
    if corpus.table:
        documents = documents.drop(columns="text")
    return with_metadata(dict(table.items()), blanks_as_text(documents))


def loadings_frame(space: Space) -> pd.DataFrame:
    """Tabulate `term`, then its loading on each axis: the rows of V. Any vectors' follow."""
    loadings = np.vstack([space.terms.rows, space.loadings[len(space.terms.ids) :]])
    frame = pd.DataFrame(loadings, columns=[f"axis_{n + 1}" for n in range(space.dimensions)])
    frame.insert(0, "term", pd.array(space.columns.ids, dtype="str"))
    return frame


def matrix_market(counts: Counts) -> dict[str, Writer]:
    """Write the counts, their rows' ids and their columns' terms, by each file name's ending."""

    def write(stream: BinaryIO) -> None:
        from scipy.io import mmwrite

        cells = counts.matrix
        if np.all((cells.data % 1 == 0) & (cells.data < 2**53)):
            cells = cells.astype(np.int64)
        # Left to itself, SciPy writes half of a square table that happens to be symmetric.
        mmwrite(stream, cells, comment=" Rows are documents; columns, terms.", symmetry="general")

    return {".mtx": write, ".ids.txt": _lines(counts.ids), ".terms.txt": _lines(counts.terms)}


def projector_pair(space: Space, points: str, verbatim: bool = False) -> dict[str, Writer]:
    """Write UΣ or VΣ and the labels for the Embedding Projector, by each file name's ending."""
    cloud = space.cloud(points)

    def write_vectors(stream: BinaryIO) -> None:
        # The Projector holds float32, and refuses vectors of one dimension.
        vectors = cloud.along(np.eye(space.dimensions, max(space.dimensions, 2))) + 0.0
        np.savetxt(stream, vectors, "%.9g", "\t")

    def write_labels(stream: BinaryIO) -> None:
        frame = with_metadata({"id": cloud.ids}, cloud.metadata)
        frame = frame if verbatim else defused(frame)
        rows = list(zip(*(as_text(column) for _, column in frame.items()), strict=True))
        # It knows no quoting, and takes the first line for a header only if that has a tab.
        header = [tuple(frame.columns)] if frame.shape[1] > 1 else []
        text = "".join("\t".join(map(_one_line, row)) + "\n" for row in header + rows)
        stream.write(text.encode())

    return {".tsv": write_vectors, ".metadata.tsv": write_labels}


def _lines(names: Iterable[str]) -> Writer:
    return text_writer("".join(_one_line(name) + "\n" for name in names))


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)
