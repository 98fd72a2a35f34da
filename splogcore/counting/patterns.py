"""Patterns of one's own. They come from anyone, so none may keep the server busy."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pyarrow as pa

from splogcore.counting.sheet import Sheet
from splogcore.values.errors import SplogError
from splogcore.values.progress import report
from splogcore.values.wording import listed, shortened

_MOST, _LONGEST = 20, 1_000  # patterns, and characters of each
_SECONDS, _SECONDS_A_CHARACTER = 2.0, 3e-7  # of a core's time, for all the patterns together
_TOO_SHORT_TO_BE_SLOW = 30  # characters, as in a short query
_ONE_BYTE = re.compile(r"(?<!\\)(\\\\)*\\C")
_PARTS = re.compile(
    r"(?P<class>\\[pP](?:\{[^}]*\}|\w)|\[\^?\]?(?>(?:\[:\^?\w+:\]|\\.|[^\]\\])*)\])"
    r"|\\Q.*?(?:\\E|\Z)|\\.|(?P<space>(?<=[^\W\d_])(?<!\\.) (?=[^\W\d_]))",
    re.DOTALL,
)
_TRIAL = Path(__file__).with_name("pattern_trial.py")


def compiled_as(pattern: str) -> str:
    return f"(?m){pattern}"  # so that ^ and $ are a line's ends


def in_any_spelling(pattern: str) -> str:
    """Its letters match in either case, and its words however they are parted.

    A class keeps its case, or [A-Z]+ would match every word.
    """

    def loosened(part: re.Match[str]) -> str:
        if part["class"]:
            return f"(?-i:{part[0]})"
        return r"[\s\pZ_.,+-]*" if part["space"] else part[0]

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
        Sheet([" "]).matches(compiled_as(pattern))
    except (pa.ArrowInvalid, UnicodeError) as error:
        cause = str(error).removeprefix("Invalid regular expression: ").replace("(?m)", "", 1)
        raise SplogError(
            f"The pattern “{shortened(pattern)}” cannot be used ({shortened(cause, 80)}). To match "
            "a mark such as ( or [ itself, put \\ before it. Patterns are RE2's, which has no "
            "look-around or back-references."
        ) from None
    return pattern


def require_quick(patterns: Sequence[str], texts: Sequence[str]) -> None:
    """RE2 finds one match in linear time, but finding them all can take far longer.

    A search cannot be interrupted, so it is first tried in a process that can be.
    That vouches for whole texts only: a part of one may take longer, so clean before cutting.
    """
    if not patterns or (size := sum(map(len, texts))) <= _TOO_SHORT_TO_BE_SLOW:
        return
    sheet, seconds = Sheet(texts), _SECONDS + _SECONDS_A_CHARACTER * size
    job = [*map(compiled_as, patterns)], sheet.starts.tobytes(), sheet.data, seconds
    command = [sys.executable, "-P", str(_TRIAL)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as trial, ThreadPoolExecutor(1) as pool:
        try:
            ended = pool.submit(trial.communicate, pickle.dumps(job))
            while wait([ended], 0.1).not_done:
                report("Trying the pattern", 0)
        finally:
            trial.kill()
    if trial.returncode:
        raise SplogError(
            f"The search for {listed(patterns, 3, 40, quoted=True)} takes too long on this text. "
            "Use a simpler pattern, with fewer parts such as .* or {100} that can run far."
        )
