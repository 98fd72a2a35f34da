import numpy as np
import pytest

from splogcore.findings.pins import Exhibit, Pin
from splogcore.findings.sets import NamedSet
from splogcore.reading.parts import File
from splogcore.runtime.files import in_memory
from splogcore.study.study import Study
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import forgetting, tabs
from splogcore.ui.shared.intake import Arrival
from splogcore.values.corpus import SetAside
from tests.reading.files import delimited, zipped
from tests.ui.driving import ReadingVisit

WORDS = ["owl", "fox", "hen", "cat", "dog", "vole", "mole", "crow", "hare", "toad", "newt", "wren"]


def wave(name, seed, size):
    chance = np.random.default_rng(seed)
    rows = [[" ".join(chance.choice(WORDS, 7)), "xyz"[row % 3]] for row in range(size)]
    return File(name, delimited([["answer", "site"], *rows]).encode())


def places(visit):
    view = visit.session.study.view()
    return dict(zip(view.ids, map(tuple, view.xy.round(9)), strict=True))


def reopened(visit):
    saved = in_memory(Study.project_writer(visit.session.study))
    return ReadingVisit("sample=deerwester", files=[File("a.splog", saved)])


def adding(visit, *files, lost=()):
    return visit.run(more=Arrival([*files], lost))


@pytest.fixture
def visit():
    visit = ReadingVisit("sample=deerwester", files=[wave("first.csv", 0, 9)])
    pin = Pin("Early", "", Exhibit(), "", visit.session.settings)
    visit.session.note(lambda found: found.adding(NamedSet("Mine", ("1", "2"))).pinning(pin))
    return visit.change(distortion="binary")


@pytest.mark.parametrize("opened", [lambda visit: visit, reopened])
def test_placed_newcomers_move_nothing_and_a_refit_can_be_taken_back(visit, opened):
    visit = opened(visit)
    before, sets = places(visit), visit.session.findings.sets
    placed = places(adding(visit, wave("second.csv", 1, 4)))
    assert [*placed] == [*before, "second/1", "second/2", "second/3", "second/4"]
    assert before.items() <= placed.items()
    assert "added ids: 1 as second/1" in visit.text
    assert "no other point moves" in visit.text
    assert visit.session.findings.sets == sets
    assert places(visit.set("radio", "batch-0", "fitted")).items().isdisjoint(before.items())
    assert places(visit.set("radio", "batch-0", "left out")) == before
    assert places(visit.set("radio", "batch-0", "placed")) == placed
    for again in (reopened(visit), visit.elsewhere("corpus")):
        assert places(again) == placed
        assert again.app.radio(key="batch-0").value == "placed"


def test_undo_and_old_pins_give_the_maps_that_they_gave(visit):
    last, first = places(visit), places(visit.press("undo"))
    grown = places(adding(visit.press("redo"), wave("second.csv", 1, 4)))
    assert places(visit.press("undo")) == last
    assert places(visit.press("undo")) == first
    assert places(visit.press("redo").press("redo")) == grown
    visit = reopened(visit)
    assert places(visit.change(**vars(visit.session.findings.pins[0].settings))) == first


def test_a_second_addition_goes_beside_a_hold_out_on_another_column(visit):
    before = places(adding(visit.change(hold_out=("site=x",)), wave("second.csv", 1, 2)))
    visit = adding(reopened(visit), wave("second.csv", 2, 2))
    assert before.items() <= places(visit).items()
    corpus, held = visit.session.study.corpus(), visit.session.study.counts().held_out
    assert corpus.ids[-2:] == ("second/1_2", "second/2_2")
    assert [*corpus.metadata["added"].unique()] == ["at first", "second.csv", "second.csv_2"]
    assert held.nonzero()[0].tolist() == [0, 3, 6, 9, 10, 11, 12]
    held = visit.set("radio", "batch-0", "fitted").session.study.counts().held_out
    assert held.nonzero()[0].tolist() == [0, 3, 6, 11, 12]


def test_files_that_add_nothing_leave_all_as_it_was(visit):
    key = visit.session.key
    for file, why in [(wave("again.csv", 0, 9), "already"), (File("a.pdf", b"x"), "a.pdf")]:
        assert why in adding(visit, file).session.problem.message
        assert (visit.session.key, UPLOADS.grown_from(key)) == (key, [])


def test_a_sample_grows_and_is_forgotten_without_harm_to_it():
    visit = ReadingVisit("sample=synonyms")
    before = places(visit)
    adding(visit, File("note.txt", b"The bank lends money"), lost=(SetAside("b.txt", "Lost."),))
    assert [*places(visit)] == [*before, "note"]
    assert "1 file did not arrive: b.txt" in visit.text
    assert "Set aside b.txt: Lost." in visit.text
    key = visit.session.key
    visit.forget()
    assert not UPLOADS.get(key)
    assert places(ReadingVisit("sample=synonyms")) == before


