"""One visitor's session. It holds keys and settings; the corpora stay in `memory`."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st

from splogcore.latent.fitting import default_preset
from splogcore.latent.view import View
from splogcore.reading.parts import ReadOptions
from splogcore.saving.settings import Settings, preset_steps
from splogcore.ui.serving.backfill import Backfill
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import sources
from splogcore.ui.session.link_format import Spelling
from splogcore.ui.session.sources import Source
from splogcore.values.corpus import Guess

_EXPIRED = (
    "That upload has expired or was forgotten, so this link no longer leads to it. "
    "Upload the files again to go on."
)


class Problem(NamedTuple):
    message: str
    upload: str | None = None  # the key of an upload that other settings might save


class Picture(NamedTuple):
    fit: str
    turn: tuple[object, ...]
    view: View


@dataclass
class Session:
    key: str = ""
    chosen: dict[str, Settings] = field(default_factory=dict)
    opened_with: dict[str, Settings] = field(default_factory=dict)
    uploads: list[str] = field(default_factory=list)
    problem: Problem | None = None
    # By id, so that a selection outlives a change of recipe or of counting.
    selected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    hidden: dict[str, tuple[str, ...]] = field(default_factory=dict)
    last_picture: Picture | None = None
    last_guesses: tuple[Guess, ...] = ()
    uploads_taken: int = 0
    names_sent: dict[str, str] = field(default_factory=dict)  # by map
    shows_resamples: bool = False
    backfill: Backfill = field(default_factory=Backfill)
    umap: Backfill = field(default_factory=Backfill)
    is_presenting: bool = False
    page_values: dict[str, Any] = field(default_factory=dict)
    linked: dict[str, tuple[Any, Spelling]] = field(default_factory=dict)  # this run's, by name
    unread_link: dict[str, str] = field(default_factory=dict)
    _toggled: bool = False

    @property
    def source(self) -> Source:
        if source := sources.public().get(self.key):
            return source
        if upload := UPLOADS.get(self.key):
            return upload.source
        self.open(sources.first().key)
        self.problem = Problem(_EXPIRED)
        return self.source

    @property
    def settings(self) -> Settings:
        return self.chosen[self.key]

    def open(self, key: str) -> None:
        if source := sources.public().get(key):
            if key not in self.chosen:
                self.opened_with[key] = _opening_settings(source)
                self.chosen[key] = deepcopy(self.opened_with[key])
        elif upload := UPLOADS.get(key):
            if key not in self.chosen:
                self.chosen[key] = upload.settings = deepcopy(upload.settings)
                self.uploads.append(key)
        else:
            self.open(self.key if self.key in sources.public() else sources.first().key)
            self.problem = Problem(_EXPIRED)
            return
        self.key, self.problem, self.selected, self.last_picture = key, None, {}, None
        self.last_guesses, self.hidden = (), {}
        self.backfill.keep_only(None)
        self.umap.keep_only(None)

    def forget_upload(self) -> None:
        UPLOADS.forget(self.key)
        del self.chosen[self.key]
        self.open(sources.first().key)

    def dismiss_problem(self) -> None:
        if self.problem and self.problem.upload:
            UPLOADS.forget(self.problem.upload)
        self.problem = None

    def select(self, ids: tuple[str, ...], points: str) -> None:
        if self.settings.with_terms:  # one panel serves both kinds
            self.selected = {}
        self.selected[points] = ids

    def set(self, name: str, value: Any) -> None:
        setattr(self.settings, name, value)

    def change_reading(self, **options: Any) -> None:
        self.settings.reading = replace(self.settings.reading, **options)

    def set_step(self, step: str, value: Any) -> None:
        self.settings.steps[step] = value
        self._toggled = True

    def take_toggle(self) -> bool:
        """Whether a change of one step started this run."""
        toggled, self._toggled = self._toggled, False
        return toggled


def current() -> Session:
    """For a page. `links.start_run` has made it."""
    session: Session = st.session_state.session
    return session


def bound(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and report a new one to `change`."""
    # On every run: a widget in a closed popover or tab misses a value that is sent only once.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _opening_settings(source: Source) -> Settings:
    if source.settings:
        return deepcopy(source.settings)
    if source.sample:
        return Settings.of_sample(source.sample)
    return Settings(steps=preset_steps(default_preset(source.read(ReadOptions()))))
