"""Lists of strings and matrices that a program already holds -> a corpus."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.reading.decoding import encodable
from splogcore.reading.tables.count_tables import checked_counts, require_names
from splogcore.values.corpus import Corpus, CountTable, Receipt
from splogcore.values.errors import SplogError


def is_matrix(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], list | tuple | np.ndarray)
    return bool(sparse.issparse(given) or getattr(given, "ndim", None) == 2)


def as_corpus(given: Any) -> Corpus:
    if isinstance(given, Corpus):
        return given
    if is_matrix(given):
        return _of_matrix(given)
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise SplogError(
            f"Expected a corpus or a list of strings, not one {type(given).__name__}. "
            "To count a file, read it first."
        )
    texts = list(given)
    if not texts:
        raise SplogError("The list of documents is empty.")
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise SplogError(f"Document {number} is {text!r}, not a string. Remove or replace it.")
    return _corpus(_numbered(len(texts)), tuple(map(encodable, texts)), None)


def _of_matrix(given: Any) -> Corpus:
    try:
        if np.iscomplexobj(given):
            raise TypeError
        cells = given if sparse.issparse(given) else np.asarray(given, dtype=np.float64)
        matrix = sparse.csr_array(cells, dtype=np.float64, copy=True)
        rows, columns = matrix.shape
    except (TypeError, ValueError) as error:
        raise SplogError(
            "A matrix of counts must have rows of one length that hold only real numbers."
        ) from error
    ids, terms = _numbered(rows), _numbered(columns)
    if isinstance(given, pd.DataFrame):
        ids, terms = tuple(map(str, given.index)), tuple(map(str, given.columns))
    require_names("row", ids)
    require_names("column", terms)
    return _corpus(ids, ("",) * rows, CountTable(checked_counts(matrix, ids, terms), terms))


def _numbered(length: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, length + 1)))


def _corpus(ids: tuple[str, ...], texts: tuple[str, ...], table: CountTable | None) -> Corpus:
    return Corpus(ids, texts, pd.DataFrame(index=range(len(ids))), Receipt(len(ids)), table)
