import shlex

import numpy as np
import pandas as pd
import pytest

import splogcore as sc
from tests.themes import WORDS, themed_frame


def with_an_outlier():
    frame = themed_frame()
    frame.loc[0, "text"] = "zuzz zux " * 400
    return frame


def with_varied_lengths():
    rng = np.random.default_rng(0)
    words, zipf = np.char.add(WORDS[:, None], WORDS[:8]).ravel(), 1 / np.arange(1, 1681)
    sizes = np.geomspace(100, 2000, 60).astype(int)
    return pd.DataFrame(
        {"text": [" ".join(rng.choice(words, n, p=zipf / zipf.sum())) for n in sizes]}
    )


def with_flat_documents():
    frame = themed_frame()
    frame.loc[:1, "text"] = ["bax dax fax", "bax baq"]
    return frame


def with_copies():
    frame = themed_frame()
    frame.loc[1:3, "text"] = frame["text"][0]
    return frame


def with_the_same_short_answers():
    frame = themed_frame()
    frame.loc[:9, "text"] = "bax bax dax"
    return frame


def with_four_equal_themes():
    """Each is the same documents over other words, so axes 1, 2 and 3 tie."""
    picks = np.random.default_rng(0).integers(0, 12, (10, 30))
    return pd.DataFrame(
        {"text": [" ".join(WORDS[row + 12 * n]) for n in range(4) for row in picks]}
    )


CASES = {
    "mean": (themed_frame, "--preset tfidf"),
    "length": (with_varied_lengths, "--preset rank"),
    "erased": (with_flat_documents, "--distortion splog"),
    "outlier": (with_an_outlier, "--size none --distortion none"),
    "duplicates": (with_copies, "--copies each"),
    "unstable": (with_four_equal_themes, ""),
}


@pytest.mark.parametrize("code", CASES)
def test_each_fires_and_its_remedy_clears_it(table, write, code):
    make, flags = CASES[code]
    command = ["diagnose", write("corpus.csv", make().to_csv(index=False)), *flags.split()]
    found = table(*command).set_index("code")["message"]
    remedy = shlex.split("--" + found[code].partition(": --")[2])
    assert code not in list(table(*command, *remedy)["code"])


def test_all_stay_quiet_on_a_sound_map(splog, themes):
    result = splog("diagnose", themes)
    assert result.stdout == "code,message\n"
    assert "Nothing to report" in result.stderr


@pytest.mark.parametrize(
    ("code", "make", "flags"),
    [
        ("mean", themed_frame, "--preset tfidf --axes 2,3"),
        ("length", with_varied_lengths, "--distortion none"),
        ("erased", with_flat_documents, ""),
        ("outlier", with_an_outlier, "--length l2"),
        ("duplicates", lambda: with_copies().drop([2, 3]), "--copies each"),
        ("duplicates", with_copies, ""),
        ("duplicates", with_the_same_short_answers, ""),
        ("unstable", with_four_equal_themes, "--dimensions 2"),
    ],
)
def test_each_stays_quiet_on_the_near_miss(table, write, code, make, flags):
    path = write("corpus.csv", make().to_csv(index=False))
    assert code not in list(table("diagnose", path, *flags.split())["code"])


@pytest.mark.parametrize("name", ["state-of-the-union", "synonyms", "deerwester", "smoking"])
def test_the_samples_open_with_none(table, name):
    assert table("diagnose", f"sample:{name}").empty


@pytest.mark.parametrize("name", ["books.csv", "federalist.csv", "med/docs.csv", "cisi/docs.csv"])
def test_real_corpora_get_none_by_default_and_mean_under_raw_counts(corpora, name):
    counts = sc.count(sc.read(corpora / name))
    assert sc.diagnose(sc.fit(counts, dimensions=3)).empty
    assert "mean" in list(sc.diagnose(sc.fit(counts, sc.Recipe(), 3))["code"])
