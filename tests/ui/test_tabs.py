"""Two tabs on one study, and sets under another reading of their table."""

import random
from dataclasses import replace

import pytest

from splogcore.findings.history import merged_text
from splogcore.findings.pins import Exhibit, Pin
from splogcore.findings.sets import NamedSet
from splogcore.reading.parts import File
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import corpora
from splogcore.ui.session.state import Field, Session
from splogcore.ui.shared import pinning
from splogcore.values.messages import SplogError

# Each id column gives the same names to other rows.
ROWS = [f"{9 - row},p{row},owl fox {'hen ' * row}\n" for row in range(1, 9)]
TABLE = "number,who,answer\n" + "".join(ROWS)


@pytest.fixture
def tabs(request):
    upload = UPLOADS.add([File("answers.csv", TABLE.encode())], request.node.name)
    upload.source = corpora.of_upload(upload)[0]
    tabs = [Session(upload.owner), Session(upload.owner)]
    for tab in tabs:
        tab.open(upload.key)
    for one in (NamedSet("A", ("1", "2"), "old", rejected=("3",)), NamedSet("B", ("8",))):
        tabs[0].note(lambda findings, one=one: findings.adding(one))
    tabs[1].catch_up()
    return tabs


def note_box(tab, name):
    """As the page would have drawn it just now."""
    chosen = tab.findings.named(name)

    def write(text):
        tab.note(lambda findings: findings.editing(findings.latest(chosen).name, note=text))

    tab.fields[name] = Field(lambda findings: findings.latest(chosen).note, write, False)
    return lambda base, text: tab.take_typed(name, base, text)


def texts_in(tab, name="A"):
    tab.catch_up()
    corpus = tab.study.corpus()
    return [
        text
        for text, is_in in zip(corpus.texts, tab.findings.named(name).among(corpus), strict=True)
        if is_in
    ]


def test_they_share_their_findings_but_not_their_settings(tabs):
    first, second = tabs
    first.note(lambda findings: findings.without("A"))
    second.change(stem=True)
    first.catch_up()
    assert first.findings == second.findings
    assert (len(first.findings.sets), first.settings.stem) == (1, False)


def test_a_note_keeps_what_both_typed_across_a_renaming(tabs):
    one, other = (note_box(tab, "A") for tab in tabs)
    tabs[1].change(where=("set=A",))
    one("old", "old, by one")
    tabs[0].note(lambda findings: findings.editing("A", name="Owls"))
    assert other("old", "old, by the other") == "old, by one\nold, by the other"
    assert tabs[1].settings.where == tabs[1].record.history.settings.where == ("set=Owls",)
    tabs[0].note(lambda findings: findings.without("Owls"))
    with pytest.raises(SplogError, match="deleted, perhaps in another tab"):
        other("old", "too late")


def test_undo_takes_back_a_whole_note_and_nothing_of_the_other_tabs(tabs):
    first, second = tabs
    typing = note_box(first, "A")
    for base, text in [("old", "old n"), ("old n", "old no"), ("old no", "old note")]:
        typing(base, text)
    first.change(stem=True)
    note_box(second, "B")("", "theirs")
    notes = []
    for _ in range(4):
        first.move(-1)
        notes.append([one.note for one in first.findings.sets])
    assert notes == [["old note", "theirs"], ["old", "theirs"], ["old", "theirs"], ["theirs"]]


def test_no_line_that_either_typed_is_lost():
    chance = random.Random(0)

    def edited(lines, mark):
        start, end = sorted(chance.randint(0, len(lines)) for _ in range(2))
        return [*lines[:start], *(f"{mark}{n}" for n in range(chance.randint(0, 2))), *lines[end:]]

    for _ in range(500):
        base = [f"line{n}" for n in range(chance.randint(0, 5))]
        mine, theirs = edited(base, "mine"), edited(base, "theirs")
        merged = merged_text(*("\n".join(lines) for lines in (base, mine, theirs))).split()
        deleted = {*base} - ({*mine} & {*theirs})
        assert sorted(merged) == sorted({*mine, *theirs} - deleted)


@pytest.mark.parametrize("split", [None, 2])
@pytest.mark.parametrize("column", ["number", "who"])
def test_sets_keep_their_documents_under_another_id_column(tabs, column, split):
    first, second = tabs
    first.change(split=split, hidden_documents=("8",))
    first.note(
        lambda found: found.including("A", first.study.corpus().ids[-1:], first.study.corpus())
    )
    before, others = texts_in(first), texts_in(second)
    first.change(id_column=column)
    assert (texts_in(first), texts_in(second)) == (before, others)
    assert second.settings.id_column == column
    new = {"number": ("6", "1"), "who": ("p3", "p8")}[column]
    assert (*first.findings.named("A").rejected, *first.settings.hidden_documents) == new
    first.move(-1)
    assert (texts_in(first), texts_in(second), first.settings.id_column) == (before, others, None)


def test_neither_a_pin_nor_a_link_gives_the_sets_other_documents(tabs):
    first, second = tabs
    before, pin = texts_in(first), Pin("Early", "", Exhibit(), "", first.settings, selected=("1",))
    first.note(lambda findings: findings.pinning(pin))
    first.change(id_column="number")
    assert first.findings.pins[0].selected == ("8",)
    second.catch_up()
    second.look_at(replace(second.settings, id_column="who"))
    pinning.restore(first, pin)
    assert texts_in(first) == texts_in(second) == before


def test_a_reading_that_would_lose_members_is_refused(tabs):
    tab = tabs[0]
    before = tab.history
    tab.change(header_row=2)
    assert tab.history is before
    assert "would lack 1 document of “A”" in tab.problem.message


def test_back_to_a_filter_on_a_set_follows_its_new_name(tabs):
    tab = tabs[0]
    tab.change(where=("set=A",))
    tab.note(lambda findings: findings.editing("A", name="Owls"), where=("set=Owls",))
    assert tab.returned_to(lambda settings: settings.where == ("set=A",)) is tab.history


def test_going_back_to_earlier_settings_keeps_what_was_found_since(tabs):
    tab = tabs[0]
    tab.change(stem=True)
    tab.note(lambda findings: findings.adding(NamedSet("Later", ("1",))))
    back = tab.returned_to(lambda settings: not settings.stem)
    assert (back.settings.stem, back.findings) == (False, tab.findings)
    assert back.moved(-1).present == tab.history.present
