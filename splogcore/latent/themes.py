"""Part a corpus into themes, or a theme into parts, each with the plane that shows it best."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent import kmeans
from splogcore.latent.coherence import BAR, FEWEST_TESTED, coherence
from splogcore.latent.naming import ThemeName, holders_of, names_for, telling_words
from splogcore.latent.planes import leading_directions
from splogcore.latent.room import room_for
from splogcore.latent.space import Points, Space
from splogcore.latent.svd import axis_signs
from splogcore.runtime import costs
from splogcore.runtime.memory import Room
from splogcore.runtime.progress import report
from splogcore.runtime.threads import in_threads, single_threaded_blas
from splogcore.values.arrays import Floats, Indices, freeze, unit
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, counted, listed, require_whole

_MARGIN = 0.06  # of a wedge, at each side
_MOST_RANKED = 3_000  # members
MOST_THEMES = 24  # unless more are asked for
_MOST_PARTS = 9  # or a spreadsheet would read 3.10 as 3.1
_MOST_ASKED, _HIGHEST_NUMBER = 200, 999
_STARTS, _MOST_CLUSTERED = 2, 30_000
_AT_ONCE = 10_000  # rows
_WORDS = 10
_NEAR, _USUAL_DIMENSIONS = 0.2, 100  # the cosine from which a document is in a theme
MIXED = "mixed"
_NUMBER = re.compile(r"[1-9][0-9]{0,2}(\.[1-9]){0,30}")


class Wedge(NamedTuple):
    """In radians, as atan2(y, x) has them but for whole turns, with `start` < `end`."""

    start: float
    end: float

    def angles(self, across: Floats) -> Floats:
        """Turn places from 0 to 1 across the wedge into angles, clockwise."""
        return self.end - (self.end - self.start) * (_MARGIN + (1 - 2 * _MARGIN) * across)


class Spread(NamedTuple):
    """Spreads a theme's members evenly from 0 to 1, and sets any other point among its like."""

    plane: Floats
    keys: Floats  # ascending
    places: Floats

    def across(self, scores: Floats) -> Floats:
        return np.asarray(np.interp(_keys(scores, self.plane), self.keys, self.places))


def wedges_for(sizes: Sequence[int]) -> tuple[Wedge, ...]:
    """Make wedges as wide as the root of each size, clockwise from the top."""
    reach = np.cumsum(np.sqrt([0, *sizes]))
    edges = (np.pi / 2 - 2 * np.pi * reach / reach[-1]).tolist()
    return tuple(map(Wedge, edges[1:], edges))


def leaf_order(centres: Floats) -> Indices:
    """An order in which like centres are neighbours."""
    from scipy.cluster import hierarchy

    if len(centres) < 3:
        return np.arange(len(centres))
    gaps = np.maximum(1 - centres @ centres.T, 0)[np.triu_indices(len(centres), 1)].round(9)
    tree = hierarchy.linkage(gaps, "average", optimal_ordering=True)
    return np.asarray(hierarchy.leaves_list(tree))


def spread_of(cloud: Points, members: Indices, plane: Floats) -> Spread:
    """Order a theme's members across its wedge.

    The first of many `members` stand for them all. Identical ones share a place.
    """
    scores = cloud.unit_scores(members[:_MOST_RANKED])
    keys, copies = np.unique(_keys(scores, plane), return_counts=True)
    return Spread(plane, keys, (np.cumsum(copies) - copies / 2) / len(scores))


def _keys(scores: Floats, plane: Floats) -> Floats:
    x, y = (scores @ plane).T.round(10) + 0.0  # rounding error must not choose a side
    return np.asarray(-np.arctan2(y, x).round(8))


