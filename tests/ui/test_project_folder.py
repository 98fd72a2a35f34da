import os
import subprocess
import sys
from dataclasses import replace

import pytest

from splogcore.findings.pins import Exhibit, Pin
from splogcore.findings.sets import NamedSet
from splogcore.reading.parts import File, ReadOptions
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Stage
from splogcore.study import study as study_module
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from splogcore.ui.serving import access, visitors
from splogcore.ui.serving.memory import QUEUE, RESULTS, UPLOADS, VISITORS
from splogcore.ui.session import corpora, projects, returning, tabs
from splogcore.ui.session.folder import ProjectFolder
from splogcore.ui.shared import pinning
from splogcore.values.messages import SplogError
from tests.ui.driving import ReadingVisit
from tests.ui.test_growing import adding, places, wave


def restart():
    for key in [*UPLOADS._held]:
        UPLOADS.forget(key)
    RESULTS.forget(corpora.GIVEN), RESULTS.admit(corpora.GIVEN)
    VISITORS._seen.clear()
    returning.FORGOTTEN.clear()


@pytest.fixture
def browser(monkeypatch):
    """Says which browser opens the tabs from then on."""

    def use(name):
        monkeypatch.setattr(access, "visitor_of", lambda cookies: name)

    use("mine")
    return use


@pytest.fixture
def folder(tmp_path, monkeypatch, browser):
    """With no thread: a test says when it saves."""
    monkeypatch.setattr(projects, "FOLDER", ProjectFolder(tmp_path / "projects"))
    restart()
    yield projects.FOLDER
    restart()


def uploaded():
    return ReadingVisit("sample=deerwester", files=[wave("first.csv", 0, 9)])


def opened(name):
    return ReadingVisit("sample=deerwester").set("selectbox", "corpus", name)


def noting(visit, summary):
    visit.session.note(lambda findings: replace(findings, summary=summary))
    return visit


def saved(folder):
    projects.save_changes(at_once=True)
    return {name: of_inputs((str(folder.path / name),)) for name in folder.listing()}


def summaries(folder):
    return {name: project.findings.summary for name, project in saved(folder).items()}


def test_work_is_saved_whole_and_listed_at_the_next_start(folder):
    visit = noting(uploaded().change(where=("site=x",)), "Owls")
    assert "Saving in" in visit.run().text
    assert summaries(folder) == {"first.splog": "Owls"}
    assert f"All is saved in {folder.path / 'first.splog'}" in visit.run().text
    restart()
    stamps, visit = folder.listing(), opened("first.splog")
    assert "3 documents read, 6 set aside" in visit.text
    assert summaries(folder) == {"first.splog": "Owls"}
    assert folder.listing() == stamps
    noting(adding(visit, wave("second.csv", 1, 4)), "More owls")
    assert summaries(folder) == {"first.splog": "More owls"}


def test_changes_are_saved_together_and_the_texts_packed_once(folder, monkeypatch):
    calls = []
    for module, name in ((study_module, "packed_tables"), (projects, "save")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda x, n=name, f=real: calls.append(n) or f(x))
    visit = uploaded()
    for burst in ("abc", "de", ""):
        for summary in burst:
            noting(visit, summary)
        projects.save_changes(at_once=True)
    assert sorted(calls) == ["packed_tables", "save", "save"]
    assert summaries(folder) == {"first.splog": "e"}


@pytest.mark.parametrize("opening", [uploaded, lambda: ReadingVisit("sample=synonyms")])
def test_nothing_is_written_before_the_first_finding(folder, opening):
    visit = opening().change(distortion="rank")
    assert (summaries(folder), folder.path.exists()) == ({}, False)
    noting(visit, "Banks")
    assert [*summaries(folder).values()] == ["Banks"]


def on_an_uploaded_project():
    sample = corpora.find("synonyms")
    data = in_memory(Study.of(sample).project_writer())
    return ReadingVisit("sample=deerwester", files=[File("sent.splog", data)])


