from functools import cache

import pytest

import splogcore as sc
from splogcore.reading.samples import samples
from tests.lessons.corpora import lesson_corpus


@pytest.fixture(scope="package")
def data_of():
    """One LessonCorpus a sample, so that the tests share its counts and fits."""

    @cache
    def data_of(name):
        return lesson_corpus(sc.read(f"sample:{name}"), samples()[name].colour)

    yield data_of
    data_of.cache_clear()


@pytest.fixture
def addresses(data_of):
    return data_of("state-of-the-union")


@pytest.fixture
def titles(data_of):
    return data_of("deerwester")
