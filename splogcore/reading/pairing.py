"""The ways in which a table's rows could belong to documents, and which of them is meant."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from splogcore.reading.parts import Document, File
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.reading.tables.columns import ROW_NUMBERS
from splogcore.reading.tables.names import ID_NAMES, UNNAMED, column_for, is_respondent
from splogcore.values.corpus import Guess
from splogcore.values.messages import SplogError, counted, listed

_ROW_NUMBER = re.compile(r"(.+/|)\d+(?:#\d+)*")

Positions = Sequence[int]  # of the documents that share a name
# Ways to spell a cell, the strictest first, each with the documents that go by such a spelling.
Index = list[tuple[Callable[[str], str], Mapping[str, Positions]]]
ADDED_IDS, NUMBERED = "added ids", "row numbers"  # a guess; its choice is their ids' prefix
_KEY_NAMES = (*ID_NAMES, "file", "filename", "file name", "file_name", "path", "document")
_ENDS_IN_ID = re.compile(r"(?:[\W_](?i:id)|[a-z](?:Id|ID))$")
_POSITIONAL = re.compile(r"column \d+|index|row|no\.?|nr\.?|#", re.IGNORECASE)
_MATCHES_PER_CLASH = 10


def matched(index: Index, cells: list[str]) -> tuple[dict[int, int], int]:
    """Each document's row, and how many have none because several rows name them."""
    claims: dict[int, list[int]] = {}
    for spell, known in index:
        rows_called: dict[str, list[int]] = defaultdict(list)
        for row, cell in enumerate(cells) if known else ():
            if cell:
                rows_called[spell(cell)].append(row)
        new: dict[int, list[int]] = {}
        for name in rows_called.keys() & known.keys():
            for position in known[name]:
                new[position] = new.get(position, []) + rows_called[name][:2]
        claims = new | claims
    found = {position: rows[0] for position, rows in claims.items() if len(rows) == 1}
    return found, len(claims) - len(found)


def index_of_cells(cells: Iterable[str], are_ids: bool) -> Index:
    """Index cells exactly and then loosely, so that ids such as 07 and 7 are told apart."""
    exact: dict[str, list[int]] = defaultdict(list)
    for position, cell in enumerate(cells):
        exact[cell].append(position)
    if are_ids:
        return [(str, exact), (_loose, _unshared(({_loose(c)}, at) for c, at in exact.items()))]
    alike: dict[str, list[int]] = defaultdict(list)
    for cell, positions in exact.items():
        alike[_loose(cell)] += positions
    return [(str, exact), (_loose, alike)]


def index_of_ids(documents: list[Document], numbered: Container[str]) -> Index:
    """Every way to name each document. A name that two documents share names neither.

    After a prefix in `numbered`, such as "" or "wave2/", stands a row number: no name by itself.
    """
    ids: dict[str, Positions] = {}
    spelled: list[tuple[set[str], Positions]] = []
    # A project keeps no file names, but a file's id is its path without the suffix.
    by_path: dict[str, list[int]] = defaultdict(list)
    for position, document in enumerate(documents):
        if not (document.id.isdecimal() and "" in numbered) or document.file:
            ids[document.id] = (position,)
        if document.file:
            stems = _tails(posixpath.splitext(document.file)[0])
            spelled.append(({_loose(document.id), *_tails(document.file), *stems}, (position,)))
        else:
            by_path[PASSAGE_NUMBER.sub("", document.id)].append(position)
    rows = {path for path in by_path if (row := _ROW_NUMBER.fullmatch(path)) and row[1] in numbered}
    paths = _unshared((_tails(path), at) for path, at in by_path.items() if path not in rows)
    whole = {path: at for path, at in by_path.items() if "/" in path or path not in rows}
    paths |= _unshared(({_loose(path)}, at) for path, at in whole.items())

    def stem(name: str) -> str:
        return _loose(File(_loose(name), b"").stem) if "." in name and name not in whole else ""

    return [(str, whole | ids), (_loose, _unshared(spelled) | paths), (stem, paths)]