def on_a_book():
    text = "\n\n".join(corpora.find("synonyms").read(ReadOptions()).texts)
    visit = ReadingVisit("sample=deerwester", files=[File("book.txt", text.encode())])
    assert visit.session.study.corpus().split
    return visit


@pytest.mark.parametrize(
    "opening",
    [
        lambda: uploaded().change(text_column=("site", "answer"), hidden_documents=("2",)),
        lambda: adding(uploaded(), wave("second.csv", 1, 4)),
        lambda: ReadingVisit("sample=synonyms").change(id_column="none", where=("topic!=money",)),
        lambda: adding(ReadingVisit("sample=synonyms"), File("a.txt", b"The bank lends money")),
        on_an_uploaded_project,
        on_a_book,
    ],
)
def test_a_tab_returns_to_its_study_after_each_restart(folder, opening):
    visit = opening().change(distortion="binary", flip="x")
    members = NamedSet("Mine", visit.session.study.corpus().ids[:2], "A note")
    visit.session.note(lambda findings: findings.adding(members))
    before, sets = places(visit.run()), visit.session.findings.sets
    [name], first_link = saved(folder), visit.link
    stamps = folder.listing()
    for link in (first_link, None, first_link):
        restart()
        visit = ReadingVisit(link or visit.link)
        assert (places(visit), visit.session.findings.sets) == (before, sets)
        assert f"All is saved in {folder.path / name}" in visit.text
        assert not visit.has_failed
        assert QUEUE.holds(visit.session.study.key(Stage.READ))
    assert ([*saved(folder)], folder.listing()) == ([name], stamps)


@pytest.fixture
def start_on(folder, monkeypatch, write):
    """Starts the server anew, on a file or on none, and opens a link."""

    def start_on(file, link="sample=given"):
        restart()
        monkeypatch.setattr(corpora, "_offered", {})
        monkeypatch.setattr(corpora, "_given_projects", [])
        if file:
            source = of_inputs((str(write(*file) if isinstance(file, File) else file),))
            corpora.offer(Study.of(source, source.defaults, findings=source.findings))
        return ReadingVisit(link)

    return start_on


def test_the_commands_input_is_resumed_only_while_it_is_the_same(folder, start_on):
    noting(start_on(wave("first.csv", 0, 9)), "Owls")
    assert summaries(folder) == {"first.splog": "Owls"}
    files = [wave("first.csv", 0, 9), wave("first.csv", 1, 9), None]
    assert [start_on(file).session.findings.summary for file in files] == ["Owls", "", "Owls"]


def test_a_link_changes_no_study_until_its_settings_are_saved(folder):
    visit = noting(uploaded().change(where=("site!=x",), distortion="binary"), "Owls").run()
    settings, stamps = saved(folder)["first.splog"].defaults, folder.listing()
    other = ReadingVisit({"upload": visit.session.key, "distortion": "rank"})
    assert (saved(folder)["first.splog"].defaults, folder.listing()) == (settings, stamps)
    noting(other.change(demean="none"), "Foxes")
    project = saved(folder)["first.splog"]
    assert (project.defaults, project.findings.summary) == (settings, "Foxes")
    assert "All is saved" in visit.run().text
    assert "All is saved" not in other.run().text
    other.press("save-these")
    assert saved(folder)["first.splog"].defaults.distortion == "rank"
    assert "not the saved ones" in visit.run().text
    assert visit.press("use-saved").session.settings == other.session.settings


def test_a_filter_that_keeps_nothing_does_not_hold_up_the_findings(folder):
    visit = uploaded()
    visit.session.change(where=("set=Gone",))
    noting(visit, "Owls")
    assert summaries(folder) == {"first.splog": "Owls"}


def test_no_study_overwrites_another(folder, browser, monkeypatch):
    monkeypatch.setattr(visitors, "is_connected", bool)
    noting(uploaded(), "one"), noting(owner := uploaded(), "two")
    assert summaries(folder) == {"first.splog": "one", "first-2.splog": "two"}
    browser("another")
    stranger = opened("first-2.splog")
    assert "forget-file" not in [
        one.key for one in stranger.run(**{"forget-menu": True}).app.button
    ]
    noting(stranger, "theirs")
    expected = {"first.splog": "one", "first-2.splog": "two", "first-2-2.splog": "theirs"}
    assert summaries(folder) == expected
    assert "now saved as first-2-2.splog" in stranger.run().text
    (folder.path / "first-2.splog").write_bytes((folder.path / "first.splog").read_bytes())
    owner.run()
    assert summaries(folder) == expected | {"first-2.splog": "one", "first-2-3.splog": "two"}


