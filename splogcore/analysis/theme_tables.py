"""The themes as a table, their typical documents, and the verdict on them."""

import numpy as np
import pandas as pd

from splogcore.latent.coherence import FEWEST_TESTED
from splogcore.latent.space import Space
from splogcore.latent.themes import Theme, Themes, batches, shown_in
from splogcore.values.arrays import Indices, unit

EXAMPLES = 4
_CANDIDATES = 400
_SAME_VOICE = 0.9  # the cosine above which two documents say the same thing


def themes_table(space: Space, themes: Themes) -> pd.DataFrame:
    """Tabulate the themes by number, and then any documents that are in none."""
    roster, lines = space.roster, []
    among = themes.whole.rows if themes.whole else np.arange(len(themes.ids))
    for theme in themes.by_number:
        examples = ", ".join(themes.ids[row] for row in typical_rows(theme, space))
        shown = float(np.median(shown_in(space, theme.rows, theme.plane)))
        words = ", ".join(theme.words)
        lines.append((theme.number, theme.name, words, examples, shown, theme.is_beyond_chance))
    groups = [theme.rows for theme in themes.by_number]
    if len(strays := among[themes.of_documents()[among] < 0]):
        groups.append(strays)
        lines.append(("", f"in no {themes.noun}", "", "", np.nan, False))
    columns = ["theme", "name", "words", "examples", "median_shown", "beyond_chance"]
    table = pd.DataFrame(lines, columns=columns)
    table.insert(2, "documents", [*map(len, groups)])
    total = roster.size_of(among)
    table.insert(3, "share", [roster.size_of(rows) / total for rows in groups])
    if roster.parent_column:
        table.insert(3, "sources", [len(np.unique(roster.parents[rows])) for rows in groups])
    return table


def typical_rows(theme: Theme, space: Space, most: int = EXAMPLES) -> Indices:
    """Pick the documents nearest the centre, from different sources as far as there are any."""
    cloud, roster = space.documents, space.roster
    cosines = np.concatenate([unit(cloud.scores_of(s)) @ theme.centre for s in batches(theme.rows)])
    # The shortest may point there by luck, so they come last but for those that are held out.
    terms = np.diff(space.counts.matrix.indptr)[theme.rows]
    doubts = 2 * roster.held_out[theme.rows] + (terms < np.quantile(terms, 0.25, method="lower"))
    order = np.lexsort((roster.ranks[theme.rows], -cosines.round(9), doubts))
    rows = theme.rows[order[:_CANDIDATES]]
    directions, sources = unit(cloud.scores_of(rows)), roster.sources[rows]
    # Each choice makes the rest less welcome: another source is better, and a copy will not do.
    demerits, chosen = np.zeros(len(rows)), list[int]()
    while len(chosen) < most and np.isfinite(demerits[best := int(demerits.argmin())]):
        chosen.append(best)
        likeness = directions @ directions[best]
        demerits += 2 * (sources == sources[best]) + (likeness > _SAME_VOICE)
        demerits[likeness > 1 - 1e-6] = np.inf
    return np.asarray(rows[chosen])


def verdict(themes: Themes) -> str:
    """Say how many of the themes are beyond chance."""
    noun, total = themes.noun, len(themes.members)
    passed = sum(theme.is_beyond_chance for theme in themes.members)
    small = sum(not theme.is_tested for theme in themes.members)
    if small == total:
        return f"With under {FEWEST_TESTED} documents each, the {noun}s are too small to test."
    some = {0: "None of the", total: "All"}.get(passed, f"{passed} of the")
    said = (
        f"{some} {total} {noun}s {'is' if passed < 2 else 'are'} beyond chance, with words that go "
        "together in documents that did not choose them."
    )
    if small:
        said += f" Too small to test: {small}."
    return said
