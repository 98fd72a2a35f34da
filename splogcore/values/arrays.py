"""Array types, and the fingerprints that serve as cache keys."""

import hashlib
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array; SciPy ships no types

_STRINGS_AT_ONCE = 200


def fingerprint_of(*parts: object) -> str:
    """Hash arrays and tuples of strings by all their content, and anything else by its repr."""
    digest = hashlib.sha256()
    for part in parts:
        for content in _contents(part):
            digest.update(len(content).to_bytes(8, "little"))
            digest.update(content)
    return digest.hexdigest()


def _contents(part: object) -> Iterator[bytes]:
    if isinstance(part, np.ndarray):
        yield f"{part.dtype}{part.shape}".encode()
        yield part.tobytes()
    elif isinstance(part, tuple) and set(map(type, part)) == {str}:
        yield np.fromiter(map(len, part), np.int64).tobytes()
        for start in range(0, len(part), _STRINGS_AT_ONCE):
            yield "".join(part[start : start + _STRINGS_AT_ONCE]).encode(errors="surrogatepass")
    else:
        yield repr(part).encode()


def freeze(*arrays: NDArray[Any]) -> None:
    """Make arrays read-only, since the cache shares them between visitors."""
    for array in arrays:
        array.flags.writeable = False


def evenly(total: int, most: int) -> Indices:
    """Pick up to `most` of the indices below `total`, evenly spaced from first to last."""
    return np.unique(np.linspace(0, total - 1, min(total, most)).round().astype(np.intp))


def highest(values: NDArray[Any], most: int) -> Indices:
    """Give the indices of the `most` highest values, in falling order. A tie goes to the first."""
    bar = -np.partition(-values, most)[most] if most < len(values) else -np.inf
    rivals = np.flatnonzero(values >= bar)  # so that a long array is never sorted
    return rivals[np.argsort(-values[rivals], kind="stable")[:most]]


def linked(firsts: Indices, seconds: Indices) -> Indices:
    """Number the groups of things that are joined by these links. Each thing is an index."""
    from scipy.sparse import coo_array, csgraph

    count = max(firsts.max(), seconds.max()) + 1
    links = coo_array((np.ones(len(firsts)), (firsts, seconds)), (count, count))
    return np.asarray(csgraph.connected_components(links, directed=False)[1], np.intp)


def unit(rows: NDArray[Any]) -> NDArray[Any]:
    """Scale each row to length 1. A row of zeros stays so."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 0, lengths, 1))
