"""Lines that many documents repeat, and the signatures that close messages."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.joined_texts import JoinedTexts, Lines, Strings, among, matching, meeting
from splogcore.counting.markup import strike_markup, strike_terminal_codes
from splogcore.reading.near_duplicates import first_of_family
from splogcore.runtime.threads import batches_of, in_threads
from splogcore.values.arrays import Indices, Mask

REPEATED_IN, _FEWEST, _MOST_OF_A_FEW = 10, 3, 0.75  # documents, documents, and their share
_FIELD = r"^[^\x00-@]+(?: [^\x00-@]+){0,3}: (?:[^\d/@]|\d\d?\b)+$"  # no telephone number or link
# A subject line is about something, and so is a form's field or an amount.
_NO_FOOTER = rf"^[^\pL\pN]*$|^(?i:re|fwd?): |{_FIELD}|^[-*• ]*[\d½¼¾][\d/. ]*[a-z]+ [a-z]"
_LAST_WORD = r"""^\p{Ll}+[.?!]["”')]*$"""  # of a paragraph; alone on a line, it repeats by chance
_NOTICE = (
    r"(?i)©|copyright|rights reserved|subscribe|newsletter|advertisement|confidential|https?://"
    r"|www\.|rechte vorbehalten|droits réservés|derechos reservados"
)
_GREETING = r"hi|hello|hey|dear|good \w+|hallo|liebe\w*|sehr geehrte\w*|bonjour|hola|estimad\w+"
_FAREWELL = (
    r"(?:\w+ )?(?:regards|sincerely|grüße|gruß|cordialement|saludos|thanks)|best(?: wishes)?"
    r"|yours \w+|thank you|thanks in advance|cheers|mit \w+ grüßen|bien à vous|hi(?: all| there)?"
)
_IS_MAIL = (
    r"(?m)\A(?i:re|fwd?|aw): |^-- $|^--\n(?:.+\n){0,5}.*\w@\w|^(?:From|To): .*@|:\s+^>"
    rf"|\A\s*(?i:{_GREETING})(?: \S+){{0,3}}[,!] *$|^(?i:{_FAREWELL})[,.!]? *$"
)
_ITEM, _FORMULAIC = 55, 0.1  # characters in a line of a list or verse; a share of a text
_RULE = r"^[-=_*~+#|/\\<.:^][-=_*~+#|/\\<>.:^ ]{9,}$|^---$"
_LONGEST_SIGNATURE, _WIDEST = 12, 120  # lines that are not blank, and bytes of each
_ABOVE_AN_ADDRESS = 3  # lines
# Rough, since \p{Ll} would take longer to compile than to match.
_UPPER, _LOWER = "[A-ZÀ-ÞА-ЯΑ-Ω]", r"[^\x00-`{-ÞА-ЯΑ-Ω\x{2000}-\x{2bff}]"
_PROSE = rf"(?:^|\s){_LOWER}+,? {_LOWER}+,? {_LOWER}+(?:\s|[.?!]?$)|[\x{{e00}}-\x{{eff}}ぁ-鿿]{{8}}"
_IN_A_SENTENCE = rf"\S {_LOWER}+ [\w.+-]+@"
_HEAD = r"^>|:$|^(?i:from|to|cc):"  # of a quotation or a message
_WORD = rf"{_UPPER}(?:{_UPPER}|{_LOWER}|[.'-])*"
_NAME = rf"^[^\w>]*{_WORD}(?:,? +{_WORD})+(?:$|[,|(<]|\s\s)"
_SIGN_OFF = rf"^[-~ ]*{_UPPER}{_LOWER}+$"
_ANY_NAME = rf"^[-~ ]*(?:{_UPPER}|{_LOWER})+(?: (?:{_UPPER}|{_LOWER})+)?\.?$"
_LONG_REPRINT, _OF_A_REPRINT = 100, 0.25  # bytes that other texts repeat, and their share


def footers_in(joined: JoinedTexts, filled: Lines, heads: Indices, known: Sequence[str]) -> Indices:
    """Find the rows of the `known` lines and of signatures. Each head starts another message."""
    starts, rows, texts, lines, have_at = filled
    is_mail = matching(joined.strings(joined.starts), _IS_MAIL)[texts]
    texts = texts + np.sort(heads, axis=None).searchsorted(starts[rows], "right")
    is_footer = among(lines, known).copy()
    at = np.flatnonzero(_are_late(texts, lines, is_footer))
    is_footer[at] |= _signatures(rows[at], texts[at], lines.take(at), have_at[at], is_mail[at])
    return np.asarray(rows[is_footer])


def _are_late(texts: Indices, lines: Strings, known: Mask | None = None) -> Mask:
    """A text's last few lines besides the `known`, after its first and after any that is wide."""
    is_early = (np.diff(texts, prepend=-1) > 0) | (np.asarray(pc.binary_length(lines)) > _WIDEST)
    ends, early = np.bincount(texts).cumsum()[texts], np.append(0, is_early.cumsum())
    at = np.arange(len(texts) + 1) - (0 if known is None else np.append(0, known.cumsum()))
    return np.asarray((at[ends] - at[:-1] <= _LONGEST_SIGNATURE) & (early[ends] == early[:-1]))


def _signatures(rows: Indices, texts: Indices, late: Strings, has_at: Mask, is_mail: Mask) -> Mask:
    """Mark a mail address in the last paragraph and in no sentence, and the names above it.

    In mail, mark also all after such a name, after --, or after a rule with an address to come.
    """
    bounds = np.append(0, np.bincount(texts).cumsum())

    def to_come(these: Mask) -> Mask:
        before = np.append(0, these.cumsum())
        return np.asarray(before[bounds[texts + 1]] > before[:-1])

    has_mail = meeting(late, r"\w@[\w-]+\.\w", has_at)
    is_last = ~to_come((np.diff(rows, append=0) > 1) & (np.diff(texts, append=-1) == 0))
    near = is_last & to_come(has_mail)
    is_prose = meeting(late, f"{_PROSE}|{_IN_A_SENTENCE}", near)
    # A line that holds the address may hold a motto too, if it starts with a name.
    is_prose &= ~meeting(late, _NAME, is_prose & has_mail)
    near &= ~is_prose & ~meeting(late, f"{_HEAD}|{_FIELD}", near)
    signs = near & has_mail
    for _ in range(_ABOVE_AN_ADDRESS):
        signs |= near & np.roll(signs, -1) & to_come(signs)
    opens = among(late, ["--"]) | meeting(late, _RULE, to_come(has_mail))
    opened = np.append(0, np.cumsum(is_mail & (opens | meeting(late, _NAME, signs))))
    return np.asarray(signs | (opened[1:] > opened[bounds[texts]]))


def repeated_lines(
    texts: Sequence[str], without_markup: bool, columns: int = 1, share: float = 1
) -> tuple[str, ...]:
    """Find the lines that many texts hold as clutter, and those with which a few sign.

    The `texts` are this `share` of all, and each was joined from so many `columns` of a table.
    """
    distinct = sorted(set(texts))  # or ten answers of "No" would be a footer
    least = min(REPEATED_IN * share, _MOST_OF_A_FEW * len(distinct))
    batches = batches_of(distinct, "Finding repeated lines")
    parts = list(in_threads(partial(_lines_of, without_markup), batches))
    if not any(len(part[0]) for part in parts):
        return ()
    chunks, *others = zip(*parts, strict=True)
    is_apart, lengths, is_mail = map(np.concatenate, others)
    encoded = (lines := pa.chunked_array(chunks)).dictionary_encode().chunks
    names, which = encoded[-1].dictionary, np.concatenate([one.indices for one in encoded])
    owners = np.repeat(np.arange(len(distinct)), lengths)
    is_common = np.bincount(which) >= _FEWEST
    is_common &= ~meeting(names, _NO_FOOTER, is_common)

    def spread(these: Mask) -> Indices:
        pairs = np.sort(which[these].astype(np.int64) << 32 | owners[these])
        return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=len(names))

    def saying(pattern: str) -> Mask:
        return np.asarray(meeting(names, pattern, is_common)[which])

    counts = is_common[which] & (is_apart | ~saying(_LAST_WORD))
    is_clutter = is_mail[owners] | saying(_NOTICE)
    at = np.flatnonzero(~is_mail[owners])
    is_answer = np.roll(saying(r"[?:]$"), 1)[at]  # to a form's question
    is_clutter[at] |= _are_frames(names, which[at], owners[at], counts[at] & ~is_answer)
    if columns > 1:  # many may give the same answer to one of several questions
        starts = is_apart | (np.diff(owners, prepend=-1) > 0)
        is_cell = starts & np.roll(starts, -1) & (np.bincount(owners, starts)[owners] <= columns)
        is_clutter &= ~is_cell
    # Lines of content recur too, so most uses must be in mail, a notice or a frame.
    counts &= (spread(counts & is_clutter) > spread(counts & ~is_clutter))[which]
    sizes = np.asarray(pc.binary_length(names))[which]
    repeated, whole = np.bincount(owners, sizes * counts), np.bincount(owners, sizes)
    # The lines of a story that is often reprinted are no footer, so its family counts once.
    alike = np.flatnonzero(repeated >= np.maximum(_LONG_REPRINT, _OF_A_REPRINT * whole))
    firsts = first_of_family([distinct[row] for row in alike.tolist()])
    counts &= ~np.isin(owners, alike[firsts != np.arange(len(alike))])
    is_footer = spread(counts) >= max(_FEWEST, least)
    # A few may well end on the same sentence, but not on the same name or pair of lines.
    counts &= _are_late(owners, lines)
    closes = counts & (spread(counts) >= _FEWEST)[which]
    is_name = saying(_ANY_NAME) & is_apart & (np.diff(owners, append=-1) != 0)
    is_name |= saying(f"{_NAME}|{_SIGN_OFF}")
    is_footer |= spread(closes & (np.roll(closes, 1) | np.roll(closes, -1) | is_name)) >= _FEWEST
    return tuple(sorted(names.filter(is_footer).to_pylist()))


