"""python -m tests.benchmarks [CORPUS]; needs the `bench` extra. See docs/performance.md."""

import tempfile
from pathlib import Path

import click

import splogcore as sc
from splogcore.runtime.threads import THREADS
from tests.benchmarks import (
    classroom,
    cleaning,
    core,
    growth,
    limits,
    queries,
    scaling,
    scoring,
    starting,
    toggling,
    vectors,
    visits,
    wheel,
)

PLAIN = {"encoding": "utf-8", "separator": "comma", "header_row": "1", "text_columns": "text"}
USUAL = ("count", "fit", "process", "wheel", "toggle", "tenfold")


@click.command()
@click.argument("source", default="sample:state-of-the-union-passages")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(
        [
            *USUAL,
            "million",
            "million-wheel",
            "class",
            "cleaning",
            "defaults",
            "start",
            "limits",
            "estimates",
            "queries",
            "attribution",
            "pages",
            "visit",
            "growth",
            "scoreboard",
            "chance",
            "vectors",
            "many-vectors",
        ]
    ),
    default=USUAL,
)
@click.option("--rounds", default=5, show_default=True)
@click.option("--against", type=Path, help="Another checkout, for the parts that take one.")
def main(source, only, rounds, against):
    """Time Splog and its peers on SOURCE. The millions, `class` and `cleaning` take minutes."""
    corpus = sc.read(source)
    print(f"{corpus}, {THREADS} threads, medians of {rounds}")
    with tempfile.TemporaryDirectory() as name:
        folder, table = Path(name), Path(source).resolve()
        # The usual script gets the same file, if it is one that it can read.
        guesses = {guess.option: guess.value for guess in corpus.receipt.guesses}
        if not guesses.items() >= PLAIN.items():
            table = folder / "corpus.csv"
            corpus.to_frame().to_csv(table, index=False)
        given = table if Path(source).exists() else source
        parts = {
            "count": lambda: core.counting(corpus, rounds),
            "fit": lambda: core.fitting(corpus, rounds),
            "process": lambda: core.whole_process(table, folder, rounds),
            "wheel": lambda: wheel.against_umap(table, folder, rounds, wheel.warm_umap()),
            "toggle": lambda: toggling.toggling(table, len(corpus), folder),
            "defaults": lambda: cleaning.by_default(given, against, rounds),
            "cleaning": lambda: cleaning.cost(corpus, table, rounds),
            "tenfold": lambda: scaling.tenfold(corpus, folder, rounds),
            "class": lambda: classroom.classroom(given, corpus, folder, rounds),
            "start": lambda: starting.cold_start(against, folder, rounds),
            "limits": lambda: limits.under_a_cap(given, folder),
            "estimates": lambda: limits.estimates(given),
            "queries": lambda: queries.under_a_budget(corpus, folder),
            "attribution": lambda: queries.attribution(corpus, folder),
            "pages": lambda: visits.under_a_budget(given, folder, against),
            "visit": lambda: visits.long_visit(given, folder, 2 * rounds, against),
            "growth": lambda: growth.growth(source, corpus, rounds),
            "scoreboard": lambda: scoring.scoreboard(source, corpus, against, folder, rounds),
            "chance": lambda: wheel.chance_against_the_fit(corpus, rounds),
            "vectors": lambda: vectors.against_the_usual(corpus, folder, rounds, wheel.warm_umap()),
            "many-vectors": lambda: vectors.many_short_texts(corpus, folder),
            "million": lambda: scaling.million(folder),
            "million-wheel": lambda: wheel.after_the_plane(
                scaling.generate(folder / "million.csv", 1_000_000), folder
            ),
        }
        for part in only:
            parts[part]()


if __name__ == "__main__":
    main()
