"""The bytes that a stage takes at its peak. `--only estimates` sets them beside measured peaks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from splogcore.runtime.memory import Remedy, first_fitting, round_numbers
from splogcore.runtime.threads import BATCH_CHARACTERS

USUAL_DIMENSIONS = 100
_GRAM_SIDE, _GRAM_A_DIMENSION = 1_000, 8  # up to which the solver holds the short side's square


def of_reading(size: float) -> float:
    """A text file's bytes, its text, and that text in pieces."""
    return 3.3 * size


def of_row(cells: Sequence[str]) -> float:
    """Estimate a row that is being read, beside its text. Python shares the shortest strings."""
    return 370 + sum(110 if len(cell) > 1 else 20 for cell in cells)


def of_corpus(documents: float, characters: float, columns: int = 5) -> float:
    return documents * (330 + 30 * columns) + 1.5 * characters


def of_texts(texts: Sequence[str]) -> float:
    return of_corpus(len(texts), sum(map(len, texts)))


def of_counts(terms: float, cells: float) -> float:
    return 220 * terms + 22 * cells


def of_embedding(texts: float, width: int, graph: float = 0) -> float:
    """Estimate the stored vectors and a copy, and a model whose file has `graph` bytes."""
    return texts * (8 * width + 300) + 2.5 * graph


def of_finding(characters: float, longest: float, uses: float) -> float:
    """A concordance's places. Texts are searched a batch at a time, but each one whole."""
    batch = min(characters, BATCH_CHARACTERS + longest)
    return batch * (25 + 500 * uses / max(characters, 1)) + 30 * uses


def of_lines(lines: int, each: float) -> float:
    """Estimate a concordance's lines, with those that are being made."""
    return lines * (each + 40) + 2_000 * min(lines, 10_000)


class Job(NamedTuple):
    """The size of a matrix, and the bytes of the corpus beneath it."""

    rows: float
    terms: float
    cells: float
    corpus: float
    width: int = 0  # of the documents' vectors, if they are fitted

    def held(self, dimensions: int) -> float:
        """Estimate the bytes that it holds once it is fitted."""
        vectors = 8 * min(dimensions, self.rows, self.terms) * (self.rows + self.terms)
        vectors += 8 * self.rows * self.width  # in the store and in the fit
        return self.corpus + vectors + 20 * self.cells + 150 * self.rows + 280 * self.terms

    def to_fit(self, dimensions: int = USUAL_DIMENSIONS) -> float:
        short, long = sorted((self.rows, self.terms + self.width))
        kept = min(dimensions, short)
        spare_vectors = 8 * kept * max(4 * short, self.rows)
        square = short if short <= max(_GRAM_SIDE, _GRAM_A_DIMENSION * kept) else 3 * kept
        copies = (10 if self.rows >= self.terms else 24) * self.cells
        copies += self.width * (20 * self.rows + 8 * self.terms + 40 * short)
        return self.held(dimensions) + spare_vectors + 32 * square**2 + copies + 80 * long

    def alike(self, rows: float, cells: float) -> "Job":
        """Describe other counts of the same terms, with no text beneath them."""
        return Job(rows, self.terms, cells, of_corpus(rows, 0), self.width)

    def with_copies(self, dimensions: int, copies: float) -> float:
        """Estimate the bytes of the fit, with copies of its documents' scores."""
        scores = 8 * self.rows * min(dimensions, self.rows, self.terms)
        return self.held(dimensions) + copies * scores


Need: TypeAlias = Callable[[Job, int], float]  # of some work on a fit of this many dimensions


class Text(NamedTuple):
    """Running text, and at the most what counting it gives."""

    documents: int
    characters: float
    words: float
    terms: float
    cells: float

    def fitting_split(self, above: int, dimensions: int, work: Need = Job.to_fit) -> Remedy:
        """The shortest passages that leave room for these dimensions, or else for the usual."""

        def need(choice: tuple[int, int]) -> float:
            rows = self.words / choice[1] + self.documents
            job = Job(rows, self.terms, self.cells, of_corpus(rows, self.characters))
            return work(job, choice[0])

        usual = min(dimensions, USUAL_DIMENSIONS)
        lengths = round_numbers(above + 1, int(self.words / self.documents / 2))
        choices = ((kept, length) for kept in (dimensions, usual) for length in lengths)
        kept, split = first_fitting(choices, need) or (usual, "none")
        return {"split": split} | ({"dimensions": kept} if kept < dimensions else {})
