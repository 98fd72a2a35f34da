import io

import pandas as pd
import pytest

from splogcore.analysis.questions import concordances
from splogcore.reading.parts import File
from splogcore.runtime.files import in_memory
from splogcore.study.questions import HowDiffer, WhereIs
from splogcore.ui.questions import answering
from splogcore.ui.shared import pinning
from splogcore.ui.shared.word_dialog import _Opened
from splogcore.values.messages import counted
from tests.ui.driving import Visit


def asking(query=""):
    return Visit(f"sample=synonyms&{query}", page="questions")


def test_a_contrast_is_linked_pinned_and_exported_as_the_command_gives_it(table):
    visit = asking().set("multiselect", "a-topic-values", ["rivers"])
    visit.set("selectbox", "b-kind", "topic").set("multiselect", "b-topic-values", ["money"])
    assert (visit.link["a"], visit.link["b"]) == ("topic=rivers", "topic=money")
    assert "topic: rivers 8 documents" in visit.text
    assert "than chance" in visit.text
    assert "topic: money 8 documents" in visit.elsewhere("questions").text

    asked, study = HowDiffer(("topic=rivers",), ("topic=money",)), visit.session.study
    exported = pd.read_csv(io.BytesIO(in_memory(answering._file(asked, ".csv", study))))
    expected = table("contrast", "sample:synonyms", "--a", "topic=rivers", "--b", "topic=money")
    pd.testing.assert_frame_equal(exported, expected)
    exhibit = answering._exhibit(asked, study)
    assert exhibit.table.rows[0][0] == expected["term"][0]
    assert f">{expected['term'][0]}<".encode() in exhibit.picture

    visit.press("function-words")
    assert "the" in visit.session.study.counts().terms


def test_a_group_can_be_a_theme_or_the_selection_and_a_bad_one_gets_a_message():
    visit = asking("a=theme%3D1")
    assert "theme: 1" in visit.text
    assert "would differ from the rest even in noise" in visit.text
    assert "No document is selected" in visit.set("selectbox", "a-kind", "\tselection").text
    visit.session.select(visit.session.study.corpus().ids[:4], "documents")
    assert "4 chosen documents" in visit.run().text
    assert "The groups overlap" in visit.set("selectbox", "b-kind", "\tselection").text
    assert not asking("a=nonsense&b=gone%3D1").has_failed


def test_a_link_may_leave_out_the_ends_of_a_range():
    link = "sample=state-of-the-union&a=year<1800&b=year>2020"
    visit = Visit(link, page="questions")
    years = visit.session.study.corpus().metadata["year"]
    assert f"year &lt; 1800 {(years < 1800).sum()} documents" in visit.text
    assert f"year &gt; 2020 {(years > 2020).sum()} documents" in visit.text


def test_the_other_questions_are_answered_from_their_links():
    visit = asking("part=changed&words=bank,+the+river&period=20")
    assert "“bank”, “the river”" in visit.text
    for follow in ("movers", "theme"):
        assert "than chance" in visit.set("selectbox", "page-follow", follow).text
    assert "go to their own topic" in asking("part=apart").text
    found = asking("part=word&term=bank&within=topic%3Drivers")
    assert "per 10,000 counted words" in found.text
    assert "is not in this corpus" in found.set("text_input", "page-term", "zebra").text


def test_a_word_opens_on_any_page_and_can_be_ignored_and_brought_back():
    visit = Visit("sample=synonyms")
    uses = visit.session.study.counts().to_frame().query("term == 'bank'")["count"]
    visit.run(**{"open-dialog": _Opened("synonyms", "Bank", None, "")})
    assert f"“bank”: {uses.sum()} uses in {len(uses)} documents." in visit.text
    visit.press("ignore-word")
    assert (visit.link["ignore"], "“bank”:" in visit.text) == ("bank", False)
    assert "bank" in visit.press("undo").session.study.counts().terms


def test_words_for_one_axis_keep_those_for_the_other_and_their_ends_stay_put():
    visit = Visit("sample=synonyms&flip=none&rotate=ica").change(x_words="money / river")
    x = visit.change(y_words="car").view.to_frame().groupby("topic")[["x", "y"]].mean()
    assert (x["x"].idxmax(), x["x"].idxmin(), x["y"].idxmax()) == ("money", "rivers", "motoring")
    assert visit.link == {"sample": "synonyms", "x-words": "money / river", "y-words": "car"}
    assert "x-words" not in visit.change(group_a=("theme=1",)).link
    assert visit.view.axis_names[0] == "theme: 1 against the rest"
    assert "Left aside" in visit.change(x_words="zebra").text


