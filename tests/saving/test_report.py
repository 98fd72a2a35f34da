import base64
import re

import pytest
from lxml import html

import splogcore as sc
from splogcore.export.report import report_writer
from splogcore.export.subsets import subset_writer
from splogcore.findings.found import Findings
from splogcore.findings.pins import PNG_START, Exhibit, Pin, Quotation, Table
from splogcore.findings.sets import NamedSet
from splogcore.runtime import memory
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study

BAIT = "</script><img src=x> **bold** =1+1"
ENDING = "and so the long story ends"
REMARKS = ["Nobody liked the quince jelly.", "Everybody wanted more quince."]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Its ids, titles, a column, a filter, the notes and every kind of pin quote the corpus."""
    frame = sc.read("sample:synonyms").to_frame()
    frame["text"] += " It goes on." * 30 + f" {ENDING}"
    frame["id"] = [f"Wombat number {n} came to tea" for n in range(len(frame))]
    frame["title"] = [
        f"Where did wombat {n} go when the rest of us had all gone home?" for n in frame.index
    ]
    frame.insert(1, "remark", [REMARKS[n % 2] for n in frame.index])
    frame.to_csv(path := tmp_path_factory.mktemp("report") / "study.csv", index=False)
    where = tuple(f"remark={remark}" for remark in REMARKS)
    settings = Settings(text_column=("text",), colour="column:remark", path="remark", where=where)
    study = Study.of(of_inputs((str(path),)), settings).opened()
    name, text = frame.loc[3, ["id", "text"]]
    opening = text.partition(".")[0]
    exhibits = [
        Exhibit(study.picture().drawing()),
        Exhibit(old_picture=PNG_START + b"wombat"),
        Exhibit(table=Table(("id", "left", "uses"), ((name, "quince", "4711"),), ("left",))),
        Exhibit(quotation=Quotation(name, text), caption=name),
    ]
    pins = [
        Pin(f"Pin {n}", f"See “{opening}” again", one, "", settings)
        for n, one in enumerate(exhibits)
    ]
    sets = (NamedSet(BAIT, tuple(frame["id"][:7]), f"{BAIT}\n{opening}", "#123456"),)
    return study.replaced(findings=Findings(BAIT, f"{BAIT}: {opening}.", sets, tuple(pins)))


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    monkeypatch.setattr("splogcore.analysis.chance._MOST_DEALS", 1)


@pytest.fixture
def no_still_map(monkeypatch):
    monkeypatch.setattr("splogcore.figures.pictures.MapPicture.drawing", lambda _: "{}")


def readable(page):
    """With its pictures spelled out, and without the scripts that every report has."""
    pictures = [base64.b64decode(one) for one in re.findall(r'src="data:image/.*?,(.*?)"', page)]
    own = page.partition('<script type="importmap">')[0]
    return own + "".join(picture.decode(errors="replace") for picture in pictures)


def report(study, texts):
    return in_memory(report_writer(study, texts)).decode()


@pytest.mark.usefixtures("no_still_map")
def test_a_projects_report_has_its_findings_in_order_and_as_text(study, splog, write):
    project = write("study.splog", in_memory(subset_writer(study)))
    splog("report", project, "--out", out := project.with_suffix(".html"))
    page = html.fromstring(out.read_text("utf-8").partition('<script type="importmap">')[0])
    titles = ["Overview", "Themes", "Sets", "Findings", "Receipt", "Methods"]
    assert page.xpath("//h2/text()") == titles
    assert page.xpath("//h1/text()") == page.xpath("//*[@id='sets']//h3/text()") == [BAIT]
    assert page.xpath("//*[@id='sets']//b/text()") == ["7"]
    assert page.xpath("//article/h3/text()") == [f"{n + 1}. Pin {n}" for n in range(4)]
    assert [source[:11] for source in page.xpath("//img/@src")] == ["data:image/"] * 3
    assert not page.xpath("//svg")
    assert ENDING in page.xpath("//article//blockquote/text()")[0]


def test_with_no_text_no_sentence_is_in_the_file(study):
    excerpts, none = (readable(report(study, texts)) for texts in ("excerpts", "none"))
    openings = [" ".join(text.split()[:5]) for text in study.corpus().texts]
    for quoted in (*openings, "ombat", "quince", "gone home", ENDING):
        assert quoted in excerpts
        assert quoted not in none
    for own in ("4711", "See “[…]” again", "% shown", "document 4"):
        assert own in none


@pytest.mark.usefixtures("no_still_map")
def test_only_a_full_report_has_the_ends_of_the_documents(study, tmp_path):
    for texts, ends in (("excerpts", False), ("full", True)):
        sc.save_report(study.corpus(), out := tmp_path / "r.html", texts=texts)
        assert (ENDING in out.read_text("utf-8")) == ends


@pytest.mark.usefixtures("no_still_map")
def test_a_first_account_is_on_the_wheel_where_a_plane_shows_little(splog, write, monkeypatch):
    monkeypatch.setattr("splogcore.study.study._WHEEL_DOCUMENTS", 5)
    monkeypatch.setattr("splogcore.study.study._WHEEL_SHARE", 1)
    splog("report", "sample:deerwester", "--out", out := write("r.html", ""))
    page = out.read_text("utf-8")
    assert all(part in page for part in ("The map is a wheel", "Commonest topic: ", "<mark"))


@pytest.mark.usefixtures("no_still_map")
def test_the_methods_count_documents_and_name_none(splog, tmp_path):
    flags = [
        "--where",
        "id!=flat tyre",
        "--hold-out",
        "id=house loan",
        "--out",
        out := tmp_path / "r.html",
    ]
    assert splog("report", "sample:synonyms", *flags).exit_code == 0
    methods = re.search('id="methods">(.*?)</section>', out.read_text("utf-8"))[1]
    assert all(fact in methods for fact in ("leaving out 1 id", "1 (a list of 1 id)", "k-means"))
    assert not re.search("flat tyre|house loan", methods)


def test_terms_as_long_as_sentences_are_refused_with_no_text(splog, tmp_path):
    flags = "--ngrams", "1,5", "--min-docs", 1, "--texts", "none", "--out", tmp_path / "r.html"
    result = splog("report", "sample:synonyms", *flags)
    assert (result.exit_code, "whole sentences" in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("no_still_map")
@pytest.mark.parametrize("to_draw", [0, 10**8])
def test_a_report_with_no_room_is_refused_before_the_fit_with_flags_that_fit(
    splog, themes, tmp_path, monkeypatch, to_draw
):
    """Whether the writing takes the most, or the tests of the map."""
    monkeypatch.setattr("splogcore.export.report.room._TO_DRAW", to_draw)
    command, needs = ("report", themes, "--out", tmp_path / "r.html", "--texts", "full"), []
    with monkeypatch.context() as patch:
        patch.setattr(memory, "fits", lambda need: not needs.append(need))
        splog(*command)
    monkeypatch.setattr(memory, "room", lambda: max(needs) - 1)
    with monkeypatch.context() as patch:
        patch.delattr("splogcore.latent.fitting.truncated_svd")
        refused = splog(*command)
    assert (refused.exit_code, "A report (texts=full)" in refused.stderr) == (2, bool(to_draw))
    remedy = re.search(r"Use (--.*), or raise", refused.stderr)[1].split()
    assert splog(*command, *remedy).exit_code == 0


def test_a_report_states_its_filter_and_marks_pins_of_another_analysis(tmp_path, no_still_map):
    whole = sc.Study("sample:requests", themes=3)
    part = whole.changed(where="id!=7")
    shown = Exhibit(table=Table(("row", "share"), (("owls", "0.0605"),)))
    pins = tuple(Pin("Sizes", "", shown, "", one.settings) for one in (whole, part))
    part.replaced(findings=Findings(pins=pins)).save(path := tmp_path / "a.splog")
    page = html.fromstring(in_memory(report_writer(sc.Study(path), "none")).decode())
    assert "Made under the filter: leaving out 1 id" in page.find(".//header").text_content()
    assert "from words and sentence vectors" in page.get_element_by_id("themes").text_content()
    first, second = (one.text_content() for one in page.iter("article"))
    assert ["under other settings" in one for one in (first, second)] == [True, False]
    assert "owls6" in first
    receipt = html.fromstring(in_memory(report_writer(part, "full")).decode()).get_element_by_id(
        "receipt"
    )
    assert re.findall("left out 1|Set aside", receipt.text_content()) == ["left out 1"]


@pytest.mark.usefixtures("no_still_map")
def test_a_set_whose_members_are_all_filtered_out_is_only_counted():
    study = sc.Study("sample:synonyms")
    ids = study.corpus().to_frame().groupby("topic")["id"].agg(tuple)
    sets = NamedSet("Withdrew", ids["money"], "Ann is ill"), NamedSet("Wet", ids["rivers"], "Kept")
    page = report(
        study.replaced(findings=Findings(sets=sets)).changed(where="topic!=money"), "full"
    )
    assert ("Withdrew" in page, "Ann is ill" in page, "Kept" in page) == (False, False, True)
    assert "with no member on this map: 1 set." in page
