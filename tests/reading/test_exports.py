import pytest

import splogcore as sc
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
    assert (corpus.ids, corpus.texts) == (("R_1", "R_2"), ("Far too much reading", "None"))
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


LIKED = ["The field trips were the best part", "", "I met people who love birds too"]
CHANGE = ["Start later in the morning please", "Far too much reading every week", ""]
BOTH = (f"{LIKED[0]}\n\n{CHANGE[0]}", CHANGE[1], LIKED[2])


def test_every_open_answer_is_text_and_no_ticked_choice(write):
    choices = ["Walks in the woods at dawn", "Talks by visiting keepers", "Nights in the hide"]
    ticks = [", ".join(choices[:2]), ", ".join(choices), ", ".join(choices[1:])]
    header = ["Horodateur", "Your name", "Which did you go to?", "Liked?", "Change?"]
    when, names = ["2024/03/01 9:14:22 PM GMT+1"] * 3, ["A B", "C D E", "F"]
    path = write("a.csv", delimited([header, *zip(when, names, ticks, LIKED, CHANGE, strict=True)]))
    corpus = sc.read(path)
    assert corpus.texts == BOTH
    assert corpus.metadata["Horodateur"][0].hour == 21
    assert sc.read(path, where="Liked?!=").ids == ("1", "3")


def test_qualtrics_in_french(write):
    rows = [["StartDate", "Duration (in seconds)", "Q1", "Q2"], ["Début", "Durée", "a", "b"]]
    rows += [["2024-03-01", "90", *answers] for answers in zip(LIKED, CHANGE, strict=True)]
    assert sc.read(write("a.csv", delimited(rows))).texts == BOTH


def test_surveymonkey_with_a_fuller_second_row(write):
    rows = [["Respondent ID", "Rate", "Seen", "", "", "", "Liked", "Change"]]
    rows += [["", "Response", *"wxyz", *["Open-Ended Response"] * 2]]
    rates = ["Better than I had hoped", "Not as good as last year", "About what I was expecting"]
    rows += [["1", r, *"wxyz", a, b] for r, a, b in zip(rates, LIKED, CHANGE, strict=True)]
    assert sc.read(write("a.csv", delimited(rows))).texts == BOTH


PUBMED = {
    "tags": "\nPMID- 11\nDP  - 2021 Mar\nTI  - Café\n      owls\nAB  - Owls hunt 50% of\n"
    "      nights & rest.\nLID - 10.1/x [doi]\nFAU - One, A\n\nPMID- 12\nBTI - On voles\n",
    "abstracts": "1. Night Stud. 2021 Mar;3(1):1-9. doi: 10.1/x.\n\nCafé owls\n\n"
    "[Article in French]\n\nOne A(1), Two B.\n\nAuthor information:\n(1)A barn.\n\n"
    "Comment in\n    Day Stud. 2022.\n\nOwls hunt 50% of \nnights & rest.\n\n© 2021 Them.\n\n"
    "DOI: 10.1/x\nPMID: 11 [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n\n\n"
    "2. Day Stud. 1999;1:2.\n\nOn voles\n\n[No authors listed]\n\nPMID: 12\n",
    "xml": "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>11</PMID><Article><PubDate>"
    "<Year>2021</Year> <Month>03</Month></PubDate><ArticleTitle>Café <i>owls</i></ArticleTitle>"
    "<Abstract><AbstractText>Owls hunt 50% of nights &amp; rest.</AbstractText></Abstract>"
    "</Article></MedlineCitation></PubmedArticle><PubmedArticle><MedlineCitation><PMID>12</PMID>"
    "<ArticleTitle>On voles</ArticleTitle></MedlineCitation></PubmedArticle></PubmedArticleSet>",
    "science": "FN Them\nVR 1.0\nPT J\nAU One, A\n   Two, B\nTI Café\n   owls\n"
    f"AB {ABSTRACT}\nCR One\n   Two\nPY 2021\nUT 11\nER\n\nPT B\nTI On voles\nUT 12\nER\n\nEF",
    "ris": "Provider: A press\n\nTY  - JOUR\nID  - 11\nTI  - Café <i>owls</i>\nPY  - 2021\n"
    f"AB  - {ABSTRACT}\nN2  - Owls hunt...\nER  -\n2.\nTY  - GEN\nID  - 12\nTI  - On voles\nER  -",
}


