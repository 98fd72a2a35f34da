"""What chance gives, where documents share a source or differ in length."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.export.subsets import subset_writer
from splogcore.runtime.files import in_memory
from tests.themes import WORDS

TRIES = 20


def texts_of(rng, lengths, odds=None):
    return [" ".join(rng.choice(WORDS[:60], length, p=odds)) for length in lengths]


def verdict_of(table):
    return table.attrs["notices"][0]


@pytest.fixture(scope="module")
def speakers():
    """Each speaker has words of their own, and a coin for each of the tries."""
    rng = np.random.default_rng(0)
    who = np.repeat(np.arange(24), 6)
    own = [rng.choice(WORDS, 12) for _ in range(24)]
    frame = pd.DataFrame({"speaker": [f"s{n}" for n in who]})
    frame["text"] = [" ".join(rng.choice(own[n], 30)) for n in who]
    coins = [rng.permutation([*"ht"] * 12)[who] for _ in range(TRIES)]
    return [sc.Study(frame.assign(coin=coin), dimensions=12, themes=6) for coin in coins]


def test_a_coin_for_each_speaker_is_seldom_found_real(speakers):
    def findings(study, **care):
        return [
            study.contrast("coin=h", **care)["beyond_chance"].any(),
            study.cross("theme", "coin", **care)["beyond_chance"].any(),
            study.cross("coin", "theme", **care)["beyond_chance"].any(),
        ]

    assert np.sum([*map(findings, speakers)], axis=0).max() <= 3
    assert np.sum([findings(one, apart="none") for one in speakers[:8]], axis=0).min() >= 4


def test_the_verdict_names_the_source_and_says_what_holds_without_it(speakers):
    study = speakers[0]
    alone = study.contrast("coin=h", apart="none")["beyond_chance"].sum()
    assert verdict_of(study.contrast("coin=h")).endswith(
        f"That takes each speaker as one. Taken one by one, these very documents differ in {alone} "
        "words."
    )
    said = verdict_of(study.attribute("coin", summary=True))
    assert "no more than chance could give. That takes each speaker as one." in said
    assert "these very documents can be told apart" in said


def test_a_rating_is_no_source():
    rng = np.random.default_rng(0)
    rating = rng.integers(1, 6, 200)
    texts = [
        f"{text} {'good' if n > 3 else 'poor'}"
        for text, n in zip(texts_of(rng, [8] * 200), rating, strict=True)
    ]
    frame = pd.DataFrame({"text": texts, "rating": rating, "glad": np.where(rating > 3, "y", "n")})
    first = sc.Study(frame).contrast("glad=y").iloc[0]
    assert (first["term"], first["beyond_chance"]) == ("good", True)


def test_copies_move_together():
    rng = np.random.default_rng(0)
    texts = texts_of(rng, [40] * 60)
    frame = pd.DataFrame({"text": texts + [texts[0].rpartition(" ")[0] + " unicorn"] * 30})
    frame["side"] = [*"ab"] * 30 + ["a"] * 30
    assert not sc.Study(frame, min_docs=1).contrast("side=a")["beyond_chance"].any()
    assert sc.Study(frame, min_docs=1, copies="each").contrast("side=a")["beyond_chance"].any()


def test_titles_among_abstracts_are_no_change_over_time():
    def moved(seed, **care):
        rng = np.random.default_rng(seed)
        years = rng.integers(1980, 2020, 300)
        lengths = np.where(years < 2000, rng.integers(5, 10, 300), rng.integers(40, 90, 300))
        frame = pd.DataFrame({"text": texts_of(rng, lengths), "year": years})
        return sc.Study(frame).trend("year", movers=True, **care)

    assert sum(moved(seed)["beyond_chance"].any() for seed in range(TRIES)) <= 3
    assert "Length goes with the time" in moved(0).attrs["notices"][-1]
    assert moved(0, any_length=True)["beyond_chance"].sum() > 20


def test_groups_that_length_alone_tells_apart_are_said_to_be_so():
    rng = np.random.default_rng(0)
    lengths = [*rng.integers(5, 10, 50), *rng.integers(40, 90, 50)]
    frame = pd.DataFrame({"text": texts_of(rng, lengths), "side": ["a"] * 50 + ["b"] * 50})
    assert "Length cannot be told from the group" in verdict_of(sc.Study(frame).contrast("side=a"))


def test_z_is_that_of_the_formula():
    rng = np.random.default_rng(0)
    lengths, y = rng.permutation(40) + 10, rng.random(40) < 0.25
    study = sc.Study(pd.DataFrame({"text": texts_of(rng, lengths), "y": y * 1}), min_docs=1)
    counts, found = study.counts(), study.contrast("y=1").set_index("term")
    roots = np.sqrt(counts.matrix.toarray() / counts.totals[:, None])
    total, variance, third = 0, 0, 0
    for band in np.split(np.argsort(lengths), 4):
        own, r = y[band] - y[band].mean(), roots[band]
        total = total + own @ r
        variance = variance + np.sum(own**2) * r.var(axis=0, ddof=1)
        third = third + np.sum(own**3) * np.mean((r - r.mean(axis=0)) ** 3, axis=0)
    z, g = total / np.sqrt(variance), third / variance**1.5
    expected = np.where(g * z > 1e-9, 6 / g * (np.cbrt(1 + g * z / 2) - 1), z)
    assert_allclose(found["z"][list(counts.terms)], expected, atol=1e-6)


def test_blanks_and_held_out_documents_are_not_the_rest():
    sides = ["a"] * 6 + ["b"] * 6 + [""] * 3 + ["unknown"] * 2
    texts = ["cat sun"] * 6 + ["dog sun"] * 6 + ["cat sun"] * 5
    study = sc.Study(pd.DataFrame({"text": texts, "side": sides}), hold_out="side=unknown")
    found = study.contrast("side=a")
    assert found.set_index("term")["documents_b"].to_dict() == {"cat": 0, "sun": 6, "dog": 6}
    assert found.attrs["notices"][-2:] == [
        "Not counted among the rest: 2 documents held out.",
        "Not counted among the rest: 3 documents with no side.",
    ]
    ticks = pd.DataFrame({"text": texts[:12], "tick": ["x"] * 6 + [""] * 6})
    assert sc.Study(ticks).contrast("tick=x")["documents_b"].max() == 6


def test_intervals_allow_for_bursts():
    rng, documents = np.random.default_rng(0), 2_000
    uses = rng.poisson(rng.gamma(0.15, 40, documents))
    counts = sc.count(pd.DataFrame({"war": uses, "other": np.full(documents, 2_000)}))
    counts.metadata["when"] = np.arange(documents) // 10
    found, rate = sc.trend(counts, "when", "war", period=1), 1e4 * uses.sum() / counts.totals.sum()
    assert np.mean((found["low"] <= rate) & (rate <= found["high"])) >= 0.92


def test_a_misspelt_word_leaves_the_others_in_the_trend():
    found = sc.Study("sample:synonyms").trend("position", ["bnak", "bank"], period=25)
    assert set(found["series"]) == {"bank"}
    assert "“bnak” is not in this corpus" in found.attrs["notices"][2]


@pytest.fixture
def survey(tmp_path):
    rng = np.random.default_rng(0)
    region = np.array(["north", "south"] * 60)
    is_dear = rng.random(120) < np.where(region == "north", 0.8, 0.1)
    frame = pd.DataFrame({"id": [f"r{n}" for n in range(120)], "region": region})
    frame["rating"] = (np.where(is_dear, 1, 4) + rng.integers(0, 2, 120)).astype(float)
    frame["number"] = np.arange(120) % 11
    frame.loc[0, "rating"] = np.nan
    frame["text"] = np.where(is_dear, "The price is high. ", "") + "Staff were kind. Kind staff."
    sets = [("id", "set"), *((one, "Price") for one in frame["id"][is_dear])]
    sets += [(one, "Even") for one in frame["id"][::4]]
    (path := tmp_path / "sets.csv").write_text("\n".join(map(",".join, sets)))
    frame.to_csv(tmp_path / "survey.csv", index=False)
    return frame.assign(is_dear=is_dear), (tmp_path / "survey.csv", "--sets", path, "--any-length")


def test_sets_are_counted_by_a_column(table, survey):
    frame, arguments = survey
    found = table("cross", *arguments, "--rows", "set", "--by", "region")
    assert ",".join(found) == "row,column,documents,share,expected,beyond_chance"
    price = found[found["row"] == "Price"].set_index("column")
    sizes = frame.groupby("region")["is_dear"].sum()
    assert price["documents"].to_dict() == sizes.to_dict()
    assert_allclose(price["share"], sizes / 60)
    assert_allclose(price["expected"], sizes.sum() / 2)
    assert price["beyond_chance"].all()
    outside = np.sum(~frame["is_dear"] & (frame.index % 4 > 0))
    said = sc.Study(arguments[0], sets=arguments[2]).cross("set").attrs["notices"]
    assert f"In none of these groups: {outside} documents." in said
    assert table("cross", *arguments, "--rows", "set")["documents"].tolist() == [sizes.sum(), 30]


def test_a_groups_mean_has_its_interval(table, survey):
    frame, arguments = survey
    found = table("cross", *arguments, "--rows", "set", "--mean", "rating")
    assert ",".join(found) == "row,documents,mean,low,high,beyond_chance"
    price, ratings = found.iloc[0], frame["rating"][frame["is_dear"]].dropna()
    assert (price["documents"], price["beyond_chance"]) == (len(ratings), True)
    assert price["mean"] == pytest.approx(ratings.mean())
    assert price["high"] - price["mean"] == pytest.approx(2 * ratings.sem(), rel=0.15)


def test_sentences_count_the_answers_that_mention_a_theme(survey):
    frame, (path, *_) = survey
    study = sc.Study(path, split="sentences", themes=2)
    themes, sizes = study.themes(), study.cross("theme")
    assert themes["documents"].tolist() == [240, frame["is_dear"].sum()]
    assert (
        themes["sources"].tolist() == sizes["documents"].tolist() == [120, frame["is_dear"].sum()]
    )
    assert_allclose(themes["share"], sizes["share"])
    path.with_suffix(".splog").write_bytes(in_memory(subset_writer(study)))
    assert sc.Study(path.with_suffix(".splog")).cross("theme").equals(sizes)
    assert study.cross("theme", mean="rating")["mean"][0] == pytest.approx(frame["rating"].mean())


def test_two_columns_are_crossed_over_all_who_answered_whatever_they_wrote():
    frame = pd.DataFrame({"region": ["north", "north", "south", "south"] * 15})
    frame["text"] = ["No comment", "slow rude staff", "slow late food", "rude late staff"] * 15
    frame["score"] = ["10", "4", "3", "5"] * 15
    frame.loc[len(frame)] = "south", "slow food", "Don't know"
    frame.loc[len(frame)] = "south", "", "1"
    found = sc.Study(frame, text_column="text").cross("region", mean="score")
    assert (found["mean"].tolist(), found["documents"].tolist()) == ([7, 4], [30, 30])
    assert found["beyond_chance"].all()
    assert found.attrs["notices"][2:] == [
        "1 row of the input left out, with no text.",
        "1 document left out, with no score or with “Don't know”.",
    ]
    by_theme = sc.Study(frame, text_column="text", themes=2).cross("theme", mean="score")
    assert "15 documents left out, with no counted word." in by_theme.attrs["notices"]


def test_a_long_answer_weighs_no_more_for_being_cut_into_passages():
    frame = pd.DataFrame({"region": ["north", "north", "south"] * 6, "rating": [1, 5, 3] * 6})
    frame["text"] = ["slow rude staff and late cold food " * 6, "kind staff", "fair food"] * 6
    found = sc.Study(frame, split=7).cross("region", mean="rating")
    assert (found["mean"].tolist(), found["documents"].tolist()) == ([3, 3], [12, 6])
    assert verdict_of(found).startswith("The whole texts' mean rating is 3.00.")


def test_a_cell_with_several_values_is_counted_under_each():
    frame = pd.DataFrame({"topics": ["work; sleep", "diet;sleep", "sleep; sleep", ""]})
    frame["text"] = ["owls hunt", "owls sleep", "voles sleep", "voles hunt"]
    found = sc.Study(frame, text_column="text").cross("topics").set_index("row")["documents"]
    assert found.to_dict() == {"work": 1, "sleep": 3, "diet": 1, "(blank)": 1}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rows region --mean region", "region is not one"),
        ("--rows region --by rating --mean rating", "Ask for one"),
        ("--rows regoin", "regoin"),
        ("--rows set", "no named sets"),
        ("--rows region --by rating --apart who", "who"),
    ],
)
def test_a_cross_that_has_no_answer_gets_a_message(splog, survey, flags, message):
    result = splog("cross", survey[1][0], *flags.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("flags", ["", "--by region", "--by number", "--mean rating"])
def test_a_cross_is_drawn(splog, survey, tmp_path, flags):
    result = splog(
        "cross", *survey[1], "--rows", "set", *flags.split(), "--out", tmp_path / "a.svg"
    )
    assert result.exit_code == 0, result.stderr
    assert ">Price<" in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize("grades", ["1;2;3;4;5", "Very poor;Poor;Fair;Good;Very good"])
def test_a_rating_is_no_source_however_it_is_written(grades):
    stars = np.arange(100) % 5
    frame = pd.DataFrame({"grade": np.array(grades.split(";"), object)[stars]})
    frame = frame.assign(
        happy=np.where(stars > 1, "y", "n"), text=np.where(stars > 1, "kind", "rude")
    )
    frame["text"] += " staff"
    frame.loc[0, "grade"] = "Don't know"
    study = sc.Study(frame, text_column="text")
    assert verdict_of(study.contrast("happy=y")) == "2 words differ by more than chance gives."
    if grades[0].isdecimal():
        assert len(study.changed(where="grade<=2").corpus()) == 39


def test_two_columns_are_crossed_alike_however_the_texts_are_cut():
    is_long = np.arange(60) % 2 == 0
    frame = pd.DataFrame({"channel": np.where(is_long, "mail", "chat"), "age": is_long * 9})
    frame["text"] = np.where(is_long, "Slow rude staff. " * 5, "Kind staff.")
    whole, *cut = (
        sc.Study(frame, split=split).cross("channel", "age") for split in (None, "sentences", 5)
    )
    assert whole["expected"].tolist() == [15] * 4
    assert all(one.equals(whole) for one in cut)
