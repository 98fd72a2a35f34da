"""Run a sentence model with ONNX Runtime."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from splogcore.embedding import permission
from splogcore.embedding.models import (
    ENGLISH,
    POOLING,
    TOKENIZER,
    WINDOW,
    ModelFiles,
    files_of,
    identity_of,
)
from splogcore.runtime.threads import in_threads
from splogcore.values.arrays import Indices, unit
from splogcore.values.vectors import NoModelError, VectorRows

USUAL_WINDOW, _TOKENS_AT_ONCE = 256, 512


class Encoder:
    """Texts -> vectors of length 1.

    A long text is cut into equal windows, and its vector is their mean. Only windows of one
    length share a batch, so nothing is padded and no vector depends on another text.
    """

    def __init__(self, files: ModelFiles) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports by default, from its import on
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A batch to a thread is half as fast again as threads within a batch.
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(files.graph, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(files.folder / TOKENIZER)).compile()
        self._takes_first = _setting(files.folder / POOLING, "pooling_mode_cls_token", False)
        [marked] = self._tokens(["a"], add_special_tokens=True)
        [bare] = self._tokens(["a"])
        start = marked.index(bare[0])
        self._opening, self._closing = marked[:start], marked[start + len(bare) :]
        window = _setting(files.folder / WINDOW, "max_seq_length", USUAL_WINDOW)
        self._room = window - len(marked) + len(bare)
        # A model that is quantized as it runs scales each batch by its contents.
        tokens = self._tokens(["One day it rained on the hills.", "Taxes rose by half again!"])
        pair = np.array([one[:5] for one in tokens])
        alone = self._run(pair[:1])
        self._may_batch = np.allclose(self._run(pair)[:1], alone, rtol=0, atol=1e-6)
        self.width: int = alone.shape[1]

    def __call__(self, texts: Sequence[str]) -> VectorRows:
        windows = [
            (row, window)
            for row, tokens in enumerate(self._tokens(texts))
            if tokens
            for window in np.array_split(tokens, -(-len(tokens) // self._room))
        ]
        batches = []
        for length, alike in groupby(sorted(windows, key=_length), _length):
            some, step = list(alike), max(_TOKENS_AT_ONCE // length, 1) if self._may_batch else 1
            batches += [some[start : start + step] for start in range(0, len(some), step)]
        sums = np.zeros((len(texts), self.width))
        found = in_threads(lambda batch: self._run(np.array([one[1] for one in batch])), batches)
        for batch, vectors in zip(batches, found, strict=True):
            np.add.at(sums, [row for row, _ in batch], vectors)
        return unit(sums).astype(np.float32)

    def _tokens(self, texts: Sequence[str], add_special_tokens: bool = False) -> list[list[int]]:
        encoded = self._tokenizer.encode_batch(
            list(texts),
            add_special_tokens=add_special_tokens,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return [one.ids for one in encoded]

    def _run(self, windows: Indices) -> VectorRows:
        ends = (
            np.tile(np.array(end, int), (len(windows), 1)) for end in (self._opening, self._closing)
        )
        ids = np.hstack([next(ends), windows, next(ends)]).astype(np.int64)
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        inputs = {one.name: known[one.name] for one in self._session.get_inputs()}
        # A graph that pools the tokens itself has an output with one vector for each window.
        output = min(self._session.run(None, inputs), key=np.ndim)
        if output.ndim == 3:
            output = output[:, 0] if self._takes_first else output.mean(axis=1)
        return unit(output)


@lru_cache(2)
def encoder_for(files: ModelFiles) -> Encoder:
    try:
        return Encoder(files)
    except MemoryError:
        raise
    except Exception as error:  # neither library has a common class for its errors
        raise NoModelError(
            f"The model in {files.folder.name} cannot be run ({type(error).__name__}). It must be "
            "a sentence model in ONNX form. The words can still be mapped without it."
        ) from error


def _length(window: tuple[int, Indices]) -> int:
    return len(window[1])


def _setting(path: Path, name: str, otherwise: Any) -> Any:
    return (json.loads(path.read_bytes()).get(name) if path.is_file() else None) or otherwise


def start_with(name: str, resolved: str) -> None:
    """Make a model the one that the app offers. It is loaded now, so as to fail for no visitor."""
    is_default = name == permission.DEFAULT
    permission.ask_for(resolved := resolved or (ENGLISH if is_default else name))
    encoder_for(files_of(resolved))
    permission.usual = name if is_default else identity_of(name)