@pytest.mark.parametrize("kind", PUBMED)
def test_records_are_known_by_their_content(write, kind):
    corpus = sc.read(write("a.xml" if kind == "xml" else "a.txt", PUBMED[kind]))
    assert (corpus.ids, corpus.texts) == (("11", "12"), PAPERS)
    assert corpus.metadata["year"][0] == 2021


def test_pubmeds_lists_without_abstracts_give_titles(write):
    titles, authors = ("Owls vs. voles: who wins?", "On voles."), "One A, Two B, Three C, Four D"
    entries = (
        f"{n}: {authors}. {title} Night\nStud. 2021 Mar;3:1. doi: 10.1/x. PMID:\n1{n}.\n\n"
        for n, title in enumerate(titles, 1)
    )
    rows = [["PMID", "Title", "Authors", "First Author", "Journal/Book"]]
    rows += [[f"1{n}", title, authors * n, "One A", "x"] for n, title in enumerate(titles, 1)]
    for path in (write("a.txt", "".join(entries)), write("a.csv", delimited(rows))):
        corpus = sc.read(path)
        assert (corpus.ids, corpus.texts) == (("11", "12"), titles)


def test_ris_keeps_every_abstract(write):
    ris = (
        "TY  - JOUR\nAB  - Owls hunt,\nUS - based ones too. © 2020 X\nAB  - Second.\nN2  - Third.\n"
    )
    corpus = sc.read(write("a.ris", ris), split="none")
    assert corpus.texts == ("Owls hunt, US - based ones too.\n\nSecond.\n\nThird.",)


def test_bibtex_with_markup_and_repeats(write):
    bib = r"""
    @string{j = "Night Studies"}
    @article{a, title = {\texttt{Owls} \href{http://x.test/a_b}{hunt} \mbox{voles}\cite{b}},
      keywords = {one}, keywords = {two}, journal = j}
    @article{a, title = {{\textless}i{\textgreater}Strix{\textless}/i{\textgreater} at p<0.05}}
    """
    corpus = sc.read(write("a.bib", bib))
    assert (corpus.ids, corpus.texts) == (("a", "a (2)"), ("Owls hunt voles", "Strix at p<0.05"))
    assert corpus.metadata.iloc[0][["keywords", "journal"]].tolist() == [
        "one; two",
        "Night Studies",
    ]


def test_a_google_form_is_known_by_its_times(write):
    answers = [("Der Bus kommt zu spät", "Die Parks sind sehr ruhig"), ("Es fehlt an Licht", "")]
    rows = "".join(f"2024/03/01 2:15:07 PM MEZ,{bad},{good}\n" for bad, good in answers)
    corpus = sc.read(write("a.csv", f"Zeitstempel,Kritik,Lob\n{rows}"))
    assert corpus.texts == tuple("\n\n".join(pair).strip() for pair in answers)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("course,term,weight,opinion", "c{n},Fall,{n}"),
        ("Timestamp,Name of the sender,Subject,Message", "2024-01-01,Kim,{n} of a{n} b{n} c{n} d"),
        ("title,abstract,pmcid,body", "Owls,On owls,PMC{n}"),
    ],
)
def test_an_ordinary_table_is_taken_for_no_export(write, header, row):
    texts = ("Owls hunt voles at dusk by the wood", "Voles dig under the hedge all day")
    rows = (f"{row.format(n=n)},{text}" for n, text in enumerate(texts))
    assert sc.read(write("a.csv", "\n".join([header, *rows]))).texts == texts


def test_a_microsoft_form_is_known_in_german(write):
    rows = "1,10:00,10:05,Der Bus kommt zu spät,Die Parks sind sehr ruhig"
    path = write("a.csv", f"ID,Startzeit,Fertigstellungszeit,Was stört?,Was gefällt?\n{rows}")
    assert sc.read(path, split="none").texts == (
        "Der Bus kommt zu spät\n\nDie Parks sind sehr ruhig",
    )
