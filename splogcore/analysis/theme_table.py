"""The themes as a table."""

import numpy as np
import pandas as pd

from splogcore.latent.space import Space
from splogcore.latent.themes import Theme, Themes, shown_in
from splogcore.values.arrays import Floats, Indices

EXAMPLES = 3


def themes_table(space: Space, themes: Themes, repeats: Floats | None = None) -> pd.DataFrame:
    """In order of number. `repeats` is in line with `themes.members`; without it, that is blank."""
    total, rows = len(themes.whole.rows if themes.whole else themes.ids), []
    for theme in themes.by_number:
        shown = shown_in(space, theme.rows, theme.plane)
        examples = _most_shown(space, theme, shown, EXAMPLES).tolist()
        rows.append(
            {
                "theme": theme.number,
                "name": theme.name,
                "documents": len(theme.rows),
                "share": len(theme.rows) / total,
                "words": ", ".join(theme.words),
                "examples": ", ".join(themes.ids[row] for row in examples),
                "median_shown": np.median(shown),
                "repeats": np.nan if repeats is None else repeats[themes.members.index(theme)],
            }
        )
    return pd.DataFrame(rows)


def typical_rows(theme: Theme, space: Space, most: int = EXAMPLES) -> Indices:
    """The outermost of its wedge, with only one of any copies. Held-out documents come last."""
    return _most_shown(space, theme, shown_in(space, theme.rows, theme.plane), most)


def _most_shown(space: Space, theme: Theme, shown: Floats, most: int) -> Indices:
    rank = space.roster.held_out[theme.rows] - shown.round(9)
    leaders = np.flatnonzero(rank <= np.unique(rank)[:most][-1])
    chosen: dict[bytes, int] = {}
    for n in sorted(leaders.tolist(), key=lambda n: (rank[n], space.documents.ids[theme.rows[n]])):
        chosen.setdefault(space.documents.rows[theme.rows[n]].astype("f4").tobytes(), n)
    return theme.rows[list(chosen.values())[:most]]
