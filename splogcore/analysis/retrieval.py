"""Score LSA and word matching against people's judgements of relevance."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from splogcore.analysis.search import (
    as_queries,
    similarities,
    vector_similarities,
    with_vectors,
    word_similarities,
)
from splogcore.counting.counter import count_like
from splogcore.latent.space import Points, Space
from splogcore.reading.judgements import Judged
from splogcore.runtime.progress import report
from splogcore.transform.matrix import inverse, without_dust
from splogcore.values.arrays import Floats, Indices
from splogcore.values.messages import counted, listed
from splogcore.values.vectors import BOTH, VECTORS, NoModelError

_TENTHS = np.arange(11)
RECALLS = _TENTHS / 10
_TIE = 1e-9  # cosines this close differ only by rounding
_BATCH_CELLS = 2_000_000
_SWEEP_POINTS = 16
METHODS = {"words": "Word matching", "lsa": "LSA", VECTORS: "Vectors", BOTH: "Both"}


@dataclass(frozen=True, eq=False)
class Scores:
    """One row a query: its average precision, then its interpolated precision at `RECALLS`."""

    table: Floats

    @property
    def average_precisions(self) -> Floats:
        return self.table[:, 0]

    @property
    def mean_average_precision(self) -> float:
        return float(self.average_precisions.mean())

    @property
    def curve(self) -> Floats:
        return np.asarray(self.table[:, 1:].mean(axis=0))

    @property
    def precision_9pt(self) -> float:
        return float(self.curve[1:-1].mean())


@dataclass(frozen=True, eq=False)
class Evaluation:
    judged: Judged
    words: Scores
    by_dimensions: dict[int, Scores]  # LSA, ascending, ending in the whole space
    notices: tuple[str, ...]
    with_model: dict[str, Scores] = field(default_factory=dict)  # by vectors, and by both

    @property
    def lsa(self) -> Scores:
        return self.by_dimensions[max(self.by_dimensions)]

    @property
    def by_method(self) -> dict[str, Scores]:
        """The scores of those `METHODS` that were tried."""
        return {"words": self.words, "lsa": self.lsa, **self.with_model}

    @property
    def summary(self) -> str:
        queries, pairs = len(self.judged.ids), sum(map(len, self.judged.relevant))
        return (
            f"Scored {queries:,} {'query' if queries == 1 else 'queries'} with "
            f"{counted(pairs, 'relevant pair')}, at K = {max(self.by_dimensions):,}."
        )

    @property
    def verdict(self) -> str:
        """Set LSA against word matching query by query, and so too the search with any vectors."""
        said = self._against_words("LSA", self.lsa)
        if both := self.with_model.get(BOTH):
            said += " " + self._against_words("A search by both words and vectors", both)
        return said

    def _against_words(self, name: str, scores: Scores) -> str:
        lead = scores.average_precisions - self.words.average_precisions
        won, lost = np.count_nonzero(lead > _TIE), np.count_nonzero(lead < -_TIE)
        level = f", and they tie on {len(lead) - won - lost:,}" if won + lost < len(lead) else ""
        return f"{name} does better on {won:,}, word matching on {lost:,}{level}."

    def to_frame(self) -> pd.DataFrame:
        """Tabulate `method`, `mean_average_precision` and `precision_9pt`."""
        methods = self.by_method.items()
        rows = [(name, one.mean_average_precision, one.precision_9pt) for name, one in methods]
        return pd.DataFrame(rows, columns=["method", "mean_average_precision", "precision_9pt"])

    def by_recall(self) -> pd.DataFrame:
        """The nine interpolated precisions."""
        curves = {name: scores.curve for name, scores in self.by_method.items()}
        return pd.DataFrame({"recall": RECALLS, **curves})[1:-1]

    def by_query(self) -> pd.DataFrame:
        """Each query's average precision."""
        return pd.DataFrame(
            {
                "id": self.judged.ids,
                "relevant": list(map(len, self.judged.relevant)),
                **{name: scores.average_precisions for name, scores in self.by_method.items()},
                "text": self.judged.texts,
            }
        )