@dataclass(frozen=True, eq=False)
class Theme:
    number: str  # such as "3", or "3.2" for a part of it
    name: str
    rows: Indices  # of its documents, ascending, with any held-out ones that joined it
    centre: Floats  # (K,), of length 1
    plane: Floats  # (K, 2)
    words: tuple[str, ...]  # the most distinctive, whether or not they name another theme
    size: int  # the documents that had a say in it
    rank: int  # from 0, by falling size
    axis_shares: Floats  # (2,): of the whole matrix, what its documents show in its plane
    spread: Spread
    strays: Indices  # near no theme, but nearest to this one, and so drawn in its wedge
    mentions: int  # its documents; or if they are sentences, the texts that they come from
    coherence: float = 0  # in standard deviations above chance
    is_mixed: bool = False  # it failed that test, or has no word to name it
    is_given: bool = False  # as a set or a column's value, and not found. Its number is not shown
    colour: str = ""  # if it has one of its own

    def __post_init__(self) -> None:
        freeze(self.rows, self.centre, self.plane, self.strays)

    @property
    def title(self) -> str:
        return self.name if self.is_given else f"{self.number}: {self.name}"

    @property
    def mark(self) -> str:
        return "" if self.is_given else self.number

    @property
    def is_beyond_chance(self) -> bool:
        return self.coherence >= BAR

    @property
    def is_tested(self) -> bool:
        """Whether failing would mean anything. A small theme can pass, but seldom does."""
        return self.is_beyond_chance or self.size >= FEWEST_TESTED


@dataclass(frozen=True, eq=False)
class Themes:
    """The themes of a corpus, or the parts of the theme `whole`, which is one of `parent`."""

    members: tuple[Theme, ...]  # in the wheel's order
    ids: tuple[str, ...]  # of all the documents, which the members' `rows` point into
    notices: tuple[str, ...] = ()
    whole: Theme | None = None
    parent: "Themes | None" = None
    column: str = ""  # if they are not found, but are the groups of this column
    is_renamed: bool = False  # whether a person has named any
    unplaced: tuple[str, ...] = ()  # a person's names that suit none of them

    @property
    def known_by(self) -> list[ThemeName]:
        """Describe each member as a person's name for it would."""
        return [
            ThemeName(one.name, one.words, len(one.rows), len(one.rows) / len(self.ids))
            for one in self.members
        ]

    @property
    def about_names(self) -> tuple[str, ...]:
        said = f"No theme here is like what you named {listed(self.unplaced, quoted=True)}."
        return (f"{said} A name returns with its theme.",) if self.unplaced else ()

    @property
    def noun(self) -> str:
        if self.column:
            return "group"
        return "part" if self.whole else "theme"

    @property
    def by_size(self) -> list[Theme]:
        return sorted(self.members, key=lambda theme: theme.rank)

    @property
    def by_number(self) -> list[Theme]:
        return sorted(self.members, key=lambda theme: int(theme.number.rpartition(".")[2]))

    def named(self, number: str) -> Theme:
        for theme in self.members:
            if theme.number == number:
                return theme
        numbers = listed([theme.number for theme in self.by_number], MOST_THEMES)
        raise SplogError(f"There is no theme {number}. Choose one of: {numbers}.")

    def of_documents(self, with_strays: bool = False) -> Indices:
        """Give each document's position among the members, or −1."""
        positions = np.full(len(self.ids), -1)
        for position, theme in enumerate(self.members):
            positions[theme.rows] = position
            if with_strays:
                positions[theme.strays] = position
        return positions

    def of_points(self, cloud: Points, with_strays: bool = False) -> Indices:
        """Do the same for any points of the fit, such as terms: each joins the nearest centre."""
        if cloud.ids is self.ids:
            return self.of_documents(with_strays)
        is_inside = cloud.has_direction
        if self.parent and self.whole:
            is_inside = self.parent.of_points(cloud) == self.parent.members.index(self.whole)
        centres = np.array([theme.centre for theme in self.by_size])
        positions = np.argsort([theme.rank for theme in self.members])
        nearest, cosines = _nearest(cloud, centres)
        if not (with_strays or self.whole):
            is_inside = is_inside & (cosines >= _least_cosine(centres))
        return np.where(is_inside, positions[nearest], -1)


class Cluster(NamedTuple):
    centre: Floats
    fitted: Indices  # in the order of their content
    rows: Indices
    strays: Indices


