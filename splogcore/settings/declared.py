"""Every setting. Flags, links, project files, exported code and widgets are made from these.

A setting's name is that of its argument in the library.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from difflib import get_close_matches
from enum import IntEnum, auto
from typing import Any, NamedTuple

from splogcore.counting.cleaning import AUTO, REMOVALS
from splogcore.counting.copies import SAYS
from splogcore.counting.own_terms import KEPT as KEEPABLE
from splogcore.counting.rules import UNITS
from splogcore.counting.signatures import ROWS
from splogcore.latent.own_planes import OwnPlane
from splogcore.latent.planes import DEFAULT_ROTATED, ROTATIONS
from splogcore.latent.view import FLIPS, LAYOUTS, POINTS, SCALES
from splogcore.reading.building import UNFILTERED
from splogcore.reading.parts import DATE_ORDERS
from splogcore.settings import kinds, term_kinds
from splogcore.settings.kinds import Choice, Switch, Text, Whole
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.transform.steps import STEPS
from splogcore.values.frames import SET, THEME
from splogcore.values.messages import SplogError, shortened
from splogcore.values.vectors import FEATURES

# The other reading settings are applied to the corpus before it is saved.
FILTERS = tuple(UNFILTERED)
NARROWING = (*FILTERS, "split")
# The colourings that are no column.
LOST, KEPT, BY_THEME, PLAIN = "lost", "kept", "by-theme", "none"
MOST_DIMENSIONS = 500
# Each chooses the plane, so at most one is set, or else one pair.
_PAIRS = ("x_words", "y_words"), ("group_a", "group_b")
TURNS = ("toward", "separate", "rotate", "theme", *OwnPlane._fields)
_ON_FINDINGS = re.compile(rf"\s*\"?({SET}|{THEME})(_\d+)?\"?\s*[=!<>]", re.IGNORECASE)
EMBEDDING = ("model", "features")
THEMING = ("themes", "theme", "theme_numbers")


class Stage(IntEnum):
    """The first part of the work that a setting changes, in the order of the work."""

    READ = auto()
    COUNT = auto()
    RECIPE = auto()
    FIT = auto()
    TURN = auto()
    VIEW = auto()
    LOOK = auto()  # moves no point
    SCREEN = auto()  # takes points off the map and its figures, but out of no table


class Setting(NamedTuple):
    stage: Stage
    kind: Text
    title: str
    help: str
    default: Any
    has_flag: bool = True
    has_plain_widget: bool = False  # so that no page need make a place for it


READ, COUNT, RECIPE, FIT, TURN, VIEW, LOOK, SCREEN = Stage


def _setting(stage: Stage, kind: Text, default: Any, title: str, help: str, **more: bool) -> Any:
    declaration = Setting(stage, kind, title, help, default, **more)
    return field(default=default, metadata={"declaration": declaration})


def _step(name: str) -> Any:
    step = next(step for step in STEPS if step.name == name)
    default = getattr(Recipe.preset("balanced"), name)
    return _setting(RECIPE, Choice(step.names), default, step.title, step.purpose)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """All that someone has chosen for one corpus."""

    text_column: tuple[str, ...] = _setting(
        READ,
        kinds.Names(),
        (),
        "Text columns",
        "The column to read; several are joined. With none, the wordiest is used.",
    )
    id_column: str | None = _setting(
        READ, Text(), None, "Id column", "The column that names each document; none numbers them."
    )
    encoding: str | None = _setting(READ, Text(), None, "Encoding", "Such as utf-8 or cp1252.")
    separator: str | None = _setting(
        READ, Text(), None, "Separator", "comma, semicolon, tab, bar, space or none."
    )
    header_row: int | None = _setting(
        READ, Whole(0), None, "Header row", "The row that names the columns; 0 if there is none."
    )
    sheet: str | None = _setting(
        READ,
        Text(),
        None,
        "Sheet",
        "The sheet of a workbook, or the records of another file; none for one text.",
    )
    metadata: str | None = _setting(
        READ, kinds.FileName(), None, "Metadata", "A table to join by id or file name."
    )
    join_on: str | None = _setting(
        READ, Text(), None, "Join on", "The column by which the metadata's rows find their texts."
    )
    date_order: str | None = _setting(
        READ, Choice(DATE_ORDERS), None, "Order of dates", "Whether 3/4 is 3 April (dmy) or not."
    )
    vectors: str | None = _setting(
        READ,
        kinds.FileOrColumn(),
        None,
        "Vectors",
        "Your own: a .npy in the input's order, a table of ids and numbers, or a column of lists.",
    )
    where: tuple[str, ...] = _setting(
        READ, kinds.Conditions(), (), "Only", "Keep by metadata, as in party=Whig or year>=1900."
    )
    ids: tuple[str, ...] | str = _setting(
        READ, kinds.NamesInAFile(), (), "Fitted on only", "Keep only the documents with these ids."
    )
    drop_duplicates: bool = _setting(
        READ, Switch(), False, "Drop exact duplicates", "Keep the first of identical documents."
    )
    drop_near_duplicates: bool = _setting(
        READ, Switch(), False, "Drop near-duplicates", "Keep the first of nearly identical texts."
    )
    split: str | int | None = _setting(
        READ,
        kinds.Split(),
        None,
        "Cut into passages",
        "Each passage keeps its document's metadata, and names it in the column parent.",
    )
    matrix: bool | None = _setting(
        READ, Switch(), None, "A table of counts", "Counts: ids down the side, terms in the header."
    )
    transpose: bool = _setting(
        READ, Switch(), False, "Terms down the side", "A table of counts with terms down the side."
    )

    stop_words: tuple[str, ...] | str = _setting(
        COUNT,
        term_kinds.StopWords(),
        "auto",
        "Stop words",
        "Words to leave out, such as the and of.",
    )
    ignore: tuple[str, ...] = _setting(
        COUNT, kinds.Names(), (), "Ignored", "A term to leave out, beside the stop words."
    )
    language: str | None = _setting(
        COUNT, kinds.Language(), None, "Language", "Decides the stop words and the stemming."
    )
    keep_negations: bool | None = _setting(
        COUNT,
        term_kinds.Negations(),
        True,
        "Keep negations",
        "Count words like not and never, even if they are among the stop words.",
    )
    stem: bool = _setting(
        COUNT,
        Switch(),
        False,
        "Merge by stem",
        "Stemming: tax, taxes and taxed count as one, shown as the commonest of them.",
    )
    lemmas: bool = _setting(
        COUNT, Switch(), False, "Merge by dictionary", "Lemmas: mice counts, and shows, as mouse."
    )
    numbers: bool = _setting(
        COUNT, Switch(), False, "Count numbers", "Count numbers as terms.", has_plain_widget=True
    )
    min_docs: int | None = _setting(
        COUNT,
        Whole(),
        None,
        "Minimum documents",
        "Keep terms that are in this many documents: by default 2, or 1 under ten documents.",
    )
    max_terms: int | None = _setting(
        COUNT, Whole(), None, "Most terms", "Keep only the commonest terms."
    )
    ngrams: tuple[int, int] = _setting(
        COUNT, kinds.Lengths(), (1, 1), "Length of runs", "N-grams: the shortest and longest run."
    )
    unit: str = _setting(
        COUNT, Choice(UNITS), "words", "A term is a run of", "What the runs are made of."
    )
    term_separator: str = _setting(
        COUNT, Text(), "", "Pieces are parted by", "What parts the pieces, if not white space."
    )
    remove: tuple[str, ...] = _setting(
        COUNT,
        term_kinds.Removals((AUTO, *REMOVALS)),
        (AUTO,),
        "Not counted",
        "Parts of the text not to count: auto is those that the corpus needs, and none counts all.",
    )
    remove_pattern: tuple[str, ...] = _setting(
        COUNT, term_kinds.Patterns(), (), "Patterns", "A regular expression for text not to count."
    )
    keep_names: tuple[str, ...] = _setting(
        COUNT, kinds.Names(), (), "Names kept", "A name to count, though the others are removed."
    )
    keep: tuple[str, ...] = _setting(
        COUNT, term_kinds.Several(KEEPABLE), (), "Also counted", "Count these as terms."
    )
    terms: tuple[str, ...] = _setting(
        COUNT, term_kinds.Terms(), (), "Kept whole", "A term on each line; a = b counts a as b."
    )
    only: tuple[str, ...] = _setting(
        COUNT,
        term_kinds.Terms(),
        (),
        "Only these terms",
        "Count only the terms listed, one a line.",
    )
    copies: str = _setting(
        COUNT,
        Choice(SAYS),
        "once",
        "Copies have a say",
        "Long texts that repeat each other shape the map once, or each. All are on it.",
    )
    rows: str = _setting(
        COUNT,
        Choice(ROWS),
        "documents",
        "Rows",
        "Words or letters are counted by their neighbours.",
    )
    hold_out: tuple[str, ...] = _setting(
        COUNT,
        kinds.Conditions(),
        (),
        "Held out",
        "Leave out of the fit and place afterwards, as in author=disputed.",
    )

    model: str | None = _setting(
        COUNT,
        kinds.Model(),
        None,
        "Model",
        "Embed the texts on this computer: default, a Hugging Face name or a folder. "
        "Giving it asks for the download.",
    )
    features: str | None = _setting(
        COUNT,
        Choice(FEATURES),
        None,
        "Mapped by",
        "What is fitted: by default both, wherever there are texts and vectors.",
    )

    # Not a Recipe: a visitor may pass through a combination that a Recipe refuses.
    size: str = _step("size")
    distortion: str = _step("distortion")
    exponent: float = _setting(
        RECIPE, kinds.Positive(0.01), Recipe().exponent, "Exponent", "For the power distortion."
    )
    weight: str = _step("weight")
    length: str = _step("length")
    demean: str = _step("demean")
    postnormalize: str = _step("postnormalize")

    dimensions: int | None = _setting(
        FIT, Whole(1, MOST_DIMENSIONS), None, "Dimensions", "How many to keep; by default 100."
    )

    toward: tuple[str, ...] = _setting(
        TURN, kinds.Ids(), (), "Turned toward", "Turn to show these points best. The fit stays."
    )
    separate: str = _setting(
        TURN, Text(), "", "Turned to spread", "Turn to spread the groups of a metadata column."
    )
    rotate: str = _setting(
        TURN,
        Choice(ROTATIONS),
        "",
        "Rotation",
        "Rotate the leading axes into topics. Varimax gives each axis a few strong words; ICA "
        "looks for axes along which a few documents stand out. No distance changes.",
    )
    rotate_dimensions: int = _setting(
        TURN, Whole(2, MOST_DIMENSIONS), DEFAULT_ROTATED, "Axes to rotate", "How many are rotated."
    )
    x_words: str = _setting(
        TURN, Text(), "", "Words across", "An axis from words, such as: war army / peace treaty."
    )
    y_words: str = _setting(TURN, Text(), "", "Words up", "The same, for the second axis.")
    group_a: tuple[str, ...] = _setting(
        TURN, kinds.Conditions(), (), "Axis toward", "An axis to this group, such as party=Whig."
    )
    group_b: tuple[str, ...] = _setting(
        TURN, kinds.Conditions(), (), "Axis from", "The group at its other end, if not the rest."
    )
    look_past: str = _setting(
        TURN, Text(), "", "Looking past", "The best plane that is uncorrelated with this column."
    )
    themes: int | None = _setting(
        TURN,
        kinds.WholeOrAuto(2, 40),
        None,
        "Themes",
        "How many themes to part the corpus into; by default, as many as suit its size.",
    )
    theme: str = _setting(
        TURN,
        kinds.ThemeNumber(),
        "",
        "Opened theme",
        "Turn to the plane of one theme, such as 3, or of one of its parts, such as 3.2.",
    )
    theme_numbers: tuple[int, ...] = _setting(
        TURN,
        kinds.ThemeNumbers(),
        (),
        "Theme numbers",
        "The number that each theme bears, largest first; by default 1, 2, 3 and so on.",
    )

    layout: str = _setting(
        VIEW,
        Choice(LAYOUTS),
        "plane",
        "Layout",
        "One plane, or a wheel with a wedge for each theme. Any turn gives a plane.",
    )
    wedges: str = _setting(
        VIEW, Text(), "", "Wedges", "On the wheel, a wedge for each set or each value of a column."
    )
    axes: tuple[int, int] = _setting(
        VIEW, kinds.Axes(MOST_DIMENSIONS), (1, 2), "Axes", "The two axes to show."
    )
    points: str = _setting(VIEW, Choice(POINTS), "documents", "Points", "What to map.")
    scale: str = _setting(VIEW, Choice(SCALES), "share", "Scale", "How to place the points.")
    flip: str = _setting(
        VIEW, Choice(FLIPS), "none", "Mirror", "Mirror the map. An axis's sign is arbitrary."
    )

    colour: str = _setting(
        LOOK,
        kinds.Column((LOST, KEPT, BY_THEME, PLAIN)),
        "",
        "Colour by",
        "What colours the points.",
    )
    label: str = _setting(
        LOOK, kinds.Column(("id", PLAIN)), "", "Label points by", "What labels the points."
    )
    show_labels: bool = _setting(LOOK, Switch(), True, "Labels", "Name the points.", has_flag=False)
    with_terms: bool = _setting(
        LOOK, Switch(), False, "Terms too", "Set the strongest terms among the documents."
    )
    with_umap: bool = _setting(
        LOOK, Switch(), False, "UMAP", "UMAP beside the map.", has_flag=False
    )
    path: str = _setting(
        LOOK, Text(), "", "Path", "Join a column's periods, or its values in order, by a path."
    )
    title: str = _setting(LOOK, Text(), "", "Figure's title", "To stand above a figure.")

    hidden_documents: tuple[str, ...] = _setting(
        SCREEN, kinds.Names(), (), "Hidden", "Not drawn, but still part of the fit.", has_flag=False
    )
    hidden_terms: tuple[str, ...] = _setting(
        SCREEN,
        kinds.Names(),
        (),
        "Hidden terms",
        "Not drawn, but still in the fit.",
        has_flag=False,
    )

    def of(self, *stages: Stage) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names_of(*stages)}

    def up_to(self, last: Stage) -> tuple[Any, ...]:
        """All that the work as far as `last` depends on."""
        return tuple(value for name, value in vars(self).items() if SETTINGS[name].stage <= last)

    def arguments(self, *stages: Stage) -> dict[str, Any]:
        """Those of `stages` that are not at their declared defaults."""
        values = self.of(*stages).items()
        return {name: value for name, value in values if value != SETTINGS[name].default}

    def differences(self, other: "Settings") -> dict[str, Any]:
        """The changes that would make `other` into these."""
        return {name: value for name, value in vars(self).items() if value != vars(other)[name]}

    def changed(self, **changes: Any) -> "Settings":
        """Apply changes. A new turn, or way to merge word forms, takes the place of any other."""
        if new := {name for name in TURNS if changes.get(name)}:
            kept = {name: getattr(self, name) for pair in _PAIRS if new & {*pair} for name in pair}
            changes = UNTURNED | kept | changes
        if changes.get("stem") or changes.get("lemmas"):
            changes = {"stem": False, "lemmas": False} | changes
        return replace(self, **changes)

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.of(RECIPE))

    @property
    def preset(self) -> str | None:
        """The preset that the steps amount to, if any. The exponent matters to none of them."""
        steps = self.of(RECIPE) | {"exponent": Recipe().exponent}
        return next((name for name in PRESETS if vars(PRESETS[name].recipe) == steps), None)

    @property
    def is_turned(self) -> bool:
        return any(getattr(self, name) for name in TURNS)

    @property
    def own_plane(self) -> OwnPlane:
        return OwnPlane(*(getattr(self, name) for name in OwnPlane._fields))

    @property
    def has_named_ends(self) -> bool:
        """Whether an axis's sign means something, so that only its user may mirror it."""
        return any(getattr(self, name) for name in ("theme", *_PAIRS[0], *_PAIRS[1]))

    @property
    def is_wheel(self) -> bool:
        return self.layout == "wheel" and not self.is_turned

    @property
    def last_axis(self) -> int | None:
        """The highest axis that the plane rests on. None for themes, which rest on them all."""
        rotated = self.rotate_dimensions if self.rotate else 0
        return None if self.is_wheel or self.theme else max(*self.axes, rotated)

    @property
    def has_themes(self) -> bool:
        is_a_side = bool(naming_findings(self.group_a + self.group_b, THEME))
        is_asked = bool(self.themes or self.theme) or self.colour == BY_THEME
        return (self.is_wheel and not self.wedges) or is_asked or is_a_side

    @property
    def mirrored_axes(self) -> frozenset[int]:
        return frozenset(axis for x, axis in zip("xy", self.axes, strict=True) if x in self.flip)

    def mirroring(self, axes: frozenset[int]) -> "Settings":
        """Set the flip that mirrors just those of `axes` that are on the map."""
        flip = "".join(x for x, axis in zip("xy", self.axes, strict=True) if axis in axes)
        return replace(self, flip=flip or "none")


