import pytest

import splogcore as sc
from splogcore.figures.charts import INKS, Axis, ChartPage, Dots, Line, Plot, paired
from splogcore.figures.drawings import drawing_of
from splogcore.findings.pins import Exhibit, quotation_from
from splogcore.findings.sets import NamedSet
from tests.ui.driving import Visit

HOSTILE = "</script> *b* ![x](x.png) =1+1"


@pytest.fixture
def visit():
    visit = Visit("sample=synonyms&where=topic!%3Dmoney", page="findings")
    ids = visit.session.study.corpus().ids
    for one in (NamedSet("A", ids[:6], HOSTILE), NamedSet("B", ids[4:12])):
        visit.session.note(lambda findings, one=one: findings.adding(one))
    return visit.run()


def rename(visit, name):
    return visit.type("set-name", name)


def test_a_filter_follows_a_set_that_is_renamed_and_goes_with_it(visit):
    rename(visit.change(where=("set=A",)), HOSTILE)
    assert visit.session.settings.where == (f"set={HOSTILE}",)
    assert not visit.has_failed
    assert not any("*b*" in text.value for text in visit.app.markdown)
    next(button for button in visit.app.button if button.label == "Delete").click()
    assert "went too" in visit.run().text
    assert (visit.session.settings.where, len(visit.session.findings.sets)) == ((), 1)
    assert len(visit.press("undo").session.study.corpus()) == 6


@pytest.mark.parametrize(("name", "words"), [("b", "already"), (" ", "name of"), ("x; y", "semi")])
def test_a_name_that_cannot_be_is_refused_and_nothing_is_lost(visit, name, words):
    before = visit.session.findings
    assert words in rename(visit, name).text
    assert visit.session.findings == before


def test_work_is_unsaved_until_it_is_saved_and_again_after_an_edit(visit):
    assert "You have unsaved work" in visit.text
    visit.session.remembered().saved = visit.session.findings
    assert "These findings are saved" in visit.run().text
    assert "You have unsaved work" in rename(visit, "C").text
    assert "These findings are saved" in visit.press("undo").text


def test_a_quotation_keeps_to_the_documents_words():
    text = "We hold these\ntruths to be plain. So say we all."
    assert quotation_from("d", text, " these truths … say we ").text == "these truths … say we"
    for changed in ("We hold those truths", "say we … truths", " "):
        with pytest.raises(sc.SplogError):
            quotation_from("d", text, changed)


def test_a_chart_is_pinned_with_its_points_and_words():
    layers = [
        Line(paired([1, 10], [5, 1]), name="Trend"),
        Dots(paired([1, 3, 9], [4, 3, 2]), ink="pink"),
    ]
    plot = Plot("", layers, Axis("Rank", log=True), Axis("Count"))
    svg = Exhibit(drawing_of(ChartPage([plot]))).picture.decode()
    assert all(f">{word}<" in svg for word in ("Rank", "Count", "Trend"))
    assert sum("<use" in row and INKS["pink"] in row for row in svg.splitlines()) == 3
    assert Exhibit('{"kind": "Popen"}').picture == b""


def test_the_report_takes_a_title_that_is_saved_with_the_findings(visit):
    visit.run(report=True).type("report-title", HOSTILE)
    assert visit.session.findings.title == HOSTILE
    visit.run(report=True).app.button("prepare-report").click()
    labels = [button.proto.label for button in visit.run(report=True).app.get("download_button")]
    assert any(label.startswith("Download the report") for label in labels)


def test_a_button_that_was_drawn_before_a_renaming_still_means_its_set(visit):
    name = next(name for name in visit.session.fields if name.startswith("set-name"))
    visit.session.take_typed(name, "A", "Renamed")
    next(button for button in visit.app.button if button.label == "Delete").click()
    assert [one.name for one in visit.run().session.findings.sets] == ["B"]
