from datetime import date

import pytest

from splogcore.reading.parts import File
from tests.reading.files import delimited
from tests.ui.driving import ReadingVisit

WORDS = ["owls", "foxes", "hens", "cats", "dogs", "mice"]
TAGS = ["a", "a; b", "b; c", "c", "a; c", "b"]


@pytest.fixture
def visit():
    rows = [["id", "text", "tags", "year", "score", "day", "sent"]]
    for n, tags in enumerate(TAGS):
        text, day = " ".join(WORDS[n:] + WORDS[:2] * n), f"1850-03-0{n + 1}"
        rows.append([f"d{n}", text, tags, str(1990 + n), f"{n}.125", day, f"{day} 15:30"])
    file = File("a.csv", delimited(rows).encode())
    return ReadingVisit("sample=deerwester", files=[file])


def by(visit, column):
    next(box for box in visit.app.selectbox if box.label == "Keep documents whose").select(column)
    return visit.run()


def kept(visit):
    next(button for button in visit.app.button if button.label == "Keep only these").click()
    return "".join(name[1] for name in visit.run().session.study.corpus().ids)


def test_one_of_a_cells_values_is_enough(visit):
    assert visit.app.multiselect(key="filter-tags-values").options == ["a", "b", "c"]
    assert kept(visit.set("multiselect", "filter-tags-values", ["b"])) == "125"
    visit.set("multiselect", "filter-tags-values", ["a"])
    assert kept(visit.set("selectbox", "filter-tags-way", "!=")) == "25"


@pytest.mark.parametrize(
    ("column", "kind", "ends"),
    [
        ("year", "number_input", (1991, 1993, 1994)),
        ("score", "number_input", (1.125, 3.125, 5.0)),
        ("day", "date_input", (date(1850, 3, 2), date(1850, 3, 4), date(1850, 3, 5))),
        ("sent", "date_input", (date(1850, 3, 2), date(1850, 3, 4), date(1850, 3, 5))),
    ],
)
def test_a_range_includes_both_ends_and_can_be_widened(visit, column, kind, ends):
    by(visit, column).set(kind, f"filter-{column}-From", ends[0])
    assert kept(visit.set(kind, f"filter-{column}-To", ends[1])) == "123"
    assert kept(visit.set(kind, f"filter-{column}-To", ends[2])) == "1234"
    assert len(visit.session.settings.where) == 2


def test_the_order_of_dates_is_offered_only_where_it_is_in_doubt(visit):
    def choosers(visit):
        return [box for box in visit.app.selectbox if box.label == "Order of dates"]

    assert not choosers(visit)
    rows = "text,date\nowls hunt mice,01/02/2024\nmice hide,03/04/2024\nowls hide,05/06/2024"
    visit = ReadingVisit("sample=deerwester", files=[File("a.csv", rows.encode())])
    assert choosers(visit)[0].options == ["Month first (as read)", "Day first", "Month first"]
    choosers(visit)[0].select("dmy")
    assert visit.run().session.study.corpus().metadata["date"].dt.month.tolist() == [2, 4, 6]
    assert choosers(visit)[0].value == "dmy"
