from functools import cache

import pytest

import splogcore as sc
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.reading.samples import samples


def _other_axes(scores):
    """Takes UMAP's place, which has its own test: a plane that is not the SVD's best."""
    return scores[:, [0, -1]]


@pytest.fixture(scope="package")
def data_of():
    """One LessonCorpus a sample, so that the tests share its counts and fits."""

    @cache
    def data_of(name):
        return LessonCorpus(
            sc.read(f"sample:{name}"), colour=samples()[name].colour, layout=_other_axes
        )

    yield data_of
    data_of.cache_clear()


@pytest.fixture
def addresses(data_of):
    return data_of("state-of-the-union")


@pytest.fixture
def titles(data_of):
    return data_of("deerwester")
