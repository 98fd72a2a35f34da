from datetime import date, datetime

import pandas as pd
import pytest

import splogcore as sc
from splogcore.analysis.questions.periods import periods_of
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import ReadOptions
from tests.reading.files import delimited, parquet


@pytest.fixture
def read(write):
    def read(cells, name="date", **options):
        rows = [["text", name], *([f"words of text {n}", cell] for n, cell in enumerate(cells))]
        return sc.read(write("a.csv", delimited(rows, ";")), text_column="text", **options)

    return read


def days(corpus):
    column = corpus.metadata.iloc[:, 0]
    assert column.dtype == "datetime64[us]"
    return " ".join(column.dt.strftime("%Y-%m-%d").fillna("none"))


@pytest.mark.parametrize(
    "cell",
    [
        "25 mars 2024",
        "lundi 25 mars 2024",
        "le 25 mars 2024",
        "Montag, 25. März 2024",
        "25. MARZ 2024",
        "25 de marzo de 2024",
        "25 de mar. de 2024",
        "25 de març de 2024",
        "25 maart 2024",
        "25 marca 2024 r.",
        "25 марта 2024 г.",
        "25 Μαρτίου 2024",
        "25. maaliskuuta 2024",
        "2024. március 25.",
        "25 Mart 2024 Pazartesi",
        "25 مارس 2024",
        "25 मार्च 2024",
        "25 tháng 3, 2024",
        "2024年3月25日",
        "2024년 3월 25일",
        "2024. 3. 25.",
        "25. 3. 2024",
        "2024 Mar 25",
        "25MAR2024",
        "March 25, 2024 Monday",
        "the 25th of March, 2024",
        "Mon 3/25/2024",
        "２０２４/０３/２５",
    ],
)
def test_a_date_in_any_language_needs_no_name_and_no_notice(read, cell):
    corpus = read([cell], "value")
    assert (corpus.metadata["value"][0], corpus.receipt.notices) == (datetime(2024, 3, 25), ())


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25T23:05:00-08:00",
        "2024-03-25 23:05:00+1000",
        "2024-03-25T23:05:00.000Z",
        "2024-03-25 23:05:00 UTC",
        "2024-03-25T23:05:00+01:00[Europe/Paris]",
        "20240325T230500Z",
        "20240325230500",
        "Mon, 25 Mar 2024 23:05:00 -0500 (EST)",
        "Mon Mar 25 23:05:00 +0000 2024",
        "Mon Mar 25 23:05:00 CET 2024",
        "2024/03/25 11:05:00 PM GMT+1",
        "3/25/24, 11:05\u202fPM",
        "25/3/2024 11:05 p. m.",
        "March 25, 2024 at 11:05pm",
        "25 mars 2024 à 23h05",
        "25.03.2024 um 23:05 Uhr",
        "25/Mar/2024:23:05:00 +0100",
        "23:05 25/03/2024",
        "1711407900",
        "1711407900.0",
        "1711407900000",
        "1711407900000000",
        "1711407900000000000",
        "45376.961805556",
        "45376,961805556",
    ],
)
def test_a_time_is_as_its_writer_s_clock_showed_it(read, cell):
    assert read([cell]).metadata["date"][0] == datetime(2024, 3, 25, 23, 5)


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("wave", "2021-10|2022-01", "2021-10-01 2022-01-01"),
        ("wave", "10/2021|1/2022", "2021-10-01 2022-01-01"),
        ("wave", "Oct 2021|2022 January|2022年2月", "2021-10-01 2022-01-01 2022-02-01"),
        ("month", "Oct-21|janv.-22", "2021-10-01 2022-01-01"),
        ("month", "202110|202201", "2021-10-01 2022-01-01"),
        ("issued", "2019|2020|2020-11|2021-04-16", "2019-01-01 2020-01-01 2020-11-01 2021-04-16"),
        ("Datum", "20221105|NA|20230104", "2022-11-05 none 2023-01-04"),
        ("pubDate", "25112022|4012023", "2022-11-25 2023-01-04"),
        ("created_utc", "1704801600|1712664000.25", "2024-01-09 2024-04-09"),
        ("date", "-315619200000|1704801600000", "1960-01-01 2024-01-09"),
        ("seen", "2019-08-22|43700", "2019-08-22 2019-08-23"),
        ("Start Date", "43700|43750", "2019-08-23 2019-10-12"),
        ("date", "3/14/58|7/21/99|1/2/03", "1958-03-14 1999-07-21 2003-01-02"),
        ("date", "14-Mar-58|4 July 1776", "1958-03-14 1776-07-04"),
        ("date", "1er août 2021|2 aout 2021|3 Sept 2021", "2021-08-01 2021-08-02 2021-09-03"),
        ("date", "mar. 2 mars 2021|mar. 6 avr. 2021", "2021-03-02 2021-04-06"),
        ("date", "2 listopada 2021|3 stycznia 2022", "2021-11-02 2022-01-03"),
        ("date", "2. listopada 2021.|3. siječnja 2022.", "2021-10-02 2022-01-03"),
        ("date", "2. Jänner 2021|3 février 2021|4 May 2021", "2021-01-02 2021-02-03 2021-05-04"),
    ],
)
def test_a_column_of_dates(read, name, cells, expected):
    assert days(read(cells.split("|"), name)) == expected


