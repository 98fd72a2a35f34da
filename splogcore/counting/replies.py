"""Strike what a reply quotes, and the line that says who wrote it."""

import numpy as np
import pyarrow.compute as pc

from splogcore.counting.joined_texts import JoinedTexts, Lines, matching
from splogcore.values.arrays import Indices, Mask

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
# Outlook marks no line: the earlier message is all that follows its head.
_EARLIER_MESSAGE = (
    r"(?s)\n[ \t]*(?:-{2,} ?(?i:original message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original|messaggio originale) ?-{2,}"
    r"|\*?(?:From|Von|De|Da|Van) ?:[^\n]*\n\s*\*?(?:Sent|Gesendet|Envoyé|Enviado|Inviato|Verzonden)"
    r"(?: el)? ?:).*"
)
_RE = r"^(?i:re: *)+|\bR[eE]: "
_TAGS = r"(?i)</?blockquote\b[^<>]*>|\[/?quote(?:=[^\[\]\n]*)?\]"


def strike_tagged_quotations(joined: JoinedTexts) -> None:
    """Before the markup goes, since only the tags tell them."""
    tags = joined.matches(_TAGS, [b"</", b"[/"])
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


def strike_heads(joined: JoinedTexts) -> None:
    """An earlier message from its head on, and the Re: of a subject."""
    joined.strike(joined.matches(_EARLIER_MESSAGE))
    joined.strike(joined.matches(_RE, [b"Re:", b"RE:", b"re:"]))


def quoted_in(filled: Lines) -> Indices:
    """Their rows among the lines."""
    _, rows, texts, lines, have_at = filled
    is_continued = np.append(texts[1:] == texts[:-1], False)[: len(rows)]

    def meeting(pattern: str, within: Mask) -> Mask:
        found = within.copy()
        found[within] = matching(lines.filter(within), pattern)
        return found

    def before(these: Mask) -> Mask:
        return np.asarray(np.roll(these, -1) & is_continued)

    marked = matching(lines, _MARKED)
    quoted = meeting(_SURE, marked)
    doubtful = marked & ~quoted
    marked &= ~meeting(_TABLE_ROW, doubtful)
    may_say = before(marked) | np.asarray(pc.starts_with(lines, "In "))
    may_say |= have_at
    says = meeting(_SAYS, ~marked & may_say)
    quoted |= marked & (before(marked) | np.roll((marked | says) & is_continued, 1))
    says = (says & before(quoted)) | meeting(_SAYS_FOR_SURE, says)
    return np.asarray(rows[quoted | says | meeting(_STARTS_TO_SAY, before(says))])