def _loose(name: str) -> str:
    """Fold case and slashes, and write a number as a spreadsheet would leave it."""
    name = unicodedata.normalize("NFKC", name)
    if name.isdecimal() or (name.endswith(".0") and name[:-2].isdecimal()):
        return name.removesuffix(".0").lstrip("0") or "0"
    return name.replace("\\", "/").removeprefix("./").casefold()


def _tails(path: str) -> set[str]:
    folders = _loose(path).split("/")
    return {_loose("/".join(folders[start:])) for start in range(len(folders))} - {""}


def _unshared(spelled: Iterable[tuple[set[str], Positions]]) -> dict[str, Positions]:
    found: dict[str, Positions] = {}
    for names, positions in spelled:
        for name in names:
            found[name] = () if name in found else positions
    return found


class JoinError(SplogError):
    """`choices` are the values of `join_on` that would join the table."""

    def __init__(
        self, message: str, choices: tuple[str, ...] = (), is_ambiguous: bool = False
    ) -> None:
        super().__init__(message)
        self.choices, self.is_ambiguous = choices, is_ambiguous


class Pairing(NamedTuple):
    label: str  # as `join_on` asks for it
    theirs: tuple[str, ...]  # the table's columns
    rows: dict[int, int]  # by the position of the document
    clashes: int  # documents that several rows name
    is_shared: bool  # both sides have the same name
    is_naming: bool  # it holds ids or file names, where another may be any attribute
    is_by_number: bool = False

    def contradicts(self, other: "Pairing") -> bool:
        return any(other.rows.get(position, row) != row for position, row in self.rows.items())

    def may_be_luck(self, other: "Pairing") -> bool:
        """Whether two tables only number their rows alike, and a column like user_id links them.

        That column then leads to rows which this pairing leaves over.
        """
        is_plain_id = other.theirs == self.theirs and self.theirs[0].casefold() in ID_NAMES
        is_usual = 2 * len(other.rows) >= len(self.rows)
        return is_plain_id and is_usual and bool({*other.rows.values()} - {*self.rows.values()})


def our_columns(label: str) -> list[str]:
    """The names of the documents' columns that a label may hold."""
    return [label, *label.partition("=")[0].split(",")]


