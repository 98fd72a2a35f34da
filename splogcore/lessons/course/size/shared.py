"""What several steps of this lesson use."""

import pandas as pd

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots
from splogcore.lessons.experiments.tools import sizes
from splogcore.values.arrays import Floats


def by_size(bench: Bench, xy: Floats, labels: int = 0) -> Dots:
    counts = bench.counts()
    return Dots(
        xy, counts.ids, labels, pd.Series(sizes(counts).round().astype(int), name="Words counted")
    )
