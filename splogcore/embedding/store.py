"""The vectors that have been made for a corpus, so that no text is embedded twice."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from splogcore.embedding import models, permission
from splogcore.embedding.encoder import encoder_for
from splogcore.runtime import costs, memory
from splogcore.runtime.progress import report
from splogcore.values.messages import SplogError, counted, shortened
from splogcore.values.vectors import Embed, KeyedVectors, VectorRows, checked_vectors

STAGE, FUNCTION = "Embedding the texts", "function "
_CHARACTERS_AT_ONCE = 25_000  # about a second's work, after which it can be cancelled
_USUAL_WIDTH, _MOST_OF_THE_BUDGET = 384, 0.25


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class VectorStore:
    """Vectors by model and text. It lives as long as its source, and a project saves it."""

    def __init__(self, saved: KeyedVectors | None = None) -> None:
        self._vectors: dict[str, dict[str, VectorRows]] = defaultdict(dict)
        self._functions: dict[str, Callable[[list[str]], Any]] = {}
        if saved:
            self._vectors[saved.name].update(zip(saved.keys, saved.rows, strict=True))

    def name_for(self, function: Callable[[list[str]], Any]) -> str:
        """Take a program's own function as a model, and give the name that it then goes by."""
        name = FUNCTION + getattr(function, "__name__", type(function).__name__)
        # A project may have brought the vectors of another function of that name.
        while self._functions.get(name, name if name in self._vectors else function) != function:
            name += "'"
        self._functions[name] = function
        return name

    def missing(self, model: str, texts: Sequence[str]) -> list[str]:
        """List the distinct texts that have yet to be embedded, the shortest first."""
        known = self._vectors[models.identity_of(model)]
        fresh = {text for text in texts if text and digest_of(text) not in known}
        return sorted(fresh, key=lambda text: (len(text), text))

    def vectors_of(self, model: str, texts: Sequence[str]) -> VectorRows:
        """Give the texts' vectors, and embed those that are new. An empty text has zeros."""
        known, digests = self._vectors[models.identity_of(model)], list(map(digest_of, texts))
        if missing := self.missing(model, texts):
            embed = self.embedder(model)
            with self._room(model, texts):
                self._make_room(known, digests)
                for some in _in_steps(missing):
                    # Another visitor may be at work on the same texts.
                    if fresh := [text for text in some if digest_of(text) not in known]:
                        known.update(zip(map(digest_of, fresh), embed(fresh), strict=True))
        if len({len(known[one]) for one in digests if one in known}) != 1:
            raise SplogError(f"The model {model} gave no vectors, or vectors of different lengths.")
        none = np.zeros_like(next(known[one] for one in digests if one in known))
        return np.array([known.get(digest, none) for digest in digests])

    def embedder(self, model: str) -> Embed:
        """Give the function from texts to vectors. It keeps nothing, so it suits a query."""
        if model in self._functions:
            return partial(_called, self._functions[model], model)
        return encoder_for(models.files_of(model))

    def can_embed(self, model: str) -> bool:
        """Whether the model can run without a download that nobody has asked for."""
        if model in self._functions:
            return True
        is_there = permission.was_asked_for(model) or models.at_hand(model)
        return bool(is_there) and not models.why_no_model_runs()

    def size(self, model: str) -> int:
        return len(self._vectors[models.identity_of(model)])

    def saved(self, model: str, only: Collection[str] | None = None) -> KeyedVectors | None:
        """Give a model's vectors for a project: all of them, or those of `only` these texts."""
        known = self._vectors[name := models.identity_of(model)].copy()
        keys = sorted(known.keys() if only is None else known.keys() & map(digest_of, only))
        return KeyedVectors(name, tuple(keys), np.array([known[k] for k in keys])) if keys else None

    def _room(self, model: str, texts: Sequence[str]) -> memory.Room:
        files = None if model in self._functions else models.at_hand(model)
        graph = files.graph.stat().st_size if files else 0
        need = costs.of_texts(texts) + costs.of_embedding(len(texts), _USUAL_WIDTH, graph)
        work = f"Embedding {counted(len(texts), 'text')}"
        return memory.taking(need, work, lambda: {"features": "words"})

    @staticmethod
    def _make_room(known: dict[str, VectorRows], wanted: Sequence[str]) -> None:
        """Drop the vectors of other cuts and cleanings, if they have come to fill the memory."""
        if not memory.fits(costs.of_embedding(len(known), _USUAL_WIDTH) / _MOST_OF_THE_BUDGET):
            for digest in known.keys() - wanted:
                known.pop(digest, None)


def in_steps(embed: Embed, texts: Sequence[str], stage: str) -> VectorRows:
    """Embed many texts that are not to be kept, with progress."""
    order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    found = np.vstack([embed(some) for some in _in_steps([texts[row] for row in order], stage)])
    return np.asarray(found[np.argsort(order)])


def _in_steps(texts: Sequence[str], stage: str = STAGE) -> Iterator[Sequence[str]]:
    ends = np.cumsum([len(text) + 10 for text in texts])
    cuts = np.flatnonzero(np.diff(ends // _CHARACTERS_AT_ONCE)) + 1
    for start, stop in zip([0, *cuts], [*cuts, len(texts)], strict=True):
        report(stage, ends[start] / ends[-1] if start else 0)
        yield texts[start:stop]


def _called(function: Callable[[list[str]], Any], name: str, texts: Sequence[str]) -> VectorRows:
    names = [f"“{shortened(text)}”" for text in texts]
    return checked_vectors(function(list(texts)), f"The result of {name}", names)