def default_count(documents: int, most: int = MOST_THEMES) -> int:
    return min(max(round(documents**0.5 / 3), 2), most)


def to_cluster(job: costs.Job, dimensions: int, count: int | None) -> float:
    """The bytes that a fit and the finding of its themes take."""
    kept, rows = min(dimensions, job.rows, job.terms), min(job.rows, _MOST_CLUSTERED)
    clustering = rows * (24 * kept + 20 * (count or MOST_THEMES)) + 100 * job.rows
    return job.held(dimensions) + max(clustering, 20 * job.cells)  # or finishing late loadings


def room_for_themes(counts: Counts, dimensions: int, count: int | None) -> Room:
    need = partial(to_cluster, count=count)
    return room_for(counts, dimensions, "Finding themes in {} of {}", need)


def require_count(count: int | None, fitted: int, noun: str) -> None:
    if count is not None:
        require_whole("themes", count, least=2)
        if count > (most := min(fitted, _MOST_ASKED)):
            raise SplogError(
                f"{counted(fitted, noun)} cannot make {count:,} themes. Ask for {most:,} at most."
            )


def find_themes(space: Space, count: int | None = None) -> Themes:
    """Find the themes, numbered from 1 by size. Folded-in documents have no say."""
    space = space.origin or space
    rows = np.flatnonzero(space.documents.has_direction)
    fitted, noun = int(np.sum(~space.roster.unfitted[rows])), space.noun("documents")
    require_count(count, fitted, noun)
    with room_for_themes(space.counts, space.dimensions, count):
        members = _described(space, clusters_of(space, rows, count), rows, None)
    notices = []
    if len(members) < (count or 2):
        notices.append(f"The {noun}s differ enough for only {counted(len(members), 'theme')}.")
    if strays := len(space.documents.ids) - len(rows):
        notices.append(f"{counted(strays, noun)} with no direction, and so in no theme.")
    return Themes(members, space.documents.ids, tuple(notices))


def find_parts(space: Space, themes: Themes, number: str) -> Themes:
    space, whole = space.origin or space, themes.named(number)
    with room_for_themes(space.counts, space.dimensions, None):
        members = _described(space, parts_of(space, whole.rows), whole.rows, whole)
    return Themes(members, themes.ids, (), whole, themes)


def groups_as_themes(
    space: Space, labels: pd.Series, colours: Sequence[tuple[str, str]] = ()
) -> Themes:
    """Make a wedge for each label. A document with none is drawn in the nearest one."""
    space = space.origin or space
    cloud = space.documents
    codes, names = pd.factorize(labels.mask((labels == "") | ~cloud.has_direction), sort=True)
    if not 2 <= len(names) <= _MOST_ASKED:
        raise SplogError(
            f"{labels.name} has {counted(len(names), 'value')} here, and a wheel has from 2 to "
            f"{_MOST_ASKED} wedges. Choose another column."
        )
    with room_for_themes(space.counts, space.dimensions, len(names)), single_threaded_blas():
        fitted, groups = space.features.fitted_rows, []
        for code in range(len(names)):
            rows, own = np.flatnonzero(codes == code), fitted[codes[fitted] == code]
            groups.append((own if len(own) else rows, rows))
        sums = [unit(cloud.scores_of(own[:_MOST_RANKED])).sum(axis=0) for own, _ in groups]
        centres = unit(np.array(sums))
        others = np.flatnonzero((codes < 0) & cloud.has_direction)
        nearest = _nearest(cloud, centres, others)[0]
        order = np.argsort([-len(own) for own, _ in groups], kind="stable")
        clusters = [
            Cluster(centres[n], groups[n][0], groups[n][1], others[nearest == n]) for n in order
        ]
        members = _arranged(space, clusters, None)
    named = []
    for theme in members:
        name = str(names[order[theme.rank]])
        named.append(replace(theme, name=name, is_given=True, colour=dict(colours).get(name, "")))
    return Themes(tuple(named), cloud.ids, column=str(labels.name))


