"""How much each term counts toward the axes. The means and the rank are lesson 4's experiments."""

import numpy as np

from splogcore.latent.space import Space
from splogcore.lessons.tools import by_frequency
from splogcore.values.arrays import Floats


def say_of_terms(space: Space) -> Floats:
    """The share of the squared matrix that the rarest 1, 2, ... terms hold together."""
    squares = space.terms.lengths[by_frequency(space.counts)[::-1]] ** 2
    return np.asarray(np.cumsum(squares) / squares.sum())
