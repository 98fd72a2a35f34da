"""The process that umap_layout.py starts. Jobs come on standard input, and lines go back."""

import inspect
import io
import os
import re
import sys
import warnings
from typing import Any, TextIO

import numpy as np


class _Progress(io.StringIO):
    """Stands in for the terminal that UMAP draws its bar on."""

    def __init__(self, answers: TextIO) -> None:
        super().__init__()
        self._answers = answers

    def write(self, text: str) -> int:
        if steps := re.search(r"(\d+)/([1-9]\d*)", text):
            print("progress", int(steps[1]) / int(steps[2]), file=self._answers, flush=True)
        return len(text)


def _compile_on_first_use() -> None:
    """Importing UMAP compiles every kernel that declares its types: a minute, nearly all unused."""
    import numba

    eager: Any = numba.njit

    def lazy(*arguments: Any, **options: Any) -> Any:
        is_bare = arguments and inspect.isfunction(arguments[0])
        return eager(*arguments, **options) if is_bare else eager(**options)

    vars(numba)["njit"] = lazy


def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    if hasattr(os, "nice"):
        os.nice(5)  # the pages come first
    warnings.simplefilter("ignore")
    _compile_on_first_use()
    from umap import UMAP

    while size := int.from_bytes(sys.stdin.buffer.read(8), "little"):
        job = np.load(io.BytesIO(sys.stdin.buffer.read(size)))
        model = UMAP(
            n_neighbors=job["near"].shape[1],
            metric="cosine",
            precomputed_knn=(job["near"], job["distances"].astype(np.float32)),
            force_approximation_algorithm=True,  # or it would search small data again itself
            compatibility_layout=True,
            random_state=0,
            tqdm_kwds={"disable": False, "file": _Progress(answers)},
        )
        layout = model.fit_transform(job["points"]).astype(np.float64)
        print("layout", layout.tobytes().hex(), file=answers, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (BrokenPipeError, KeyboardInterrupt):  # the app has ended
        os._exit(0)