SETTINGS: dict[str, Setting] = {one.name: one.metadata["declaration"] for one in fields(Settings)}


def checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """Turn the library's arguments into settings. A `preset` or a `recipe` stands for its steps."""
    values = dict(given)
    preset, recipe = kinds.one_text(values.pop("preset", None)), values.pop("recipe", None)
    if recipe is not None and not isinstance(recipe, Recipe):
        raise SplogError(f"Expected a Recipe, such as Recipe.preset('raw'), not {recipe!r}.")
    steps = asdict(recipe) if recipe else preset_steps(preset) if preset else {}
    values = {name: _checked(name, value) for name, value in values.items()}
    if values.get("stem") and values.get("lemmas"):
        raise SplogError("Word forms are merged by stem or by lemmas, not by both. Drop one.")
    return steps | values


def _checked(name: str, value: Any) -> Any:
    if name not in SETTINGS:
        hint = "".join(f" Did you mean {one}?" for one in get_close_matches(name, SETTINGS, 1))
        raise SplogError(f"There is no setting {name!r}.{hint}")
    kind, default = SETTINGS[name].kind, SETTINGS[name].default
    if type(value) is type(default) and value == default:
        return value
    if value is None:
        return () if kind.is_repeated else default
    try:
        return kind.from_python(value)
    except ValueError as error:
        raise SplogError(f"{name}: {error}") from None
    except TypeError:
        raise SplogError(f"{name} cannot be {shortened(repr(value))}.") from None


def names_of(*stages: Stage) -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.stage in stages]


def defaults_of(*names: str) -> dict[str, Any]:
    return {name: SETTINGS[name].default for name in names}


def preset_steps(name: str) -> dict[str, Any]:
    return asdict(Recipe.preset(name))


def naming_findings(conditions: Sequence[str], kind: str = "") -> tuple[str, ...]:
    """Pick those that name sets or themes, unless the corpus turns out to have such a column."""
    matches = zip(conditions, map(_ON_FINDINGS.match, conditions), strict=True)
    return tuple(text for text, match in matches if match and kind in ("", match[1].lower()))


def dashed(name: str) -> str:
    return name.replace("_", "-")


UNTURNED = defaults_of(*TURNS, "axes")
