"""Work whose time could grow faster than the corpus: a tenth of it, and all of it."""

from functools import partial

import numpy as np

import splogcore as sc
from splogcore.analysis.scores import KEPT_NEIGHBOURS, kept_among, nearest_others
from splogcore.export.data_files import loadings_frame
from splogcore.export.tables import table_writer
from splogcore.runtime.files import in_memory
from tests.benchmarks.measure import in_turn, print_table

_CHECKED = 2_000


def growth(source, corpus, rounds):
    space = sc.fit(sc.count(sc.read(source, split=50)))
    scores, xy, texts = space.documents.scores, sc.project(space).xy, list(corpus.texts)
    true = partial(nearest_others, most=KEPT_NEIGHBOURS, metric="cosine")
    works = {
        "Runs of 1 to 3 words": (texts, partial(sc.count, ngrams=(1, 3))),
        "Runs of 3 to 5 characters": (texts, partial(sc.count, unit="characters", ngrams=(3, 5))),
        "Loadings as a workbook": (
            loadings_frame(space),
            lambda frame: in_memory(table_writer(frame, ".xlsx")),
        ),
        f"True neighbours of {len(scores):,} passages": (scores, true),
    }
    rows = []
    for name, (whole, work) in works.items():
        runs = {step: partial(work, whole[::step]) for step in (10, 1)}
        seconds, results = in_turn(runs, rounds)
        rows.append(
            [name, *(f"{s:.2f}" for s in seconds.values()), f"{seconds[1] / seconds[10]:.1f}×"]
        )
    print_table("Growth", ["", "A tenth, s", "All, s", "Ratio"], rows)
    asked = np.random.default_rng(0).permutation(len(scores))[:_CHECKED]
    seconds, exact = in_turn({"": partial(true, scores, rows=asked)}, 1)
    found, exact = results[1][asked], exact[""]
    share = (found[:, :, None] == exact[:, None, :]).any(axis=2).mean()
    kept = (f"{kept_among(near, xy, asked).mean():.2%}" for near in (found, exact))
    print(f"\nOf the true neighbours, {share:.1%} are found. Kept: {', and exactly '.join(kept)}.")
    print(f"An exact search would take {seconds[''] * len(scores) / len(asked):.0f} s.")
