"""A study as a notebook uses it."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.study import stages


@pytest.fixture
def frame():
    """Out of order, with a repeated label, and with rows that can have no place."""
    frame = sc.read("sample:synonyms").to_frame()[["text", "topic"]]
    frame.loc[[2, 5, 9], "text"] = [None, "", "the and of"]
    frame["day"] = pd.date_range("2021-01-01", periods=len(frame), freq="20D")
    return frame.set_axis([7, 7, *range(100, 75, -1)])


def test_a_column_of_themes_goes_back_into_the_frame(frame):
    before = frame.copy()
    study = sc.Study(frame, distortion="rank", themes=3)
    assert_frame_equal(frame, before)
    frame["theme"] = study.view().to_frame()["theme"]
    assert np.flatnonzero(frame["theme"] == "").tolist() == [2, 5, 9]
    for number, size in study.themes()[["theme", "documents"]].to_numpy():
        texts = frame["text"][frame["theme"] == number]
        assert sorted(texts) == sorted(study.changed(where=f"theme={number}").corpus().texts)
        assert len(texts) == size


def test_every_table_of_documents_lines_up_under_a_filter(frame):
    study = sc.Study(frame, where="topic!=money", drop_duplicates=True)
    is_placed = (frame["topic"] != "money").to_numpy() & ~np.isin(range(len(frame)), [2, 5, 9])
    for table in study.view().to_frame(), study.attribute("topic"):
        assert table.index.equals(frame.index)
        assert table["id"][is_placed].tolist() == list(study.view().ids)
    assert study.view().to_frame()["x"].notna().tolist() == is_placed.tolist()
    [label] = study.search(frame["text"].iloc[3], top=1).index
    assert label == frame.index[3]


def test_passages_keep_the_label_of_their_row(frame):
    table = sc.Study(frame[2:], split=5).view().to_frame()
    assert (table["topic"] == frame[2:]["topic"][table.index]).all()


def test_a_list_a_series_a_file_and_a_frame_are_read_alike(frame, tmp_path):
    frame.to_csv(path := tmp_path / "a.csv", index=False)
    views = [
        sc.Study(one).view() for one in (frame, frame["text"], list(frame["text"]), path, [path])
    ]
    for view in views:
        assert np.allclose(view.xy, views[0].xy)
    assert len(views[2].to_frame()) == len(frame)
    assert_frame_equal(sc.read(frame).to_frame(), sc.read(path).to_frame())


def test_an_index_of_names_gives_the_ids_and_a_frame_of_numbers_is_counts():
    named = sc.read("sample:synonyms").to_frame().set_index("id").rename_axis(None)
    assert sc.Study(named).view().ids == tuple(named.index)
    counts = sc.count(sc.read("sample:smoking"))
    table = pd.DataFrame(counts.matrix.toarray(), counts.ids, counts.terms)
    assert_frame_equal(
        sc.Study(table).view().to_frame().reset_index(drop=True),
        sc.Study("sample:smoking").view().to_frame(),
    )


def test_it_shows_the_interactive_map_with_the_text_as_text(frame):
    frame["topic"] = frame["topic"] + '"></iframe><img src=x>'
    html = sc.Study(frame, themes=3, colour="Topic")._repr_html_()
    assert re.findall(r"<\w+", html) == ["<iframe", "<small"]
    assert 'import "page.js"' in unescape(html)
    assert "1 document set aside" in html


def test_a_changed_study_shares_what_is_computed(frame, monkeypatch):
    fits = []
    monkeypatch.setattr(stages, "fit", lambda *given: fits.append(given) or sc.fit(*given))
    study = sc.Study(frame)
    other = study.changed(demean="none")
    for one in study, other, study.changed(themes=2), other:
        one.view()
    assert len(fits) == 2
    assert (study.settings.demean, other.counts()) == ("both", study.counts())


def test_a_saved_study_opens_with_its_settings(frame, tmp_path):
    study = sc.Study(frame, preset="tfidf", themes=3, where="topic!=money")
    study.save(path := tmp_path / "work.splog")
    assert sc.Study(path).settings == study.settings
    assert np.allclose(sc.Study(path).view().xy, study.view().xy)
    assert sc.Study(path, corpus_only=True).settings == sc.Study(frame).settings
    study.save(tmp_path / "map.svg")
    assert (tmp_path / "map.svg").read_text().count("<svg") == 1


WRONG = [None, 0, -1, 2.5, True, "", "nonsense", [], ["a", 1], {"a": 1}, np.ones(2), object()]
WRONG += ["a\0b"]


def tries(calls):
    """Each either works or names the mistake. Returns how many named one."""
    named = 0
    for call in calls:
        try:
            call()
        except sc.SplogError:
            named += 1
    return named


@pytest.mark.parametrize("name", [*vars(sc.Study("sample:smoking").settings), "preset", "sets"])
def test_any_mistake_in_a_setting_raises_splog_error(frame, name, monkeypatch):
    monkeypatch.setattr("splogcore.counting.patterns._TOO_SHORT_TO_BE_SLOW", 10**6)
    calls = (lambda one=one: sc.Study(frame, **{name: one}).view() for one in WRONG)
    assert tries(calls) > 0


@pytest.mark.parametrize(
    "ask",
    [
        lambda _, wrong: sc.Study(wrong).view(),
        lambda study, wrong: study.themes(wrong),
        lambda study, wrong: study.contrast(wrong),
        lambda study, wrong: study.contrast("topic=money", wrong),
        lambda study, wrong: study.contrast("topic=money", apart=wrong),
        lambda study, wrong: study.trend(wrong),
        lambda study, wrong: study.trend("day", wrong),
        lambda study, wrong: study.trend("day", by=wrong),
        lambda study, wrong: study.trend("day", period=wrong),
        lambda study, wrong: study.trend("day", movers=wrong),
        lambda study, wrong: study.attribute(wrong),
        lambda study, wrong: study.attribute("topic", summary=wrong),
        lambda study, wrong: study.attribute("topic", wrong),
        lambda study, wrong: study.concordance(wrong),
        lambda study, wrong: study.concordance("bank", where=wrong),
        lambda study, wrong: study.concordance("bank", sort=wrong),
        lambda study, wrong: study.search(wrong),
        lambda study, wrong: study.search("bank", wrong),
        lambda study, wrong: study.save(wrong),
    ],
)
def test_any_mistake_in_a_question_raises_splog_error(frame, ask):
    study = sc.Study(frame)
    assert tries(lambda one=one: ask(study, one) for one in WRONG) > 0


def test_a_misspelt_setting_is_named(frame):
    with pytest.raises(sc.SplogError, match=r"no setting 'distorsion'\. Did you mean distortion"):
        sc.Study(frame, distorsion="rank")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda frame: sc.Study(frame, "text"), "too many positional arguments"),
        (lambda frame: sc.Study(frame).view(axes=(1, 3)), r"'axes'.*changed\(\)"),
        (lambda frame: sc.Study(frame).themes(themes=3), r"'themes'.*changed\(\)"),
        (lambda frame: sc.Study(frame).trend(), "missing a required argument: 'over'"),
        (lambda frame: sc.Study(frame, where=frame.topic == "money"), "not as a mask"),
        (lambda frame: sc.Study(frame).contrast(frame.topic == "money"), "not as a mask"),
        (lambda frame: sc.Study(frame).contrast(None), "Give group A"),
        (lambda frame: sc.Study(frame).cross(frame.topic), "the name of a column"),
        (lambda frame: sc.Study(frame).search(["bank", "loan"]), "as one text"),
    ],
)
def test_a_habit_from_pandas_is_told_what_to_do_instead(frame, slip, cause):
    with pytest.raises(sc.SplogError, match=cause):
        slip(frame)


@pytest.mark.parametrize("setting", ["ids", "toward"])
def test_index_numbers_are_not_taken_for_ids_which_would_be_the_rows_above(frame, setting):
    frame = frame.reset_index(drop=True)
    with pytest.raises(sc.SplogError, match="index numbers are not"):
        sc.Study(frame, **{setting: frame.index[10:20]})
    ids = sc.Study(frame).view().to_frame()["id"][10:20]
    assert sc.Study(frame, ids=ids).corpus().texts == tuple(frame["text"][10:20])
