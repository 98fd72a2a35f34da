"""Europresse's page of saved articles."""

import re
from functools import partial
from typing import Any

from splogcore.reading.formats.press.articles import (
    Article,
    Download,
    article,
    date_in,
    texts_of_class,
)
from splogcore.reading.formats.trees import Around, outermost, text_of

_ISSUE_NUMBER = re.compile(r"(?is)(?:,\s*(?:no\b|n°|vol\b)|\n).*")


def in_page(root: Any, around: Around) -> Download | None:
    elements = list(outermost(root, lambda element: element.tag == "article"))
    marked = [one for one in elements if texts_of_class(one, around, "DocPublicationName")]
    if 2 * len(marked) <= len(elements):
        return None
    return Download("Europresse", [_article(element, around) for element in elements])


def _article(element: Any, around: Around) -> Article:
    texts = partial(texts_of_class, element, around)
    fields = {
        "date": date_in(" ".join(texts("DocHeader"))),
        "source": _ISSUE_NUMBER.sub("", "\n".join(texts("DocPublicationName"))),
        "title": " ".join(texts("titreArticleVisu") or texts("titreArticle", "rdp__articletitle")),
        "author": "; ".join(texts("docAuthors") or texts("sm-margin-bottomNews")),
    }
    body = texts("docOcurrContainer") or texts("DocText")
    in_header = [*element.findall("header/p"), *element.findall("header/b/p")]
    unmarked = [text_of(one, around) for one in in_header if not one.get("class")]
    lead = texts("rdp__subtitle") or unmarked
    return article([*lead, *body], fields)
