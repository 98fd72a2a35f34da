from functools import cache

import pytest

import splogcore as sc
from splogcore.lessons.bench import Bench
from splogcore.reading.samples import samples


def _other_axes(scores):
    """Takes UMAP's place, which has its own test: a plane that is not the SVD's best."""
    return scores[:, [0, -1]]


@pytest.fixture(scope="package")
def bench_of():
    """One bench a sample, so that the tests share its counts and fits."""

    @cache
    def bench_of(name):
        return Bench(sc.read(f"sample:{name}"), colour=samples()[name].colour, layout=_other_axes)

    yield bench_of
    bench_of.cache_clear()


@pytest.fixture
def addresses(bench_of):
    return bench_of("state-of-the-union")


@pytest.fixture
def titles(bench_of):
    return bench_of("deerwester")
