"""The lines that publishers and databases put before and after an abstract."""

import re
from itertools import groupby, pairwise, takewhile
from operator import itemgetter

_YEAR = r"(?:19|20)\d\d\b"
_SIGN = r"(?:[©Ⓒⓒ]|\([cC]\))"
_COPYRIGHT = r"(?:(?:Crown |Copyright )?(?i:Copyright):? ?)"
_MARK = re.compile(rf"[(\[]?(?:{_COPYRIGHT}{_SIGN}?|{_SIGN}) ?(?:\(?{_YEAR}(?:-\d+)?\)?[,.]?)?")
_HINT = re.compile(
    r"[©Ⓒⓒ]|\([cC]\)|(?i:opyright|reserved|database rec|abstract from)|Published|This "
)
_RESERVED = (
    r"(?i:all rights reserved|tous droits réservés|todos los derechos reservados"
    r"|alle rechte vorbehalten)"
)
# Sentences that no author writes.
_FORMULA = re.compile(
    rf"{_RESERVED}(?:\W*$|,)|\(?(?:APA )?Psyc\w+ Database Record|\[ABSTRACT FROM \w+\]"
    r"|Copyright of .{1,300} is the property of|For (?i:permissions|commercial re-use)\b"
    r"|Re-use permitted under|No commercial re-use\.|See rights and permissions\."
    r"|This is an? (?i:open.access (?:article|paper|chapter))"
    r"|This (?:[\w-]+ ){1,3}is (?:protected by copyright|an? U\.? ?S\.? Government work"
    r"|(?:licensed|distributed|published) under (?:the terms of )?(?:an?|the) (?:Creative|CC))"
)
_PUBLISHED = re.compile(r"(?:Published|Publié|Publicado|Licensee|Hosting|Production and hosting)\b")
_COMPANY = r"(?:Ltd|Inc|LLC|GmbH|IEEE|ACM|B\.V|Authors?(?:\(s\))?)"
# The rest of a name that a full stop has parted.
_REST = re.compile(rf"(?:{_YEAR}|{_COMPANY}|KGaA, Weinheim)\W*$|The Author")
_PUBLISHER = re.compile(
    rf"\b(?:{_COMPANY}|Elsevier|Springer|Wiley|Press|Society|Association|Publish\w+|{_RESERVED})\b"
)
_LEGAL = re.compile(
    r"(?i)\b(?:licen[cs]|copyright|rights\b|permi[st]|publi[sé]|reproduc|re-?use|open.access"
    r"|creative ?commons|cc.by|public domain|users (?:may|should)|abridged|warranty|attribut"
    r"|credit|third.party|https?:|www\.|(?:journal|book) abstract)"
)
# The small words in the names of those who hold a copyright.
_SMALL_WORDS = (
    "a al and as author authors behalf by da de del der des du e employer en et exclusive for für "
    "in la licence license licensee of on or par part por published reserved rights all s their "
    "the to trading und under y"
)
_IN_A_NAME = frozenset(_SMALL_WORDS.split())
_WORD = re.compile(r"[^\W\d_]+")
# Exports often leave out the space, or even the full stop, on either side of the publisher's line.
_SENTENCE_END = re.compile(
    r"\n\s*|(?<!\b[A-Z])[.!?。][)\]\"”’]?(?:\s+(?=[^\sa-z])|(?=[A-Z][a-z]|[©(\[]))"
    r"|\b[A-Z]\.[A-Z]\.(?! ?Government) ?(?=[A-Z])|\b[A-Z]\. (?=[©(]|Copyright|Published)"
    r"|\b(?:Ltd|Inc|Authors) ?(?=[A-Z])"
    rf"|\b{_COMPANY} ?(?=[A-Z][\w-]*(?::| [a-z]))|\[ABSTRACT FROM \w+\]\s*"
    rf"|(?<![Cc]opyright)(?<!Copyright:)(?<!Crown)(?<!Record)\s(?={_COPYRIGHT}?{_SIGN} ?"
    rf"(?:{_YEAR}|The Author)|\(Psyc\w+ Database|\[ABSTRACT FROM)"
)
_STOP = re.compile(r"[.!?。\n\]][)\]\"”’]?\s*$")