def renamed(themes: Themes, names: Sequence[ThemeName]) -> Themes:
    """Give each of a person's names to the theme that is most like the one it was for."""
    if themes.parent and themes.whole:
        parent = renamed(themes.parent, names)
        return replace(themes, parent=parent, whole=parent.named(themes.whole.number))
    if not names:
        return themes
    given = holders_of(names, themes.known_by)
    members = (
        replace(theme, name=given[n].name) if n in given else theme
        for n, theme in enumerate(themes.members)
    )
    placed = {one.name for one in given.values()}
    unplaced = tuple(dict.fromkeys(one.name for one in names if one.name not in placed))
    return replace(themes, members=tuple(members), is_renamed=bool(given), unplaced=unplaced)


def numbered(themes: Themes, numbers: Sequence[int]) -> Themes:
    """Give the themes these numbers, by falling size. Any beyond take the lowest that are free."""
    given = checked_numbers(numbers)[: len(themes.members)]
    every = [*given, *(n for n in range(1, len(themes.members) + 1) if n not in given)]
    members = (replace(theme, number=str(every[theme.rank])) for theme in themes.members)
    return replace(themes, members=tuple(members)) if given else themes


def checked_number(number: object) -> str:
    if not _NUMBER.fullmatch(str(number)):
        raise SplogError(f"Give a theme's number, such as 3, or 3.2 for a part, not {number!r}.")
    return str(number)


def checked_numbers(numbers: Sequence[int]) -> tuple[int, ...]:
    given = tuple(numbers) if np.iterable(numbers) else (0,)
    if not all(n in range(1, _HIGHEST_NUMBER + 1) for n in given) or len(set(given)) < len(given):
        raise SplogError(
            f"Theme numbers must all differ, and be from 1 to {_HIGHEST_NUMBER}, not {numbers!r}."
        )
    return tuple(map(int, given))


def clusters_of(
    space: Space, rows: Indices, count: int | None, are_parts: bool = False
) -> list[Cluster]:
    """Cluster these documents, which all have a direction. The largest cluster comes first."""
    cloud, fitted = space.documents, space.features.fitted_rows
    fitted = fitted[np.isin(fitted, rows, kind="table")]
    count = count or default_count(len(fitted), _MOST_PARTS if are_parts else MOST_THEMES)
    labels, cosines = np.full(len(cloud.ids), -1), np.zeros(len(cloud.ids))
    with single_threaded_blas():
        centres = kmeans.centres_of(cloud.scores_of(fitted[:_MOST_CLUSTERED]), count, _STARTS)
        labels[rows], cosines[rows] = _nearest(cloud, centres, rows)
        sizes = np.bincount(labels[fitted], minlength=len(centres))
        if not sizes.all():  # a centre that only held-out documents joined
            centres = centres[sizes > 0]
            labels[rows], cosines[rows] = _nearest(cloud, centres, rows)
    clusters, of_fitted = [], labels[fitted]
    for n, centre in enumerate(centres):
        own, every = fitted[of_fitted == n], np.flatnonzero(labels == n)
        least = -1 if are_parts else min(_least_cosine(centres), cosines[own].max())
        is_near = cosines[every] >= least
        clusters.append(
            Cluster(centre, own[cosines[own] >= least], every[is_near], every[~is_near])
        )
    return sorted(clusters, key=lambda cluster: -len(cluster.fitted))


def _least_cosine(centres: Floats) -> float:
    """Give the cosine under which a point is in no theme. In more dimensions all are smaller."""
    return float(_NEAR * min(1, (_USUAL_DIMENSIONS / centres.shape[1]) ** 0.5))


def parts_of(space: Space, rows: Indices) -> list[Cluster]:
    return clusters_of(space, rows, None, are_parts=True)


def best_plane(space: Space, rows: Indices) -> Floats:
    """Find the plane that best shows these documents' directions, with any signs.

    Each has an equal say, or a few near copies that the fit shows well would take the plane.
    """

    def gram(some: Indices) -> Floats:
        directions = unit(space.documents.scores_of(some))
        return np.asarray(directions.T @ directions)

    squares, vectors = np.linalg.eigh(sum(in_threads(gram, batches(rows))))
    leading = (vectors * np.sqrt(np.abs(squares)))[:, squares > 1e-12 * squares[-1]][:, -2:]
    return leading_directions(space, leading.T)


