"""Lines that many documents repeat, and the signatures that close messages."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.joined_texts import JoinedTexts, Lines, Strings, among, matching
from splogcore.counting.markup import strike_markup
from splogcore.reading.near_duplicates import first_of_family
from splogcore.runtime.threads import batches_of, in_threads
from splogcore.values.arrays import Indices, Mask

REPEATED_IN, _FEWEST, _MOST_OF_A_FEW = 10, 3, 0.75  # documents, documents, and their share
_NO_FOOTER = r"^[^\pL\pN]*$|^(?i:re|fwd?): "  # a subject line is about something
# A paragraph's last word, alone on its line, repeats by chance.
_LAST_WORD = r"""^\p{Ll}+[.?!]["”')]*$"""
_RULE = r"^[-=_*~+#|/\\<.:^][-=_*~+#|/\\<>.:^ ]{9,}$|^---$"
_LONGEST_SIGNATURE, _WIDEST = 12, 120  # lines that are not blank, and bytes of each
_ABOVE_AN_ADDRESS = 3  # lines
_LEAST_BODY = 50  # bytes above a signature, if no blank line sets it apart
_MAIL = r"\w@[\w-]+\.\w"
# Rough, since \p{Ll} would take longer to compile than to match.
_UPPER, _LOWER = "[A-ZÀ-ÞА-ЯΑ-Ω]", r"[^\x00-`{-ÞА-ЯΑ-Ω\x{2000}-\x{2bff}]"
_PROSE = rf"(?:^|\s){_LOWER}+,? {_LOWER}+,? {_LOWER}+(?:\s|[.?!]?$)|[\x{{e00}}-\x{{eff}}ぁ-鿿]{{8}}"
_IN_A_SENTENCE = rf"\S {_LOWER}+ [\w.+-]+@"
_FIELD = r"^\w+(?: \w+)?: [^\d/]+$"  # of a form, and no telephone number or link
_HEAD = r"^>|:$|^(?i:from|to|cc):"  # of a quotation or a message
_LAID_OUT = r"^[\x00-@\[-`{-~]|\s{3}|\t|\|"  # as a motto is, and no line of a paragraph
_WORD = rf"{_UPPER}(?:{_UPPER}|{_LOWER}|[.'-])*"
_NAME = rf"^[^\w>]*{_WORD}(?:,? +{_WORD})+(?:$|[,|(<]|\s\s)"
_SIGN_OFF = rf"^[-~ ]*{_UPPER}{_LOWER}+$"
_ANY_NAME = rf"^[-~ ]*(?:{_UPPER}|{_LOWER})+(?: (?:{_UPPER}|{_LOWER})+)?\.?$"
_LONG_REPRINT, _OF_A_REPRINT = 100, 0.25  # bytes that other texts repeat, and their share


class _TextLines(NamedTuple):
    lines: Strings
    opens: Mask  # a text
    is_late: Mask  # in its text
    is_apart: Mask  # after a blank line
    has_lines: Mask  # for each text


def footers_in(filled: Lines, repeated: Sequence[str]) -> Indices:
    """Find the rows of the lines that are footers or signatures."""
    _, rows, texts, lines, have_at = filled
    is_footer = among(lines, repeated).copy()
    late = np.flatnonzero(_are_late(texts, lines, is_footer))
    above = np.append(0, np.cumsum(pc.binary_length(lines)))
    has_body = above[late] - above[texts.searchsorted(texts[late])] >= _LEAST_BODY
    has_body |= np.isin(texts[late], texts[_are_above_a_gap(rows, texts)], kind="table")
    is_footer[late] |= _signatures(
        rows[late], texts[late], lines.take(late), have_at[late], has_body
    )
    return np.asarray(rows[is_footer])


def _are_above_a_gap(rows: Indices, texts: Indices) -> Mask:
    """Mark the lines after which their text has a blank line, and then goes on."""
    return np.asarray((np.diff(rows, append=0) > 1) & (np.diff(texts, append=-1) == 0))


def _are_late(texts: Indices, lines: Strings, known: Mask | None = None) -> Mask:
    """A text's last few lines besides the `known`, after its first and after any that is wide."""
    is_early = (np.diff(texts, prepend=-1) > 0) | (np.asarray(pc.binary_length(lines)) > _WIDEST)
    ends, early = np.bincount(texts).cumsum()[texts], np.append(0, is_early.cumsum())
    at = np.arange(len(texts) + 1) - (0 if known is None else np.append(0, known.cumsum()))
    return np.asarray((at[ends] - at[:-1] <= _LONGEST_SIGNATURE) & (early[ends] == early[:-1]))


def _signatures(rows: Indices, texts: Indices, late: Strings, has_at: Mask, has_body: Mask) -> Mask:
    """Mark all after --, after a rule with a mail address to come, or from such an address on.

    That address must be in the last paragraph and in no sentence, and takes the names above it.
    What follows it stays, as in a contact form, if the text has no body above it, or if
    it is plain prose and nobody is named.
    """
    bounds = np.append(0, np.bincount(texts).cumsum())
    firsts, ends = bounds[texts], bounds[texts + 1]

    def from_here_on(these: Mask) -> Indices:
        before = np.append(0, these.cumsum())
        return np.asarray(before[ends] - before[:-1])

    def up_to_here(these: Mask) -> Mask:
        before = np.append(0, these.cumsum())
        return np.asarray(before[1:] > before[firsts])

    def meeting(pattern: str, within: Mask) -> Mask:
        found = within.copy()
        found[within] = matching(late.filter(within), pattern)
        return found

    has_mail = meeting(_MAIL, has_at)
    opens = among(late, ["--"]) | meeting(_RULE, from_here_on(has_mail) > 0)
    is_last = from_here_on(_are_above_a_gap(rows, texts)) == 0
    has_address = has_mail & is_last
    near = is_last & (from_here_on(has_address) > 0)
    near &= np.any([np.roll(has_address, -n) for n in range(_ABOVE_AN_ADDRESS + 1)], axis=0)
    is_prose = meeting(f"{_PROSE}|{_IN_A_SENTENCE}", near)
    # A line that holds the address may hold a motto too, if it starts with a name.
    is_prose &= ~meeting(_NAME, is_prose & has_address)
    is_prose |= meeting(_HEAD, near)
    signs = has_address & ~is_prose
    for _ in range(_ABOVE_AN_ADDRESS):
        signs |= near & ~is_prose & np.roll(signs, -1) & (from_here_on(signs) > 0)
    goes_on = meeting(f"{_PROSE}|{_FIELD}", up_to_here(signs) & ~has_at)
    goes_on &= ~meeting(_LAID_OUT, goes_on)
    opens |= has_body & (meeting(_NAME, signs) | (signs & (from_here_on(goes_on) == 0)))
    return np.asarray(signs | up_to_here(opens))


def repeated_lines(
    texts: Sequence[str], without_markup: bool, columns: int = 1, share: float = 1
) -> tuple[str, ...]:
    """Find the lines that many texts hold, and those with which a few sign.

    The `texts` are this `share` of all, and each was joined from so many `columns` of a table.
    """
    distinct = sorted(set(texts))  # or ten answers of "No" would be a footer
    least = min(REPEATED_IN * share, _MOST_OF_A_FEW * len(distinct))
    batches = batches_of(distinct, "Finding repeated lines")
    parts = list(in_threads(partial(_lines_of, without_markup), batches))
    if not (lines := pa.chunked_array([part.lines for part in parts], pa.large_string())):
        return ()
    encoded = lines.dictionary_encode()
    names = encoded.chunks[-1].dictionary
    which = np.concatenate([chunk.indices.to_numpy() for chunk in encoded.chunks])
    owners = np.concatenate([part.opens for part in parts]).cumsum() - 1
    is_late = np.concatenate([part.is_late for part in parts])
    common = np.flatnonzero(np.bincount(which) >= _FEWEST)
    is_common = np.zeros(len(names), bool)
    is_common[common] = ~matching(names.take(common), _NO_FOOTER)
    is_word = np.zeros(len(names), bool)
    is_word[common] = matching(names.take(common), _LAST_WORD)
    is_apart = np.concatenate([part.is_apart for part in parts])

    def spread(these: Mask) -> Indices:
        pairs = np.sort(which[these].astype(np.int64) << 32 | owners[these])
        return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=len(names))

    sizes = np.asarray(pc.binary_length(names))[which]
    counts = is_common[which] & (~is_word[which] | is_late & is_apart)
    repeated, whole = np.bincount(owners, sizes * counts), np.bincount(owners, sizes)
    # The lines of a story that is often reprinted are no footer, so its family counts once.
    alike = np.flatnonzero(repeated >= np.maximum(_LONG_REPRINT, _OF_A_REPRINT * whole))
    filled = np.flatnonzero(np.concatenate([part.has_lines for part in parts]))
    firsts = first_of_family([distinct[row] for row in filled[alike].tolist()])
    counts &= ~np.isin(owners, alike[firsts != np.arange(len(alike))])
    is_footer = spread(counts) >= max(_FEWEST, math.ceil(least))
    # A few may well end on the same sentence, but not on the same name or pair of lines.
    is_closing = spread(counts & is_late) >= _FEWEST
    is_name = is_closing.copy()
    is_name[is_closing] = matching(names.filter(is_closing), f"{_NAME}|{_SIGN_OFF}")
    closes = counts & is_late & is_closing[which]
    # Alone in a text's last paragraph, a word or two in any case is a name.
    may_sign = is_closing.copy()
    may_sign[is_closing] = matching(names.filter(is_closing), _ANY_NAME)
    signs = may_sign[which] & is_apart & (np.diff(owners, append=-1) != 0)
    is_paired = closes & (np.roll(closes, 1) | np.roll(closes, -1) | is_name[which] | signs)
    is_footer |= spread(is_paired) >= _FEWEST
    if columns > 1:  # many may give the same answer to one of several questions
        starts = is_apart | (np.diff(owners, prepend=-1) > 0)
        is_cell = starts & np.roll(starts, -1) & (np.bincount(owners, starts)[owners] <= columns)
        is_footer &= spread(counts & is_cell) < spread(counts & ~is_cell)
    return tuple(sorted(names.filter(is_footer).to_pylist()))


def _lines_of(without_markup: bool, texts: Sequence[str]) -> _TextLines:
    joined = JoinedTexts(texts)
    if without_markup:
        strike_markup(joined)
    _, rows, owners, lines, _ = joined.filled_lines()
    return _TextLines(
        lines=lines,
        opens=np.diff(owners, prepend=-1) > 0,
        is_late=_are_late(owners, lines),
        is_apart=np.diff(rows, prepend=-1) > 1,
        has_lines=np.bincount(owners, minlength=len(texts)) > 0,
    )
