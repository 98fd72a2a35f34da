"""One browser tab's session. It holds keys and settings; the corpora stay in `memory`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from splogcore.findings.found import Findings
from splogcore.findings.history import History, Study
from splogcore.latent.view import View
from splogcore.pipeline.bearings import Bearings
from splogcore.pipeline.sources import Source
from splogcore.pipeline.stages import Pipeline
from splogcore.settings.changes import may_rename_documents, outdated
from splogcore.settings.declared import SETTINGS, Settings, Stage, names_of
from splogcore.settings.kinds import Text
from splogcore.ui.serving.background import Jobs
from splogcore.ui.serving.memory import QUEUE, UPLOADS, VISITORS
from splogcore.ui.serving.visitors import Remembered
from splogcore.ui.session import sources
from splogcore.values.corpus import Guess
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed


class Problem(NamedTuple):
    message: str
    upload: str | None = None  # the key of an upload that other settings might save


@dataclass
class Session:
    visitor: str  # the browser's token, which its other tabs share
    key: str = ""
    page: str = ""  # its path; empty for the map
    problem: Problem | None = None
    remark: str = ""  # on what the last change did besides
    is_toggle: bool = False  # a change of the recipe alone started this run
    # By id, so that a selection outlives a change of recipe or of counting.
    selected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    last_view: View | None = None
    last_guesses: tuple[Guess, ...] = ()
    uploads_taken: int = 0
    projects_saved: int = 0
    names_sent: dict[str, str] = field(default_factory=dict)  # by map
    shows_resamples: bool = False
    jobs: Jobs = field(default_factory=Jobs)
    is_presenting: bool = False
    page_values: dict[str, Any] = field(default_factory=dict)
    linked: dict[str, tuple[Any, Text]] = field(default_factory=dict)  # this run's, by name
    unread_link: dict[str, str] = field(default_factory=dict)
    _histories: dict[str, History] = field(default_factory=dict)

    @property
    def source(self) -> Source:
        return sources.find(self.key)

    @property
    def is_on_upload(self) -> bool:
        return self.key not in sources.public()

    @property
    def history(self) -> History:
        return self._histories.get(self.key) or History((Study(Settings()),))

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def findings(self) -> Findings:
        return self.history.findings

    @property
    def has_unsaved_work(self) -> bool:
        """Settings alone are none, since the link holds them."""
        remembered = VISITORS.corpora_of(self.visitor).get(self.key)
        return bool(remembered and self.findings and self.findings != remembered.saved)

    @property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.source, self.settings, QUEUE, self.findings)

    @property
    def view_key(self) -> Hashable:
        return self.key, self.settings.up_to(Stage.VIEW), self.settings.with_umap

    def remembered(self, key: str = "") -> Remembered:
        """Asking also puts an upload in this visitor's list."""
        source, corpora = sources.find(key or self.key), VISITORS.corpora_of(self.visitor)
        if source.key not in corpora:
            history = History((Study(source.defaults, source.findings),))
            corpora[source.key] = Remembered(history, Bearings(source), source.findings)
        return corpora[source.key]

    def open(self, key: str) -> None:
        """If it is an upload that is gone, the page says so."""
        self.key, self.problem, self.remark, self.last_view = key, None, "", None
        self.selected, self.last_guesses = {}, ()
        self.jobs.cancel()
        if not sources.is_gone(key):
            self._histories.setdefault(key, self.remembered().history)
            self.catch_up()

    def turn_to(self, page: str) -> None:
        if page != self.page:  # a remark was about what was done on the last one
            self.page, self.remark = page, ""

    def catch_up(self) -> None:
        """Settings are a tab's own, but findings are shared with the visitor's other tabs."""
        remembered = VISITORS.corpora_of(self.visitor).get(self.key)
        if remembered and remembered.history.findings is not self.findings:
            self._histories[self.key] = self.history.then(findings=remembered.history.findings)

    def accept(self, history: History) -> None:
        """The one place where settings and findings change."""
        changed = history.settings.differences(self.settings).keys()
        self.is_toggle = bool(changed) and changed <= set(names_of(Stage.RECIPE))
        self._histories[self.key], self.remark = history, ""
        if remembered := VISITORS.corpora_of(self.visitor).get(self.key):
            remembered.history = history

    def change(self, **changes: Any) -> None:
        self.catch_up()
        wanted = self.settings.changed(**changes)
        dropped = outdated(self.settings, wanted)
        unsettles_sets = self.findings.sets and may_rename_documents(self.settings, wanted)
        self.accept(self.history.then(wanted.changed(**dropped)))
        if titles := [SETTINGS[name].title for name in dropped]:
            self.remark = (
                f"That also took from {listed(titles, quoted=True)} what no longer names the same "
                "thing. Undo brings it back."
            )
        if unsettles_sets:
            self.remark += " Your sets hold ids, which may now name other documents, or none."

    def note(self, edit: Callable[[Findings], Findings], said: str = "", **changes: Any) -> None:
        """Edit the findings, and any settings, as one step. A refusal becomes the `problem`."""
        self.catch_up()
        try:
            history = self.history.then(self.settings.changed(**changes), edit(self.findings))
        except SplogError as error:
            self.problem = Problem(str(error))
            return
        self.accept(history)
        self.dismiss_problem()
        self.remark = said

    def move(self, steps: int) -> None:
        self.catch_up()
        self.accept(self.history.moved(steps))

    def as_drawn(self, settings: Settings) -> Settings:
        """What links and exports need, to give the picture on the screen."""
        return self.remembered().bearings.as_drawn(settings)

    def forget_upload(self) -> None:
        UPLOADS.forget(self.key)
        self._histories.pop(self.key, None)
        self.open(sources.first_key())

    def dismiss_problem(self) -> None:
        if self.problem and self.problem.upload:
            UPLOADS.forget(self.problem.upload)
        self.problem = None

    def select(self, ids: tuple[str, ...], points: str) -> None:
        if self.settings.with_terms:  # one panel serves both kinds
            self.selected = {}
        self.selected[points] = ids


def current() -> Session:
    """For a page. `links.start_run` has made it."""
    session: Session = st.session_state.session
    return session
