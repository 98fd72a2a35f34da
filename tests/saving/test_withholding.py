"""What is handed on holds only what was meant. The sample text is model-written."""

import base64
import io
import json
import re
import zipfile
from dataclasses import replace
from html import unescape

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.counting.languages import stop_words_of
from splogcore.export.report import TEXTS, report_writer
from splogcore.export.subsets import subset_writer
from splogcore.export.withholding.censor import Censor, Kind
from splogcore.export.withholding.quotations import Quotations
from splogcore.export.withholding.removals import Removals
from splogcore.findings.found import Findings
from splogcore.findings.lists import exhibit_html
from splogcore.findings.pins import PNG_START, Exhibit, Pin, Quotation, Table, table_of
from splogcore.findings.sets import NamedSet
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings
from splogcore.study.questions import WhereIs
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from splogcore.ui.questions.answering import _exhibit
from splogcore.values.counts import Cleaning

SENTENCE = "The night porter kept our only key in his coat and never came back before dawn."


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    monkeypatch.setattr("splogcore.analysis.chance._MOST_DEALS", 1)


def decoded(page):
    """With every picture and script that it embeds spelled out."""
    embedded = map(base64.b64decode, re.findall(r";base64,([\w+/=\s]+)", page))
    inner = (decoded(one.decode()) for one in embedded if not one.startswith(PNG_START))
    return unescape(re.sub(r";base64,[\w+/=\s]+", "", page)) + "".join(inner)


def report(study, texts):
    notices = report_writer(study, texts)(stream := io.BytesIO())
    return decoded(stream.getvalue().decode()), notices


def study_of(path, frame, /, **settings):
    frame.to_csv(path, index=False)
    return Study.of(of_inputs((str(path),)), Settings(text_column=("text",), **settings)).opened()


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    """The name and addresses are in every place, and in pins from before they were removed."""
    frame = sc.read("sample:synonyms").to_frame()
    spellings = ["Quillfeather", "QUILLFEATHER", "quillfeather's"]
    for n in frame.index:
        own = f"Ask {spellings[n % 3]} or desk{n}@wombat.example.org. {frame.loc[n, 'text']} "
        # An excerpt ends in the middle of the name.
        frame.loc[n, "text"] = (own + "-" * 240)[:232] + f"Quillfeather at www.wombat.org/{n} ends"
    frame["id"] = [f"quillfeather_{n}" if n % 2 else f"d{n}@wombat.org" for n in frame.index]
    frame["sender"] = [["Quillfeather", "a@wombat.org", "b@wombat.org"][n % 3] for n in frame.index]
    frame["title"] = [f"{n} {'long ' * (n % 9)}{'x' * 70} Quillfeather" for n in frame.index]
    frame.loc[len(frame)] = ["Quillfeather's blank", "", "money", "Quillfeather", ""]
    path = tmp_path_factory.mktemp("named") / "Quillfeather.csv"
    looks = {"colour": "column:sender", "path": "sender", "with_terms": True}
    study = study_of(path, frame, where=("sender!=b@wombat.org",), remove=(), **looks)
    exhibits = [
        Exhibit(study.picture().drawing(), caption="Mostly Quillfeather"),
        Exhibit(old_picture=PNG_START + b"Quillfeather"),
        _exhibit(WhereIs("example"), study),
        Exhibit(table=Table(("id", "Quillfeather"), (("quillfeather_1", "Ask Quillfea…"),))),
        Exhibit(quotation=Quotation("d0@wombat.org", "feather or desk0@womb")),
    ]
    said = "I asked Quillfeather by a@wombat.org"
    pins = tuple(Pin(said, said, one, "", study.settings) for one in exhibits)
    sets = (NamedSet("By Quillfeather", tuple(frame["id"][:7]), said, "#123456"),)
    return study.replaced(findings=Findings("", said, sets, pins))


@pytest.mark.parametrize("texts", TEXTS)
@pytest.mark.parametrize("more", [(), ("--layout", "wheel", "--colour", "set")], ids=str)
def test_what_was_removed_is_nowhere_in_the_report(named, splog, write, texts, more):
    project = write("Quillfeather.splog", in_memory(named.project_writer()))
    flags = "--remove", "addresses", "--remove-pattern", "Quillfeather", "--texts", texts, *more
    result = splog(
        "report", project, *flags, "--ignore", "quillfeather's", "--out", out := write("r.html", "")
    )
    page = decoded(out.read_text("utf-8"))
    assert re.findall(r"(?i).{0,30}(?:quillf|feather|womb|desk\d).{0,30}", page) == []
    assert "I asked […] by […]" in page
    assert "matches of 1 regular expression (not given here)" in page
    assert ("Ask […] or […]. " in page) == (texts != "none")
    for said in (page, result.stderr):
        assert "shown as […]: web and mail addresses and matches of 1 pattern." in said
    assert "A pinned picture was left out" in result.stderr


