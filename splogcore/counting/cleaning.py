"""Strike from texts what is not counted: the `REMOVALS`, and patterns of one's own."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.footers import footers_in
from splogcore.counting.joined_texts import (
    GAP,
    LINE_END,
    NOTHING,
    JoinedTexts,
    Lines,
    Strings,
    among,
    matching,
    meeting,
)
from splogcore.counting.markup import strike_markup, strike_terminal_codes
from splogcore.counting.patterns import matches_of
from splogcore.values.arrays import Indices, Mask
from splogcore.values.counts import NO_CLEANING, Cleaning, TermRules

AUTO, NON_ANSWERS, NAMES = "auto", "non-answers", "names"
REMOVALS = {
    "markup": "markup",
    "addresses": "web and mail addresses",
    "quoted-replies": "quoted replies",
    "repeated-lines": "repeated lines and signatures",
    NON_ANSWERS: "non-answers",
    NAMES: "names",
}

# An address ends where a script without spaces starts.
_PATH = r"""[^\s<>"\x{a0}\x{e00}-\x{eff}\x{2000}-\x{10ffff}]*"""
_LABEL = r"[\w-]+\."
# Names in code end in net, io or info too, so those need a path, and net a third part at least.
_ENDINGS, _COUNTRIES = "com|org|edu|gov|mil", "net|uk|ca|de|fr|au|nl|ch|fi|se|jp"
ADDRESS = (
    rf"(?i:\b(?:(?:https?|ftp)://|www\d?\.\w|mailto:|(?:doi: ?)?10\.\d{{4,5}}/)){_PATH}"
    rf"|[\w.%+=$!'À-ÿ\x7f-]+@\x7f*(?:{_LABEL})+[A-Za-z][\w-]*"
    rf"|(?:{_LABEL})+(?:{_ENDINGS}|{_COUNTRIES}|io|info|co|ly|be|me|gl)/\w{_PATH}"
    # A bare name must not be ASP.NET, or two sentences with no space between them.
    rf"|(?:{_LABEL})+(?:(?:co|ac|net|{_ENDINGS})\.[a-z]{{2}}|{_ENDINGS})\b"
    rf"|(?:{_LABEL}){{2,}}(?i:{_ENDINGS}|{_COUNTRIES})\b"
)
_CODE = r"^[\w.]+(?:\(|\.[a-z])$"  # a name that is called, or goes on after the ending
_ENTITY = re.compile(r"&#?\w{1,31};")
_STRUCK = re.compile(r"x(?:[x ]*x)?")
_MARKED = r"^[ \t]*(?:[A-Za-z]{0,4}>|[:|}]|[A-Z]{2,3}\])"
# The other marks count only on a run of lines. So does >5 mg, and no row of a table counts.
_SURE = r"^[ \t]*[|:]? ?>\x7f*[ \t]*(?:[^=\d \t\x7f]|$)"
_TABLE_ROW = r"^[ \t]*\|[^>].*\|\s*$"
_VERBS = (
    "writes|wrote|says|said|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|написал|пишет"
)
_SAYS = rf"(?:{_VERBS})(?:.*:|\.*)\s*$|^In (?:article|message) |(?:@|\d:\d\d).*:$"
_SAYS_FOR_SURE = r"@.*(?:writes|wrote)(?::|\.\.\.)\s*$|^In (?:article|message) <"
_STARTS_TO_SAY = r"^(?:On|Am|Le|El|Il|Op|Em|In) .*(?:@|\d:\d\d)"
_FORWARDED = "forwarded|weitergeleitet|transféré|réexpédié|reenviado|inoltrato|doorgestuurd"
_ORIGINAL = r"original message|ursprüngliche nachricht|message d'origine|me\w+ originale?"
_FROM, _SENT = "From|Von|De|Da|Van", "Sent|Gesendet|Envoyé|Enviado(?: el)?|Inviato|Verzonden"
_FW, _FIELD = "(?i:fwd?|wg|tr|rv) ?:", r"\n[\s>]*\*?"
# Outlook marks no line: the other message is all that follows its head.
_HEAD = (
    rf"[ \t]*(?:(?i:fwd?|wg) ?:|(?i:-{{2,}} ?(?:{_ORIGINAL}|(?:me\w+ )?(?:{_FORWARDED})).*--"
    rf"|(?:> )?(?:begin|anfang|début|inicio) .*(?:{_FORWARDED}).*:)"
    rf"|\*?(?:{_FROM}) ?:.*{_FIELD}(?:{_SENT}) ?:.*)"
    rf"(?:{_FIELD}(?:{_FROM}|{_SENT}|Date|Datum|Fecha|To|An|À|Para|Cc|Reply-To) ?:.*)*"
    rf"(?:{_FIELD}(?:Subject|Betreff|Objet|Asunto|Oggetto|Onderwerp) ?:(?: {_FW})?)?"
)
_PASSES_ON = rf"(?i)\b{_FW}|\b(?:fyi|forwarding|see below)\b"
_TAGS = r"<(?i:/?blockquote\b)[^<>]*>", r"\[(?i:/?quote)(?:=[^\[\]\n<]*)?\]"
_CAPITALIZED = r"\p{Lu}[\pL\pM]+(?:['’]s\b)?|\pL[\pL\pM]*\p{Lu}[\pL\pM]*"  # or iPhone, whole
_SHORT = r"^[^\d>@]{1,40}$"  # far quicker to see than whether it is listed


def cleaned(texts: Sequence[str], cleaning: Cleaning) -> Sequence[str]:
    is_plain = cleaning == NO_CLEANING and not any("\x1b" in text for text in texts)
    return texts if is_plain else struck_texts(texts, cleaning).texts()


def already_cleaned(rules: TermRules) -> TermRules:
    return replace(rules, cleaning=NO_CLEANING)


def struck_texts(texts: Sequence[str], cleaning: Cleaning) -> JoinedTexts:
    joined, removals = JoinedTexts(texts), cleaning.removals
    # Each pattern sees the text as its author does, before anything is struck.
    own = [matches_of(pattern, joined) for pattern in cleaning.patterns]
    strike_terminal_codes(joined)
    if "quoted-replies" in removals:
        strike_tagged_quotations(joined)
    if "markup" in removals:
        strike_markup(joined)
    if {"quoted-replies", "repeated-lines", NON_ANSWERS} & {*removals}:
        lines = joined.filled_lines()  # as yet unstruck, or a "No." might seem a whole reply
        rows = [non_answers_in(lines)] if NON_ANSWERS in removals else []
        heads = joined.matches(f"^{_HEAD}", rf"\n{_HEAD}")
        if "repeated-lines" in removals:
            rows.append(footers_in(joined, lines, heads, cleaning.lines))
        if "quoted-replies" in removals:
            is_own = lines.starts[lines.rows] < strike_other_messages(joined, heads)[lines.texts]
            rows.append(lines.rows[are_quoted(lines) & is_own])
            joined.strike(joined.matches(r"^(?i:re: *)+"))
            spans = joined.matches(r"R[eE]: ")  # a \b before it would make the search slow
            joined.strike(spans[joined.codes[spans[:, 0] - 1] < ord("A")])
        joined.strike_lines(lines.starts, np.concatenate(rows))
    if "addresses" in removals:
        spans = joined.matches(rf"(?:{ADDRESS})(?:\(|\.[a-z])?")
        joined.strike(spans[~matching(joined.spelled(spans), _CODE)])
    if NAMES in removals and cleaning.names:
        strike_names(joined, cleaning.names)
    for spans in own:
        joined.strike(spans)
    return joined


def cleaned_in_place(texts: Sequence[str], cleaning: Cleaning) -> list[tuple[str, Sequence[int]]]:
    """Each cleaned text, and the place in the original of each character and of its end."""
    joined, found = struck_texts(texts, cleaning), []
    for text, clean, start in zip(texts, joined.texts(), joined.starts.tolist(), strict=False):
        before = np.frombuffer(text.encode(), np.uint8)
        after = joined.codes[start : start + len(before)]
        places = (np.cumsum(before >> 6 != 2) - 1)[(after >> 6 != 2) & (after != NOTHING)]
        found.append((clean, cast(Sequence[int], np.append(places, len(text)))))
    return found


def struck_spans(text: str, cleaning: Cleaning) -> list[tuple[int, int]]:
    """Where `text` is not counted. An entity that is read as a character is counted."""
    before = np.frombuffer(text.encode(), np.uint8)
    after = struck_texts([text], cleaning).codes[before >> 6 != 2]
    before = before[before >> 6 != 2]
    is_struck = (after != before) & np.isin(after, (GAP, NOTHING, LINE_END))
    for entity in _ENTITY.finditer(text):
        is_struck[slice(*entity.span())] &= is_struck[entity.start()]
    states = np.where(is_struck, b"x", np.where(before <= GAP, b" ", b"."))
    return [match.span() for match in _STRUCK.finditer(states.tobytes().decode())]


def strike_tagged_quotations(joined: JoinedTexts) -> None:
    """Strike quotations that only tags mark. This must come before the markup goes."""
    tags = joined.matches(*_TAGS)
    texts = np.searchsorted(joined.starts, tags[:, 0], side="right").tolist()
    opened: list[tuple[int, int]] = []
    spans: list[tuple[int, int]] = []
    for text, (start, stop) in zip(texts, tags.tolist(), strict=True):
        if joined.data[start + 1] != ord("/"):
            opened.append((text, start))
        elif opened and opened[-1][0] == text:
            while spans and spans[-1][0] > opened[-1][1]:  # those inside it
                spans.pop()
            spans.append((opened.pop()[1], stop))
    joined.strike(np.array(spans, np.intp).reshape(-1, 2))


def strike_names(joined: JoinedTexts, names: Sequence[str]) -> None:
    """Strike the names where they have a capital, so that Hope goes and hope stays."""
    words = joined.spelled(spans := joined.matches(_CAPITALIZED))
    bare = pc.replace_substring_regex(words, "['’]s$", "")
    joined.strike(spans[among(pc.utf8_lower(bare), names) & matching(words, r"^\p{Lu}")])


def strike_other_messages(joined: JoinedTexts, heads: Indices) -> Indices:
    """Strike a message that is answered, but only the head of one that is forwarded.

    Give the place in each text from which it holds another message, or else its end.
    """
    owners = joined.starts.searchsorted(heads[:, 0], "right") - 1
    texts, firsts = np.unique(owners, return_index=True)
    (opens, closes), places = heads[firsts].T, joined.starts[1:].copy()
    is_answer = ~matching(joined.spelled(np.c_[joined.starts[texts], closes]), _PASSES_ON)
    is_answer &= ~matching(joined.spelled(heads[firsts]), f"(?i){_FORWARDED}")
    is_answer &= matching(joined.spelled(np.c_[joined.starts[texts], opens]), r"[^\s_-]")
    joined.strike(np.r_[heads, np.c_[opens, places[texts]][is_answer]])
    places[texts] = opens
    return places


def are_quoted(filled: Lines) -> Mask:
    """Mark the lines that are quoted, or that say who is quoted."""
    _, rows, texts, lines, have_at = filled
    is_continued = np.append(texts[1:] == texts[:-1], False)[: len(rows)]

    def before(these: Mask) -> Mask:
        return np.asarray(np.roll(these, -1) & is_continued)

    marked = matching(lines, _MARKED)
    quoted = meeting(lines, _SURE, marked)
    marked &= ~meeting(lines, _TABLE_ROW, marked & ~quoted)
    may_say = before(marked) | np.asarray(pc.starts_with(lines, "In ")) | have_at
    says = meeting(lines, _SAYS, ~marked & may_say)
    quoted |= marked & (before(marked) | np.roll((marked | says) & is_continued, 1))
    says = (says & before(quoted)) | meeting(lines, _SAYS_FOR_SURE, says)
    return np.asarray(quoted | says | meeting(lines, _STARTS_TO_SAY, before(says)))


def non_answers_in(filled: Lines) -> Indices:
    """Find the rows of the lines that are non-answers.

    A bare "no" or "nothing" is one only in a text that says nothing else. A phrase is one also as a
    paragraph of its own, which is what the answers to several questions become.
    """
    _, rows, texts, lines, _ = filled
    is_close = (np.diff(rows) == 1) & (np.diff(texts) == 0)
    is_apart = ~(np.append(False, is_close) | np.append(is_close, False))[: len(rows)]
    chosen = np.flatnonzero(is_apart)
    chosen = chosen[matching(lines.take(chosen), _SHORT)]
    if not len(chosen):
        return chosen
    keys = _keys(lines.take(chosen))
    is_listed = np.zeros(len(rows), bool)
    is_listed[chosen] = among(keys, _listed())
    is_none: Mask = is_listed & (np.bincount(texts, ~is_listed)[texts] == 0)
    is_none[chosen] |= is_listed[chosen] & np.asarray(pc.match_substring(keys, " "))
    return rows[is_none]


def _keys(lines: Strings) -> Strings:
    """Drop case, accents, punctuation and apostrophes, so that Don’t know. is dont know.

    Quotation marks and dashes stay, since a "No." in a novel is speech.
    """
    lower = pc.utf8_normalize(pc.utf8_lower(lines), "NFD")
    bare = pc.replace_substring_regex(lower, r"['’`´\x7f\x{300}-\x{36f}]", "")
    return pc.ascii_trim_whitespace(pc.replace_substring_regex(bare, r'[^\pL\pM\pN"“„«「—]+', " "))


@cache
def _listed() -> list[str]:
    """One list for all languages, since answers this short do not tell theirs."""
    lists = tomllib.loads(Path(__file__).with_name("non_answers.toml").read_text("utf-8"))
    phrases = re.split(r"\s*[,\n]\s*", ",".join(one.strip() for one in lists.values()))
    return list(_keys(pa.array(phrases, pa.large_string())).to_pylist())
