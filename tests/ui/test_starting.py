"""The start that an upload opens with, and a model's work behind the page."""

import threading

import numpy as np
import pytest

import splogcore as sc
from splogcore.analysis import scores
from splogcore.embedding import models, permission
from splogcore.embedding.store import VectorStore
from splogcore.reading.parts import File
from splogcore.runtime.files import HOME
from splogcore.study.scoring import scorecards
from splogcore.values.messages import distinctly_abridged
from tests.ui.driving import Visit

REQUESTS = File("requests.csv", (HOME / "data" / "requests.csv").read_bytes())
GERMAN = [
    "Die Häuser der Stadt sind alt und die Gärten sind groß.",
    "Wir gingen in den Wald und sahen die Bäume.",
]


def test_short_texts_open_as_short_answers_and_say_so():
    visit = Visit("sample=smoking", files=[REQUESTS])
    settings = visit.session.settings
    assert (settings.distortion, settings.lemmas, settings.split) == ("binary", True, None)
    assert "The texts were read as short answers, with word forms merged." in visit.text
    assert "Read them as they are" in visit.text
    assert "read as short answers" not in visit.click("start", "Topics").text


def test_a_few_long_texts_are_cut_and_an_inflected_language_gets_lemmas(tmp_path, splog):
    files = [File(f"{n}.txt", (f"{text} " * 300).encode()) for n, text in enumerate(GERMAN)]
    visit = Visit("sample=smoking", files=files)
    said = "The texts were cut into passages of 200 words, with German word forms merged."
    assert said in visit.text
    assert "haus" in visit.session.study.counts().terms
    for name, data in files:
        (tmp_path / name).write_bytes(data)
    arguments = "report", tmp_path / "0.txt", tmp_path / "1.txt", "--out", tmp_path / "r.html"
    assert said in splog(*arguments).stderr
    assert said not in splog(*arguments, "--stem").stderr


@pytest.fixture
def slow_model(monkeypatch):
    """A model that is not downloaded yet, and that embeds only once it is let."""
    gate, fetched = threading.Event(), []

    def embedder(_, name):
        if not permission.was_asked_for(name):
            return models.files_of(name)
        fetched.append(name)
        return lambda texts: (
            gate.wait(20) and np.array([[len(t), t.count("e"), 1.0] for t in texts])
        )

    monkeypatch.setattr(permission, "_asked_for", set())
    monkeypatch.setattr(models, "at_hand", lambda name: None)
    monkeypatch.setattr(VectorStore, "embedder", embedder)
    monkeypatch.setattr("splogcore.ui.serving.background._HEAD_START_SECONDS", 0)
    yield gate, fetched
    gate.set()


def test_a_model_is_offered_with_its_size_and_the_words_serve_meanwhile(slow_model):
    gate, fetched = slow_model
    visit = Visit("sample=smoking", files=[REQUESTS])
    by_words = len(visit.view.ids)
    assert ("Use a model (download 91 MB)" in visit.markup, fetched) == (True, [])
    visit.click("model", "").click("distortion", "log")
    assert "Meanwhile, this goes by the words" in visit.text
    assert len(visit.view.ids) == by_words < 144
    gate.set()
    visit.session.jobs["embedding"].join()
    assert len(visit.run().view.ids) == 144
    assert "It acts on the words only" in visit.markup
    assert len(visit.click("features", "words").view.ids) == by_words


def test_a_link_asks_for_no_download_and_a_shared_server_offers_none(slow_model, monkeypatch):
    visit = Visit("sample=synonyms&model=default")
    visit.session.jobs["embedding"].join()
    assert "is fetched only if you ask" in visit.run().text
    assert (len(visit.view.ids), slow_model[1]) == (27, [])
    monkeypatch.setattr(permission, "_is_closed", True)
    visit = Visit("sample=synonyms").click("model", "")
    assert ("Use a model" in visit.markup, visit.session.settings.model) == (False, None)


@pytest.mark.parametrize(
    "place",
    [
        "map layout=wheel&points=terms",
        "map with-terms=1&colour=kept",
        "corpus ",
        "search q=taxi",
        "search part=held-out&hold-out=topic=food",
        "questions part=apart",
        "questions part=many",
        "questions part=differ",
        "compare part=pair",
        "compare part=vary",
        "compare part=scores&layout=wheel",
        "steps step=map",
        "lessons lesson=shadow&lesson-step=text&mine=1&guess=skip",
    ],
)
@pytest.mark.parametrize("features", ["vectors", "both"])
def test_every_page_draws_with_vectors(place, features):
    page, query = place.split(" ")
    visit = Visit(f"sample=requests&features={features}&{query}", page=page)
    visit.session.select((visit.session.study.corpus().ids[1],), "documents")
    assert not visit.run().has_failed


def test_a_points_panel_says_what_each_side_brings():
    visit = Visit("sample=requests")
    visit.session.select(("2",), "documents")
    assert "Of what is shown, its words bring" in visit.run().text


def test_the_scoreboard_scores_the_view_in_use():
    def agreement(**view):
        [(_, card)] = scorecards({"own": (study := sc.Study("sample:requests", **view))}, "topic")
        return card.map_agreement.shares, study.view().xy

    for view in ({"layout": "wheel"}, {"axes": (3, 4)}, {"separate": "topic"}):
        shares, xy = agreement(**view)
        topics = sc.read("sample:requests").metadata["topic"]
        assert shares.tolist() == scores.agreement(xy, topics).tolist()
    assert agreement(layout="wheel")[0].mean() > agreement()[0].mean()


def test_dropping_a_turn_returns_to_where_it_came_from():
    for origin in ({"axes": (3, 4)}, {"theme": "1"}):
        visit = Visit("sample=synonyms").change(**origin)
        before = visit.session.settings
        visit.change(toward=("new engine",)).change(toward=("empty tank",))
        assert visit.change(**visit.session.before_turn("toward")).session.settings == before


def test_long_names_are_not_cut_to_one_stub():
    names = [
        f"Annual report of the committee on {topic}, as read to the full house"
        for topic in ("roads", "rivers", "tax")
    ]
    stubs = distinctly_abridged([*names, "short", names[0]], 28)
    assert [
        topic in stub for topic, stub in zip(("roads", "rivers", "tax"), stubs, strict=False)
    ] == [True] * 3
    assert (max(map(len, stubs)), stubs[3], stubs[4]) == (28, "short", stubs[0])
