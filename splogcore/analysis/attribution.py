"""Which labelled group a document lies nearest, by a rule that favours no size of group."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.shuffling import (
    USUAL_CARE,
    Care,
    Grounds,
    Sources,
    bar_of,
    shuffle_of,
    sources_for,
)
from splogcore.latent.room import room_for
from splogcore.latent.space import Space
from splogcore.reading.tables.columns import find_column
from splogcore.runtime import costs
from splogcore.runtime.memory import Room
from splogcore.runtime.progress import report, reporting_to
from splogcore.transform.matrix import inverse, without_dust
from splogcore.values.arrays import Floats, Indices
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text, unused_name
from splogcore.values.messages import SplogError, counted, listed, percent

_BATCH_CELLS, _SHUFFLED_CELLS, _SHUFFLES = 1_000_000, 12_000_000, (19, 99)
MOST_CONFUSED, MOST_GROUPS = 500, 1_000


class Attribution(NamedTuple):
    """How well a column's groups can be told apart."""

    column: str
    tried: pd.DataFrame  # `nearest_groups` of the labelled documents that are not held out
    bar: float  # of balanced accuracy
    shuffles: int
    grounds: Grounds
    notices: tuple[str, ...]

    @property
    def summary(self) -> pd.DataFrame:
        return accuracy(self.tried)

    @property
    def astray(self) -> pd.DataFrame:
        """The documents that went to a wrong group, the nearest to it first."""
        wrong = self.tried[self.tried["nearest"] != self.tried["label"]]
        return wrong.sort_values("nearest_distance", kind="stable")

    @property
    def confusion(self) -> pd.DataFrame:
        """A row for each label, and a column for each group that its documents went to."""
        names = sorted(set(self.tried["label"]))
        if len(names) > MOST_CONFUSED:
            raise SplogError(f"{len(names):,} groups are too many for a confusion table.")
        table = pd.crosstab(self.tried["label"], self.tried["nearest"])
        table = table.reindex(index=names, columns=names, fill_value=0)
        return table.rename_axis(index=unused_name("label", names), columns=None).reset_index()

    @property
    def verdict(self) -> str:
        [found] = self.summary.itertuples()
        is_real = found.balanced_accuracy > self.bar
        return self.grounds.verdict(
            f"In the average group, {percent(found.balanced_accuracy)} go to their own "
            f"{self.column}, where guessing gets {percent(found.chance)}: "
            + ("more than chance gives." if is_real else "no more than chance could give.")
        )

    @property
    def method(self) -> str:
        along = ", with the rest of its source," if self.grounds.together else ""
        return (
            f"Each of {counted(len(self.tried), 'document')} was left out{along} and given to the "
            "nearest group. The share right is averaged over the groups (balanced accuracy). In "
            f"{self.shuffles} shuffles of {self.grounds.method}, 95% got "
            f"{percent(self.bar)} or less."
        )


def accuracy(tried: pd.DataFrame) -> pd.DataFrame:
    """Tabulate the balanced accuracy over the labelled documents, beside that of chance."""
    known = tried[tried["label"] != ""]
    shares = (known["nearest"] == known["label"]).groupby(known["label"]).mean()
    row = len(known), len(shares), shares.mean(), 1 / len(shares)
    return pd.DataFrame([row], columns=["documents", "groups", "balanced_accuracy", "chance"])


def require_few_groups(labels: pd.Series) -> None:
    """Every document is compared with every group, so more would take time as a square."""
    if (groups := len(set(as_text(labels).unique()) - {""})) > MOST_GROUPS:
        raise SplogError(
            f"Column {labels.name} has {groups:,} values, and at most {MOST_GROUPS:,} groups can "
            "be told apart. Choose a coarser column, or keep the documents of fewer values."
        )


def room_to_attribute(counts: Counts, dimensions: int) -> Room:
    def need(job: costs.Job, dimensions: int) -> float:
        return job.with_copies(dimensions, 5) + 24 * _BATCH_CELLS

    return room_for(counts, dimensions, "Telling groups apart in {} of {}", need)


def told_apart(space: Space, label_column: str, care: Care = USUAL_CARE) -> Attribution:
    with room_to_attribute(space.counts, space.dimensions):
        found = _against_chance(space, label_column, care)
        if not found.grounds.together:
            return found
        alone = _against_chance(space, label_column, care.one_by_one)
    [right], noun = alone.summary["balanced_accuracy"], space.noun("documents")
    can = "can" if right > alone.bar else "cannot"
    said = f"Taken one by one, these very {noun}s {can} be told apart ({percent(right)})."
    return found._replace(grounds=found.grounds._replace(one_by_one=said))