def test_with_nothing_removed_the_report_has_it_all(named):
    page, notices = report(named, "excerpts")
    assert all(part in page for part in ("QUILLFEATHER", "desk0@wombat", "I asked Quillfeather"))
    assert notices == []


def test_a_quotation_from_inside_a_long_match_goes_too(tmp_path):
    frame = sc.read("sample:synonyms").to_frame()
    frame.loc[0, "text"] += f"\nAside: {SENTENCE}"
    study = study_of(tmp_path / "a.csv", frame, remove_pattern=("^Aside:.*",))
    pin = Pin("A", "", Exhibit(quotation=Quotation("1", SENTENCE[10:50])), "", Settings())
    assert "porter" not in report(study.replaced(findings=Findings(pins=(pin,))), "full")[0]


@pytest.mark.parametrize(
    ("pattern", "text", "kind", "left"),
    [
        ("Ann", "ANN and ann planned it", Kind.WORDS, "[…] and […] planned it"),
        ("Ada Quill", "ADA\nQUILL, ada_quill.txt", Kind.WORDS, "[…], […].txt"),
        (r"\bQuill\b", "é quill_2", Kind.WORDS, "é […]_2"),
        ("Żaneta", "żółw ŻANETA żółw", Kind.WORDS, "żółw […] żółw"),
        ("[A-Z]{3,}", "NASA and nasa", Kind.WORDS, "[…] and nasa"),
        (r"\p{Lu}{3,}", "NASA and nasa", Kind.WORDS, "[…] and nasa"),
        (r"\d+", "12 of 5551234", Kind.FIGURES, "12 of […]"),
        (r"\d+", "12 of 5551234", Kind.WORDS, "[…] of […]"),
        ("Ada Quill", "Quill met us, as did Ada", Kind.QUOTED, "[…] met us, as did […]"),
        ("Ada Quill", "We met Ada Qu…", Kind.WORDS, "We met […]…"),
        ("x*", "no match", Kind.WORDS, "no match"),
    ],
)
def test_a_pattern_is_withheld_as_a_person_would_mean_it(pattern, text, kind, left):
    corpus = sc.count(["We met Ada Quill there", "We met nobody"]).corpus
    assert Censor(Removals(Cleaning((), (pattern,)), corpus, [])).text(text, kind) == left


@pytest.mark.parametrize(
    ("note", "left"),
    [
        ("She says the night porter kept our only key, sadly", "She says […], sadly"),
        ("So: NIGHT porter, kept our\nonly key!", "So: […]!"),
        ("Odd that the night porter hid our only key in a coat and never came", "Odd that […]"),
        ("Then night porter always kept our thing", "Then […] thing"),
        ("Yes: porter kept only key", "Yes: […]"),
        ("One wrote only awful place", "One wrote only […]"),
        ("他说我们昨天在河边看见一只白鹭", "他说[…]"),
        ("The night porter matters at the end of the day", None),
        ("Keys, coats and porters come up often", None),
    ],
)
def test_a_quotation_is_found_by_its_runs_of_words(note, left):
    texts = [
        SENTENCE,
        "Awful place.",
        "We left at the end of the week",
        "我们昨天在河边看见一只白鹭。",
    ]
    found = Quotations("", [note], texts, stop_words_of("en"))
    assert Censor(found).text(note) == (left or note)


