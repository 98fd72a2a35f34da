"""The terms as a table, and the repeated phrases that could join them."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from splogcore.counting.cleaning import cleaned
from splogcore.counting.languages import stop_words_of
from splogcore.counting.own_terms import joined
from splogcore.counting.stop_words import NEGATIONS
from splogcore.counting.tally import APART, tally
from splogcore.counting.words import normalized
from splogcore.values.arrays import evenly
from splogcore.values.counts import NO_CLEANING, Counts

_SAMPLED_CHARACTERS, _SAMPLED_TEXTS, _SUGGESTED, _LONGEST = 1_500_000, 5_000, 40, 4
_FEWEST_DOCUMENTS, _LOOSEST, _MOSTLY = 3, 0.1, 0.7
_PAUSE = "zqzq"  # counted in place of whatever a phrase cannot cross
_PAUSES = re.compile(r"""[.,;:!?()\[\]"“”«»—/|<>=*。，、；：！？]+|--|\n\s*\n""")


def vocabulary_of(counts: Counts) -> pd.DataFrame:
    """Tabulate `rank`, `term`, `count` and `documents`, commonest first."""
    matrix = counts.matrix
    frame = pd.DataFrame(
        {
            "term": counts.terms,
            "count": matrix.sum(axis=0),
            "documents": np.bincount(matrix.indices, minlength=matrix.shape[1]),
        }
    ).sort_values("count", ascending=False, kind="stable", ignore_index=True)
    frame.insert(0, "rank", frame.index + 1)
    return frame


def containing(vocabulary: pd.DataFrame, query: str, language: str) -> pd.DataFrame:
    wanted = normalized(query.strip(), language)
    return vocabulary[vocabulary["term"].str.contains(wanted, case=False, regex=False)]


def suggested_phrases(counts: Counts) -> list[str]:
    """List runs of words that are in many documents and seldom apart, the best first."""
    assert counts.rules
    rules, texts = counts.rules, counts.corpus.texts
    size = min(_SAMPLED_TEXTS, len(texts) * _SAMPLED_CHARACTERS // sum(map(len, texts)))
    chosen = sorted(set(texts))
    chosen = [chosen[row] for row in evenly(len(chosen), max(size, 100))]
    share = _SAMPLED_CHARACTERS // len(chosen)
    sample = [text[: 3 * share] for text in cleaned(chosen, rules.cleaning)]
    plain = replace(rules, stop_words=(), by_language=(), ignored=(), only=(), stem=False)
    plain = replace(plain, lemmas=False, numbers=True, ngrams=(1, _LONGEST), cleaning=NO_CLEANING)
    matrix, terms = tally([_PAUSES.sub(f" {_PAUSE} ", text) for text in sample], plain, APART)
    documents = np.bincount(matrix.indices, minlength=len(terms))
    common = np.flatnonzero(documents >= _FEWEST_DOCUMENTS)
    runs = [tuple(term.split(APART)) for term in terms.take(common).to_pylist()]
    uses = dict(zip(runs, matrix.sum(axis=0)[common].tolist(), strict=True))
    little = {*rules.stop_words, *rules.ignored, *stop_words_of(rules.language)}
    little.update(NEGATIONS.get(rules.language, "").split())
    scores = {}
    for run, spread in zip(runs, documents[common].tolist(), strict=True):
        if (
            run[1:]
            and _PAUSE not in run
            and not {run[0], run[-1]} & little
            and not run[0].isdigit()
        ):
            cohesion = uses[run] / np.mean([uses[(word,)] for word in run if word not in little])
            if cohesion >= _LOOSEST:
                scores[run] = spread * cohesion
    for run in list(scores):  # "states of america" seldom stands outside a longer phrase
        for start, stop in combinations(range(len(run) + 1), 2):
            if (part := run[start:stop]) != run and uses[run] >= _MOSTLY * uses[part]:
                scores.pop(part, None)
    best = sorted(scores, key=lambda run: (-scores[run], run))[:_SUGGESTED]
    written = " ".join(sample).lower()
    return [max(joined(list(run)), "-".join(run), key=written.count) for run in best]
