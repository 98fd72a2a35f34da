import os
import subprocess
import sys
from dataclasses import replace

import pytest

from splogcore.pipeline.sources import of_inputs
from splogcore.saving import project_file
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import projects
from tests.ui.driving import ReadingVisit
from tests.ui.test_growing import adding, wave


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """With no thread: a test says when it saves."""
    monkeypatch.setattr(projects, "FOLDER", projects.ProjectFolder(tmp_path / "projects"))
    return projects.FOLDER


def uploaded():
    return ReadingVisit("sample=deerwester", files=[wave("first.csv", 0, 9)])


def opened(name):
    return ReadingVisit("sample=deerwester").set("selectbox", "corpus", name)


def noting(visit, summary):
    visit.session.note(lambda findings: replace(findings, summary=summary))
    return visit


def summaries(folder):
    folder.save_changes(at_once=True)
    return {
        name: of_inputs((str(folder.path / name),)).findings.summary for name in folder.listing()
    }


def test_work_is_saved_whole_and_listed_at_the_next_start(folder, monkeypatch):
    visit = noting(uploaded().change(where=("site=x",)), "Owls")
    assert visit.session.has_unsaved_work
    assert summaries(folder) == {"first.splog": "Owls"}
    assert not visit.session.has_unsaved_work
    monkeypatch.setattr(projects, "FOLDER", again := projects.ProjectFolder(folder.path))
    stamps, visit = again.listing(), opened("first.splog")
    assert "3 documents read, 6 set aside" in visit.text
    assert summaries(again) == {"first.splog": "Owls"}
    assert again.listing() == stamps
    noting(adding(visit, wave("second.csv", 1, 4)), "More owls")
    assert summaries(again) == {"first.splog": "More owls"}


def test_changes_are_saved_together_and_the_texts_packed_once(folder, monkeypatch):
    calls = []
    for module, name in ((project_file, "_tables"), (projects, "save")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda x, n=name, f=real: calls.append(n) or f(x))
    visit = uploaded()
    for burst in ("abc", "de", ""):
        for summary in burst:
            noting(visit, summary)
        folder.save_changes(at_once=True)
    assert sorted(calls) == ["_tables", "save", "save"]
    assert summaries(folder) == {"first.splog": "e"}


def test_a_sample_gets_a_file_with_its_first_finding(folder):
    visit = ReadingVisit("sample=synonyms").change(distortion="rank")
    assert summaries(folder) == {}
    noting(visit, "Banks")
    assert [*summaries(folder).values()] == ["Banks"]


def test_no_study_overwrites_another(folder):
    noting(uploaded(), "one"), noting(uploaded(), "two")
    assert summaries(folder) == {"first.splog": "one", "first-2.splog": "two"}
    early, late = opened("first.splog"), opened("first.splog")
    noting(early, "early"), noting(late, "late")
    assert summaries(folder) == {
        "first.splog": "early",
        "first-2.splog": "two",
        "first-3.splog": "late",
    }
    assert "now saved as first-3.splog" in late.run().text


def test_a_save_that_fails_is_told_and_tried_again(folder):
    visit = noting(uploaded(), "one")
    folder.path.rmdir()
    assert summaries(folder) == {}
    assert "not in the project folder" in visit.run().text
    assert not projects.will_save(visit.session.visitor, visit.session.key)
    folder.path.mkdir()
    assert summaries(folder) == {"first.splog": "one"}
    assert projects.will_save(visit.session.visitor, visit.session.key)
    assert not visit.run().has_failed


def test_forgetting_saves_first_and_says_what_stays(folder):
    visit = noting(uploaded(), "last words")
    key = visit.session.key
    assert "the full texts are still in" in visit.press("forget").text
    assert not UPLOADS.get(key)
    assert summaries(folder) == {"first.splog": "last words"}


def test_only_a_listed_file_is_opened(folder, write):
    write("beside.splog", "")
    with pytest.raises(projects.SplogError, match="no longer in the project folder"):
        folder.read("../beside.splog")


def test_a_shared_server_keeps_no_projects(tmp_path):
    with pytest.raises(projects.SplogError, match="cannot go with --host"):
        projects.keep_in(tmp_path / "projects", "0.0.0.0")
    assert not projects.FOLDER
    assert not [*tmp_path.iterdir()]


STALLING = """
import sys, time
from dataclasses import replace
from pathlib import Path
from splogcore.saving.files import in_memory
from splogcore.ui.session import projects
from splogcore.ui.session.state import Session

def stalling(pipeline, real=projects.whole_project_writer):
    def write(stream):
        data = in_memory(real(pipeline))
        stream.write(data[: len(data) // 2])
        stream.flush()
        print("half written", flush=True)
        time.sleep(600)
    return write

projects.keep_in(Path(sys.argv[1]), "127.0.0.1")
session = Session("visitor")
session.open("synonyms")
kept = projects.FOLDER.watch("visitor", session.key, session.remembered())
session.note(lambda findings: replace(findings, title="Study", summary="sound"))
while kept.is_behind and not kept.failure:
    time.sleep(0.05)
assert not kept.failure, kept.failure
projects.whole_project_writer = stalling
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
    assert summaries(projects.ProjectFolder(tmp_path)) == {"Study.splog": "sound"}
    assert not torn.exists()