def test_a_year_of_two_digits_is_this_one_at_the_latest(read):
    now = date.today().year
    corpus = read([f"1/13/{now % 100}", f"1/13/{now % 100 + 1}"])
    assert corpus.metadata["date"].dt.year.tolist() == [now, now - 99]
    assert f"is 13 January {now - 99}" in corpus.receipt.notices[0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("year", "1999|2020"),
        ("date", "1999|2020"),
        ("date", "18700|19000"),
        ("day", "1|2|30"),
        ("candidate", "20210314|20210315"),
        ("order", "20210314|20210315"),
        ("date_id", "20210314|20210315"),
        ("date", "20211399|20210315"),
        ("phone", "2025550143|1715550100"),
        ("created_by", "1704801600|1712664000"),
        ("data_used", "1704801600|1712664000"),
        ("price", "43700|43750.5"),
        ("response_time", "43700|43750"),
        ("update_count", "43700|43750"),
        ("zip", "43700|10115|20095|2021-03-14"),
        ("season", "2009-10|2010-11|2011-12"),
        ("subject", "1001-01|1002-02"),
        ("version", "1.2.10|1.3.11"),
        ("section", "2021.1|2021.10"),
        ("phone", "06 12 34|01 02 03"),
        ("case", "PO-2021-03-14|PO-2021-03-15"),
        ("gene", "SEPT-11|MARCH-10"),
        ("term", "Spring 2021|Fall 2021"),
        ("time", "10:15|11:30"),
        ("group", "Age 10-12|Age 13-15"),
        ("edition", "Pro 2019|Pro 2020"),
        ("date", "2 listopada 2021|3 listopada 2021"),
    ],
)
def test_what_only_looks_like_dates_is_not_read_as_dates(read, name, cells):
    assert read(cells.split("|"), name).metadata[name].dtype != "datetime64[us]"


@pytest.mark.parametrize(
    ("cells", "order", "expected", "says"),
    [
        ("01/02/2024|03/04/2024", None, "2024-01-02 2024-03-04", "--date-order dmy"),
        ("01.02.2024|03.04.2024", None, "2024-02-01 2024-04-03", "--date-order mdy"),
        ("01/02/2024|03/04/2024", "dmy", "2024-02-01 2024-04-03", ""),
        ("01/02/2024|2024-03-04", "dmy", "2024-02-01 2024-03-04", ""),
        ("01.02.2024|03.04.2024", "mdy", "2024-01-02 2024-03-04", ""),
        ("21-03-14|21-04-02", None, "2014-03-21 2002-04-21", "--date-order ymd"),
        ("21-03-14|21-04-02", "ymd", "2021-03-14 2021-04-02", ""),
        ("14/03/21|02/04/21", None, "2021-03-14 2021-04-02", ""),
        ("14/03/21|02/04/21", "ymd", "2014-03-21 2002-04-21", ""),
        ("01/01/2024|02/02/2024", None, "2024-01-01 2024-02-02", ""),
        ("01/02/2024|25/04/2024", "mdy", "2024-02-01 2024-04-25", "not all can be month first"),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed_silently(read, cells, order, expected, says):
    corpus = read(cells.split("|"), date_order=order)
    assert days(corpus) == expected
    assert [says in notice for notice in corpus.receipt.notices] == [True] * bool(says)


def test_what_keeps_dates_as_text_is_named(read):
    assert "no one reading suits" in read(["25/03/2024", "03/25/2024"]).receipt.notices[0]
    cells = ["01/02/2024", "01/03/2024", "01/04/2024", "undated"]
    strays, doubt = read(cells).receipt.notices
    assert "mostly dates, but was kept as text because of: undated" in strays
    assert "--date-order dmy" in doubt
    settled = read(cells, date_order="dmy")
    labels = periods_of(settled.ids, settled.metadata, "date").labels
    assert labels == ("Feb 2024", "Mar 2024", "Apr 2024")


MOMENTS = [
    "2022-12-31 23:59:59.5",
    "2023-02-28 21:30",
    "2023-03-01",
    "2023-03-31 08:05",
    "2024-01-01",
]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("date<=2023-03-31", "1234"),
        ("date<2023-03-31", "123"),
        ("date>2023-02-28", "345"),
        ("date>=2023-02-28", "2345"),
        ("date=2023-03-31", "4"),
        ("date!=2023-03-31", "1235"),
        ("date=2023-03", "34"),
        ("date<=2023-02", "12"),
        ("date=mars 2023", "34"),
        ("date=2023", "234"),
        ("date>2022", "2345"),
        ("date<=2022", "1"),
        ("date<=20230228", "12"),
        ("date<=2023-03-31 00:00", "123"),
        ("date>2023-02-28T21:00:00+10:00", "2345"),
        ("date>=1677628800", "345"),
    ],
)
def test_a_day_a_month_or_a_year_in_a_filter_is_all_of_it(read, where, kept):
    assert "".join(read(MOMENTS, where=where).ids) == kept