def test_a_save_that_fails_is_told_and_tried_again_and_nothing_expires_meanwhile(folder):
    visit = noting(uploaded(), "one")
    folder.path.write_text("in the way")
    assert summaries(folder) == {}
    state = tabs.state_of(visit.session)
    assert (state["isAtRisk"], "Cannot keep projects in" in state["failure"]) == (True, True)
    UPLOADS.get(visit.session.key).last_used -= 2 * UPLOADS.lifetime
    tabs.sweep()
    folder.path.unlink()
    assert summaries(folder) == {"first.splog": "one"}
    assert not tabs.state_of(visit.session)["isAtRisk"]
    UPLOADS.get(key := visit.session.key).last_used -= 2 * UPLOADS.lifetime
    tabs.sweep()
    assert not UPLOADS.get(key)
    assert visit.run().session.findings.summary == "one"


def test_forgetting_saves_first_and_no_open_tab_brings_it_back(folder):
    visit = noting(uploaded(), "first words")
    saved(folder)
    link = noting(visit, "last words").run().link
    assert "still saved, with the full texts, in" in visit.forget().text
    assert summaries(folder) == {"first.splog": "last words"}
    assert returning.key_for("mine", link["upload"]) == link["upload"]
    assert not UPLOADS.get(link["upload"])
    visit.set("selectbox", "corpus", "first.splog")
    assert "Deleted" in visit.forget("forget-file").text
    assert (summaries(folder), [*folder.path.iterdir()]) == ({}, [])


def test_a_sample_starts_afresh_once_the_work_on_it_is_forgotten(folder):
    visit = noting(ReadingVisit("sample=synonyms"), "Banks")
    [name] = saved(folder)
    visit.forget()
    restart()
    assert not ReadingVisit("sample=synonyms").session.findings
    assert opened(name).session.findings.summary == "Banks"


@pytest.mark.parametrize(
    "name", ["a\u00a0b.splog", "調査\u3000一.splog", "LOUD.SPLOG", "a\u200cb.Splog"]
)
def test_any_name_is_listed_opened_and_saved_under(folder, name):
    noting(uploaded(), "one")
    saved(folder)
    restart()
    (folder.path / "first.splog").rename(folder.path / name)
    noting(opened(name), "two")
    assert summaries(folder) == {name: "two"}


def test_only_a_listed_file_is_opened_and_a_damaged_one_says_so(folder, write):
    write("beside.splog", ""), write("projects/torn.splog", "PK")
    with pytest.raises(SplogError, match="no longer in the project folder"):
        folder.read("../beside.splog")
    assert "torn.splog is damaged" in opened("torn.splog").text


STALLING = """
import os, sys, time
from dataclasses import replace
from pathlib import Path
from splogcore.ui.session import folder, projects
from splogcore.ui.session.state import Session

def stalling(descriptor):
    os.truncate(descriptor, 100)
    print("half written", flush=True)
    time.sleep(600)

with projects.saving_in(folder.ProjectFolder(Path(sys.argv[1]))):
    session = Session("visitor")
    session.open("synonyms")
    session.note(lambda findings: replace(findings, title="Study", summary="sound"))
    while projects.is_waiting(session.record) and not session.record.file.failure:
        time.sleep(0.05)
    assert not session.record.file.failure
    os.fsync = stalling
    session.note(lambda findings: replace(findings, summary="torn"))
    time.sleep(60)
"""


