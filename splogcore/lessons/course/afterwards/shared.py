"""What several steps of this lesson use."""

from dataclasses import replace

from splogcore.lessons.bench import Bench
from splogcore.lessons.experiments import demeaning
from splogcore.transform.recipe import Recipe

WAYS = {"none": "nothing", "l2": "rows to length 1", "standardize": "columns to length 1"}


def recipe_of(way: str) -> Recipe:
    return replace(Recipe.preset("style"), postnormalize=way)


def square_of(bench: Bench, way: str) -> demeaning.Square:
    return bench.run(demeaning.square, bench.counts(), recipe_of(way))
