"""Find counted terms again in the text that they came from, by the steps that counted them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.cleaning import cleaned_in_place
from splogcore.counting.joined_texts import Strings
from splogcore.counting.lexicon import (
    WHOLE,
    Batch,
    Lexicon,
    marked,
    parted,
    sifted,
    stand_in,
    stopped_by_language,
)
from splogcore.counting.own_terms import finder
from splogcore.counting.word_forms import keys_of, keys_of_terms
from splogcore.counting.words import normalized
from splogcore.runtime.threads import batches_of
from splogcore.values.arrays import Indices
from splogcore.values.counts import TermRules

Tag = TypeVar("Tag")
_EVERY_WORD = TermRules("en", (), True, False, (1, 1), "words")  # for the titles of a table's rows
_SPACES = np.array([chr(code).isspace() for code in range(0x3002)])  # none comes later


class Span(NamedTuple):
    start: int
    stop: int


_Piece = tuple[int, int, str]  # its start, its stop, and what it is to the lexicon


def spans_of(text: str, tags: Mapping[str, Tag], rules: TermRules | None) -> dict[Span, Tag]:
    """Where each of the terms in `tags` stands in `text`, in order and without overlaps."""
    found, free_from = {}, 0
    for span, term in _uses([text], list(tags), rules or _EVERY_WORD)[0] if tags else ():
        if span.start >= free_from:
            found[span], free_from = tags[term], span.stop
    return found


def uses_in(
    texts: Sequence[str], terms: Sequence[str], rules: TermRules | None
) -> Iterator[list[tuple[Span, str]]]:
    """Yield each text's counted uses of these terms, in order. They may overlap."""
    for batch in batches_of(texts, "Finding the uses"):
        yield from _uses(batch, terms, rules or _EVERY_WORD)


def _uses(
    texts: Sequence[str], terms: Sequence[str], rules: TermRules
) -> list[list[tuple[Span, str]]]:
    cleaned, language = cleaned_in_place(texts, rules.cleaning), rules.language
    offsets = np.cumsum([0, *(len(text) + 1 for text, _ in cleaned)])
    pieces, bounds = _pieces([text for text, _ in cleaned], offsets, rules)
    encoded = pieces.dictionary_encode()
    starts = np.searchsorted(bounds[:, 0], offsets)
    batch = Batch(encoded.dictionary, encoded.indices.to_numpy(), starts)
    lexicon = Lexicon(rules, sifts=False)
    [numbers] = lexicon.learn([batch])
    units, sizes = lexicon.units_of(batch, numbers), lexicon.size[numbers][batch.which]
    firsts, owners = np.append(0, sizes.cumsum()), np.repeat(np.arange(len(sizes)), sizes)
    runs = list(_runs(units, terms, rules))
    ends = np.array([run[1:3] for run in runs], np.intp).reshape(-1, 2)  # first and last units
    spans = bounds[owners[ends]]

    @cache
    def spans_in(number: int) -> list[Span]:
        inside = units.strings.take(units.which[firsts[number] : firsts[number + 1]]).to_pylist()
        start, stop = bounds[number].tolist()
        return _placed((start, stop, pieces[number].as_py()), inside, language)

    # Most units are a whole piece, as it is written.
    is_plain = pc.equal(units.strings.take(units.which[ends.flat]), pieces.take(owners[ends.flat]))
    for run, end in np.argwhere(~np.asarray(is_plain).reshape(-1, 2) | (sizes[owners[ends]] > 1)):
        number = owners.item(ends[run, end])
        spans[run, end] = spans_in(number)[ends[run, end] - firsts[number]]

    found: list[list[tuple[Span, str]]] = [[] for _ in texts]
    for (row, _, _, term), (start, stop) in zip(
        runs, spans[:, [0, 1], [0, 1]].tolist(), strict=True
    ):
        places, offset = cleaned[row][1], offsets.item(row)
        found[row].append((Span(int(places[start - offset]), int(places[stop - offset])), term))
    return found


