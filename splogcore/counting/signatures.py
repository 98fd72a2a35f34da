"""Letters, or words, as rows: each is described by its left and right neighbours."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.cleaning import cleaned
from splogcore.counting.lexicon import are_wanted
from splogcore.counting.tally import APART, tally
from splogcore.counting.words import normalized
from splogcore.runtime.threads import batches_of
from splogcore.values.arrays import Floats, Indices, Sparse
from splogcore.values.corpus import Corpus, CountTable
from splogcore.values.counts import TermRules
from splogcore.values.messages import SplogError, counted, listed

ROWS = ("documents", "words", "letters")
DEFAULT_WORDS = 1_000
_RAREST_LETTER = 1e-4  # of the text
_CODES = 0x110000


def letter_signatures(corpus: Corpus, rules: TermRules) -> tuple[Corpus, list[str]]:
    pairs: Counter[int] = Counter()
    for batch in batches_of(corpus.texts):
        codes = _letter_codes(" ".join(["", *cleaned(batch, rules.cleaning), ""]), rules.language)
        found, times = np.unique(codes[:-1] * _CODES + codes[1:], return_counts=True)
        pairs.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
    if not pairs:
        raise SplogError("The text holds no letters. Choose another text column.")
    left, right = np.divmod(np.array(list(pairs)), _CODES)
    codes = np.unique(left)
    layout = list(pairs.values()), (np.searchsorted(codes, left), np.searchsorted(codes, right))
    follows = sparse.csr_array(layout, shape=(len(codes), len(codes)), dtype=np.float64)
    names = ["space" if code == ord(" ") else chr(code) for code in codes.tolist()]
    uses = follows.sum(axis=1)
    is_common = uses >= _RAREST_LETTER * uses.sum()
    notices = []
    if rare := [name for name, common in zip(names, is_common, strict=True) if not common]:
        notices.append(
            f"{counted(len(rare), 'letter')} left out, each under {_RAREST_LETTER:.2%} of the "
            f"text: {listed(rare, 10)}."
        )
    kept = np.flatnonzero(is_common)
    return _table(corpus, "letter", names, uses, follows, kept, kept), notices


def word_signatures(
    corpus: Corpus, rules: TermRules, min_docs: int, max_terms: int | None
) -> tuple[Corpus, list[str]]:
    """Stop words are left out as rows, but stay as neighbours: they say the most about a word."""
    unit = "words" if rules.unit == "characters" else rules.unit
    every = replace(rules, stop_words=(), by_language=(), ignored=(), only=(), unit=unit)
    matrix, terms = tally(corpus.texts, replace(every, ngrams=(1, 2), by_sentence=False), APART)
    is_pair = np.asarray(pc.match_substring(terms, APART))
    singles = np.flatnonzero(~is_pair)
    singles = singles[pc.sort_indices(terms.take(singles)).to_numpy()]
    words, totals = terms.take(singles), matrix.sum(axis=0).astype(np.float64)
    ends = pc.index_in(pc.split_pattern(terms.filter(is_pair), APART).flatten(), words).to_numpy()
    layout = totals[is_pair], (ends[0::2], ends[1::2])
    follows = sparse.csr_array(layout, shape=(len(words), len(words)))
    names, uses = words.to_pylist(), totals[singles]
    is_common = np.bincount(matrix.indices, minlength=len(terms))[singles] >= min_docs
    is_stopped = pd.Index(names).isin(rules.stop_words) | ~are_wanted(words, rules)
    rows = np.flatnonzero(is_common & ~is_stopped)
    if not rows.size:
        raise SplogError(
            f"No words are left: none but stop words occurs in {min_docs} or more documents. "
            "Lower the minimum documents (min-docs), or set stop words to none."
        )
    notices = []
    if max_terms is None and len(rows) > DEFAULT_WORDS:
        notices.append(
            f"The rows are the commonest {DEFAULT_WORDS:,} of {len(rows):,} words. "
            "Set the most terms (max-terms) for more."
        )
    rows = rows[np.sort(np.argsort(-uses[rows], kind="stable")[: max_terms or DEFAULT_WORDS])]
    return _table(corpus, "word", names, uses, follows, rows, np.flatnonzero(is_common)), notices


def _letter_codes(text: str, language: str) -> Indices:
    """Give the code points, with one space for each run of anything but letters and their marks."""
    folded = normalized(text, language).casefold()
    codes = np.frombuffer(folded.encode("utf-32-le"), "<u4").astype(np.int64)
    is_letter = np.bincount(codes) > 0
    for code in np.flatnonzero(is_letter).tolist():
        is_letter[code] = unicodedata.category(chr(code))[0] in "LM"
    letters = is_letter[codes]
    return np.compress(letters | np.append(True, letters[:-1]), np.where(letters, codes, ord(" ")))


def _table(
    corpus: Corpus,
    noun: str,
    names: Sequence[str],
    uses: Floats,
    follows: Sparse,
    rows: Indices,
    neighbours: Indices,
) -> Corpus:
    """Make a table of neighbours from `follows[i, j]`: `names[i]` directly before `names[j]`."""
    sides = follows.T.tocsr()[rows][:, neighbours], follows[rows][:, neighbours]
    matrix = sparse.hstack(sides, format="csr")
    columns = [f"{side} {names[i]}" for side in ("after", "before") for i in neighbours.tolist()]
    used = np.unique(matrix.indices)
    if not used.size:
        raise SplogError(f"No {noun} has a neighbour. Give longer texts, or map the documents.")
    table = CountTable(matrix[:, used].sorted_indices(), tuple(columns[i] for i in used.tolist()))
    ids = tuple(names[row] for row in rows.tolist())
    metadata = pd.DataFrame({"count": pd.array(uses[rows].astype(np.int64), dtype="Int64")})
    return Corpus(ids, ("",) * len(ids), metadata, corpus.receipt, table, noun)
