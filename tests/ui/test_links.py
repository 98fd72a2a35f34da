import base64
import zlib
from copy import deepcopy

import pytest

from splogcore.reading.parts import Condition, ReadOptions
from splogcore.reading.samples import sample_named
from splogcore.saving.settings import Settings
from splogcore.ui.session.link_format import NAMES, apply, query_of


def everything_changed():
    settings = Settings(
        reading=ReadOptions(
            text_columns=("a|b", "~c"),
            id_column="n",
            encoding="cp1252",
            separator="tab",
            header_row=0,
            split=200,
            matrix=False,
            sheet="1",
            where=(Condition("year", ">=", "1900"), Condition("note", "=", "=x")),
            drop_duplicates=True,
            ids=tuple(f"paper {n}" for n in range(900)),
        ),
        counting={
            "stop_words": ("le", "la"),
            "language": "fr",
            "min_docs": 3,
            "max_terms": 50,
            "numbers": True,
            "keep_negations": True,
            "stem": True,
            "ngrams": (1, 2),
            "unit": "characters",
            "rows": "words",
            "hold_out": ("author=a,b",),
        },
        dimensions=7,
        groups=3,
        toward=("x",),
        rotate_dimensions=4,
        axes=(2, 1),
        points="terms",
        scale="principal",
        colour="column:été",
        label="column:t",
        show_labels=False,
        with_terms=True,
        with_umap=True,
    )
    settings.steps |= {"distortion": "power", "exponent": 0.25}
    settings.flip = "y"
    return settings


def test_settings_survive_a_link_in_both_directions():
    sample = Settings.of_sample(sample_named("state-of-the-union"))
    for base, wanted in [
        (sample, everything_changed()),
        (everything_changed(), sample),
        (sample, Settings()),
    ]:
        settings = deepcopy(base)
        query = query_of(wanted, base)
        assert apply(query, settings) == []
        assert settings == wanted
        assert sum(map(len, query.values())) < 4000
    assert query_of(sample, sample) == {}


def test_the_released_names_stay():
    released = """text-columns id-column encoding separator sheet header-row split matrix transpose
        drop-duplicates where ids stop-words language min-docs max-terms numbers keep-negations stem
        ngrams unit rows hold-out preset size distortion weight length demean postnormalize exponent
        dimensions groups toward separate rotate rotate-dimensions axes flip points scale colour
        label show-labels with-terms with-umap"""
    assert set(released.split()) <= set(NAMES)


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
    settings = Settings()
    assert apply({name: value, "scale": "retained"}, settings) == [part]
    assert settings == Settings(scale="retained")


def test_a_link_cannot_name_a_file_of_stop_words():
    settings = Settings()
    apply({"stop-words": "pyproject.toml"}, settings)
    assert settings.counting == {"stop_words": ("pyproject.toml",)}
