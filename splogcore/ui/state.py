"""One visitor's session. It holds keys and settings; the corpora stay in `memory`."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st

from splogcore.latent.fitting import default_preset
from splogcore.latent.view import View
from splogcore.reading.parts import ReadOptions
from splogcore.ui import sources
from splogcore.ui.backfill import Backfill
from splogcore.ui.memory import UPLOADS
from splogcore.ui.settings import Settings, preset_steps
from splogcore.ui.sources import Source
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
    view: View


@dataclass
class Session:
    key: str = ""
    chosen: dict[str, Settings] = field(default_factory=dict)
    uploads: list[str] = field(default_factory=list)
    problem: Problem | None = None
    # By id, so that a selection outlives a change of recipe or of counting.
    selected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    last_picture: Picture | None = None
    last_guesses: tuple[Guess, ...] = ()
    uploads_taken: int = 0
    names_sent: str = ""
    backfill: Backfill = field(default_factory=Backfill)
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
                self.chosen[key] = _opening_settings(source)
        elif upload := UPLOADS.get(key):
            if key not in self.chosen:
                self.chosen[key] = upload.settings = deepcopy(upload.settings)
                self.uploads.append(key)
        else:
            self.open(self.key if self.key in sources.public() else sources.first().key)
            self.problem = Problem(_EXPIRED)
            return
        self.key, self.problem, self.selected, self.last_picture = key, None, {}, None
        self.last_guesses = ()
        self.backfill.keep_only(None)

    def forget_upload(self) -> None:
        UPLOADS.forget(self.key)
        del self.chosen[self.key]
        self.open(sources.first().key)

    def dismiss_problem(self) -> None:
        if self.problem and self.problem.upload:
            UPLOADS.forget(self.problem.upload)
        self.problem = None

    def select(self, ids: tuple[str, ...]) -> None:
        self.selected[self.settings.points] = ids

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
    if "session" not in st.session_state:
        st.session_state.session = _from_link()
    session: Session = st.session_state.session
    show_in_link(session)
    return session


def show_in_link(session: Session) -> None:
    """A page switch empties the query, so it is written again on every run."""
    source = session.source
    query = {"upload" if source.is_upload else "sample": source.key}
    if source.key == sources.first().key:
        query = {}
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)


def bound(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and report a new one to `change`."""
    # On every run: a widget in a closed popover or tab misses a value that is sent only once.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _from_link() -> Session:
    session = Session()
    session.open(sources.first().key)
    if upload := st.query_params.get("upload"):
        session.open(upload)
    elif (sample := st.query_params.get("sample")) in sources.public():
        session.open(str(sample))
    elif sample:
        session.problem = Problem(f"The link asks for a sample that does not exist: {sample}")
    return session


def _opening_settings(source: Source) -> Settings:
    if source.sample:
        return Settings.of_sample(source.sample)
    return Settings(steps=preset_steps(default_preset(source.read(ReadOptions()))))
