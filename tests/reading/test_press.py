"""Downloads from Nexis, Factiva and Europresse."""

from datetime import datetime

import pytest

import splogcore as sc
from tests.reading import downloads
from tests.reading.downloads import NEXIS_COVER, europresse, factiva, nexis, nexis_uni
from tests.reading.files import docx, word_paragraph, zipped

ARTICLES = [
    ("Owls return", "The Barn Gazette", "March 1, 2021", "IN THE barn.\n\nKEEPER: They nest."),
    ("Copyright row of May 4, 1999 ends", "Mill Post", "12 April 2021", "Source: a vole."),
]


def word(text):
    return docx("".join(map(word_paragraph, text.split("\n"))))


def rich(text):
    escaped = "".join(c if c.isascii() else rf"\u{ord(c)}?" for c in text)
    return "{\\rtf1 " + escaped.replace("\n", "\\par\n") + "}"


def factiva_text(lines):
    return "\n".join(line for one in ARTICLES for line in lines(*one)) + "\nSearch Summary\nowls"


FILES = {
    "nexis.txt": nexis(ARTICLES),
    "nexis.rtf": rich(nexis(ARTICLES).replace("Monday\n", "Monday, ")),
    "uni.txt": nexis_uni(ARTICLES),
    "uni.docx": word(NEXIS_COVER + nexis_uni(ARTICLES)),
    "uni.rtf": rich(NEXIS_COVER + nexis_uni(ARTICLES)),
    "factiva.html": factiva(ARTICLES),
    "factiva.rtf": rich(factiva_text(downloads.factiva_lines)),
    "coded.docx": word(factiva_text(downloads.factiva_coded_lines)),
    "europresse.html": europresse(ARTICLES),
}


@pytest.mark.parametrize("name", FILES)
def test_an_article_is_a_document(write, name):
    corpus = sc.read(write(name, FILES[name]))
    assert corpus.texts == tuple(f"{title}\n\n{body}" for title, _, _, body in ARTICLES)
    assert corpus.metadata[["date", "source", "title", "author"]].to_numpy().tolist() == [
        [datetime(2021, 3, 1), "The Barn Gazette", ARTICLES[0][0], "Ines Varga"],
        [datetime(2021, 4, 12), "Mill Post", ARTICLES[1][0], "Ines Varga"],
    ]
    assert len(sc.read(write(name, FILES[name]), sheet="none", split="none")) == 1


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("lundi 1er février 2021", datetime(2021, 2, 1)),
        ("Montag 15. März 2021", datetime(2021, 3, 15)),
        ("15 de marzo de 2021", datetime(2021, 3, 15)),
        ("Monday, March 15, 2021", datetime(2021, 3, 15)),
    ],
)
def test_a_date_in_its_language(write, written, date):
    articles = [("Owls", "Post", written, "They hunt."), ARTICLES[0]]
    for name, layout in (("a.txt", nexis), ("b.html", europresse), ("c.html", factiva)):
        assert sc.read(write(name, layout(articles))).metadata["date"][0] == date


def test_the_older_nexis_in_german(write):
    one = (
        "Dokument {} von 2\n\nMühlenpost\n\nMontag 15. März 2021\n\nEulen\n\nAUTOR: Ines Varga\n\n"
        "LÄNGE: 3 Wörter\n\nHIGHLIGHT: Bei Nacht.\n\nSie jagen.\n\nUPDATE: 16. März 2021\n\n"
        "SPRACHE: GERMAN\n\nCopyright 2021 Mühlenpost\nAlle Rechte vorbehalten\n\n"
    )
    corpus = sc.read(write("a.txt", one.format(1) + one.format(2)))
    assert corpus.texts == ("Eulen\n\nBei Nacht.\n\nSie jagen.",) * 2
    assert corpus.metadata["language"].tolist() == ["GERMAN"] * 2


def test_a_zip_of_single_articles_accounts_for_its_list(write):
    files = {f"{n}.DOCX": word(nexis_uni([one])) for n, one in enumerate(ARTICLES)}
    corpus = sc.read(write("a.zip", zipped(files | {"doclist.DOCX": word(NEXIS_COVER)})))
    assert corpus.ids == ("0", "1")
    assert corpus.metadata["subject"].tolist() == ["BIRDS; FARMS"] * 2
    assert [one.name for one in corpus.receipt.set_aside] == ["doclist.DOCX"]


def test_an_article_in_another_layout_keeps_its_text(write):
    corpus = sc.read(write("a.txt", nexis(ARTICLES) + "\n3 of 3 DOCUMENTS\n\nOnly words."))
    assert corpus.texts[2] == "Only words."
    assert "No date was found in 1 article" in corpus.receipt.notices[1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "1 of 2 DOCUMENTS\n\nThe will\n\nMay 4, 1999\n\nI leave it all to the owls."),
        (
            "a.txt",
            "This is how one of the files that you get from them looks.\n" + nexis(ARTICLES)[44:],
        ),
        ("a.txt", "Owls\nA report\nMay 4, 1999\nHead\nRound\nBody\nSmall\nEnd of Document"),
        ("a.txt", "An essay\n900 words\n4 May 1999\nOwls hunt.\nDocument it well"),
        ("a.txt", "Minutes\nPD\nnone\nDocument MINUTES19990504"),
        (
            "a.html",
            '<article class="article"><h1>Owls</h1><p>4 May 1999<p>They hunt.</article>' * 2,
        ),
    ],
    ids=range(6),
)
def test_an_ordinary_text_is_one_document(write, name, content):
    corpus = sc.read(write(name, content), split="none")
    assert (corpus.ids, list(corpus.metadata), corpus.receipt.notices) == (("a",), [], ())


def test_a_long_byline_is_no_title(write):
    head = "Nature\nOwls Hunt\nBy Ada Quill and Bob Wren\n512 words\n3 March 2020\nThe Gazette"
    text = f"{head}\nCopyright 2020 Gazette\n\nThey fly at dusk.\n\nDocument G000000020200303e001\n"
    row = sc.read(write("a.txt", text), split="none").metadata.iloc[0]
    assert (row["title"], row["section"]) == ("Owls Hunt", "Nature")


def test_europresse_with_its_author_and_lead_in_the_header(write):
    page = (
        '<article><header><span class="DocPublicationName">La Gazette</span>'
        '<span class="DocHeader">mardi 3 mars 2020</span><p class="titreArticleVisu">Hiboux</p>'
        '<p class="sm-margin-bottomNews">Ada Quill</p><b><p>Ils chassent.</p></b></header>'
        '<div class="docOcurrContainer"><p>La nuit.</p></div></article>'
    )
    corpus = sc.read(write("a.html", page), split="none")
    assert corpus.texts == ("Hiboux\n\nIls chassent.\n\nLa nuit.",)
    assert corpus.metadata["author"].tolist() == ["Ada Quill"]
