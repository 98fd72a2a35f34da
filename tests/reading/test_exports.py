import pytest

import splogcore as sc
from splogcore.reading.tables.exports import bare_abstract
from tests.reading.files import delimited, workbook

QUESTION = "Please tell us, in as many words as you like, what you thought of the course"
QUALTRICS = [
    ["StartDate", "ResponseId", "Q1", "Q2"],
    ["Start Date", "Response ID", QUESTION, "Age"],
    ['{"ImportId":"startDate"}', '{"ImportId":"_recordId"}', '{"ImportId":"QID1"}', "{}"],
    ["2024-03-01 10:00:00", "R_1", "Far too much reading", "21"],
    ["2024-03-02 11:30:00", "R_2", "None", "34"],
]
PAPERS = ("Café owls\n\nOwls hunt 50% of nights & rest.", "On voles")
ABSTRACT = "Owls hunt 50% of nights & rest. © 2021 Elsevier Ltd. All rights reserved."


@pytest.mark.parametrize("header_rows", [2, 3])
@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_qualtrics_gives_one_document_a_respondent(write, name, header_rows):
    rows = QUALTRICS[:header_rows] + QUALTRICS[3:]
    content = {
        "a.csv": delimited(rows),
        "a.tsv": delimited(rows, "\t").encode("utf-16"),
        "a.xlsx": workbook(Sheet0=rows),
    }
    corpus = sc.read(write(name, content[name]))
    assert (corpus.ids, corpus.texts) == (("1", "2"), ("Far too much reading", "None"))
    assert corpus.metadata["Q2"].tolist() == [21, 34]


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("scopus.csv", ["Source title", "Title", "Abstract", "References"]),
        ("wos.csv", ["Authors", "Article Title", "Abstract", "Cited References"]),
        ("zotero.csv", ["Key", "Title", "Abstract Note", "Notes"]),
    ],
)
def test_bibliographic_tables(write, name, header):
    references = "a long list of cited works " * 30
    rows = [header, ["x", "Café owls", ABSTRACT, references]]
    rows.append(["y", "On voles", "[No abstract available]", references])
    corpus = sc.read(write(name, delimited(rows).encode("utf-8-sig")))
    assert corpus.texts == PAPERS
    assert corpus.metadata[header[1]].tolist() == ["Café owls", "On voles"]


def test_web_of_sciences_tab_delimited_text(write):
    rows = [["PT", "AU", "TI", "AB"], ["J", "x", "Café owls", ABSTRACT], ["J", "y", "On voles", ""]]
    assert sc.read(write("savedrecs.txt", delimited(rows, "\t"))).texts == PAPERS


def test_ris_with_a_mark_a_wrapped_line_and_no_last_end(write):
    wrapped = ABSTRACT.replace(" of ", "\n  of ")
    ris = (
        f"TY  - JOUR\nTI  - Café owls\nAU  - One\nAU  - Two\nPY  - 2021///\nAB  - {wrapped}\n"
        "ER  - \n\nTY  - BOOK\nT1  - On voles\nN2  - [No abstract available]\n"
    )
    corpus = sc.read(write("a.ris", ris.replace("\n", "\r\n").encode("utf-8-sig")))
    assert corpus.texts == PAPERS
    assert corpus.metadata.iloc[0][["author", "year"]].tolist() == ["One; Two", 2021]


def test_bibtex(write):
    bib = r"""
    @string{j = "Night Studies"}
    @article{owl21, Title = {Caf{\'e} {owls}}, journal = j, year = 2021,
      abstract = {Owls hunt 50% of \emph{nights}
                  & rest. \textcopyright{} 2021 Elsevier Ltd.}}
    @book{broken, title = {Never closed,
    @book{vole, title = "On voles"}
    """
    corpus = sc.read(write("a.bib", bib))
    assert (corpus.ids, corpus.texts) == (("owl21", "vole"), PAPERS)
    assert corpus.metadata["journal"].tolist() == ["Night Studies", ""]
    assert corpus.receipt.set_aside[0].name == "a.bib line 6"


@pytest.mark.parametrize(
    "abstract",
    [
        "Owls hunt. (C) 2019 Elsevier B.V. All rights reserved.",
        "Owls hunt. Copyright © 2020 John Wiley & Sons, Ltd.",
        "Owls hunt. © The Author(s) 2020.",
        "© 2018 Elsevier B.V.Owls hunt.",
        "© 2017, The Author(s). Owls hunt.",
        "© 2016 Informa UK Limited. All rights reserved. Owls hunt.",
    ],
)
def test_the_publishers_line_goes(abstract):
    assert bare_abstract(abstract) == "Owls hunt."


def test_an_abstract_about_copyright_keeps_its_words():
    text = (
        "Copyright law covers (a) books, (b) songs and (c) films. Copyright 1976 rules. "
        + "More. " * 80
    )
    assert bare_abstract(text) == text.strip()


def test_ris_loses_no_record_to_a_mistyped_tag(write):
    ris = "TY\xa0\xa0– JOUR\nTI - Owls\nER  -\nTI  - Voles\nER  -\n"
    assert sc.read(write("a.ris", ris)).texts == ("Owls", "Voles")


def test_surveymonkeys_second_header_row_is_no_respondent(write):
    rows = [
        ["Respondent ID", "Collector ID", "Heard from", "", "Any comments?"],
        ["", "", "Friend", "Web", "Open-Ended Response"],
        ["1", "9", "Friend", "", "Far too much reading"],
        ["2", "9", "", "Web", "Good fun"],
    ]
    corpus = sc.read(write("a.csv", delimited(rows)))
    assert corpus.texts == ("Far too much reading", "Good fun")
    assert list(corpus.metadata)[2:] == ["Heard from Friend", "Heard from Web"]


def test_a_rating_ticked_by_many_is_not_the_text(write):
    rows = [["Rating", "Why?"], *[["Neither satisfied nor dissatisfied", ""]] * 10]
    rows += [["Very satisfied", "The staff were kind"], ["Very satisfied", "Quick and cheap too"]]
    assert sc.read(write("a.csv", delimited(rows))).ids == ("11", "12")