def test_a_quotation_is_found_anywhere_in_a_long_text():
    for before in range(99_960, 100_001, 10):
        found = Quotations("", [SENTENCE], ["x " * (before // 2) + SENTENCE], ())
        assert Censor(found).text(SENTENCE) == "[…]."


@pytest.fixture(scope="module")
def filtered(tmp_path_factory):
    """Every finding quotes the documents on money, which the filter then leaves out."""
    frame = sc.read("sample:synonyms").to_frame()
    first, second, *_ = frame.index[frame["topic"] == "money"]
    frame.loc[first, "text"] += f" {SENTENCE} Bank? Zounds."
    frame.loc[second, "id"] = name = "The walrus ate all my savings"
    frame["title"] = [f"Heron {n}" for n in frame.index]
    frame.loc[first, "title"] = "Why did the marmot sell its burrow?"
    study = study_of(tmp_path_factory.mktemp("filtered") / "a.csv", frame)
    kept = frame.query("topic == 'rivers'").iloc[0]
    exhibits = [
        Exhibit(study.changed(where=("topic=money",)).picture().drawing()),
        Exhibit(quotation=Quotation(frame.loc[first, "id"], "Zounds.")),
        Exhibit(quotation=Quotation(kept["id"], kept["text"])),
        _exhibit(WhereIs("bank"), study),
        Exhibit(table=table_of(frame[["title", "topic"]]), caption=SENTENCE),
    ]
    said = "I think the night porter hid our only key in his coat, sadly"
    chosen = study.settings.changed(hidden_documents=(name,), where=("topic!=motoring",))
    pins = (Pin(said, said, one, "", chosen, (("q", SENTENCE),), (name,)) for one in exhibits)
    sets = (NamedSet("never came back before dawn", (name, kept["id"]), said, "#123456"),)
    findings = Findings(said, said, sets, tuple(pins))
    return study.replaced(findings=findings).changed(where=("topic!=money",))


LEFT_OUT = "(?i)porter|only key|before dawn|zounds|walrus|marmot"


def test_with_no_text_nothing_quotes_a_document_that_the_filter_leaves_out(filtered):
    assert len(set(re.findall(LEFT_OUT, report(filtered, "excerpts")[0].lower()))) == 6
    page, notices = report(filtered, "none")
    assert re.findall(LEFT_OUT, page) == []
    assert page.count("I think […], sadly") > 12
    assert "Words that the corpus also holds became […] in the notes and pins." in notices


def test_a_pin_states_its_filter_on_the_page_and_in_the_report(filtered):
    stated = "Made under the filter: topic!=motoring."
    pins = filtered.findings.pins
    assert report(filtered, "none")[0].count(stated) == len(pins)
    assert stated in exhibit_html(pins[1])
    assert "filter" not in exhibit_html(replace(pins[1], settings=Settings()))
    subset = filtered.changed(where=pins[1].settings.where)
    notes = zipfile.ZipFile(io.BytesIO(in_memory(subset_writer(subset)))).read(
        "findings/notes.json"
    )
    assert json.loads(notes)["pins"][1]["caption"] == stated


def test_a_subset_holds_no_words_of_the_others(filtered, splog, table, write):
    def words_in(path):
        with zipfile.ZipFile(path) as archive:
            parts = [(name, archive.read(name)) for name in archive.namelist()]
        return "".join(
            pd.read_parquet(io.BytesIO(data)).to_csv()
            if name.endswith("parquet")
            else data.decode()
            for name, data in parts
        )

    whole = write("whole.splog", in_memory(filtered.project_writer()))
    result = splog("save", whole, "--subset", "--out", subset := whole.with_stem("subset"))
    assert len(set(re.findall(LEFT_OUT, words_in(whole).lower()))) == 6
    assert re.findall(LEFT_OUT, words_in(subset)) == []
    for said in (result.stderr, splog("read", subset).stderr):
        assert "Words of the documents left out became […]" in said
    before, after = filtered.findings, of_inputs((str(subset),)).findings
    assert (after.summary, after.pins[2].exhibit) == (
        "I think […], sadly",
        before.pins[2].exhibit,
    )
    kept = set(filtered.corpus().ids)
    rows = [
        [row for row in one.pins[3].exhibit.table.rows if row[0] in kept] for one in (before, after)
    ]
    assert rows[0] == rows[1] != []
    assert_frame_equal(*(table("map", one).drop(columns="set") for one in (whole, subset)))


def test_a_subset_does_not_say_who_was_left_out(splog, write):
    answers = write("a.csv", "id,text\nann,owls hunt voles\nbob,voles fear owls\nquill,hens\nwren,")
    people = write("b.csv", "id,consent\nann,yes\nbob,yes\nquill,no\nwombat,no")
    sets = write("c.csv", "id,set\nann,Birds\nquill,Birds\nwren,Birds")
    flags = "--metadata", people, "--sets", sets, "--preset", "raw"
    whole, subset = answers.with_name("whole.splog"), answers.with_name("subset.splog")
    assert splog("save", answers, *flags, "--out", whole).exit_code == 0
    assert (
        splog("save", whole, "--where", "consent=yes", "--subset", "--out", subset).exit_code == 0
    )
    with zipfile.ZipFile(subset) as archive:
        said = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("json"))
    assert re.findall(b"quill|wombat|wren", said) == []
    assert [one.ids for one in of_inputs((str(subset),)).findings.sets] == [("ann",)]
