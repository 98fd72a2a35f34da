"""Settings change only when someone changes them, and every change can be taken back."""

import random
from dataclasses import FrozenInstanceError
from threading import Thread

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import splogcore as sc
from splogcore.analysis.diagnoses import diagnoses
from splogcore.reading.parts import File
from splogcore.settings.changes import differences
from splogcore.settings.declared import SETTINGS, UNTURNED, Settings
from splogcore.settings.links import settings_in
from splogcore.ui.shared.recipe_panel import take_clicks
from tests.settings import examples
from tests.themes import themed_frame
from tests.ui.driving import Visit

# UMAP has its own tests, and takes many seconds.
CHANGEABLE = [name for name in SETTINGS if name != "with_umap"]


@pytest.fixture
def awkward(tmp_path):
    examples.write_into(tmp_path)
    return Visit(
        "sample=smoking", files=[File(examples.NAME, (tmp_path / examples.NAME).read_bytes())]
    )


def state_of(visit):
    return visit.session.settings, visit.link, None if visit.has_failed else visit.view.xy.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_random_changes_are_all_undone_and_redone(awkward, seed):
    visit, chance = awkward, random.Random(seed)
    states = [state_of(visit)]
    for name in chance.sample(CHANGEABLE[seed::4], len(CHANGEABLE[seed::4])):
        visit.session.change(**examples.random_changes(chance, [name]))
        if (wanted := visit.session.settings) != states[-1][0]:
            states.append(state_of(visit.run()))
            assert states[-1][0] is wanted, "Drawing the page changed a setting."
        if visit.has_failed:  # as a visitor would, or most of these states would have no map
            states.append(state_of(visit.change(**states[-2][0].differences(wanted))))
    assert sum(xy is not None for *_, xy in states) > 5
    for earlier in states[-2::-1]:
        assert state_of(visit.press("undo")) == earlier
    assert visit.app.button("undo").disabled
    assert "Click to drop it" not in visit.markup
    for later in states[1:]:
        assert state_of(visit.press("redo")) == later
    assert visit.app.button("redo").disabled


@pytest.mark.parametrize("name", SETTINGS)
def test_every_difference_is_listed_and_can_be_dropped(name):
    defaults = Settings()
    for value in examples.values_of(name):
        settings = defaults.changed(**{name: value})
        found = differences(settings, defaults)
        assert len(found) == (settings != defaults)
        for difference in found.values():
            assert settings.changed(**difference.dropping) == defaults


def test_settings_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Settings().stem = True


def test_the_link_gives_the_picture_on_the_screen_after_every_toggle():
    visit, mirrored = Visit("sample=synonyms"), set()
    for distortion in ("rank", "splog", "none", "reciprocal", "binary"):
        visit.click("distortion", distortion)
        linked, _ = settings_in(visit.link, visit.session.source.opening)
        space = sc.fit(sc.count(sc.read("sample:synonyms")), linked.recipe)
        assert_array_equal(sc.project(space, flip=linked.flip).xy, visit.view.xy)
        assert visit.session.settings.flip == "none"
        mirrored.add(linked.flip)
    assert len(mirrored) > 1, "Some toggle should have needed a mirror."


def test_after_turns_the_map_comes_back_the_same_way_round_and_no_outlier_is_invented():
    visit = Visit("sample=state-of-the-union")
    before = visit.view.xy
    for name in ("1808 Jefferson", "1981 Carter", "2014 Obama", "1912 Taft", "1946 Truman"):
        assert "comes from just" not in visit.change(toward=(name,)).text
    assert_array_equal(visit.change(**UNTURNED).view.xy, before)
    assert visit.link == {"sample": "state-of-the-union"}


def test_a_remedy_names_every_step_that_it_changes():
    visit = Visit("sample=state-of-the-union&preset=raw&distortion=rank")
    assert "Correct for size Size: l1, Demeaning: both, Distortion: log" in visit.text
    remedy = diagnoses(visit.session.study.space(), visit.view)["length"].remedy
    assert remedy.changes.keys() == {"size", "demean", "distortion"}


@pytest.fixture
def with_a_copy():
    table = themed_frame()
    table.loc[1, "text"] = table.loc[0, "text"]
    return Visit("sample=smoking", files=[File("a.csv", table.to_csv(index=False).encode())])


