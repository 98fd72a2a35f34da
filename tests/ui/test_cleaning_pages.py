import shlex

import pytest

import splogcore as sc
from splogcore.analysis.clutter import clutter_in
from splogcore.figures.cleaning import as_counted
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
def test_each_cleaning_is_offered_alone_and_its_remedy_clears_it(table, write, code):
    command = "diagnose", write("corpus.csv", cluttered(code)), "--layout", "wheel"
    [(found, message)] = table(*command).values
    assert found == code
    assert ("in 20 of" if code in ADDED else ": 6 of") in message
    assert table(*command, *shlex.split("--" + message.partition(": --")[2])).empty


def test_a_stray_address_in_two_long_texts_gets_no_offer():
    speeches = sc.read("sample:state-of-the-union", where="year>=2015")
    found = {one.code: one for one in clutter_in(speeches)}["addresses"]
    assert (found.documents, found.matters) == (2, False)


def test_the_map_offers_examples_until_they_are_left_out():
    visit = Visit("sample=smoking", files=[File("t.csv", cluttered(*ADDED).encode())])
    assert "web and mail addresses (20)" in visit.text
    assert "desk@example.org" in visit.text
    assert "See examples" not in visit.change(remove=tuple(ADDED)).text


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
    assert visit.session.pipeline.counts().terms == ("bank",)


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
