"""Matrix Market files, and the lists beside them that name their rows and columns."""

import io
import posixpath
import re
from dataclasses import replace

from splogcore.reading.parts import File, ReadJob, Row, Table
from splogcore.values.messages import SplogError, shortened

SUFFIXES = (".mtx", ".mm")
START = re.compile(r"\s*%%?MatrixMarket[^\S\n]+(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"^[^\S\n]*+%.*", re.MULTILINE)
_NUMBER = r"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?>(?:[eE][-+]?+\d++)?)"
_TERM_LIST = re.compile("term|vocab|word|feature|token|col", re.IGNORECASE)
_DOCUMENT_LIST = re.compile(r"doc|row|(?<![a-z])ids?\b", re.IGNORECASE)
_MOST_FILES = 4  # the matrix, two lists and a note
_MOST_EMPTY = 300_000  # rows or columns that a file may claim and not fill


def lists_apart(files: list[File]) -> tuple[list[File], list[File]]:
    """One matrix, and the one or two lists of names that come with it."""
    matrices = [f for f in files if f.suffix in SUFFIXES and b"matrixmarket" in f.data[:99].lower()]
    if len(matrices) != 1 or len(files) > _MOST_FILES:
        return files, []
    return matrices, [file for file in files if file is not matrices[0]]


def read(job: ReadJob) -> Table:
    from scipy import sparse
    from scipy.io import mmread

    if not job.alone or job.options.matrix is False:
        raise SplogError("It holds counts. Read it alone, or with lists of its rows and columns.")
    try:
        matrix = sparse.csr_array(mmread(io.BytesIO(_checked(job.text())), spmatrix=False))
    except (ValueError, OverflowError, RuntimeError) as error:
        cause = str(error).rstrip(".")
        raise SplogError(f"It is not a valid Matrix Market file: {cause}.") from error
    rows, columns = _names(job, matrix.shape)
    side = (Row(number, [name]) for number, name in enumerate(rows, 1))
    return Table(["", *columns], side, matrix=matrix)


def _checked(text: str) -> bytes:
    """Check the numbers. SciPy would read 2,5 as 2, and 2.5 too if the first line says integer."""
    if not (banner := START.match(text)):
        raise ValueError("it does not start with %%MatrixMarket")
    kind = banner[1].lower().replace("integer", "real").split()
    if kind[:1] != ["matrix"] or kind[2:3] not in (["real"], ["double"], ["pattern"]):
        raise ValueError("it is not a matrix of real numbers")
    body = re.sub(r"[^\S\n]+", " ", _COMMENT.sub("", text[banner.end() :]))
    if not (size := re.match(r"\s*(\d+) (\d+)(?: (\d+))? ?\n", body)):
        raise ValueError("it does not give its size")
    rows, columns = int(size[1]), int(size[2])
    cells = rows * columns // 2 if "array" in kind else int(size[3] or 0)
    if (
        cells > len(body)
        or not 0 < min(rows, columns) <= max(rows, columns) <= len(body) + _MOST_EMPTY
    ):
        raise ValueError(f"it is too short for the size that it claims, {size[0].strip()}")
    if rows != columns and "general" not in kind:
        raise ValueError("it is symmetric, but not square")
    entry = (
        _NUMBER
        if "array" in kind
        else r"\d++ \d++" + (f" {_NUMBER}" if "pattern" not in kind else "")
    )
    if fault := re.compile(rf"^(?! ?(?:{entry})? ?$).*", re.M | re.A).search(body, size.end()):
        line = body.count("\n", 0, fault.start()) + 1
        raise ValueError(f"line {line} holds {shortened(fault[0])!r}")
    return f"%%MatrixMarket {' '.join(kind)}{body}\n".encode()


def _names(job: ReadJob, shape: tuple[int, int]) -> list[list[str]]:
    """Name the rows and the columns by the list that is as long, or else by numbers."""
    names: dict[int, list[str]] = {}
    for file in job.beside:
        with job.draft.leaving_out_on_error(file.name):
            lines = replace(job, file=file).text().strip("\n").split("\n")
            lines = [line.strip().strip('"') for line in lines]
            title = posixpath.basename(file.name).removeprefix(posixpath.basename(job.file.stem))
            is_terms = bool(_TERM_LIST.search(title)) and not _DOCUMENT_LIST.search(title)
            likeliest = (1, 0) if is_terms != job.options.transpose else (0, 1)
            axis = next((a for a in likeliest if a not in names and shape[a] == len(lines)), None)
            if axis is None:
                raise SplogError(
                    f"Its {len(lines):,} lines name neither the {shape[0]:,} rows nor the "
                    f"{shape[1]:,} columns of {job.file.name}."
                )
            names[axis] = lines
            is_turned = is_terms and axis == 0 and not job.options.transpose
            advice = " With terms down the side, read it transposed." if is_turned else ""
            job.notice(f"Its {('rows', 'columns')[axis]} are named by {file.name}.{advice}")
    return [names.get(a) or list(map(str, range(1, length + 1))) for a, length in enumerate(shape)]
