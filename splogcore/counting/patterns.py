"""Patterns of one's own. They come from anyone, so none may keep the server busy."""

import pickle
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import regex

from splogcore.counting.joined_texts import JoinedTexts, matching
from splogcore.counting.own_terms import UNSPACED
from splogcore.runtime.progress import report
from splogcore.values.arrays import Indices
from splogcore.values.messages import SplogError, listed, shortened

_MOST, _LONGEST = 20, 1_000  # patterns, and characters of each
_SECONDS, _SECONDS_A_CHARACTER = 2.0, 3e-7  # of a core's time, for all the patterns together
_PATIENCE = 3  # times as long, for one text that was never tried
_TOO_SHORT_TO_BE_SLOW = 30  # characters, as in a short query
_ONE_BYTE = re.compile(r"(?<!\\)(\\\\)*\\C")
_PARTS = re.compile(
    r"(?P<class>\\[pP](?:\{[^}]*\}|\w)|\[\^?\]?(?>(?:\[:\^?\w+:\]|\\.|[^\]\\])*)\])"
    r"|\\Q.*?(?:\\E|\Z)|\\.|\(\?[a-zA-Z-]+"
    r"|(?<=[^\W\d_])(?<!\\.)(?:(?P<space>[ -])|(?P<apostrophe>['’]))(?=[^\W\d_])"
    r"|(?P<accented>[^\W\d_][\u0300-\u036f]+|[À-\u1fff])",
    re.DOTALL,
)
_OF_WORDS = {r"\b", r"\B", r"\w", r"\W"}
_ESCAPES = re.compile(r"\\Q(?P<plain>.*?)(?:\\E|\Z)|\\x\{(?P<code>\w+)\}|\\.", re.DOTALL)
# In a script without spaces, a word may end anywhere.
_RESPELLED = {r"\z": r"\Z", r"\b": rf"(?:\b|(?<=[{UNSPACED}])|(?=[{UNSPACED}]))"}
_TRIAL = Path(__file__).with_name("pattern_trial.py")


def matches_of(pattern: str, joined: JoinedTexts) -> Indices:
    """The start and stop of each match, in bytes."""
    spans = joined.matches(_for_re2(pattern))
    if not (second := _for_all_letters(pattern)):
        return spans
    texts = joined.strings(joined.starts)
    is_foreign = matching(texts, r"[^\x00-\x7f]")
    found = [spans[~is_foreign[joined.starts[:-1].searchsorted(spans[:, 0], "right") - 1]]]
    for row in np.flatnonzero(is_foreign).tolist():
        text = texts[row].as_py()
        matches = second.finditer(text, concurrent=True, timeout=_PATIENCE * _seconds(len(text)))
        try:
            places = np.array([match.span() for match in matches], np.intp).reshape(-1, 2)
        except TimeoutError:
            raise _too_slow([pattern]) from None
        codes = joined.codes[joined.starts[row] : joined.starts[row + 1]]
        found.append(np.flatnonzero(np.append(codes >> 6 != 2, True))[places] + joined.starts[row])
    return np.concatenate(found)


def _for_re2(pattern: str) -> str:
    return f"(?m){_however_typed(pattern)}"  # so that ^ and $ are a line's ends


def _however_typed(pattern: str) -> str:
    """Let a word match with either apostrophe, and with its accents as marks of their own."""

    def widened(part: re.Match[str]) -> str:
        if letter := part["accented"]:
            forms = {letter, *(unicodedata.normalize(form, letter) for form in ("NFC", "NFD"))}
            return f"(?:{'|'.join(sorted(forms))})"
        return "['’]" if part["apostrophe"] else part[0]

    return _PARTS.sub(widened, pattern)


@lru_cache(4 * _MOST)
def _for_all_letters(pattern: str) -> Any:
    """Respell a pattern for words beyond ASCII, which RE2 does not know. None if it has no need."""

    def respelled(escape: re.Match[str]) -> str:
        if escape["code"]:
            return rf"\U{int(escape['code'], 16):08x}"
        plain = escape["plain"]
        return _RESPELLED.get(escape[0], escape[0]) if plain is None else re.escape(plain)

    if not any(escape[0] in _OF_WORDS for escape in _ESCAPES.finditer(pattern)):
        return None
    return regex.compile(
        _ESCAPES.sub(respelled, _however_typed(pattern)), regex.MULTILINE | regex.V0
    )


def in_any_spelling(pattern: str) -> str:
    """Its letters match in either case, and its words however they are parted.

    A class keeps its case, or [A-Z]+ would match every word.
    """

    def loosened(part: re.Match[str]) -> str:
        if part["class"]:
            return f"(?-i:{part[0]})"
        return r"[\s\pZ\p{Pd}_.,+]*" if part["space"] else part[0]

    return "(?i)" + _PARTS.sub(loosened, pattern)


def checked_patterns(given: str | Iterable[str]) -> tuple[str, ...]:
    if len(patterns := [given] if isinstance(given, str) else list(given or ())) > _MOST:
        raise SplogError(f"Give at most {_MOST} patterns. One can hold several, parted by |.")
    return tuple(map(_checked, patterns))


def _checked(pattern: str) -> str:
    if not isinstance(pattern, str) or not 0 < len(pattern) <= _LONGEST:
        raise SplogError(f"A pattern must be a text of 1 to {_LONGEST:,} characters.")
    try:
        if _ONE_BYTE.search(pattern):
            raise pa.ArrowInvalid(r"\C could cut a character in two")
        matches_of(pattern, JoinedTexts([" "]))
    except (pa.ArrowInvalid, UnicodeError, regex.error) as error:
        cause = str(error).removeprefix("Invalid regular expression: ").replace("(?m)", "", 1)
        raise SplogError(
            f"The pattern “{shortened(pattern)}” cannot be used ({shortened(cause, 80)}). To match "
            "a mark such as ( or [ itself, put \\ before it. Patterns are RE2's, which has no "
            "look-around or back-references."
        ) from None
    return pattern


def require_quick(patterns: Sequence[str], texts: Sequence[str]) -> None:
    """Refuse slow patterns. RE2 finds one match in linear time, but all can take far longer.

    A search cannot be interrupted, so it is first tried in a process that can be.
    That vouches for whole texts only: a part of one may take longer, so clean before cutting.
    """
    if not patterns or (size := sum(map(len, texts))) <= _TOO_SHORT_TO_BE_SLOW:
        return
    joined, seconds = JoinedTexts(texts), _seconds(size)
    second = [one for one in map(_for_all_letters, patterns) if one]
    foreign = [text for text in texts if not text.isascii()] if second else []
    seconds += _PATIENCE * _SECONDS_A_CHARACTER * sum(map(len, foreign))  # that engine is slower
    job = [*map(_for_re2, patterns)], joined.starts.tobytes(), joined.data, second, foreign, seconds
    command = [sys.executable, "-P", str(_TRIAL)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as trial, ThreadPoolExecutor(1) as pool:
        try:
            ended = pool.submit(trial.communicate, pickle.dumps(job))
            while wait([ended], 0.1).not_done:
                report("Trying the pattern", 0)
        finally:
            trial.kill()
    if trial.returncode:
        raise _too_slow(patterns)


def _seconds(characters: int) -> float:
    return _SECONDS + _SECONDS_A_CHARACTER * characters


def _too_slow(patterns: Sequence[str]) -> SplogError:
    return SplogError(
        f"The search for {listed(patterns, 3, 40, quoted=True)} takes too long on this text. "
        "Use a simpler pattern, with fewer parts such as .* or {100} that can run far."
    )