class Pairings:
    """The ways in which a table's rows could be paired with the documents.

    `guesses` say where the documents' ids came from; `columns` are those of the table `name`.
    """

    def __init__(
        self,
        documents: list[Document],
        guesses: list[Guess],
        name: str,
        columns: dict[str, list[str]],
    ) -> None:
        self._documents, self._name, self._columns = documents, name, columns
        self._ours = list(dict.fromkeys(c for document in documents for c in document.metadata))
        sources = [guess.value for guess in guesses if guess.option == "id_column"]
        self._id_names = [name for name in dict.fromkeys(sources) if name != ROW_NUMBERS]
        self._numbered: set[str] = set()  # what may stand before a row number in an id
        for file, option, value, prefixes in guesses:
            if (option, value) == ("id_column", ROW_NUMBERS):
                self._numbered |= {"", f"{File(file, b'').stem}/"}
            elif (option, value) == (ADDED_IDS, NUMBERED):
                self._numbered.update(prefixes)
        self._rows = len(next(iter(columns.values()), ()))
        self._indexes: dict[tuple[str, ...], Index] = {}

    @property
    def choices(self) -> tuple[str, ...]:
        usable = (one.label for one in self._all if len(one.rows) > one.clashes)
        return tuple(dict.fromkeys(usable))

    def best(self, label: str | None = None) -> Pairing:
        """Choose the best pairing. Refuses if one about as good would pair any differently."""
        sound = [one for one in self._all if self._is_sound(one) and label in (None, one.label)]
        most = max((len(one.rows) for one in sound if one.is_shared), default=0)
        likely = [one for one in sound if one.is_shared or len(one.rows) > most]
        if not likely:
            raise self._refusal()
        best = max(likely, key=lambda one: (one.is_naming, one.is_shared, len(one.rows)))
        for other in sound:
            is_peer = (other.is_naming, other.is_shared) == (best.is_naming, best.is_shared)
            is_as_good = other in likely and len(other.rows) * (1 + is_peer) >= len(best.rows)
            if (is_as_good or best.may_be_luck(other)) and best.contradicts(other):
                raise JoinError(
                    f"{self._name} can be joined on {best.label} or on {other.label}, which give "
                    "the documents different rows. Choose what to join on (--join-on).",
                    self.choices,
                    is_ambiguous=True,
                )
        return best

    def named(self, label: str) -> Pairing:
        """Pair them by a column of either table, by several shared ones, or by `ours=theirs`."""
        columns, (left, _, right) = list(self._columns), label.partition("=")
        if not (theirs := column_for(label, columns)) and (ours := column_for(label, self._ours)):
            ways = [self._by_columns((ours,), (column,)) for column in columns]
            keys = [one for one in ways if one.rows and _is_key(one.theirs[0])]
            if len(ways := keys or [one for one in ways if len(one.rows) > one.clashes]) != 1:
                raise JoinError(
                    f"Which column of {self._name} holds {ours}? Choose what to join on "
                    f"(--join-on {ours}=COLUMN), among: {listed(columns, 20)}.",
                    self.choices,
                    is_ambiguous=True,
                )
        elif theirs:
            ways = [self._by_ids(theirs, numbers=bool(self._numbered))]
            if ours := column_for(theirs, self._ours):
                ways = [
                    self._by_columns((ours,), (theirs,)),
                    *(w for w in ways if not w.is_by_number),
                ]
        else:
            ours_named = [name.strip() for name in left.split(",")]
            theirs_named = [name.strip() for name in (right or left).split(",")]
            pairs = zip(ours_named, theirs_named, strict=False)
            found = [(column_for(a, self._ours), column_for(b, columns)) for a, b in pairs]
            if not all(map(all, found)) or len(ours_named) != len(theirs_named):
                raise JoinError(
                    f"There is no column {label!r} to join on. Those of {self._name} are: "
                    f"{listed(columns, 20)}.",
                    self.choices,
                )
            ways = [self._by_columns(*zip(*found, strict=True))]
        chosen = next((one for one in ways if one.rows or one.clashes), ways[0])
        if len(chosen.rows) <= chosen.clashes:
            raise self._refusal(chosen)
        return chosen

    @cached_property
    def _all(self) -> list[Pairing]:
        columns = list(self._columns)
        shared = {c: ours for c in columns if (ours := column_for(c, self._ours))}
        ways = [self._by_columns((ours,), (theirs,)) for theirs, ours in shared.items()]
        # A person in each wave of a panel is known by two columns.
        if len(repeating := [one.theirs[0] for one in ways if one.clashes]) > 1:
            ways.append(self._by_columns(tuple(map(shared.__getitem__, repeating)), (*repeating,)))
        own = [found for name in self._id_names if (found := column_for(name, columns))]
        used = {one.theirs[0] for one in ways if one.rows or one.clashes}
        free = [c for c in own or columns if c not in used or c.casefold() in _KEY_NAMES]
        by_ids = [self._by_ids(column) for column in free]
        # Beside a column of file names, one such as "sequel" may name files too.
        ways += [one for one in by_ids if one.rows and one.label.casefold() in _KEY_NAMES] or by_ids
        keys = [c for c in columns if c not in shared and _is_key(c)]
        for ours in self._ours:
            if _is_key(ours) and ours not in (*shared.values(), *self._id_names):
                ways += [self._by_columns((ours,), (column,)) for column in keys]
        if self._numbered:
            numbers = [c for c in columns if c not in shared and self._is_numbers(c)]
            ways += [self._by_ids(column, numbers=True) for column in numbers]
        return ways

    def _is_sound(self, one: Pairing) -> bool:
        """Whether a match is more than luck. Any column of small numbers matches some ids."""
        found, column = len(one.rows), one.theirs[0]
        if one.is_by_number or found <= one.clashes * (1 if one.is_naming else _MATCHES_PER_CLASH):
            return False
        if one.is_naming:
            return True
        is_positional = column.casefold() in UNNAMED or _POSITIONAL.fullmatch(column)
        if is_positional and self._is_numbers(column):
            return False
        is_most = 2 * found > len(self._documents), 2 * len({*one.rows.values()}) > self._rows
        return any(is_most) if one.is_shared else all(is_most)

    def _is_numbers(self, column: str) -> bool:
        return all(cell.replace(".", "", 1).isdecimal() for cell in self._columns[column] if cell)

    def _by_ids(self, column: str, numbers: bool = False) -> Pairing:
        key = ("",) * (1 + numbers)
        if key not in self._indexes:
            self._indexes[key] = index_of_ids(self._documents, () if numbers else self._numbered)
        rows, clashes = matched(self._indexes[key], self._columns[column])
        is_own = column_for(column, self._id_names) is not None
        is_plain = all(name.casefold() in ID_NAMES for name in self._id_names)
        is_words = not self._is_numbers(column)
        is_shared = is_own or is_words or (is_plain and column.casefold() in _KEY_NAMES)
        is_naming = is_shared or _is_key(column)
        return Pairing(
            column, (column,), rows, clashes, is_shared, is_naming, numbers and not is_words
        )

    def _by_columns(self, ours: tuple[str, ...], theirs: tuple[str, ...]) -> Pairing:
        is_naming = any(map(_is_key, ours))
        if ours not in self._indexes:
            cells = (_key([d.metadata.get(c, "") for c in ours]) for d in self._documents)
            self._indexes[ours] = index_of_cells(cells, is_naming)
        keys = list(map(_key, zip(*map(self._columns.__getitem__, theirs), strict=True)))
        is_shared = all(column_for(a, [b]) for a, b in zip(ours, theirs, strict=True))
        label = ",".join(theirs) if is_shared else f"{','.join(ours)}={','.join(theirs)}"
        return Pairing(label, theirs, *matched(self._indexes[ours], keys), is_shared, is_naming)

    def _refusal(self, asked: Pairing | None = None) -> JoinError:
        name, ways = self._name, [asked] if asked else self._all
        clashing = next((one for one in ways if one.clashes and (asked or one.is_naming)), None)
        if clashing and not (clashing.is_by_number and not asked):
            message = (
                f"Joined on {clashing.label}, {name} has several rows for "
                f"{counted(clashing.clashes, 'document')}. Keep one row for each, or join on "
                "another column or on several (--join-on A,B)."
            )
        elif asked:
            message = f"Joined on {asked.label}, {name} has a row for no document. Choose another."
        else:
            ids = listed([document.id for document in self._documents[:3]])
            what = "" if "" in self._numbered else f" their ids or file names, such as {ids}, or"
            message = (
                f"No column of {name} is sure to say which document a row is for. It needs{what} "
                "a column that they have too. Add one, or choose what to join on (--join-on)."
            )
            if numbers := [one for one in ways if one.is_by_number and one.rows]:
                label = max(numbers, key=lambda one: (one.is_naming, len(one.rows))).label
                message += f" If {label} holds the documents' row numbers, join on {label}."
        return JoinError(message, self.choices)


def _is_key(name: str) -> bool:
    return name.casefold() in _KEY_NAMES or is_respondent(name) or bool(_ENDS_IN_ID.search(name))


def _key(cells: Sequence[str]) -> str:
    return "\n".join(cells) if all(cells) else ""
