import shlex

import pytest

import splogcore as sc
from splogcore.analysis.diagnoses import clutter_in
from splogcore.figures.passages import as_counted
from splogcore.reading.parts import File
from tests.themes import themed_frame
from tests.ui.driving import Visit

ADDED = {
    "markup": "<p>caf&eacute;</p>",
    "addresses": " desk@example.org",
    "quoted-replies": "\n> zebra {}",
    "repeated-lines": "\nSent by the pigeon post of the town hall",
}


def cluttered(*codes):
    frame = themed_frame()
    for row in range(20):
        frame.loc[row, "text"] += "".join(ADDED.get(code, "") for code in codes).format(row)
    if "near-duplicates" in codes:
        frame.loc[30:35, "text"] = [f"{frame['text'][29]} w{n}" for n in range(6)]
    return frame.to_csv(index=False)


@pytest.mark.parametrize("code", [*ADDED, "near-duplicates"])
def test_what_other_settings_leave_in_is_diagnosed_with_its_remedy(table, write, code):
    command = "diagnose", write("corpus.csv", cluttered(code)), "--layout", "wheel"
    assert table(*command).empty
    command += "--remove", "none", "--copies", "each"
    [(found, message)] = table(*command).values
    assert found == code
    assert ("in 20 of" if code in ADDED else ": 6 of") in message
    assert table(*command, *shlex.split("--" + message.partition(": --")[2])).empty


def test_a_stray_address_in_two_long_texts_stays():
    speeches = sc.read("sample:state-of-the-union", where="year>=2015")
    assert {one.code: one for one in clutter_in(speeches, False)}["addresses"].documents == 2
    assert sc.count(speeches).cleaning.removals == ()


def test_the_map_says_what_was_left_out_until_it_is_taken_back():
    data = cluttered(*ADDED, "near-duplicates").encode()
    visit = Visit("sample=smoking", files=[File("t.csv", data)])
    assert visit.text.count("Not counted: markup, web and mail addresses, quoted replies") == 1
    assert "6 long copies shape the map only once" in visit.text
    assert "desk@example.org" in visit.text
    assert "See examples" not in visit.change(remove=(), copies="each").text
    assert visit.link["remove"] == "none"


def test_the_cleaning_tab_shows_what_auto_came_to():
    file, tab = File("t.csv", cluttered("markup").encode()), {"corpus-tab": "Cleaning"}
    visit = Visit("sample=smoking", page="corpus", files=[file]).run(**tab)
    on = [one.key for one in visit.app.toggle if one.value and one.key.startswith("remove-")]
    assert on == ["remove-auto", "remove-markup"]
    visit.app.toggle(key="remove-addresses").set_value(True)
    assert visit.run(**tab).session.settings.remove == ("markup", "addresses")


@pytest.mark.parametrize("remove", ["auto", "none", "auto,addresses"])
def test_the_choice_travels_in_a_project_and_in_code(splog, table, write, tmp_path, remove):
    given = write("t.csv", cluttered("markup")), "--remove", remove
    splog("save", *given, "--out", tmp_path / "t.splog")
    assert table("count", tmp_path / "t.splog").equals(table("count", *given))
    splog("map", *given, "--out", tmp_path / "t.sh")
    flags = shlex.split((tmp_path / "t.sh").read_text().replace("\\\n", ""))[1:]
    assert table(*flags).equals(table("map", *given))


@pytest.mark.parametrize("rows", ["documents", "words"])
def test_a_report_withholds_what_auto_came_to_and_says_so(splog, write, tmp_path, rows):
    path = write("t.csv", cluttered("addresses").replace("desk@", "Räder der desk@"))
    flags = "--rows", rows, "--remove-pattern", r"\bder\b", "--texts", "full"
    said = splog("report", path, *flags, "--out", tmp_path / "r.html").stderr
    report = (tmp_path / "r.html").read_text("utf-8")
    assert said.count("Not counted: web and mail addresses.") == 1
    assert "cleaned of web and mail addresses" in report
    assert "desk@" not in report
    assert "Rä[…]" not in report


def test_the_receipt_sums_up_and_every_row_can_be_found(splog, table, write):
    rows = [f"{name}{n},owls and {n} foxes" for name in "ab" for n in range(300)]
    given = write("t.csv", "\n".join(["id,text", *rows])), "--drop-duplicates"
    [line] = [one for one in splog("read", *given).stderr.splitlines() if "Set aside" in one]
    assert line.endswith("b9 and 290 more: It is a duplicate of another document.")
    aside = table("read", *given, "--set-aside")
    assert aside.values.tolist() == [[f"b{n}", f"It is a duplicate of a{n}."] for n in range(300)]


def test_a_refused_pattern_stays_in_its_box_and_a_good_one_shows_its_matches():
    visit, tab = Visit("sample=synonyms", page="corpus"), {"corpus-tab": "Cleaning"}
    visit.run(**tab).app.text_area(key="lines-remove_pattern").set_value("(bank")
    assert "Not applied" in visit.run(**tab).text
    assert visit.app.text_area(key="lines-remove_pattern").value == "(bank"
    visit.app.text_area(key="lines-remove_pattern").set_value("(bank)")
    assert "Matches of your patterns: in" in visit.run(**tab).text
    assert visit.link["remove-pattern"] == "(bank)"


def test_typed_terms_are_never_a_path(write):
    path = str(write("own.txt", "bank"))
    visit = Visit({"sample": "synonyms", "terms": path}, page="corpus")
    assert visit.session.settings.terms == (path,)
    visit.set("text_area", "lines-only", "bank\n\nRiver = bank")
    assert visit.session.study.counts().terms == ("bank",)


def test_the_reading_pane_strikes_what_was_not_counted():
    text = "<b>Fox</b> & owl\n> fox"
    rules = sc.count([text], remove="markup,quoted-replies", ignore="owl").rules
    html, has_struck = as_counted(text, {"fox": "shown"}, rules, slice(0, 100))
    assert has_struck
    assert html.replace(' title="Not counted"', "") == (
        '<del>&lt;b&gt;</del><mark class="shown">Fox</mark><del>&lt;/b&gt;</del> &amp; '
        "<del>owl</del>\n<del>&gt; fox</del>"
    )
    part = as_counted(text, {}, rules, slice(12, 19))[0].replace(' title="Not counted"', "")
    assert part == " <del>owl</del>\n<del>&gt; </del>"
