import json
import zipfile
from dataclasses import replace

import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.export.reproducing import python_script
from splogcore.export.subsets import subset_writer
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Pin, Quotation, Table
from splogcore.findings.sets import NamedSet
from splogcore.reading.samples import samples
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from splogcore.ui.session import corpora

SAMPLE = "sample:synonyms"


@pytest.fixture
def study():
    source = of_inputs((SAMPLE,))
    settings = source.defaults.changed(where=("topic!=money",), split=8)
    study = Study.of(source, settings)
    ids = study.corpus().ids
    shown = Exhibit(
        study.picture().drawing(),
        Table(("a",), (("</script>",),), ("a",), 3),
        Quotation(ids[0], "Zoë"),
    )
    pins = (
        Pin("=1+1", "*a*", shown, "search", settings, (("q", "x"),), ids[:2]),
        Pin("Plain", "", Exhibit(old_picture=b"\x89PNG.", caption="c"), "", Settings(stem=True)),
    )
    findings = Findings("Title", "Summary", pins=pins)
    findings = findings.adding(NamedSet("Passages", ids[:5], "note", rejected=ids[5:7], split="8"))
    findings = findings.adding(NamedSet("Whole", sc.read(SAMPLE).ids[::3]))
    return study.replaced(findings=findings)


def reopened(write, writer):
    source = of_inputs((str(write("p.splog", in_memory(writer))),))
    return Study.of(source, source.defaults, findings=source.findings)


def test_a_whole_project_brings_back_every_document_the_filter_and_the_findings(study, write):
    again = reopened(write, study.project_writer())
    assert (again.settings, again.findings) == (study.settings, study.findings)
    assert again.changed(where=(), split=None).corpus().texts == sc.read(SAMPLE).texts
    assert_frame_equal(again.view().to_frame(), study.view().to_frame())


def test_a_subset_keeps_its_sets_and_pins_that_still_open(study, write):
    again = reopened(write, subset_writer(study))
    assert_frame_equal(again.view().to_frame(), study.view().to_frame())
    assert again.findings.pins[0].settings == again.settings
    stated = replace(study.findings.pins[0].exhibit, caption="Made under the filter: topic!=money.")
    assert again.findings.pins[0].exhibit == stated


def test_exported_code_brings_the_sets(study, write, monkeypatch, tmp_path):
    study = study.changed(hold_out=("set=Passages",), toward=("set=Whole",))
    write("p.splog", in_memory(subset_writer(study)))
    monkeypatch.chdir(tmp_path)
    exec(python_script(study, "p.splog").text, names := {})
    assert_frame_equal(names["view"].to_frame(), study.view().to_frame())


def test_save_says_what_it_left_out(splog, table, tmp_path):
    out, total = tmp_path / "p.splog", len(sc.read(SAMPLE))
    kept = len(sc.read(SAMPLE, where="topic=money"))
    said = splog("save", SAMPLE, "--where", "topic=money", "--subset", "--out", out).stderr
    assert f"Saved only {kept} of {total} documents" in said
    assert len(sc.read(out)) == kept
    said = splog("save", SAMPLE, "--where", "topic=money", "--out", out).stderr
    assert f"Saved all {total} documents, with the filter that keeps {kept}" in said
    counts = len(table("read", out)), len(table("count", out, "--corpus-only")["id"].unique())
    assert counts == (kept, total)


@pytest.fixture
def book(write):
    return write("book.txt", "\n\n".join(sc.read(SAMPLE).texts))


@pytest.mark.parametrize("saved_at", [None, 12])
@pytest.mark.parametrize("is_started_on", [False, True])
def test_a_book_can_be_cut_another_way_and_keeps_its_passages(
    book, write, monkeypatch, saved_at, is_started_on
):
    study, paragraphs = Study.of(of_inputs((str(book),)), Settings(split=saved_at)), sc.read(book)
    if is_started_on:
        monkeypatch.setattr(corpora, "_offered", {})
        corpora.offer(study)
        study = Study.of(given := corpora.find(corpora.GIVEN), given.defaults)
    pin = Pin("Early", "", Exhibit(), "", Settings(), selected=("book#3",))
    chosen = NamedSet("Two", ("book#2", "book#5"), split="paragraphs")
    again = study.replaced(findings=Findings(pins=(pin,)).adding(chosen))
    for _ in range(2):
        again = reopened(write, again.project_writer())
        assert again.corpus().texts == sc.read(book, split=saved_at).texts
        for split in (30, "none"):
            assert_frame_equal(
                again.changed(split=split).corpus().to_frame(),
                sc.read(book, split=split).to_frame(),
            )
        pinned = again.replaced(settings=again.findings.pins[0].settings).corpus()
        assert (pinned.ids, pinned.texts) == (paragraphs.ids, paragraphs.texts)
        assert again.findings.sets[0].among(pinned).nonzero()[0].tolist() == [1, 4]
        assert "split:" not in pinned.receipt.how_read


def test_a_sample_that_comes_cut_is_saved_whole(write, monkeypatch):
    monkeypatch.setitem(samples(), "synonyms", replace(samples()["synonyms"], split=8))
    source = of_inputs((SAMPLE,))
    again = reopened(write, Study.project_writer(Study.of(source, source.defaults)))
    assert (again.settings.split, again.corpus().ids) == (8, sc.read(SAMPLE).ids)
    assert again.changed(split="none").corpus().texts == sc.read(SAMPLE, split="none").texts


def test_a_project_that_was_stored_cut_says_so_when_asked_for_another_cut(book, splog, tmp_path):
    splog("save", book, "--subset", "--out", out := tmp_path / "p.splog")
    assert "stored as passages" not in splog("read", out).stderr
    for split in ("none", 500):
        assert "cannot be joined again" in splog("read", out, "--split", split).stderr


def test_a_file_of_ids_travels_as_its_content(splog, table, write, tmp_path):
    ids = sc.read(SAMPLE).ids[:12]
    path = write("ids.txt", "\n".join(ids))
    splog("save", SAMPLE, "--ids", path, "--whole", "--out", out := tmp_path / "p.splog")
    path.unlink()
    assert tuple(table("read", out)["id"]) == ids


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("sets.json", lambda sets: sets[0].update(colour="red;x")),
        ("sets.json", lambda sets: sets[0].update(name="Whole")),
        ("sets.json", lambda sets: sets[0].update(ids=[1])),
        ("project.json", lambda entries: entries["reading"].update(ids="ids.txt")),
        ("findings/notes.json", lambda notes: notes["pins"][0].update(picture="absent")),
        ("findings/notes.json", lambda notes: notes["pins"][0]["table"][0].append("b")),
        ("findings/notes.json", lambda notes: notes["pins"][0]["settings"].update(dimensions=-1)),
    ],
)
def test_damaged_findings_are_refused(study, write, splog, tmp_path, part, damage):
    sound = zipfile.ZipFile(write("sound.splog", in_memory(study.project_writer())))
    damage(entries := json.loads(sound.read(part)))
    with zipfile.ZipFile(path := tmp_path / "p.splog", "w") as archive:
        for name in sound.namelist():
            archive.writestr(name, json.dumps(entries) if name == part else sound.read(name))
    result = splog("map", path)
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
