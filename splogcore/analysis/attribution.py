"""Which labelled group a document lies nearest, by a rule that favours no size of group."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.reading.tables.columns import find_column
from splogcore.transform.matrix import inverse, without_dust
from splogcore.values.arrays import Floats, Indices
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text
from splogcore.values.progress import report
from splogcore.values.wording import listed

_BATCH_CELLS = 1_000_000


def attribute(
    space: Space, label_column: str, apart: str | None = None, summary: bool = False
) -> pd.DataFrame:
    """Each document's `id` and `label`, the group that it is `nearest`, and the `next`.

    It is left out of its own group, with all that share its value in the column `apart`.
    With `summary`, one row: `documents`, `groups`, `balanced_accuracy` and `chance`.
    """
    require_space(space)
    found = nearest_groups(space, label_column, apart)
    return accuracy(space, found) if summary else found[["id", "label", "nearest", "next"]]


def accuracy(space: Space, found: pd.DataFrame) -> pd.DataFrame:
    """Over the labelled documents that are not held out."""
    known = found[(found["label"] != "") & ~space.counts.held_out]
    shares = (known["nearest"] == known["label"]).groupby(known["label"]).mean()
    row = len(known), len(shares), shares.mean(), 1 / len(shares)
    table = pd.DataFrame([row], columns=["documents", "groups", "balanced_accuracy", "chance"])
    table.attrs = found.attrs
    return table


def nearest_groups(space: Space, label_column: str, apart: str | None = None) -> pd.DataFrame:
    """`attribute`'s table, with both distances. A document with no direction is near no group."""
    metadata, points = space.counts.metadata, space.documents
    labels = as_text(metadata[find_column(label_column, list(metadata))])
    groups, names = pd.factorize(labels.mask((labels == "") | space.counts.held_out), sort=True)
    if len(names) < 2:
        raise SplogError(f"The fitted documents do not fall into two groups by {labels.name}.")
    if len(names) == len(labels):
        raise SplogError(f"Every document has a different {labels.name}. Choose another column.")
    units = np.arange(len(labels))  # what is left out together; a blank is shared with no one
    if apart is not None:
        values = as_text(metadata[find_column(apart, list(metadata))])
        units = np.where(values == "", units, len(units) + pd.factorize(values)[0])
    lengths = without_dust(points.retained_lengths, points.lengths)
    directions = points.scores * inverse(lengths)[:, None]
    best, distances = np.zeros((2, len(units)), dtype=np.intp), np.zeros((2, len(units)))
    lonely = np.zeros(len(units), dtype=bool)
    for rows, squares in _squared_distances(directions, groups, units):
        each = np.arange(len(rows))
        lonely[rows] = (groups[rows] >= 0) & np.isinf(squares[each, groups[rows]])
        for place in range(2):
            best[place, rows] = chosen = squares.argmin(axis=1)
            distances[place, rows] = np.sqrt(squares[each, chosen].clip(0))
            squares[each, chosen] = np.inf
    found = pd.DataFrame({"id": pd.array(points.ids, dtype="str"), "label": labels.array})
    for name, chosen, distance in zip(("nearest", "next"), best, distances, strict=True):
        is_real = np.isfinite(distance) & (lengths > 0)
        found[name] = names[chosen].where(is_real, "")
        found[f"{name}_distance"] = pd.Series(distance, dtype="Float64").where(is_real)
    causes = {
        "With no direction, so near no group": found["id"][lengths == 0],
        "Groups that leaving a document out empties, so that it counts as wrong": labels[lonely],
    }
    found.attrs["notices"] = [
        f"{cause}: {listed(list(some.unique()))}." for cause, some in causes.items() if len(some)
    ]
    return found


def _squared_distances(
    directions: Floats, groups: Indices, units: Indices
) -> Iterator[tuple[Indices, Floats]]:
    """Batches of rows, with their distances from each group less its part in their own unit."""
    members, count = np.flatnonzero((groups >= 0) & directions.any(axis=1)), groups.max() + 1

    def totals(codes: Indices, size: int) -> tuple[Floats, Floats]:
        which = sparse.csr_array((np.ones(len(codes)), (codes, members)), (size, len(groups)))
        return which @ directions, which.sum(axis=1)

    # A part is what one unit has in one group. `rests` are the groups' sums without each part.
    codes, parts = pd.factorize(units[members] * count + groups[members])
    part_units, part_groups = np.divmod(parts, count)
    sums, sizes = totals(groups[members], count)
    part_sums, part_sizes = totals(codes, len(parts))
    rests = sums[part_groups] - part_sums
    layout = np.ones(len(parts)), (part_units, np.arange(len(parts)))
    parts_of = sparse.csr_array(layout, (units.max() + 1, len(parts)))
    whole, rest = np.sum(sums**2, axis=1), np.sum(rests**2, axis=1)
    step = 1 + _BATCH_CELLS // (count + np.diff(parts_of.indptr).max() * directions.shape[1])
    for start in range(0, len(units), step):
        report("Comparing with the groups", start / len(units))
        rows = np.arange(start, min(start + step, len(units)))
        asked, (row, part) = directions[rows], parts_of[units[rows]].nonzero()
        dots, n, squares = asked @ sums.T, *(np.tile(v, (len(rows), 1)) for v in (sizes, whole))
        cells = row, part_groups[part]
        dots[cells], squares[cells] = np.sum(asked[row] * rests[part], axis=1), rest[part]
        n[cells] -= part_sizes[part]
        share, freedom = inverse(n), (n - 1).clip(0)
        scatter = n - squares * share  # since every member has length 1
        # A group of one has no variance of its own, so it borrows the others'.
        pooled = scatter.sum(axis=1) * inverse(freedom.sum(axis=1))
        variance = np.where(n > 1, scatter * inverse(freedom), pooled[:, None])
        yield rows, np.where(n > 0, 1 + (squares * share - 2 * dots - variance) * share, np.inf)