@pytest.mark.parametrize(
    ("query", "skipped", "within"),
    [
        ("topic == 'rivers'", 0, ("topic=rivers",)),
        ("topic != 'rivers'", 0, ("topic!=rivers",)),
        ("topic == 'rivers'", 3, ("lasso",)),
    ],
)
def test_pin_or_export_keeps_the_group_being_read(query, skipped, within):
    visit = asking()
    study = visit.session.study
    ids = tuple(study.corpus().to_frame().query(query)["id"])[skipped:]
    uses = study.answer(WhereIs("bank")).table
    expected = uses[uses["id"].isin(ids)]
    assert 0 < len(expected) < len(uses)
    visit.run(**{"open-dialog": _Opened("synonyms", "bank", ids, "these")}).press("word-question")
    assert visit.session.page_values["within"] == within

    visit.run(**{"pin-answer": True})
    visit.app.session_state["pin-answer"] = True
    next(one for one in visit.app.button if one.label == "Pin to Findings").click()
    [pin] = visit.run().session.findings.pins
    assert [row[0] for row in pin.exhibit.table.rows] == list(expected["id"])
    visit.session.page_values.clear()
    visit.session.selected.clear()
    pinning.restore(visit.session, pin)
    assert f"“bank”: {counted(len(expected), 'use')} in" in visit.run().text


def test_only_the_lines_that_are_shown_or_pinned_are_made(monkeypatch):
    made, line = [], concordances._line
    monkeypatch.setattr(concordances, "_line", lambda *use: made.append(use) or line(*use))
    visit = Visit("sample=state-of-the-union&part=word&term=peace", page="questions")
    total = len(visit.session.study.answer(WhereIs("peace")).places)
    assert f"1 to 100 of {total:,}" in [caption.value for caption in visit.app.caption]
    assert len(made) == 100
    pinned = answering._exhibit(WhereIs("peace"), visit.session.study).table
    assert (len(pinned.rows), pinned.rows_left_out, len(made)) == (200, total - 200, 300)


def test_a_download_that_has_no_room_says_so_in_place_of_its_button(monkeypatch):
    visit = asking("part=word&term=bank").run(**{"answer-export": True})
    assert len(visit.app.get("download_button")) == 2
    monkeypatch.setattr("splogcore.runtime.costs.of_lines", lambda *_: 1e15)
    assert "as CSV with splog concordance" in visit.run(**{"answer-export": True}).text
    assert (len(visit.app.get("download_button")), visit.has_failed) == (0, False)


def test_answers_lead_to_the_right_texts_where_a_document_has_a_vector_and_no_word():
    texts = ["and so on"] * 3 + ["apple pear plum"] * 6 + ["bolt nut screw"] * 6
    kinds = ["other"] * 3 + ["fruit"] * 6 + ["tool"] * 6
    frame = pd.DataFrame({"text": texts, "kind": kinds})
    frame["id"] = [f"{kind}-{n}" for n, kind in enumerate(kinds)]
    frame["place"] = [f"[{n % 4 + 1}, {n // 4}, 1]" for n in range(len(frame))]
    files = [File("kinds.csv", frame.to_csv(index=False).encode())]
    visit = Visit("", page="questions", files=files)
    visit.change(vectors="place", split="none")
    assert len(visit.session.study.counts().ids) == 15

    visit.session.page_values["a"] = ("kind=fruit",)
    fruit, tools = visit.run().text.split("Most typical of")[1:]
    assert ("fruit-" in fruit, "other-" in fruit, "fruit-" in tools) == (True, False, False)
    visit.session.page_values |= {"part": "word", "term": "apple", "within": ("kind=fruit",)}
    assert "6 uses in 6 documents" in visit.run().text


@pytest.mark.parametrize(
    ("groups", "colour"),
    [("a=topic%3Drivers", "column:topic"), ("a=theme%3D1&b=theme%3D2", "by-theme")],
)
def test_two_groups_are_mapped_in_their_colours(groups, colour):
    visit = asking(f"{groups}&colour=none").press("map-groups")
    assert visit.session.settings.colour == colour
