"""Turn one map onto another, so that only real differences remain."""

import numpy as np

from splogcore.values.arrays import Floats


def procrustes(moving: Floats, fixed: Floats) -> Floats:
    """The rotation or reflection R for which `moving @ R` is nearest `fixed`. It keeps radii."""
    left, _, right = np.linalg.svd(moving.T @ fixed)
    return np.asarray(left @ right)
