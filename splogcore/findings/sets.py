"""Named sets of documents, and which documents of a corpus each one holds."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from splogcore.reading.passages import PASSAGE_NUMBER, has_passages
from splogcore.values.arrays import Mask, fingerprint_of, freeze
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError
from splogcore.values.frames import JOINER, SET, own_column
from splogcore.values.wording import listed

COLOUR = re.compile("#[0-9a-f]{6}")
_LONGEST_NAME = 200


@dataclass(frozen=True)
class NamedSet:
    name: str
    ids: tuple[str, ...] = ()
    note: str = ""
    colour: str = ""  # as #rrggbb
    rejected: tuple[str, ...] = ()  # proposed for it and turned down, so not proposed again
    split: str = ""  # how its passages were cut, if it holds passages
    # Tells that it is the same set after a renaming. It is not stored.
    identity: str = field(default_factory=lambda: secrets.token_hex(8), compare=False, repr=False)

    @cached_property
    def fingerprint(self) -> str:
        """Of what decides its column."""
        return fingerprint_of(self.name, self.ids, self.split)

    def is_cut_unlike(self, corpus: Corpus) -> bool:
        """The third passage is then another text, so each stands for its whole document."""
        return self.split not in ("", corpus.split)

    def among(self, corpus: Corpus) -> Mask:
        """A document's passages are in the set if it is."""
        return self._holds(corpus.ids, corpus)

    def in_terms_of(self, corpus: Corpus) -> "NamedSet":
        """With an id for each member, filtered out or not, so that any one can be taken out."""
        if not self.split and not has_passages(corpus):
            return self
        known = (*corpus.ids, *(name for name, _ in corpus.receipt.set_aside))
        present = [known[row] for row in np.flatnonzero(self._holds(known, corpus)).tolist()]
        covered = {*known, *map(_parent, known)}
        absent = [name for name in self._ids_for(corpus) if name not in covered]
        rejected = () if self.is_cut_unlike(corpus) else self.rejected
        return replace(self, ids=(*present, *absent), rejected=rejected, split=corpus.split)

    def _ids_for(self, corpus: Corpus) -> Sequence[str]:
        is_lifted = self.is_cut_unlike(corpus)
        return list(dict.fromkeys(map(_parent, self.ids))) if is_lifted else self.ids

    def _holds(self, ids: Sequence[str], corpus: Corpus) -> Mask:
        members = frozenset(self._ids_for(corpus))
        found = np.fromiter(map(members.__contains__, ids), bool, len(ids))
        if has_passages(corpus):
            found |= np.fromiter((_parent(name) in members for name in ids), bool, len(ids))
        return found


def _parent(name: str) -> str:
    return PASSAGE_NUMBER.sub("", name)


def checked_name(name: str) -> str:
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    if not tidy or len(tidy) > _LONGEST_NAME:
        raise SplogError(f"Give the set a name of 1 to {_LONGEST_NAME} characters.")
    if JOINER.strip() in tidy:
        raise SplogError("A set's name cannot hold a semicolon: spreadsheets part names with it.")
    return tidy


def folded(name: str) -> str:
    """Names that differ only in case, spacing or the encoding of a letter are the same."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def set_named(name: str, sets: Sequence[NamedSet]) -> NamedSet:
    for one in sets:
        if folded(one.name) == folded(name):
            return one
    names = [one.name for one in sets]
    remedy = f"Choose from: {listed(names, 12)}" if sets else "No sets have been kept or given"
    raise SplogError(f"There is no set {name!r}. {remedy}.")


def members_of(sets: Sequence[NamedSet], corpus: Corpus) -> Mask:
    members = np.array([one.among(corpus) for one in sets], bool).reshape(len(sets), len(corpus))
    freeze(members)
    return members


def names_by_document(sets: Sequence[NamedSet], corpus: Corpus) -> pd.Series:
    """The sets as a column of the corpus."""
    names = np.full(len(corpus), "", object)
    for one in sets:
        rows = one.among(corpus)
        names[rows] = [cell + JOINER + one.name if cell else one.name for cell in names[rows]]
    return pd.Series(names, dtype="str", name=own_column(SET, corpus.metadata.columns))


def with_sets(corpus: Corpus, sets: Sequence[NamedSet]) -> Corpus:
    if not sets:
        return corpus
    column = names_by_document(sets, corpus)
    return replace(corpus, metadata=corpus.metadata.assign(**{str(column.name): column.array}))
