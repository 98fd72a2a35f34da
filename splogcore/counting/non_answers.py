"""Answers that say that there is no answer, in each language that has a stop list."""

import re
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.joined_texts import Lines, Strings, among, matching
from splogcore.values.arrays import Indices, Mask

_SHORT = r"^[^\d>@]{1,40}$"  # far quicker to see than whether it is listed


def non_answers_in(filled: Lines) -> Indices:
    """Their rows among the lines.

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
    """Without case, punctuation or apostrophes, so that Don’t know. is dont know.

    Quotation marks and dashes stay, since a "No." in a novel is speech.
    """
    bare = pc.replace_substring_regex(pc.utf8_lower(lines), r"['’`´\x7f\x{307}]", "")
    return pc.ascii_trim_whitespace(pc.replace_substring_regex(bare, r'[^\pL\pM\pN"“„«「—]+', " "))


@cache
def _listed() -> list[str]:
    """One list for all languages, since answers this short do not tell theirs."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    phrases = re.split(r"\s*[,\n]\s*", ",".join(one.strip() for one in lists.values()))
    return list(_keys(pa.array(phrases, pa.large_string())).to_pylist())