def without_publishers_lines(abstract: str) -> tuple[str, list[str]]:
    """One paragraph of an abstract, and the lines that were cut from it."""
    if not _HINT.search(abstract):
        return abstract, []
    opening = _opening(_sentences(abstract))
    sentences = _sentences(abstract[len(opening) :])
    kept: list[str] = []
    cut = [opening.strip()] if opening else []
    for is_cut, run in groupby(zip(sentences, _closing(sentences), strict=True), itemgetter(1)):
        (cut if is_cut else kept).append("".join(sentence for sentence, _ in run).strip())
    return " ".join(kept), cut


def _sentences(text: str) -> list[str]:
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if start < end]


def _opening(sentences: list[str]) -> str:
    """Find a copyright line at the start.

    Where the holder's name cannot be told from the abstract, only the sign and the year.
    """
    first = sentences[0]
    if not ((mark := _MARK.match(first)) and _is_claim(first, False, False)):
        return ""
    if not _is_name(first):
        return mark[0]

    def goes_on(sentence: str) -> bool:
        is_credit = _MARK.match(sentence) or _PUBLISHED.match(sentence) or _REST.match(sentence)
        return bool(_FORMULA.match(sentence) or (is_credit and _is_name(sentence)))

    return first + "".join(takewhile(goes_on, sentences[1:]))


def _closing(sentences: list[str]) -> list[bool]:
    """Which are a claim of copyright, or the legal terms that follow one."""
    # From here on there are only names, such as a journal's, and legal terms.
    tail = len(sentences) - len(list(takewhile(_is_small_print, reversed(sentences))))
    is_cut: list[bool] = []
    is_listed = is_claimed = False
    for at, (before, sentence) in enumerate(pairwise([".", *sentences])):
        is_inside = not _STOP.search(before[-9:])
        is_claim = _is_claim(sentence, is_inside, is_listed)
        if at >= tail:
            is_credit = _PUBLISHED.match(sentence) and _PUBLISHER.search(sentence)
            starts = is_claim or (is_credit and _is_name(sentence))
        else:
            starts = is_claim and not is_inside and _is_name(sentence)
        goes_on = any(is_cut[-1:]) and (at >= tail or _LEGAL.search(sentence))
        is_licence = is_claimed and "Creative Commons" in sentence
        is_cut.append(bool(starts or goes_on or is_licence or _FORMULA.match(sentence)))
        is_listed, is_claimed = is_listed or "(b)" in sentence.lower(), is_claimed or is_cut[-1]
    return is_cut


def _is_small_print(sentence: str) -> bool:
    is_name = _is_name(sentence) and not re.search("[a-z]: ", sentence)
    is_legal = _FORMULA.match(sentence) or _LEGAL.search(sentence)
    return bool(is_name or is_legal or _is_claim(sentence, False, False))


def _is_claim(sentence: str, is_inside: bool, is_listed: bool) -> bool:
    """Whether a sentence claims copyright. © also follows products, and (c) numbers lists."""
    if not (mark := _MARK.match(sentence)):
        return False
    has_sign = bool(re.search("[©Ⓒⓒ]|opyright:? ?\\([cC]\\)", mark[0]))
    has_year = bool(re.search(_YEAR, sentence))
    if has_sign and not is_inside:
        return has_year or _is_name(sentence) or bool(_LEGAL.search(sentence))
    if not has_year:
        return False
    if _PUBLISHER.search(sentence):
        return _is_name(sentence)
    is_dated = bool(re.search(_YEAR, mark[0]))
    return is_dated and _is_name(sentence) and (has_sign or not (is_inside or is_listed))


def _is_name(sentence: str) -> bool:
    words = _WORD.findall(_MARK.sub("", sentence, 1))
    return all(word[0].isupper() or word in _IN_A_NAME for word in words)