def test_held_out_documents_stay_so_when_they_are_cut_or_copies_are_dropped(with_a_copy):
    visit, (_, copy, other) = with_a_copy, with_a_copy.view.ids[:3]

    def held():
        assert not visit.has_failed
        assert "Left aside" not in visit.text
        return np.array(visit.view.ids)[visit.view.held_out].tolist()

    visit.change(hold_out=(f"id={copy}", f"id={other}")).change(drop_duplicates=True)
    assert held() == [other]
    visit.change(split=10)
    assert held() == [name for name in visit.view.ids if name.startswith(f"{other}#")]
    assert len(held()) > 1
    visit.change(split=None, hold_out=(f"id={copy}",))
    assert held() == []


def test_chosen_documents_stay_chosen_when_they_are_cut(with_a_copy):
    chosen = with_a_copy.view.ids[5:25]
    view = with_a_copy.change(ids=chosen).change(split=10).view
    assert tuple(view.metadata["parent"].unique()) == chosen


def test_cutting_anew_drops_the_names_of_old_passages_and_says_so():
    visit = Visit("sample=synonyms&split=5")
    visit.change(hold_out=(f"id={visit.view.ids[1]}",)).change(split=8)
    assert not visit.view.held_out.any()
    assert "“Held out”" in visit.text
    assert visit.press("undo").view.held_out.sum() == 1


def test_a_setting_that_no_longer_applies_is_left_aside_and_comes_back():
    visit = Visit("sample=synonyms&hold-out=topic=money&toward=first account&themes=20")
    wanted, before = visit.session.settings, visit.view.xy
    visit.change(where=("topic!=money",))
    assert visit.text.count("Left aside") == 3
    assert visit.session.settings == wanted.changed(where=("topic!=money",))
    assert_array_equal(visit.change(where=()).view.xy, before)


def test_edited_stop_words_outlive_the_switch_and_the_starting_points():
    visit = Visit("sample=synonyms", page="corpus").set("text_area", "stop-words", "bank, river")
    visit.set("toggle", "stop-words-on", False).set("toggle", "stop-words-on", True)
    assert visit.session.settings.stop_words == ("bank", "river")
    for point, words in [("Style", "none"), ("Short answers", ("bank", "river"))]:
        assert visit.click("start", point).session.settings.stop_words == words


@pytest.mark.parametrize("condition", ["year>2010", "year<1800"])
def test_corpus_shows_every_relation_that_a_link_can_hold(condition):
    read = len(sc.read("sample:state-of-the-union").metadata.query(condition))
    visit = Visit(f"sample=state-of-the-union&where={condition}", page="corpus")
    assert f"{read} documents read" in visit.text
    assert "237 documents read" in visit.press("unfilter-0").text


def test_a_column_with_an_equals_sign_can_filter_and_hold_out(awkward):
    visit = awkward.elsewhere("corpus")
    next(box for box in visit.app.selectbox if box.label.startswith("Keep")).set_value("a=b")
    visit.run().set("selectbox", "filter-a=b-way", "=")
    visit.set("multiselect", "filter-a=b-values", ["1", "2", "3", "4"])
    next(button for button in visit.app.button if button.label == "Keep only these").click()
    assert "4 documents read" in visit.run().text
    mapped = visit.change(hold_out=('"a=b"=3',)).elsewhere("map").view
    assert mapped.held_out.tolist() == [False, False, True, False]


def test_a_click_that_no_page_sends_changes_nothing():
    visit = (
        Visit("sample=synonyms&preset=tfidf")
        .click("preset", "")
        .click("ids", "a")
        .click("demean", "x")
    )
    assert (visit.session.settings.preset, visit.has_failed) == ("tfidf", False)


def test_a_click_that_overtakes_the_one_before_it_is_not_lost(monkeypatch):
    session = Visit("sample=synonyms").session
    clicks = [(1, "demean", "none"), (2, "distortion", "rank")]
    later, accept = Thread(target=take_clicks, args=(session, clicks)), session.accept

    def accept_once_overtaken(*arguments):
        monkeypatch.setattr(session, "accept", accept)
        later.start()
        later.join(0.2)
        accept(*arguments)

    monkeypatch.setattr(session, "accept", accept_once_overtaken)
    take_clicks(session, clicks[:1])
    later.join()
    assert (session.settings.demean, session.settings.distortion) == ("none", "rank")
