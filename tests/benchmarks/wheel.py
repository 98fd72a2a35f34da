"""The theme wheel, against the usual way to a map of topics and against the plane."""

import resource
import subprocess
import sys
import time

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

import splogcore as sc
from splogcore.analysis.chance import ring_of
from splogcore.export.tables import table_writer
from splogcore.latent.coherence import coherence
from splogcore.latent.themes import default_count
from splogcore.runtime.files import save
from tests.benchmarks.core import rows_against_ours
from tests.benchmarks.measure import in_turn, print_table


def write(view, path):
    save({path: table_writer(view.to_frame(), ".csv", False, False)})


def warm_umap():
    """On few points and on many, for which it compiles different searches."""
    from umap import UMAP

    for points in (300, 4200):
        UMAP(metric="cosine", n_epochs=11).fit(np.random.default_rng(0).random((points, 100)))
    return UMAP


def against_umap(table, folder, rounds, umap):
    out = folder / "map.csv"

    def usual():
        frame = pd.read_csv(table, keep_default_na=False)
        weighted = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(frame.pop("text"))
        scores = normalize(TruncatedSVD(100, random_state=0).fit_transform(weighted))
        frame["theme"] = KMeans(default_count(len(frame)), random_state=0).fit_predict(scores)
        frame[["x", "y"]] = umap(metric="cosine").fit_transform(scores)
        frame.to_csv(out, index=False)

    def library():
        write(sc.project(sc.fit(sc.count(sc.read(table))), layout="wheel"), out)

    command = [sys.executable, "-m", "splogcore", "map", table, "--layout", "wheel", "--out", out]
    contenders = {
        "The library": library,
        "The command, with its start-up": lambda: subprocess.run(
            command, stderr=subprocess.DEVNULL, check=True
        ),
        "TfidfVectorizer, TruncatedSVD, KMeans, warm UMAP": usual,
    }
    rows = rows_against_ours(in_turn(contenders, rounds)[0])
    print_table("From the file to the wheel's table", ["", "Seconds", "Against ours"], rows)


def after_the_plane(table, folder):
    """One fit serves both. Run it alone for a true peak, which is in Linux's units."""
    start = time.perf_counter()
    space, rows = sc.fit(sc.count(sc.read(table))), []
    for layout, title in ("plane", "From the file to the plane's table"), ("wheel", "The wheel's"):
        write(sc.project(space, layout=layout), folder / "map.csv")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        rows.append([title, f"{time.perf_counter() - start:.1f}", f"{peak:,.0f}"])
        start = time.perf_counter()
    print_table(f"What the wheel adds to {space}", ["", "Seconds", "Peak MB so far"], rows)


def chance_against_the_fit(corpus, rounds):
    counts = sc.count(corpus)
    space = sc.fit(counts)
    view = sc.project(space, layout="wheel")
    groups = [theme.rows for theme in view.themes.members]

    def both():
        ring_of(space, view, "", 0)
        coherence(counts, space.features.fitted_rows, groups)

    contenders = {"The fit": lambda: sc.fit(counts), "The wheel's ring and the themes' test": both}
    rows = rows_against_ours(in_turn(contenders, rounds)[0])
    print_table("What chance costs", ["", "Seconds", "Against the fit"], rows)