def test_forgetting_the_first_corpus_leaves_the_one_that_grew_from_it(visit):
    first, grown = visit.session.key, adding(visit, wave("second.csv", 1, 4)).session.key
    before, files = places(visit), UPLOADS.lineage(grown)
    visit.set("selectbox", "corpus", first).run(**{"forget-menu": True})
    assert "forgets first.csv, with 1 set, 1 pin" in visit.text
    assert "Nothing goes from first.csv + second.csv" in visit.text
    visit.forget()
    assert not UPLOADS.get(first)
    assert places(visit.set("selectbox", "corpus", grown)) == before
    assert visit.session.findings.named("Mine").ids == ("1", "2")
    assert len(visit.change(split="lines").session.study.corpus()) == 13
    visit.forget()
    assert [UPLOADS.lineage(one.key) for one in files] == [[], []]


def test_forgetting_the_grown_corpus_leaves_the_first(visit):
    first, grown = visit.session.key, adding(visit, wave("second.csv", 1, 4)).session.key
    visit.forget().set("selectbox", "corpus", first)
    assert (UPLOADS.lineage(grown), len(visit.session.findings.sets)) == ([], 1)


def test_only_the_uploader_can_forget_and_is_told_who_else_loses_it(visit):
    key, friend = visit.session.key, ReadingVisit(visit.link)
    assert "forget" not in [button.key for button in friend.run(**{"forget-menu": True}).app.button]
    forgetting.forget(friend.session, deletes_file=True)
    adding(friend, wave("theirs.csv", 1, 4)).forget()
    assert UPLOADS.get(key)
    theirs = adding(friend.set("selectbox", "corpus", key), wave("theirs.csv", 1, 4)).session.key
    assert "1 other browser" in visit.run(**{"forget-menu": True}).text
    visit.forget()
    assert UPLOADS.lineage(key) == UPLOADS.lineage(theirs) == []


@pytest.mark.parametrize("is_inside", [False, True])
def test_a_sheet_that_comes_with_a_zip_is_offered_as_metadata(is_inside):
    texts = {f"{word}.txt": f"{word} owl fox " * (n + 1) for n, word in enumerate(WORDS[:3])}
    sheet = {"who.csv": "file,title\nowl.txt,By night\nfox.txt,By day\nhen.txt,At dawn\n"}
    files = [File("texts.zip", zipped(texts | sheet if is_inside else texts))]
    files += [File("who.csv", sheet["who.csv"].encode())] * (not is_inside)
    visit = ReadingVisit("sample=deerwester", files=files)
    assert "who.csv names the other files" in visit.text
    titles = visit.press("join-True").session.study.corpus().metadata["title"]
    assert titles.tolist() == ["By day", "At dawn", "By night"]


def test_a_second_text_column_is_shown_joined(visit):
    text = visit.set("multiselect", "text-columns", ["site", "answer"]).text
    answer = visit.session.study.corpus().texts[0].removeprefix("x\n\n")
    assert f"Each text is column site, then answer. For example: “x” + “{answer}”" in text


def test_the_filter_offers_sets_and_keeps_what_it_keeps(visit):
    next(box for box in visit.app.selectbox if box.label == "Keep documents whose").select("set")
    visit.run().set("multiselect", "filter-set-values", ["Mine"])
    visit.set("selectbox", "filter-set-way", "!=")
    next(button for button in visit.app.button if button.label == "Keep only these").click()
    assert visit.run().session.settings.where == ("set!=Mine",)
    visit.run(**{"keep-filter": True})
    next(button for button in visit.app.button if button.label == "Keep").click()
    kept = visit.run(**{"keep-filter": True}).session.findings.named("set is not Mine")
    assert kept.ids == tuple("3456789")


@pytest.mark.parametrize("split", [5, "lines"])
def test_newcomers_are_cut_as_the_corpus_is(visit, split):
    before = len(visit.change(split=split).session.study.corpus())
    corpus = adding(visit, wave("second.csv", 1, 9)).session.study.corpus()
    assert (len(corpus), corpus.ids[before]) == (2 * before, "second/1#1")


def test_another_tab_hears_that_the_study_has_gone_on_without_it(visit):
    other = visit.elsewhere("findings")
    other.session.visitor = visit.session.visitor
    before = tabs.state_of(other.session)["news"]
    adding(visit, wave("second.csv", 1, 4))
    assert tabs.state_of(other.session)["news"] != before