def _pieces(texts: list[str], offsets: Indices, rules: TermRules) -> tuple[Strings, Indices]:
    """What each is to the lexicon, and its start and stop in the texts, joined at `offsets`."""
    text, wholes = "\n".join(marked(texts, rules)), []
    if find := finder(rules):
        wholes = [
            (at + start, at + stop, stand_in(term))
            for at, one in zip(offsets.tolist(), texts, strict=False)
            for start, stop, term in find(one)
        ]
        letters = list(text.replace(WHOLE, " "))
        for start, stop, _ in wholes:
            letters[start:stop] = " " * (stop - start)
        text = "".join(letters)
    text = parted(text.encode(), rules).decode()
    if rules.separator:
        text = text.replace(rules.separator, "\n" * len(rules.separator))
        matches = list(re.finditer(r"\S(?:.*\S)?", text))
        pieces = pa.array([one[0] for one in matches], pa.large_string())
        edges = np.array([one.span() for one in matches], int)
    else:
        is_space = _SPACES.take(np.frombuffer(text.encode("utf-32-le"), "<u4"), mode="clip")
        edges = np.flatnonzero(np.diff(is_space, prepend=True, append=True))
        split = pc.utf8_split_whitespace(pa.array([text.strip()], pa.large_string()))
        pieces = split.flatten()[: len(edges) // 2]  # an empty text gives one empty piece
    if not wholes:
        return pieces, edges.reshape(-1, 2)
    pieces = pa.concat_arrays([pieces, pa.array([whole[2] for whole in wholes], pieces.type)])
    bounds = np.append(edges, [whole[:2] for whole in wholes]).reshape(-1, 2)
    order = np.argsort(bounds[:, 0])
    return pieces.take(order), bounds[order]


def _runs(
    units: Batch, terms: Sequence[str], rules: TermRules
) -> Iterator[tuple[int, int, int, str]]:
    """The text, the first and last unit, and the term, of each run that is one. Longest first."""
    names, is_kept = sifted(units.strings, rules)
    counted = np.flatnonzero(is_kept[units.which])
    units = units._replace(strings=names).only(is_kept[units.which])
    if rules.by_language:
        is_kept = ~stopped_by_language(units, rules)
        counted, units = counted[is_kept], units.only(is_kept)
    keys, wanted = pc.ascii_lower(names).to_pylist(), [term.lower() for term in terms]
    keys, wanted = keys_of(keys, rules), keys_of_terms(wanted, rules)
    by_key = dict(zip(wanted, terms, strict=True))
    openings = {key[:size] for key in wanted for size in range(1, len(key) + 1)}
    sizes = set(range(rules.ngrams[0], rules.ngrams[1] + 1))
    listed = [name for _, name in rules.spellings if " " in name]
    if rules.unit == "words":  # a run that is too long or short to be counted can still be sought
        sizes |= {term.count(" ") + 1 for term in terms if not any(n in term for n in listed)}
    between, rows = " " if rules.unit != "characters" else "", units.rows
    opens = np.array([key in openings for key in keys], bool)
    longest_first, places = sorted(sizes, reverse=True), np.flatnonzero(opens[units.which])
    ends = np.minimum(places + max(sizes), units.starts[rows[places] + 1])
    for at, end in zip(places.tolist(), ends.tolist(), strict=True):
        run = [keys[unit] for unit in units.which[at:end].tolist()]
        for size in longest_first:
            term = by_key.get(between.join(run[:size])) if size <= len(run) else None
            if term is not None and not (size > rules.ngrams[1] and term in listed):
                yield rows.item(at), counted.item(at), counted.item(at + size - 1), term


def _placed(piece: _Piece, units: list[str], language: str) -> list[Span]:
    """Where each unit of a piece stands. One that is spelled past finding has all of the piece."""
    start, stop, text = piece
    if text.startswith(WHOLE):
        return [Span(start, stop)] * len(units)
    letters = [normalized(letter, language) for letter in text]
    plain, done, spans = "".join(letters).replace("ς", "σ"), 0, []
    places = [*(start + at for at, some in enumerate(letters) for _ in some), stop]
    for unit in units:
        if (at := plain.find(unit.lower().replace("ς", "σ"), done)) >= 0:
            done = at + len(unit)
            spans.append(Span(places[at], max(places[done], places[done - 1] + 1)))
        else:
            spans.append(Span(start, stop))
    return spans
