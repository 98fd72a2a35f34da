"""A generated corpus whose structure is known."""

import itertools

import numpy as np
import pandas as pd

WORDS = np.array(
    ["".join(parts) for parts in itertools.product("bdfgklmnprstvz", "aeiou", ["x", "q", "zz"])]
)
LOUD, QUIET = ("brass", "drums"), ("flute", "harp", "viola")


def themed_frame(seed=0, each=30):
    """Two loud themes take axes 1 and 2, so the three quiet ones crowd together."""
    rng, rows = np.random.default_rng(seed), []
    for n, theme in enumerate(LOUD + QUIET):
        own, shared = WORDS[12 * n : 12 * n + 12], WORDS[60:]
        for copy in range(each):
            words = [
                *rng.choice(own, 40 if theme in LOUD else 12),
                *rng.choice(shared, 20 if theme in LOUD else 48),
            ]
            rows.append((f"{theme} {copy}", theme, " ".join(words)))
    return pd.DataFrame(rows, columns=["id", "theme", "text"])