def shown_in(space: Space, rows: Indices, plane: Floats) -> Floats:
    """The share of each of these documents that `plane` shows."""
    xy = np.vstack([space.documents.unit_scores(some) @ plane for some in batches(rows)])
    return np.asarray(np.minimum(np.sum(xy**2, axis=1), 1))


def _described(
    space: Space, clusters: list[Cluster], rows: Indices, whole: Theme | None
) -> tuple[Theme, ...]:
    """Arrange the clusters of these `rows`, test them and name them."""
    fitted, groups = space.features.fitted_rows, [cluster.fitted for cluster in clusters]
    scores = coherence(space.counts, fitted[np.isin(fitted, rows, kind="table")], groups)
    words = telling_words(space, groups)
    members = [
        replace(theme, coherence=scores[theme.rank], words=tuple(words[theme.rank])[:_WORDS])
        for theme in _arranged(space, clusters, whole)
    ]
    sound = [theme for theme in members if theme.is_beyond_chance or not theme.is_tested]
    candidates = [(words[theme.rank], groups[theme.rank], theme.rows) for theme in sound]
    taken = whole.name.split(", ") if whole else ()
    names = dict(zip(sound, names_for(space.counts, candidates, taken), strict=True))
    return tuple(
        replace(theme, name=names.get(theme) or MIXED, is_mixed=not names.get(theme))
        for theme in members
    )


def _arranged(space: Space, clusters: list[Cluster], whole: Theme | None) -> list[Theme]:
    """Give each cluster its number and its plane, and put like ones side by side."""
    cloud, members = space.documents, []
    per_square = space.shares[0] / space.singular_values[0] ** 2
    with single_threaded_blas():
        planes = np.array([best_plane(space, cluster.fitted) for cluster in clusters])
        for some in np.split(planes[:, :, 1], range(MOST_THEMES, len(planes), MOST_THEMES)):
            some *= axis_signs(space.loadings @ some.T)[:, None]
        for rank, (cluster, plane) in enumerate(zip(clusters, planes, strict=True)):
            report("Arranging the themes", rank / len(clusters))
            plane[:, 0] *= -1 if cluster.centre @ plane[:, 0] < 0 else 1
            drawn = np.append(cluster.rows, cluster.strays)
            drawn = drawn[~space.roster.unfitted[drawn]]
            squares = sum(np.sum((cloud.rows[s] @ plane) ** 2, axis=0) for s in batches(drawn))
            theme = Theme(
                number=f"{whole.number}.{rank + 1}" if whole else str(rank + 1),
                name="",
                rows=cluster.rows,
                centre=cluster.centre,
                plane=plane,
                words=(),
                size=len(cluster.fitted),
                rank=rank,
                axis_shares=np.asarray(squares * per_square),
                spread=spread_of(cloud, cluster.fitted, plane),
                strays=cluster.strays,
                mentions=space.roster.size_of(cluster.rows),
            )
            members.append(theme)
    order = leaf_order(np.array([theme.centre for theme in members]))
    return [members[n] for n in np.roll(order, -order.argmin())]


def _nearest(cloud: Points, centres: Floats, rows: Indices | None = None) -> tuple[Indices, Floats]:
    """Give each point's nearest centre, and its cosine with it. A tie goes to the first."""

    def of_batch(some: Indices) -> tuple[Indices, Floats]:
        cosines = (unit(cloud.unit_scores(some)) @ centres.T).round(9)
        return cosines.argmax(axis=1), cosines.max(axis=1)

    rows = np.arange(len(cloud.ids)) if rows is None else rows
    nearest, cosines = zip(*in_threads(of_batch, batches(rows)), strict=True)
    return np.concatenate(nearest), np.concatenate(cosines)


def batches(rows: Indices) -> list[Indices]:
    return np.array_split(rows, len(rows) // _AT_ONCE + 1)
