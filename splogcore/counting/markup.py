"""Strike HTML, XML, BBCode and terminal codes from running text, and read its entities."""

import html
from functools import lru_cache
from html.entities import html5

import numpy as np

from splogcore.counting.joined_texts import GAP, LINE_END, NOTHING, JoinedTexts, matching
from splogcore.values.arrays import Indices, Mask

# One search each: as alternatives, one that is never closed would be read on to the end many times.
_UNSEEN = {
    b"<!--": r"(?s)<!--.*?-->",
    b"</script": r"(?s)<script\b.*?</script>",
    b"</SCRIPT": r"(?s)<SCRIPT\b.*?</SCRIPT>",
    b"</style": r"(?s)<style\b.*?</style>",
    b"</STYLE": r"(?s)<STYLE\b.*?</STYLE>",
}
_VALUE = r"""=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+)"""
# Unless some attribute has a value, it may be prose: x<y and z>0.
_TAG = (
    rf"<\x7f*/?[A-Za-z][\w:-]*(?:(?:\s+[\w:.-]+)+\s*{_VALUE}(?:\s*[\w:.-]+(?:\s*{_VALUE})?)*)?\s*/?>"
    r"|<!(?i:doctype)[^<>]*>|<\?xml[^<>]*>|<!\[CDATA\[|\]\]>|<!\[(?:end)?if[^<>]*>"
)
_BBCODE = (
    r"(?i)\[/?(?:b|i|u|url|img|quote|code|color|size|font|list|center|spoiler)(?:=[^\[\]\n]*)?\]"
)
_ENTITY = r"&(?:amp;)*(?:#\d{1,7}|#[xX][[:xdigit:]]{1,6}|[A-Za-z][A-Za-z\d]{1,30});"
_BARE = r"^<\x7f*[\w:-]+>$"
_INLINE = r"(?i)^<\x7f*/?(?:b|i|u|em|strong|sub|inf|mark|span|font|small|wbr|italic|bold)[\s/>]"
_BREAKING = r"(?i)^<\x7f*/?(?:br|p|div|li|tr|h\d|hr|blockquote|footer|section|table|pre)[\s/>]"
_COLOUR = r"\x1b(?:\[[\d;:]*[mK]|\(B)"  # may stand inside a word
_CURSOR_OR_LINK = r"\x1b(?:\[[0-?]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))"


def strike_terminal_codes(joined: JoinedTexts) -> None:
    if b"\x1b" in joined.data:
        joined.strike(joined.matches(_COLOUR), NOTHING)
        joined.strike(joined.matches(_CURSOR_OR_LINK))


def strike_markup(joined: JoinedTexts) -> None:
    _strike_tags(joined)
    codes = joined.matches(_BBCODE)  # f[i] is none, in a text that closes none
    joined.strike(codes[_in_a_text_with(joined, codes, joined.codes[codes[:, 0] + 1] == ord("/"))])
    entities = joined.matches(_ENTITY)
    for start, stop in entities.tolist():
        joined.data[start:stop] = _read(bytes(joined.data[start:stop]))
    if (joined.codes[entities[:, 0]] == ord("<")).any():  # feeds escape their tags
        _strike_tags(joined)


def _strike_tags(joined: JoinedTexts) -> None:
    for sign, pattern in _UNSEEN.items():
        if sign in joined.data:
            joined.strike(joined.matches(pattern))
    if not len(tags := joined.matches(_TAG)):
        return
    spelled = joined.spelled(tags)
    is_inline, is_breaking = matching(spelled, _INLINE), matching(spelled, _BREAKING)
    # <grin> and List<String> are prose, in a text with no surer tag.
    is_tag = _in_a_text_with(joined, tags, is_inline | is_breaking | ~matching(spelled, _BARE))
    tags, is_inline, is_breaking = tags[is_tag], is_inline[is_tag], is_breaking[is_tag]
    joined.strike(tags)
    # Inside a word, as in CO<sub>2</sub>, a tag must not part it.
    before, after = (joined.codes.take(at, mode="clip") for at in (tags[:, 0] - 1, tags[:, 1]))
    joined.strike(tags[is_inline & (np.minimum(before, after) >= ord("0"))], NOTHING)
    joined.codes[tags[is_breaking, 0]] = LINE_END


def _in_a_text_with(joined: JoinedTexts, spans: Indices, these: Mask) -> Mask:
    rows = np.searchsorted(joined.starts, spans[:, 0], side="right")
    return np.isin(rows, rows[these])


@lru_cache(1024)
def _read(entity: bytes) -> bytes:
    """Its character, padded to its own length. R&D; is no entity, and stays."""
    text = "&" + entity.decode()[1:].replace("amp;", "") if b"amp;" in entity else entity.decode()
    is_known = text == "&" or text[1] == "#" or text[1:] in html5
    read = html.unescape(text).encode() if is_known else entity
    if read.decode().isspace() or len(read) > len(entity):
        return bytes([GAP]) * len(entity)
    return read.ljust(len(entity), bytes([NOTHING]))
