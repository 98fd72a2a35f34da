import base64
import zlib

import pytest

from splogcore.settings.declared import SETTINGS, Settings
from splogcore.settings.links import query_of, settings_in
from splogcore.study.sources import of_sample
from tests.settings import examples


def test_settings_survive_a_link_in_both_directions():
    sample = of_sample("state-of-the-union").opening
    changes = {name: examples.values_of(name)[-1] for name in SETTINGS}
    everything = Settings(**changes | {"ids": tuple(f"paper {n}" for n in range(900))})
    for base, wanted in [(sample, everything), (everything, sample), (sample, Settings())]:
        query = query_of(wanted, base)
        assert settings_in(query, base) == (wanted, [])
        assert sum(map(len, query.values())) < 4000
    assert query_of(sample, sample) == {}


@pytest.mark.parametrize(
    "part",
    [
        "distortion=cube",
        "exponent=nan",
        "dimensions=9999",
        "axes=1,1",
        "axes=1",
        "ngrams=3,1",
        "split=-1",
        "where=year",
        "stem=yes",
        "ids=~",
        "ids=~AAAA",
        "toward=~" + base64.urlsafe_b64encode(zlib.compress(b'{"a": 1}')).decode(),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_taken(part):
    name, value = part.split("=", 1)
    found = settings_in({name: value, "scale": "retained"}, Settings())
    assert found == (Settings(scale="retained"), [part])


@pytest.mark.parametrize(
    ("text", "stop_words"),
    [
        ("english", "english"),
        ("FR", "fr"),
        ("auto", "auto"),
        ("none", "none"),
        ("le|la", ("le", "la")),
        ("pyproject.toml", ("pyproject.toml",)),  # a word, and never a file
    ],
)
def test_stop_words_mean_what_they_mean_to_the_command(text, stop_words):
    base = Settings(stop_words=("other",))
    assert settings_in({"stop-words": text}, base)[0].stop_words == stop_words


@pytest.mark.parametrize("words", [("it",), ("none",), ("auto",), (), ("a|b", "c"), ("~",)])
def test_a_list_that_looks_like_something_else_stays_a_list(words):
    settings = Settings(stop_words=words)
    assert settings_in(query_of(settings, Settings()), Settings())[0] == settings


def test_an_axis_keeps_its_way_round_unless_the_link_says_otherwise():
    opening = of_sample("state-of-the-union").opening
    flips = [settings_in({"axes": axes}, opening)[0].flip for axes in ("1,2", "2,1", "1,3")]
    assert flips == ["y", "x", "none"]
