"""Sentence vectors, against the usual pipeline and against sentence-transformers."""

import os
import subprocess
import sys
import time

import numpy as np
import pandas as pd
from sklearn.cluster import HDBSCAN

import splogcore as sc
from splogcore.embedding import models, permission
from splogcore.embedding.encoder import encoder_for
from splogcore.embedding.store import in_steps
from tests.benchmarks.core import rows_against_ours
from tests.benchmarks.measure import in_turn, peak_megabytes, print_table

# It needs PyTorch, so it may live in another environment: name that one's Python here.
PEER = os.environ.get("SPLOG_PEER_PYTHON", sys.executable)
_PEER_PROGRAM = """
import json, sys
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
texts = json.load(open(sys.argv[1]))
model.encode(texts[:64])
print(flush=True)
for _ in sys.stdin:
    print(len(model.encode(texts)), flush=True)
"""


def against_the_usual(corpus, folder, rounds, umap):
    permission.ask_for(models.ENGLISH)
    encoder, texts = encoder_for(models.files_of(models.ENGLISH)), list(corpus.texts)
    pd.Series(texts).to_json(path := folder / "texts.json", orient="values")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([PEER, "-c", _PEER_PROGRAM, path], text=True, **pipes) as peer:

        def by_the_peer():
            print(file=peer.stdin, flush=True)
            return peer.stdout.readline()

        contenders = {"Splog": lambda: in_steps(encoder, texts, "")}
        if peer.stdout.readline():
            contenders["sentence-transformers"] = by_the_peer
        seconds, results = in_turn(contenders, rounds)
    print_table("Embedding", ["", "Seconds", "Against ours"], rows_against_ours(seconds))

    def usual():
        reduced = umap(n_components=5, min_dist=0, metric="cosine").fit_transform(vectors)
        return HDBSCAN(min_cluster_size=10, copy=True).fit_predict(reduced)

    vectors = results["Splog"]
    contenders = {
        "Splog, with counting": lambda: sc.Study(texts, vectors=vectors, layout="wheel").view(),
        "Warm UMAP and HDBSCAN, with no map": usual,
    }
    rows = rows_against_ours(in_turn(contenders, rounds)[0])
    print_table("From vectors to themes and a map", ["", "Seconds", "Against ours"], rows)


def many_short_texts(corpus, folder, count=100_000):
    """Each is the start of one text and the end of another, so that nearly all differ."""
    rng, words = np.random.default_rng(0), [text.split() for text in corpus.texts]
    pairs = rng.integers(len(words), size=(count, 2))
    texts = [" ".join(words[a][:6] + words[b][-6:]) for a, b in pairs]
    pd.DataFrame({"text": texts}).to_csv(table := folder / "short.csv", index=False)
    command = [sys.executable, "-m", "splogcore", "map", table, "--model", "default"]
    start = time.perf_counter()
    peak = peak_megabytes([*command, "--layout", "wheel"], stderr=subprocess.DEVNULL)
    row = [f"{len(set(texts)):,}", f"{time.perf_counter() - start:.0f}", f"{peak:,.0f}"]
    print_table(f"{count:,} short texts, to the wheel", ["Distinct", "Seconds", "Peak MB"], [row])
