"""Strike what a reply quotes, and the line that says who wrote it."""

import numpy as np

from splogcore.counting.sheet import Sheet, matching
from splogcore.values.arrays import Indices, Mask

_MARKED = r"^[ \t]*(?:[A-Za-z]{0,4}>|[:|}]|[A-Z]{2,3}\])"
# The other marks count only on a run of lines. So does >5 mg, and no row of a table counts.
_SURE = r"^[ \t]*[|:]? ?>\x7f*[ \t]*(?:[^=\d \t\x7f]|$)"
_TABLE_ROW = r"^[ \t]*\|[^>].*\|\s*$"
_VERBS = (
    "writes|wrote|says|said|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|написал|пишет"
)
_SAYS = rf"(?:{_VERBS})(?:.*:|\.*)\s*$|^In (?:article|message) "
_SAYS_FOR_SURE = r"@.*(?:writes|wrote)(?::|\.\.\.)\s*$|^In (?:article|message) <"
_STARTS_TO_SAY = r"^(?:On|Am|Le|El|Il|Op|Em|In) .*(?:@|\d:\d\d)"
# Outlook marks no line: the earlier message is all that follows its head.
_EARLIER_MESSAGE = (
    r"(?s)\n[ \t]*(?:-{2,} ?(?i:original message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original|messaggio originale) ?-{2,}"
    r"|\*?(?:From|Von|De|Da|Van) ?:[^\n]*\n\s*\*?(?:Sent|Gesendet|Envoyé|Enviado|Inviato|Verzonden)"
    r"(?: el)? ?:).*"
)
_TAGS = r"(?i)</?blockquote\b[^<>]*>|\[/?quote(?:=[^\[\]\n]*)?\]"


def strike_tagged_quotations(sheet: Sheet) -> None:
    """Before the markup goes, since only the tags tell them."""
    tags = sheet.matches(_TAGS)
    texts = np.searchsorted(sheet.starts, tags[:, 0], side="right").tolist()
    opened: list[tuple[int, int]] = []
    spans: list[tuple[int, int]] = []
    for text, (start, stop) in zip(texts, tags.tolist(), strict=True):
        if sheet.data[start + 1] != ord("/"):
            opened.append((text, start))
        elif opened and opened[-1][0] == text:
            while spans and spans[-1][0] > opened[-1][1]:  # those inside it
                spans.pop()
            spans.append((opened.pop()[1], stop))
    sheet.strike(np.array(spans, np.intp).reshape(-1, 2))


def strike_quoted_lines(sheet: Sheet) -> None:
    sheet.strike(sheet.matches(_EARLIER_MESSAGE))
    sheet.strike(sheet.matches(r"^(?i:re: *)+"))
    starts = sheet.line_starts()
    lines = sheet.strings(starts)
    rows = np.flatnonzero(matching(lines, r"^\s*\S"))
    texts = np.searchsorted(sheet.starts, starts[rows], side="right")
    is_continued = np.append(texts[1:] == texts[:-1], False)[: len(rows)]

    def meeting(pattern: str, within: Mask) -> Mask:
        found = within.copy()
        chosen: Indices = rows[within]
        found[within] = matching(lines.take(chosen), pattern)
        return found

    def before(these: Mask) -> Mask:
        return np.asarray(np.roll(these, -1) & is_continued)

    marked = matching(lines, _MARKED)[rows]
    quoted = meeting(_SURE, marked)
    doubtful = marked & ~quoted
    marked &= ~meeting(_TABLE_ROW, doubtful)
    says = meeting(_SAYS, ~marked)
    quoted |= marked & (before(marked) | np.roll((marked | says) & is_continued, 1))
    says = (says & before(quoted)) | meeting(_SAYS_FOR_SURE, says)
    sheet.strike_lines(starts, rows[quoted | says | meeting(_STARTS_TO_SAY, before(says))])
