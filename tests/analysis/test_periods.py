import pandas as pd
import pytest

import splogcore as sc
from splogcore.analysis.questions.periods import ordered_columns, periods_of, values_in_order


@pytest.fixture
def parted(write):
    def parted(cells, length=None, over="when", **reading):
        frame = pd.DataFrame({"when": cells, "text": "one two three four"})
        corpus = sc.read(write("a.csv", frame.to_csv(index=False)), text_column="text", **reading)
        return periods_of(corpus.ids, corpus.metadata, over, length)

    return parted


def test_periods_suit_the_span_and_start_at_round_numbers(parted):
    periods = parted(range(1793, 2021))
    assert (periods.length, periods.names[0], periods.labels[-1]) == ("10", "1790", "2020–2029")
    assert periods.lengths[:4] == ("1", "2", "5", "10")
    assert list(periods.sizes[:2]) == [7, 10]


@pytest.mark.parametrize(
    ("cells", "length", "names", "of"),
    [
        (
            ["3 March 2020", "2020-01-31", "Jan 2, 2020"],
            "month",
            "2020-01-01 2020-03-01",
            [2, 0, 0],
        ),
        (["13/01/2020", "19/01/2020", "20/01/2020"], "week", "2020-01-13 2020-01-20", [0, 0, 1]),
        (["1599-12-31", "1600-04-01"], "quarter", "1599-10-01 1600-04-01", [0, 2]),
        (["1859-12-31", "1860-01-01"], "decade", "1850 1860", [0, 1]),
        (["2001-01-01", "2004-01-01"], None, "2001 2004", [0, 3]),
        ([0.1, 0.3, 0.35], 0.1, "0.1 0.3", [0, 2, 2]),
        ([-44, 14], "50 years", "-50 0", [0, 1]),
    ],
)
def test_a_period_is_named_by_its_start(parted, cells, length, names, of):
    periods = parted(cells, length)
    assert ([periods.names[0], periods.names[-1]], list(periods.of)) == (names.split(), of)


@pytest.mark.parametrize("blank", ["", "n/a", "unknown"])
@pytest.mark.parametrize("known", [["1990", "1991"], ["1 May 1990", "1991-05-02"]])
def test_undated_documents_are_counted_and_named(parted, known, blank):
    periods = parted([known[0], blank, known[1]], "year")
    assert list(periods.of) == [0, -1, 1]
    assert periods.notices == ("1 document left out, with no when: 2.",)


def test_a_position_is_within_the_passages_own_document(parted):
    periods = parted(["a", "b"], 50, "position", split=1)
    assert (list(periods.of), periods.labels) == ([0, 0, 1, 1] * 2, ("0–50%", "50–100%"))
    assert list(parted([*"abcd"], 50, "position").of) == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("cells", "length", "message"),
    [
        (["Whig", "Tory"], None, "holds no dates or numbers"),
        ([1, 2], "month", "a number above 0"),
        ([1, 2], "0", "a number above 0"),
        (["1900-01-02", "2000-01-02"], "hour", "Choose a longer one, such as 20"),
    ],
)
def test_what_has_no_periods_is_refused(parted, cells, length, message):
    with pytest.raises(sc.SplogError, match=message):
        parted(cells, length)


def test_times_come_before_other_numbers_and_text_keeps_its_order():
    frame = pd.DataFrame({"n": [1, 2, 3], "who": ["z", "", "a"], "year": [1990, 1991, 1992]})
    assert ordered_columns(frame) == ["year", "n"]
    assert values_in_order(frame["who"]).names == ("z", "a")