def test_a_zone_in_parquet_keeps_its_day(write):
    sent = pd.Timestamp("2024-03-01 08:00", tz="Australia/Sydney")
    corpus = sc.read(write("a.parquet", parquet([{"text": "owls hunt at dusk", "sent": sent}])))
    assert corpus.metadata["sent"].tolist() == [datetime(2024, 3, 1, 8)]


def test_pandas_months_and_short_floats_in_parquet_are_read_as_shown(write):
    months, shares = pd.period_range("2021-01", periods=2, freq="M"), pd.array([0.1, 2.7], "f4")
    columns = {"text": ["owls hunt", "mice hide"], "wave": months, "share": shares}
    corpus = sc.read(write("a.parquet", parquet(columns)))
    assert (days(corpus), corpus.metadata["share"].tolist()) == (
        "2021-01-01 2021-02-01",
        [0.1, 2.7],
    )


SPRING = pd.date_range("2021-01-03", periods=150, freq="D")


@pytest.mark.parametrize(
    ("cells", "length", "first"),
    [
        (SPRING.strftime("%Y-%m"), "month", "Jan 2021"),
        (SPRING.strftime("%Y%m%d"), "week", "week of 28 Dec 2020"),
        ([int(day.timestamp()) + 5000 for day in SPRING], "week", "week of 28 Dec 2020"),
        ([*SPRING.strftime("%Y-%m"), *SPRING.strftime("%Y-%m-%d")], "month", "Jan 2021"),
        ([*[2020, 2021, 2022] * 10, *SPRING.strftime("%Y-%m-%d")], "1", "2020"),
        (pd.date_range("2021-01", periods=9, freq="QS").repeat(20), "month", "Jan 2021"),
    ],
)
def test_a_trend_s_periods_are_no_finer_than_the_dates(read, cells, length, first):
    corpus = read(cells)
    periods = periods_of(corpus.ids, corpus.metadata, "date")
    assert (periods.length, periods.labels[0]) == (length, first)


def test_a_project_keeps_its_dates_and_orders_those_that_are_joined(write, splog, tmp_path):
    rows = "id,text,date\na,owls hunt mice,01/02/2024\nb,mice hide,03/04/2024\nc,owls hide,\n"
    table, sheet = write("a.csv", rows), write("m.csv", "id,born\na,05/06/1970\nb,07/08/1980\n")
    chosen = tmp_path / "chosen.splog"
    assert splog("save", table, "--date-order", "dmy", "--out", chosen).exit_code == 0
    assert days(sc.read(chosen)) == "2024-02-01 2024-04-03 none"
    joined = sc.read(chosen, metadata=sheet, date_order="dmy", where="date=2024-02")
    assert joined.metadata["born"].tolist() == [datetime(1970, 6, 5)]


@pytest.mark.parametrize(
    ("cells", "order", "is_changed"),
    [
        (["01/02/1924 10:30", "03/04/2024", ""], "dmy", True),
        (["01/02/2024", "03/04/2024"], "mdy", True),
        (["21-03-14", "21-04-02"], "ymd", True),
        (["01/02/2024", "2024-03-04"], "dmy", False),
        (["01/02/2024", "03/04/2024", "undated"], "dmy", False),
    ],
)
def test_a_finished_corpus_takes_an_order_or_says_why_not(read, cells, order, is_changed):
    later = narrowed(read(cells), ReadOptions(date_order=order))
    expected = read(cells, date_order=order if is_changed else None)
    pd.testing.assert_frame_equal(later.metadata, expected.metadata)
    said = " ".join(later.receipt.notices)
    assert ("was not changed" in said, "ambiguous" in said) == (not is_changed, not is_changed)