def evaluate(space: Space, judged: Judged, sweep: bool = False) -> Evaluation:
    """Score words and LSA on the judged queries; with `sweep`, also in fewer dimensions.

    Judged queries are prose, written for no search syntax, so here `-word` is only a word.
    """
    sizes = _sweep(space.dimensions) if sweep else [space.dimensions]
    relevant = [space.documents.find(ids) for ids in judged.relevant]
    words, latent = [], []
    unknown: list[str] = []
    erased: list[str] = []
    step = max(1, _BATCH_CELLS // len(space.documents.ids))
    for start in range(0, len(relevant), step):
        batch = slice(start, start + step)
        counts = count_like(space.counts, list(judged.texts[batch])).matrix
        queries = as_queries(space, counts)
        words.append(_scored(word_similarities(space, queries), relevant[batch]))
        tables = []
        for position, size in enumerate(sizes):
            done = start + len(relevant[batch]) * position / len(sizes)
            report("Scoring the queries", done / len(relevant))
            cosines = _directions(queries.points, size) @ _directions(space.documents, size).T
            tables.append(_scored(cosines, relevant[batch]))
        latent.append(np.stack(tables))
        terms, lengths = np.diff(counts.indptr), queries.points.lengths
        for name, known, length in zip(judged.ids[batch], terms, lengths, strict=True):
            if not length:
                (erased if known else unknown).append(name)
    by_size = dict(zip(sizes, map(Scores, np.concatenate(latent, axis=1)), strict=True))
    notices = (*judged.notices, *_notices(unknown, erased, relevant))
    return Evaluation(judged, Scores(np.vstack(words)), by_size, notices)


def with_model_scored(by_words: Evaluation, space: Space) -> Evaluation:
    """Add the scores of the vectors and of both, from a `space` that was fitted to both."""
    judged, tables = by_words.judged, {VECTORS: list[Floats](), BOTH: list[Floats]()}
    step = max(1, _BATCH_CELLS // len(space.documents.ids))
    for start in range(0, len(judged.ids), step):
        texts = list(judged.texts[start : start + step])
        relevant = [space.documents.find(ids) for ids in judged.relevant[start : start + step]]
        queries = as_queries(space, count_like(space.counts, texts).matrix)
        try:
            queries = with_vectors(space, queries, texts)
        except NoModelError as error:
            return replace(by_words, notices=(*by_words.notices, f"Only words are scored. {error}"))
        assert queries.vectors is not None
        tables[VECTORS].append(_scored(vector_similarities(space, queries.vectors), relevant))
        tables[BOTH].append(_scored(similarities(space, queries), relevant))
    return replace(by_words, with_model={n: Scores(np.vstack(some)) for n, some in tables.items()})


def query_scores(similarity: Floats, relevant: Indices) -> Floats:
    """A row of `Scores.table`. A relevant document at −1 cannot be found.

    Among equals the relevant documents come last, so that no tie flatters.
    """
    found = relevant[relevant >= 0]
    precisions = np.zeros(len(relevant))
    if np.any(np.abs(similarity) > _TIE):  # or else the query has retrieved nothing
        others, hits = np.sort(np.delete(similarity, found)), np.arange(1, len(found) + 1)
        ahead = len(others) - np.searchsorted(others, np.sort(similarity[found])[::-1] - _TIE)
        precisions[: len(found)] = hits / (hits + ahead)
    best_from_here = np.maximum.accumulate(precisions[::-1])[::-1]
    # In whole numbers: 3 of 10 must reach a recall of 0.3.
    needed = np.maximum(-(-_TENTHS * len(relevant) // 10), 1)
    return np.append(precisions.mean(), best_from_here[needed - 1])


def _scored(similarities: Floats, relevant: Sequence[Indices]) -> Floats:
    return np.array([query_scores(*pair) for pair in zip(similarities, relevant, strict=True)])


def _directions(points: Points, size: int) -> Floats:
    leading = points.rows[:, :size]
    lengths = without_dust(np.linalg.norm(leading, axis=1), points.lengths) * (points.lengths > 0)
    return leading * inverse(lengths)[:, None]


def _sweep(dimensions: int) -> list[int]:
    """Choose the dimensions to score, closer at the start, where precision changes most."""
    if dimensions <= _SWEEP_POINTS:
        return list(range(1, dimensions + 1))
    sizes = np.linspace(1, np.sqrt(dimensions), _SWEEP_POINTS) ** 2
    return sorted(set(sizes.round().astype(int).tolist()))


def _notices(unknown: list[str], erased: list[str], relevant: Sequence[Indices]) -> list[str]:
    causes = {"with no known term": unknown, "that the recipe turns to zeros": erased}
    notices = [
        f"Queries {cause}, scored 0: {len(names):,} ({listed(names)})."
        for cause, names in causes.items()
        if names
    ]
    if missed := sum(int(np.count_nonzero(rows < 0)) for rows in relevant):
        notices.append(
            f"{counted(missed, 'relevant pair')} counted as missed: the document has no terms."
        )
    return notices