def _are_frames(names: Strings, which: Indices, owners: Indices, recurs: Mask) -> Mask:
    """Mark the lines that frame prose: a start or an end, or a whole template, that texts share.

    Lists, verse and formulas recur by their nature, so nothing frames those.
    """
    # With a random number for each line, a sum stands for a run of them.
    numbers = np.random.default_rng(0).integers(1 << 62, size=len(names))
    sums, bounds = np.append(0, numbers[which].cumsum()), np.append(0, np.bincount(owners).cumsum())
    at, is_frame = np.flatnonzero(recurs), np.zeros(len(which), bool)
    starts, ends = sums[at + 1] - sums[bounds[owners[at]]], sums[bounds[owners[at] + 1]] - sums[at]
    # A template is the same few lines in each text, wherever they stand.
    templates = np.diff(np.append(0, (numbers[which] * recurs).cumsum())[bounds])[owners[at]]
    has_several = np.bincount(owners[at])[owners[at]] > 1
    least = np.maximum(_FEWEST, np.bincount(which)[which[at]] / _FEWEST)
    for runs, counts in ((starts, True), (ends, True), (templates, has_several)):
        _, run, times = np.unique(runs + which[at], return_inverse=True, return_counts=True)
        is_frame[at] |= (times[run] >= least) & counts
    inside = partial(np.bincount, owners[~is_frame], minlength=len(bounds))
    is_item = (sizes := np.asarray(pc.utf8_length(names.take(which[~is_frame])))) < _ITEM
    is_prose = (inside(is_item) < _FEWEST) | (2 * inside(sizes * is_item) < inside(sizes))
    is_prose &= inside(sizes * recurs[~is_frame]) < _FORMULAIC * inside(sizes)
    return np.asarray(is_frame & is_prose[owners])


def _lines_of(without_markup: bool, texts: Sequence[str]) -> tuple[Strings, Mask, Indices, Mask]:
    """The lines, and which follow a blank one; how many each text has, and whether it is mail."""
    strike_terminal_codes(joined := JoinedTexts(texts))
    if without_markup:
        strike_markup(joined)
    _, rows, owners, lines, _ = joined.filled_lines()
    is_mail = matching(joined.strings(joined.starts), _IS_MAIL)
    return lines, np.diff(rows, prepend=-1) > 1, np.bincount(owners, minlength=len(texts)), is_mail
