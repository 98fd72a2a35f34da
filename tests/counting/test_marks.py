"""Names in capitals, inclusive endings and the ends of sentences: counted, and found again."""

import pytest

import splogcore as sc
from splogcore.counting.spans import uses_in

GERMAN = "Das ist nicht der Weg, und wir sind mit dem Hund auf der Straße."


def found(text, others=(), **options):
    """Each term of `text`, with its uses as written. They are as many as were counted."""
    counts = sc.count([text, *others], min_docs=1, remove="none", **options)
    [uses] = uses_in([text], counts.terms, counts.rules)
    written = {}
    for (start, stop), term in uses:
        written.setdefault(term, []).append(text[start:stop])
    cells = counts.to_frame().query("id == '1'")
    assert dict(cells[["term", "count"]].values) == {t: len(w) for t, w in written.items()}
    return written


@pytest.mark.parametrize("options", [{}, {"stem": True}, {"ngrams": (1, 2)}, {"terms": ["c++"]}])
@pytest.mark.parametrize("others", [[], [GERMAN, GERMAN + " Er ist da."]])
def test_names_in_capitals_are_no_stop_words(options, others):
    text = "They told us who said it: the US and the “WHO” fund IT, C++ and US-made cars."
    uses = found(text, others, **options)
    assert (uses["us"], uses["who"], uses["it"]) == (["US", "US"], ["WHO"], ["IT"])


@pytest.mark.parametrize(
    "text",
    ["WHO LEFT IT WITH US", "we just LOVE IT so much", "cats: IT'S THE best", "a BUS, FIT, WHOLE"],
)
def test_shouted_text_is_no_name(text):
    assert not {"us", "who", "it", "it's", "the"} & found(text).keys()


def test_a_name_alone_counts_and_can_be_sought_or_ignored():
    texts = ["IT", "the US army", "they told us of the army", "navy and army"]
    assert sc.search(sc.fit(counts := sc.count(texts)), "US")["id"][0] == "2"
    assert counts.terms == ("army", "it", "navy", "told", "us")
    assert "us" not in sc.count(texts, ignore="us").terms


@pytest.mark.parametrize(
    "mark", [":innen", "*innen", "_innen", "/innen", "/-innen", "(innen)", "*Innen", ".innen"]
)
def test_an_inclusive_ending_stays_with_its_word(mark):
    uses = found(f"Die Lehrer{mark} sind innen", stop_words="none")
    assert uses["lehrerinnen"] == [f"Lehrer{mark}".rstrip(")")]
    assert uses["innen"] == ["innen"]


def test_short_endings_are_joined_only_in_german():
    assert found("jede:r Lehrer*in außen/innen", language="de", stop_words="none").keys() == {
        *("jeder", "lehrerin", "außen", "innen")
    }
    assert found("log_in", stop_words="none").keys() == {"log", "in"}


@pytest.mark.parametrize(
    "end",
    [
        ". ",
        "! ",
        "? ",
        ".” ",
        ".\n",
        "\n\n",
        "\r\n\r\n",
        " . ",
        ".",
        "… ",
        "\n- ",
        "。",
        " in 2020. ",
    ],
)
def test_a_run_ends_with_its_sentence(end):
    uses = found(f"Deep river{end}Parking costs", ngrams=(2, 3), language="en")
    assert uses.keys() == {"deep river", "parking costs"}


@pytest.mark.parametrize("text", ["Dr. Quill", "U.S. army", "E. coli", "deep\nriver", "red, white"])
def test_a_run_goes_on_past_a_short_form_or_a_line_end(text):
    assert list(found(text, ngrams=2).values()) == [[text]]


@pytest.mark.parametrize(
    ("language", "text", "term"),
    [
        ("de", "Kolleg(inn)en", "kolleginnen"),
        ("fr", "enseignant.e.s", "enseignantes"),
        ("fr", "salarié-e-s", "salariées"),
        ("fr", "citoyen(ne)s", "citoyennes"),
    ],
)
def test_an_inclusive_plural_is_one_word(language, text, term):
    assert found(text, language=language) == {term: [text]}


def test_a_text_with_no_sign_of_its_language_is_in_the_main_one():
    english = ["It is not the way, and we are with the dog on the road."] * 6
    assert found("war crimes", [*english, *[GERMAN] * 3]).keys() == {"war", "crimes"}