def _against_chance(space: Space, label_column: str, care: Care) -> Attribution:
    labels, groups, _ = _groups(space, label_column)
    rows, sources = np.flatnonzero(groups >= 0), left_out_together(space, label_column, care)
    found = _nearest(space, label_column, sources)
    if not (sources.column or len(np.unique(sources.of)) < len(groups)):
        care = care.one_by_one
    shuffle = shuffle_of(space.counts, rows, groups[rows], sources, care, "group")
    directions, cells = _directions(space)[rows], len(rows) * (groups.max() + 1 + space.dimensions)
    times, by_chance = int(np.clip(_SHUFFLED_CELLS // cells, *_SHUFFLES)), list[float]()
    for of_units in shuffle.deals(times):
        deal = of_units[shuffle.units]
        with reporting_to(lambda *_: None):
            batches = _squared_distances(directions, deal, sources.of[rows])
            nearest = np.concatenate([squares.argmin(axis=1) for _, squares in batches])
        by_chance.append(float(np.mean(np.bincount(deal, nearest == deal) / np.bincount(deal))))
    grounds, tried = shuffle.grounds, found.iloc[rows]
    notices = (*found.attrs["notices"], *grounds.notices)
    return Attribution(str(labels.name), tried, bar_of(by_chance), times, grounds, notices)


def nearest_groups(space: Space, label_column: str, care: Care = USUAL_CARE) -> pd.DataFrame:
    """Give each document's two nearest groups and distances. One with no direction has none."""
    with room_to_attribute(space.counts, space.dimensions):
        sources = left_out_together(space, label_column, care)
        found = _nearest(space, label_column, sources)
    if sources.column:
        found.attrs["notices"].append(
            f"Each was left out with all that share its {sources.column}."
        )
    elif space.roster.parent_column and len(np.unique(sources.of)) < len(found):
        found.attrs["notices"].append("Each passage was left out with the rest of its document.")
    return found


def _nearest(space: Space, label_column: str, sources: Sources) -> pd.DataFrame:
    labels, groups, names = _groups(space, label_column)
    directions, units = _directions(space), sources.of
    best, distances = np.zeros((2, len(units)), dtype=np.intp), np.zeros((2, len(units)))
    lonely, is_placed = np.zeros(len(units), dtype=bool), directions.any(axis=1)
    for rows, squares in _squared_distances(directions, groups, units):
        each = np.arange(len(rows))
        lonely[rows] = (groups[rows] >= 0) & np.isinf(squares[each, groups[rows]])
        for place in range(2):
            best[place, rows] = chosen = squares.argmin(axis=1)
            distances[place, rows] = np.sqrt(squares[each, chosen].clip(0))
            squares[each, chosen] = np.inf
    found = pd.DataFrame({"id": pd.array(space.documents.ids, dtype="str"), "label": labels.array})
    for name, chosen, distance in zip(("nearest", "next"), best, distances, strict=True):
        is_real = np.isfinite(distance) & is_placed
        found[name] = names[chosen].where(is_real, "")
        found[f"{name}_distance"] = pd.Series(distance, dtype="Float64").where(is_real)
    causes = {
        "With no direction, so near no group": found["id"][~is_placed],
        "Groups that leaving a document out empties, so that it counts as wrong": labels[lonely],
    }
    found.attrs["notices"] = [
        f"{cause}: {listed(list(some.unique()))}." for cause, some in causes.items() if len(some)
    ]
    return found


def _groups(space: Space, label_column: str) -> tuple[pd.Series, Indices, pd.Index]:
    """Each document's label, and its place among the names: −1 if it has no say in a group."""
    metadata = space.documents.metadata
    labels = as_text(metadata[find_column(label_column, list(metadata))])
    groups, names = pd.factorize(labels.mask((labels == "") | space.roster.held_out), sort=True)
    if len(names) < 2:
        raise SplogError(f"The fitted documents do not fall into two groups by {labels.name}.")
    if len(names) == len(labels):
        raise SplogError(f"Every document has a different {labels.name}. Choose another column.")
    require_few_groups(labels[groups >= 0])
    return labels, groups, names


def _directions(space: Space) -> Floats:
    points = space.documents
    return points.scores * inverse(without_dust(points.retained_lengths, points.lengths))[:, None]


def left_out_together(space: Space, label_column: str, care: Care = USUAL_CARE) -> Sources:
    """Find the sources to leave out whole, unless there is only one or they are the groups."""
    labels, groups, _ = _groups(space, label_column)
    roster, rows = space.counts.roster, np.flatnonzero(groups >= 0)
    sources = sources_for(space.counts, rows, groups[rows], care, [str(labels.name)])
    if not sources.column and (not roster.parents.any() or roster.parent_column == labels.name):
        return Sources(roster.ranks)
    return sources


def _squared_distances(
    directions: Floats, groups: Indices, units: Indices
) -> Iterator[tuple[Indices, Floats]]:
    """Yield batches of rows, with their distances from each group less their own unit."""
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
    # A group's distance is a straight line in its dot with the row, but for the row's own groups.
    slopes, bases, scatters = _distance_terms(sizes, whole)
    rest_sizes = sizes[part_groups] - part_sizes
    rest_slopes, rest_bases, rest_scatters = _distance_terms(rest_sizes, rest)
    freedoms, rest_freedoms = (sizes - 1).clip(0), (rest_sizes - 1).clip(0)
    # A group of one has no variance of its own, so it borrows the others'.
    scatter = scatters.sum() + parts_of @ (rest_scatters - scatters[part_groups])
    pooled = scatter * inverse(freedoms.sum() + parts_of @ (rest_freedoms - freedoms[part_groups]))
    weights = np.column_stack([sums * slopes[:, None], -1.0 * (sizes == 1)])
    step = 1 + _BATCH_CELLS // (count + np.diff(parts_of.indptr).max() * directions.shape[1])
    for start in range(0, len(units), step):
        report("Comparing with the groups", start / len(units))
        rows = np.arange(start, min(start + step, len(units)))
        asked, borrowed = directions[rows], pooled[units[rows]]
        squares = np.column_stack([asked, borrowed]) @ weights.T
        squares += bases
        row, part = parts_of[units[rows]].nonzero()
        own = rest_bases[part] + rest_slopes[part] * np.einsum("ij,ij->i", asked[row], rests[part])
        squares[row, part_groups[part]] = own - borrowed[row] * (rest_sizes[part] == 1)
        yield rows, squares


def _distance_terms(sizes: Floats, squares: Floats) -> tuple[Floats, Floats, Floats]:
    """Each group's slope, base and scatter, from its size and the squared length of its sum."""
    share = inverse(sizes)
    scatter = sizes - squares * share  # since every member has length 1
    base = 1 + (squares * share - scatter * inverse((sizes - 1).clip(0))) * share
    return -2 * share, np.where(sizes > 0, base, np.inf), scatter
