import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis import attribution
from splogcore.analysis.attribution import told_apart
from splogcore.analysis.questions import concordances
from splogcore.analysis.questions.shuffling import Care
from splogcore.export.tables import table_writer
from splogcore.runtime.files import in_memory
from splogcore.study.questions import HowDiffer
from tests.themes import WORDS, themed_frame


@pytest.fixture(autouse=True)
def few_shuffles(monkeypatch):
    monkeypatch.setattr(attribution, "_SHUFFLES", (19, 19))


@pytest.fixture
def counted(write):
    def counted(frame, split=None, **counting):
        path = write("a.csv", pd.DataFrame(frame).to_csv(index=False))
        return sc.count(sc.read(path, text_column="text", split=split), **counting)

    return counted


def books(count=12, words=240):
    """Each has words of its own, which have nothing to do with its side."""
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(rng.choice(WORDS, 15), words)) for _ in range(count)]
    return pd.DataFrame({"side": [*"ab"] * (count // 2), "year": range(count), "text": texts})


def test_a_contrast_is_that_of_the_formula(table, themes):
    found = table(
        "contrast", themes, "--a", "theme=harp", "--b", "theme=flute", "--any-length"
    ).set_index("term")
    counts = sc.count(sc.read(themes))
    cells = pd.DataFrame(counts.matrix.toarray(), columns=counts.terms)[found.index]
    a, b = (counts.metadata["theme"] == name for name in ("harp", "flute"))
    roots = cells.div(counts.totals, axis=0) ** 0.5
    z = (roots[a].mean() - roots[b].mean()) / np.sqrt(roots[a | b].var() * (1 / 30 + 1 / 30))
    assert_allclose(found["z"], z, atol=1e-9)
    assert_allclose(found["rate_a"], 1e4 * cells[a].sum() / counts.totals[a].sum())
    assert list(found["documents_b"]) == list((cells[b] > 0).sum())
    assert found["z"].round(8).is_monotonic_decreasing
    assert set(found.index[found["beyond_chance"]]) == set(WORDS[24:48])
    again = (
        sc.contrast(counts, "theme=flute", "theme=harp", any_length=True)
        .set_index("term")
        .loc[found.index]
    )
    assert_allclose(again["z"], -found["z"], atol=1e-9)


def test_random_groups_of_bursty_text_seldom_give_a_word(counted):
    rng, frame = np.random.default_rng(1), books(30, 60)
    counts = counted(frame.assign(**{f"h{n}": rng.permutation(frame["side"]) for n in range(40)}))
    passed = [sc.contrast(counts, f"h{n}=a")["beyond_chance"].any() for n in range(40)]
    assert np.mean(passed) <= 0.1


def test_passages_of_one_document_are_not_evidence_of_each_other(counted):
    cut = counted(books(), split=20)
    assert not sc.contrast(cut, "side=a")["beyond_chance"].any()
    assert not sc.trend(cut, "year", movers=True)["beyond_chance"].any()
    assert sc.attribute(sc.fit(cut), "side", summary=True)["balanced_accuracy"][0] < 0.7
    assert sc.attribute(sc.fit(cut), "parent", summary=True)["balanced_accuracy"][0] > 0.9
    assert "only 2 sources" in sc.contrast(cut, "year=1", "year=2").attrs["notices"][0]
    # The control: the same passages, with nothing to say where they came from.
    loose = counted(cut.corpus.to_frame()[["side", "text"]])
    assert sc.contrast(loose, "side=a")["beyond_chance"].sum() > 5


def test_a_column_that_explains_the_groups_is_applied_and_chance_is_said(counted):
    frame = counted(books(), split=20).corpus.to_frame()[["side", "parent", "text"]]
    space = sc.fit(counted(frame.rename(columns={"parent": "book"}).assign(ink=[*"xyz"] * 48)))
    assert "each book as one" in sc.contrast(space, "side=a").attrs["notices"][0]
    assert not sc.contrast(space, "side=a", apart="Book")["beyond_chance"].any()
    together, apart = told_apart(space, "side", Care("none")), told_apart(space, "side")
    assert together.verdict.endswith(": more than chance gives.")
    assert "no more than chance" in apart.verdict
    assert "no more than chance" in told_apart(space, "ink").verdict
    confusion = sc.attribute(space, "side", "book", confusion=True).set_index("label")
    assert list(confusion.sum(axis=1)) == [72, 72]
    assert confusion.loc["a", "b"] + confusion.loc["b", "a"] == len(apart.astray)


@pytest.mark.parametrize("burst", [None, 2])
def test_intervals_hold_a_known_rate(burst):
    rng, periods, each = np.random.default_rng(0), 600, 20
    lengths = rng.integers(200, 800, periods * each)
    rates = 0.01 * (rng.gamma(burst, 1 / burst, len(lengths)) if burst else 1)
    uses = rng.binomial(lengths, rates)
    counts = sc.count(pd.DataFrame({"war": uses, "other": lengths - uses}))
    counts.metadata["when"] = rng.integers(periods, size=len(lengths))
    counts.metadata["kind"] = pd.array(rng.choice([*"ab"], len(lengths), p=[0.3, 0.7]), "str")
    found = sc.trend(counts, "when", "war", period=1)
    assert 0.92 <= np.mean((found["low"] <= 100) & (found["high"] >= 100)) <= 0.98
    shares = sc.trend(counts, "when", by="kind", period=1).query("series == 'a'")
    assert 0.92 <= np.mean((shares["low"] <= 0.3) & (shares["high"] >= 0.3)) <= 0.98


def test_a_change_is_called_real_when_it_is_and_seldom_otherwise(counted):
    rng, frame = np.random.default_rng(0), themed_frame(each=15)[:30].assign(year=range(30))
    counts = counted(frame.assign(**{f"y{n}": rng.permutation(30) for n in range(40)}))
    overs = ["year", *(f"y{n}" for n in range(40))]
    said = [sc.trend(counts, over, list(WORDS[:2])).attrs["notices"][0] for over in overs]
    assert said[0] == "More change than chance gives: “bax”, “baq”."
    assert sc.trend(counts, "year", list(WORDS[:2]), period=1).attrs["notices"][0] == said[0]
    assert np.mean([one.startswith("More") for one in said[1:]]) <= 0.1


def test_an_empty_period_is_a_gap_and_a_thin_one_has_no_interval(splog, write):
    rows = ["1990,war of the war"] * 5 + ["1992,peace war peace peace", ",war peace"]
    path = write("a.csv", "\n".join(["year,text", *rows]))
    result = splog(
        "trend", path, "--over", "year", "--term", "War", "--term", "of the", "--period", 1
    )
    lines = result.stdout.splitlines()
    assert lines[0] == "period,series,documents,value,low,high"
    *keys, low, high = lines[2].split(",")
    assert (keys, float(low) < 5_000 < float(high)) == (["1990", "of the", "5", "5000.0"], True)
    assert lines[3:] == [
        "1991,War,0,,,",
        "1991,of the,0,,,",
        "1992,War,1,2500.0,,",
        "1992,of the,1,0.0,,",
    ]
    assert "1 document left out, with no year: 7." in result.stderr


def test_what_rose_and_fell_is_found_and_themes_add_up(table, write):
    frame = themed_frame(each=20)[:40].assign(year=range(1900, 1940))
    path = write("a.csv", frame.to_csv(index=False))
    moved = table("trend", path, "--over", "year", "--movers")
    assert set(moved["term"][:12]) == set(WORDS[12:24])
    assert set(moved["term"][moved["beyond_chance"]]) == set(WORDS[:24])
    assert set(table("trend", path, "--over", "year")["series"]) <= set(WORDS[:24])
    shares = table("trend", path, "--over", "year", "--by", "theme_2")
    assert_allclose(shares.groupby("period")["value"].sum(), 1)
    space = sc.fit(sc.count(sc.read(path)))
    assert_allclose(sc.trend(space, "year", by="theme_2")["high"], shares["high"])
    by_theme = sc.contrast(space, "theme_2=1")
    assert list(by_theme["term"]) == list(table("contrast", path, "--a", "theme_2=1")["term"])
    assert "would differ from the rest even in noise" in by_theme.attrs["notices"][-1]


TEXTS = [
    "Taxes, TAX and taxed.Tax tax tax! The café's Cafe\u0301; CAFÉ ﬁne fine co\u00adoperate",
    "人人有权享有生命、自由和人身安全。人人有权 tax l'été U.S. 3.14 <b>tax</b> New York #tax",
    "> tax quoted\nso so so New\nYork, york http://tax.example.org/tax İstanbul",
]


@pytest.mark.parametrize(
    "counting",
    [
        {"stem": True, "numbers": True},
        {"ngrams": (1, 2), "stem": True},
        {"unit": "characters", "ngrams": 3, "max_terms": 25},
        {"unit": "pieces"},
        {"remove": ["markup", "addresses", "quoted-replies"], "keep": ["hashtags"]},
        {"terms": ["New York", "taxes = tax"], "ignore": ["fine"], "stop_words": "none"},
    ],
    ids=str,
)
def test_a_concordance_finds_just_the_uses_that_are_counted(counting):
    counts = sc.count(TEXTS, language="en", **counting)
    for term, cells in counts.to_frame().groupby("term"):
        found = sc.concordance(counts, term)["id"].value_counts().to_dict()
        assert found == dict(zip(cells["id"], cells["count"], strict=True)), term


def test_uses_are_placed_after_every_kind_of_space():
    spaces = [chr(code) for code in range(0x3002) if chr(code).isspace()]
    texts = [f"{space}Pear{space * 2}plum-PEAR{space}" for space in spaces]
    counts = sc.count(texts, language="en")
    assert sc.concordance(counts, "pear")["match"].tolist() == ["Pear", "PEAR"] * len(spaces)


def test_phrases_prefixes_and_words_that_are_not_counted_are_found_and_sorted():
    texts = ["We the People of the States.", "Zeal of\nthe  people; all people, and a peopled land"]
    counts = sc.count(texts, min_docs=2)

    def found(term, **more):
        return sc.concordance(counts, term, **more)

    assert found("OF THE").to_numpy().tolist() == [
        ["1", "We the People ", "of the", " States."],
        ["2", "Zeal ", "of the", " people; all people, and a peopled land"],
    ]
    assert list(found("peop*")["match"]) == ["People", "people", "people", "peopled"]
    assert list(found("the p*", where="id=2")["match"]) == ["the people"]
    assert [line[-7:] for line in found("people", sort="left")["left"]] == [
        "e; all ",
        "of the ",
        "We the ",
    ]
    assert [line[:4] for line in found("people", sort="right")["right"]] == ["; al", ", an", " of "]
    assert "not among the counted terms" in found("zeal").attrs["notices"][-1]
    assert len(sc.concordance(sc.count(texts, stem=True), "peoples")) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("contrast --a year>99", "Group A has no document"),
        ("contrast --a year>=0", "Group B has no document"),
        ("contrast --a year=3", "Group A has only one document"),
        ("contrast --a side=a --b year<4", "overlap: 2 documents would be on both sides (1, 3)"),
        ("contrast --a set=mine", "There is no set 'mine'"),
        ("trend --over side --term x", "Column side holds no dates or numbers"),
        ("trend --over year --term nosuch", "“nosuch” is not in this corpus"),
        ("trend --over year --period 100", "falls in one period"),
        ("trend --over year --by side --movers", "Give only one"),
        ("concordance --term nosuch*", "is not in this corpus"),
        ("concordance --term ?!", "is not in this corpus"),
        ("concordance --term *", "Give a word"),
    ],
)
def test_a_question_that_has_no_answer_gets_a_message(splog, write, arguments, message):
    name, *flags = arguments.split()
    result = splog(name, write("a.csv", books(6, 20).to_csv(index=False)), *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    "arguments",
    ["contrast --a side=<$a$>", "trend --over year --by side", "attribute --label-column side"],
)
def test_a_figure_names_its_groups_and_says_what_chance_gives(splog, write, tmp_path, arguments):
    name, *flags = arguments.split()
    path = write("a.csv", books().replace({"side": {"a": "<$a$>"}}).to_csv(index=False))
    assert splog(name, path, *flags, "--out", tmp_path / "a.svg").exit_code == 0
    figure = (tmp_path / "a.svg").read_text("utf-8")
    assert "&lt;$a$&gt;" in figure
    assert "than chance" in figure


def test_mosteller_and_wallaces_markers_lead(splog, corpora):
    flags = "--a", "author=Hamilton", "--b", "author=Madison", "--stop-words", "none"
    lines = splog("contrast", corpora / "federalist.csv", *flags).stdout.splitlines()
    first, *last = [
        (cells[0], cells[-1]) for cells in (one.split(",") for one in [lines[1], *lines[-3:]])
    ]
    assert (first, ("whilst", "true") in last) == (("upon", "true"), True)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".json", ".jsonl", ".parquet"])
@pytest.mark.parametrize("has_uses", [True, False])
def test_lines_that_are_streamed_give_the_file_of_the_whole(monkeypatch, suffix, has_uses):
    counts = sc.count(sc.read("sample:synonyms"))
    found = concordances.concordance_of(counts, "b*").among(np.full(len(counts.corpus), has_uses))
    whole = in_memory(table_writer(found.ordered("left").table, suffix, excel=True))
    monkeypatch.setattr(concordances, "_LINES_AT_ONCE", 3)
    streamed = in_memory(table_writer(found.ordered("left").parts(), suffix, excel=True))
    assert (len(found.places) > 6) == has_uses
    if suffix == ".parquet":
        pd.testing.assert_frame_equal(*(pd.read_parquet(io.BytesIO(f)) for f in (whole, streamed)))
    else:
        assert streamed == whole


def test_the_most_typical_texts_all_differ():
    texts = (
        ["love it"] * 6 + ["love the sound", "love the price"] + ["poor sound", "poor price"] * 2
    )
    frame = pd.DataFrame({"text": texts, "side": ["a"] * 8 + ["b"] * 4})
    typical = sc.Study(frame).answer(HowDiffer(("side=a",))).typical
    assert [len(rows) for rows in typical] == [3, 2]
