"""Press databases' layouts, around articles given as title, source, date and body."""

from html import escape


def nexis(articles):
    return "Download Request: All Documents\nTerms: owls\n" + "".join(
        f"\n\n      {n} of {len(articles)} DOCUMENTS\n\n\n     {source}\n\n   {date} Monday\n"
        f"    Late Edition\n\n{title}\n\nBYLINE: Ines Varga\n\nNAME: Owls\n\nLENGTH: 9 words\n\n"
        f"{body}\n\nLOAD-DATE: May 5, 2022\n\nLANGUAGE: ENGLISH\n\nDISTRIBUTION: All\n\n\n"
        f"    Copyright 2021 {source}\n    All Rights Reserved\n"
        for n, (title, source, date, body) in enumerate(articles, 1)
    )


def nexis_uni(articles):
    return "".join(
        f"{title}\n{source}\n{date} Monday 9:05 AM GMT\n\nCopyright 2021 {source}\n"
        f"Section:\xa0NEWS; Pg. 4\nLength:\xa09 words\nByline:\xa0Ines Varga\nBody\n\n{body}\n\n"
        "Classification\nLanguage:\xa0ENGLISH\nJournal Code:\xa0BG\n"
        "Subject:\xa0BIRDS (90%); FARMS (72%)\n\nLoad-Date:\xa0May 5, 2022\n\nEnd of Document\n"
        for title, source, date, body in articles
    )


NEXIS_COVER = (
    "Date and Time: Monday, May 9, 2022 9:05:00 AM BST\nJob Number: 12\nDocuments (2)\n"
    "1. Owls return\nClient/Matter: -None-\nSearch Terms: owls\nNarrowed by:\nNews\n-None-\n"
)


def factiva_lines(title, source, date, body):
    head = ["Nature", title, "Ines Varga", "1,009 words", date, "09:05", source, "BARNGZ", "4"]
    return [
        *head,
        "English",
        f"© 2021 {source}",
        *body.split("\n\n"),
        "Document BARNGZ0020210301eh31",
    ]


def factiva_coded_lines(title, source, date, body):
    head = ["HD", title, "BY", "Ines Varga", "WC", "9 words", "PD", date, "SN", source, "CY", "©"]
    lead, *rest = body.split("\n\n")
    return [
        *head,
        "LP",
        lead,
        "TD",
        *rest,
        "NS",
        "gnat : Nature",
        "AN",
        "Document BARNGZ0020210301eh31",
    ]


def _paragraphs(body, attributes=""):
    return "".join(f"<p {attributes}>{escape(one)}</p>" for one in body.split("\n\n"))


def factiva(articles):
    return "<div>Dow Jones</div>" + "".join(
        '<div class="article"><div class="article enArticle"><div>Nature and all its wonders</div>'
        f'<div id="hd"><span class="enHeadline">{title}</span></div><div class="author">Ines Varga'
        f"</div><div>9 words</div><div>{date}</div><div>{source}</div><div>BARNGZ</div>"
        "<div>English</div><div>Distributed by a Syndicate of Rural Newspapers</div>"
        + _paragraphs(body, 'class="articleParagraph enarticleParagraph"')
        + "<p>Document BARNGZ0020210301eh31</p></div></div>"
        for title, source, date, body in articles
    )


def europresse(articles):
    return "".join(
        f'<article><header><span class="DocPublicationName">{source}, no. 12</span>'
        f'<span class="DocHeader">Nature, {date} 1009 mots, p. 4</span><div class="titreArticle">'
        f'<p class="titreArticleVisu rdp__articletitle">{title}</p></div><div class="docAuthors">'
        'Ines Varga</div></header><section><div class="DocText clearfix">'
        f'<div class="docOcurrContainer">{_paragraphs(body)}</div></div></section>'
        "<footer>© 2021. Tous droits réservés.</footer></article>"
        for title, source, date, body in articles
    )