def test_a_process_killed_in_an_automatic_save_leaves_the_last_file_sound(tmp_path):
    command = [sys.executable, "-c", STALLING, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "half written\n"
        finally:
            process.kill()
    [torn] = tmp_path.glob(".*")
    assert torn.stat().st_size
    os.utime(torn, (0, 0))
    assert summaries(ProjectFolder(tmp_path)) == {"Study.splog": "sound"}
    assert not torn.exists()


def test_looking_at_a_study_that_goes_on_elsewhere_makes_no_copy(folder, browser):
    owner = noting(uploaded(), "one")
    assert f"this study is saved in {folder.path}" in owner.session.remark
    saved(folder)
    browser("another")
    onlooker = opened("first.splog")
    noting(owner, "two")
    saved(folder), onlooker.run()
    assert summaries(folder) == {"first.splog": "two"}
    assert "has been changed from elsewhere" in onlooker.run().text


def test_the_commands_input_leads_to_its_study_wherever_that_has_gone_on(folder, start_on):
    first = wave("first.csv", 0, 9)
    adding(noting(start_on(first), "one"), wave("second.csv", 1, 4))
    [name] = saved(folder)
    noting(start_on(None, "sample=deerwester").set("selectbox", "corpus", name), "two")
    for started_on, summary, after in ((first, "two", "three"), (folder.path / name, "three", "4")):
        assert summaries(folder) == {name: summary}
        visit = start_on(started_on, "")
        assert (visit.session.findings.summary, len(places(visit))) == (summary, 13)
        noting(visit, after)
    assert summaries(folder) == {name: "4"}


def test_a_tab_on_the_corpus_before_it_grew_is_told_and_keeps_its_own_work(folder):
    visit = noting(uploaded(), "both")
    earlier = ReadingVisit(visit.link)
    saved(folder), adding(visit, wave("second.csv", 1, 4))
    assert "your study goes on there" in earlier.run().text
    saved(folder), noting(earlier, "earlier"), saved(folder), noting(visit, "grown")
    assert summaries(folder) == {"first.splog": "grown", "first-2.splog": "earlier"}
    restart()
    assert ReadingVisit(earlier.link).session.findings.summary == "earlier"


def test_deleting_a_grown_corpus_says_where_the_first_is_saved(folder):
    visit = noting(uploaded(), "both")
    saved(folder), adding(visit, wave("second.csv", 1, 4)), saved(folder)
    assert "with its sets, is in first-2.splog" in visit.forget("forget-file").text
    assert summaries(folder) == {"first-2.splog": "both"}


def test_joined_columns_outlast_an_older_pin_and_another_browser(folder, browser):
    visit = uploaded()
    pin = Pin("Early", "", Exhibit(), "", visit.session.settings)
    visit.session.note(lambda findings: findings.pinning(pin))
    sheet = File("wards.csv", b"site,ward\nx,east\ny,west\nz,west\n")
    visit.change(metadata=corpora.name_of(UPLOADS.add([sheet], base=visit.session.key)))
    pinning.restore(visit.session, pin)
    visit.change(text_column=("answer",))
    assert "other columns" in saved(folder)["first.splog"].findings.pins[0].exhibit.caption
    browser("another")
    assert "ward" in opened("first.splog").session.study.corpus().metadata


def test_a_reading_that_fails_does_not_hold_up_the_notes(folder):
    visit = noting(uploaded(), "one")
    saved(folder), visit.session.change(text_column=("no such column",))
    noting(visit, "two")
    assert summaries(folder) == {"first.splog": "two"}


def test_a_reopened_study_keeps_its_order_of_dates_through_a_refresh(folder):
    rows = "".join(f"owl fox {'hen ' * day},0{day}/05/2020\n" for day in range(1, 7))
    file = File("days.csv", f"text,date\n{rows}".encode())
    noting(ReadingVisit("sample=deerwester", files=[file]), "one"), saved(folder), restart()
    for order, months in (("dmy", {5}), ("mdy", {1, 2, 3, 4, 5, 6})):
        link = opened("days.splog").change(date_order=order).link
        for _ in range(2):
            visit = ReadingVisit(link)
            assert {*visit.session.study.corpus().metadata["date"].dt.month} == months
            assert not visit.session.is_aside
            saved(folder), restart()
