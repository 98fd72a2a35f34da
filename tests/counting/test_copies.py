import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from tests.themes import themed_frame

TEXTS = themed_frame(each=20)["text"].tolist()
STORY = " ".join(TEXTS[:60:10])
REPRINTS = [STORY, *(f"Paper{'x' * n} says {STORY}" for n in range(29)), STORY.upper()]


def shown(texts, **options):
    return sc.project(sc.fit(sc.count(texts, **options))).shown


def test_reprints_weigh_as_their_longest_alone_and_all_are_on_the_map():
    alone, reprinted = shown([*TEXTS, max(REPRINTS, key=len)]), shown(TEXTS + REPRINTS)
    assert len(reprinted) == len(TEXTS + REPRINTS)
    assert_allclose(reprinted[: len(TEXTS)], alone[:-1], atol=1e-9)
    each = shown(TEXTS + REPRINTS, copies="each")
    assert np.abs(each[: len(TEXTS)] - alone[:-1]).mean() > alone.mean() / 10


def test_the_order_of_the_rows_decides_nothing():
    texts = np.array(TEXTS + [f"{STORY} {word}" for word in ("bax", "dax", "fax")], object)
    order = np.random.default_rng(0).permutation(len(texts))
    assert_allclose(shown([*texts[order]]), shown([*texts])[order], atol=1e-9)


@pytest.mark.parametrize(("text", "copies"), [("bax " * 24 + "dax", 0), ("bax " * 24 + "daxx", 1)])
def test_short_answers_are_never_copies(text, copies):
    assert sc.count([*TEXTS, text, text]).copies.sum() == copies


def test_replies_that_share_only_what_is_removed_are_no_copies():
    replies = [f"> {STORY} {STORY[::-1]}\n{text[:110]}" for text in TEXTS[70:73]]
    assert sc.count(TEXTS + replies, remove="none").copies.sum() == 2
    assert sc.count(TEXTS + replies, remove="quoted-replies").copies.sum() == 0


def test_a_held_out_copy_takes_no_say_from_the_text_that_it_repeats(write):
    frame = pd.DataFrame({"text": [*TEXTS, STORY, f"Later: {STORY}"]})
    frame["wave"] = [1] * (len(TEXTS) + 1) + [2]
    counts = sc.count(sc.read(write("a.csv", frame.to_csv(index=False))), hold_out="wave=2")
    assert (counts.copies.sum(), counts.held_out.sum()) == (0, 1)


def test_versions_of_one_text_can_still_be_mapped():
    assert not sc.count(REPRINTS, min_docs=1).copies.any()


def test_the_methods_paragraph_says_so(splog, write, tmp_path):
    path = write("a.csv", pd.DataFrame({"text": TEXTS + REPRINTS}).to_csv(index=False))
    splog("map", path, "--out", out := tmp_path / "methods.txt")
    assert "leaving 30 texts to be projected" in " ".join(out.read_text("utf-8").split())
