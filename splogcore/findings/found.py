"""All that a person has found in one corpus, and the ways to change it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np

from splogcore.figures.colours import THEME_HUES
from splogcore.findings.pins import Pin
from splogcore.findings.sets import NamedSet, checked_name, folded
from splogcore.latent.naming import ThemeName, holders_of
from splogcore.latent.themes import Themes
from splogcore.values.corpus import Corpus
from splogcore.values.messages import SplogError, listed

Item = TypeVar("Item", NamedSet, Pin)
MOST_SETS, MOST_PINS = 500, 200
_LONGEST_THEME_NAME = 80
COMBINATIONS = {"and": np.logical_and, "or": np.logical_or, "not": np.greater}


@dataclass(frozen=True)
class Findings:
    title: str = ""
    summary: str = ""
    sets: tuple[NamedSet, ...] = ()
    pins: tuple[Pin, ...] = ()
    theme_names: tuple[ThemeName, ...] = ()

    def __post_init__(self) -> None:
        for noun, items, most in (("sets", self.sets, MOST_SETS), ("pins", self.pins, MOST_PINS)):
            if len(items) > most:
                raise SplogError(f"A study holds at most {most} {noun}. Remove some first.")
        names: set[str] = set()
        for one in self.sets:
            if folded(one.name) in names:
                raise SplogError(f"There is a set {one.name!r} already. Choose another name.")
            names.add(folded(one.name))

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def fingerprint(self) -> tuple[str, ...]:
        """The fingerprints of the sets, which tell their column from any other."""
        return tuple(one.fingerprint for one in self.sets)

    @property
    def set_colours(self) -> dict[str, str]:
        return {one.name: one.colour for one in self.sets}

    def named(self, name: str) -> NamedSet:
        for one in self.sets:
            if folded(one.name) == folded(name):
                return one
        names = [one.name for one in self.sets]
        remedy = f"Choose from: {listed(names, 12)}" if names else "No sets have been kept or given"
        raise SplogError(f"There is no set {name!r}. {remedy}.")

    def latest(self, item: Item) -> Item:
        """Find this set or pin as it is now, after any edits."""
        items: Sequence[Any] = self.pins if isinstance(item, Pin) else self.sets
        for one in items:
            if identity_of(one) == identity_of(item):
                return cast(Item, one)
        raise SplogError("That has been deleted, perhaps in another tab, so nothing was changed.")

    def has_set(self, name: str) -> bool:
        return folded(name) in (folded(one.name) for one in self.sets)

    def unused_name(self, wanted: str) -> str:
        name, copy = (wanted := checked_name(wanted.replace(";", ",")[:190])), 1
        while self.has_set(name):
            name = f"{wanted} {(copy := copy + 1)}"
        return name

    def adding(self, new: NamedSet) -> "Findings":
        """Add a set, in the first colour that is free unless it has one."""
        used = [one.colour for one in self.sets]
        colour = new.colour or min(THEME_HUES, key=used.count)
        new = replace(new, name=checked_name(new.name), colour=colour)
        return replace(self, sets=(*self.sets, new))

    def taking_in(self, sets: Iterable[NamedSet], corpus: Corpus) -> "Findings":
        """Add sets. One whose name is taken decides which documents of `corpus` that set holds."""
        findings = self
        for new in sets:
            if self.has_set(new.name):
                findings = findings.excluding(new.name, corpus.ids, corpus)
                findings = findings.including(new.name, new.in_terms_of(corpus).ids, corpus)
                looks = {key: value for key in ("note", "colour") if (value := vars(new)[key])}
                findings = findings.editing(new.name, **looks)
            else:
                findings = findings.adding(new)
        return findings

    def editing(self, which: str, /, **changes: Any) -> "Findings":
        new = replace(old := self.named(which), **changes)
        return self._with(old, replace(new, name=checked_name(new.name)))

    def without(self, name: str) -> "Findings":
        gone = self.named(name)
        return replace(self, sets=tuple(one for one in self.sets if one is not gone))

    def including(self, name: str, ids: Sequence[str], corpus: Corpus) -> "Findings":
        old = self.named(name)
        new, added = old.in_terms_of(corpus), set(ids)
        rejected = tuple(one for one in new.rejected if one not in added)
        return self._with(old, replace(new, ids=_joined(new.ids, ids), rejected=rejected))

    def excluding(self, name: str, ids: Sequence[str], corpus: Corpus) -> "Findings":
        old = self.named(name)
        new, taken = old.in_terms_of(corpus), set(ids)
        if taken.isdisjoint(new.ids):
            return self
        return self._with(old, replace(new, ids=tuple(one for one in new.ids if one not in taken)))

    def moving(self, name: str, ids: Sequence[str], corpus: Corpus) -> "Findings":
        """Move documents into this set, and out of every other."""
        findings, target = self.including(name, ids, corpus), self.named(name)
        for other in self.sets:
            if other is not target:
                findings = findings.excluding(other.name, ids, corpus)
        return findings

    def judging(self, name: str, proposed: str, into: str, corpus: Corpus) -> "Findings":
        """A document that was proposed for the set `name` goes `into` that, another, or none."""
        findings = self.including(into, [proposed], corpus) if into else self
        if into == name:
            return findings
        new = (old := findings.named(name)).in_terms_of(corpus)
        return findings._with(old, replace(new, rejected=_joined(new.rejected, [proposed])))

    def taking_back(self, name: str, proposed: str, into: str, corpus: Corpus) -> "Findings":
        findings = self.excluding(into, [proposed], corpus) if into else self
        rejected = tuple(one for one in findings.named(name).rejected if one != proposed)
        return findings.editing(name, rejected=rejected)

    def merging(self, name: str, other: str, corpus: Corpus) -> "Findings":
        """Merge the documents and the note of `other` into `name`."""
        gone = self.named(other)
        note = "\n".join(filter(None, [self.named(name).note, gone.note]))
        merged = self.including(name, gone.in_terms_of(corpus).ids, corpus)
        return merged.editing(name, note=note).without(other)

    def combining(self, first: str, how: str, second: str, corpus: Corpus) -> "Findings":
        """Add a set of those in both ("and"), in either ("or"), or in the first only ("not")."""
        ones, others = (set(self.named(name).in_terms_of(corpus).ids) for name in (first, second))
        holds = COMBINATIONS[how]
        ids = tuple(one for one in sorted(ones | others) if holds(one in ones, one in others))
        name = self.unused_name(f"{first} {how} {second}")
        return self.adding(NamedSet(name, ids, split=corpus.split))

    def _with(self, old: NamedSet, new: NamedSet) -> "Findings":
        return replace(self, sets=tuple(new if one is old else one for one in self.sets))

    def naming(self, themes: Themes, number: str, name: str) -> "Findings":
        """Give one of the `themes` a name, or with "" the one that its words give it."""
        theme, name = themes.named(number), " ".join(name.split())
        if len(name) > _LONGEST_THEME_NAME:
            raise SplogError(f"Give the theme a name of up to {_LONGEST_THEME_NAME} characters.")
        position, known_by = themes.members.index(theme), themes.known_by
        old = holders_of(self.theme_names, known_by).get(position)
        others = tuple(one for one in self.theme_names if one != old)
        new = known_by[position]._replace(name=name)
        return replace(self, theme_names=(*others, new) if name else others)

    def pinning(self, pin: Pin) -> "Findings":
        return replace(self, pins=(*self.pins, pin))

    def editing_pin(self, pin: Pin, **changes: Any) -> "Findings":
        edited = replace(pin := self.latest(pin), **changes)
        return replace(self, pins=tuple(edited if one is pin else one for one in self.pins))

    def moving_pin(self, pin: Pin, to: int | None) -> "Findings":
        """Move a pin to another position, or remove it if `to` is None."""
        pin = self.latest(pin)
        pins = [one for one in self.pins if one is not pin]
        if to is not None:
            pins.insert(to, pin)
        return replace(self, pins=tuple(pins))


def identity_of(item: NamedSet | Pin) -> object:
    """What no edit changes. For a pin, that is its exhibit."""
    return id(item.exhibit) if isinstance(item, Pin) else item.identity


def _joined(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))
