"""Array types, and the fingerprints that serve as cache keys."""

import hashlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array; SciPy ships no types


def fingerprint_of(*parts: object) -> str:
    """Hash arrays and bytes by all their content, and anything else by its repr."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            digest.update(f"{part.dtype}{part.shape}".encode())
            content = part.tobytes()
        else:
            content = part if isinstance(part, bytes) else repr(part).encode()
        digest.update(len(content).to_bytes(8, "little"))
        digest.update(content)
    return digest.hexdigest()


def freeze(*arrays: NDArray[Any]) -> None:
    """Values are shared between visitors through the cache, so nobody may write to them."""
    for array in arrays:
        array.flags.writeable = False
