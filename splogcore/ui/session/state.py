"""One browser tab's session. It holds keys and settings; the corpora stay in `memory`.

A visitor's tabs share the findings of a study, but each has settings of its own. The study's
settings, which are saved, change only by a choice made in a tab that shows them.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple

import streamlit as st

from splogcore.findings.found import Findings
from splogcore.findings.history import History, Snapshot, merged_text
from splogcore.latent.view import View
from splogcore.reading.decoding import encodable
from splogcore.settings.changes import naming_of, outdated
from splogcore.settings.declared import SETTINGS, UNTURNED, Settings, Stage, names_of
from splogcore.settings.kinds import Text
from splogcore.study.rereading import reread
from splogcore.study.sources import Source
from splogcore.study.steadying import Steadier
from splogcore.study.study import Study
from splogcore.ui.serving.background import Jobs
from splogcore.ui.serving.memory import QUEUE, UPLOADS, VISITORS
from splogcore.ui.serving.visitors import Remembered
from splogcore.ui.session import corpora, projects, returning, sharing
from splogcore.values.corpus import Guess
from splogcore.values.messages import SplogError, listed
from splogcore.values.vectors import WORDS


class Problem(NamedTuple):
    message: str
    upload: str | None = None  # the key of an upload that other settings might save


class Field(NamedTuple):
    """A box whose text is part of the findings."""

    read: Callable[[Findings], str]
    write: Callable[[str], object]
    is_one_line: bool


@dataclass
class Session:
    visitor: str  # the same for all the tabs of a browser
    tab: str = ""  # Streamlit's id for it
    key: str = ""
    student: str = ""  # the same browser, in the lessons
    page: str = ""  # its path; empty for the map
    problem: Problem | None = None
    remark: str = ""  # on what the last change did besides
    has_moved: bool = False  # the last change was by Undo or Redo
    is_toggle: bool = False  # a change of the recipe alone started this run
    # By id, so that a selection outlives a change of recipe or of counting.
    selected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    last_view: View | None = None
    last_guesses: tuple[Guess, ...] = ()
    waiting_sheet: Guess | None = None  # metadata that waits to be told what to join on
    uploads_taken: dict[str, int] = field(default_factory=dict)  # by uploader
    projects_saved: int = 0
    names_sent: dict[str, str] = field(default_factory=dict)  # by map
    shows_resamples: bool = False
    lacks_vectors_for: Hashable = None  # the corpus and the counting
    last_click: int = 0  # the number of the last one in the recipe that has been applied
    clicking: Lock = field(default_factory=Lock)  # held while those are applied
    foresee: Callable[["Session", str, str], dict[str, Any]] | None = None  # ui/map/foresight.py
    jobs: Jobs = field(default_factory=Jobs)
    is_presenting: bool = False
    page_values: dict[str, Any] = field(default_factory=dict)
    linked: dict[str, tuple[Any, Text]] = field(default_factory=dict)  # this run's, by name
    unread_link: dict[str, str] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    version: int = 0  # counts its changes, so that the browser can tell an outdated text
    _histories: dict[str, History] = field(default_factory=dict)
    _steadiers: dict[str, Steadier] = field(default_factory=dict)  # those that a link brought
    _last_typed: tuple[str, int] = ("", 0)  # the field, and the version that it made

    @property
    def source(self) -> Source:
        return corpora.find(self.key)

    @property
    def is_on_upload(self) -> bool:
        return self.key not in corpora.public()

    @property
    def history(self) -> History:
        return self._histories.get(self.key) or History((Snapshot(Settings()),))

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def findings(self) -> Findings:
        return self.history.findings

    @property
    def record(self) -> Remembered | None:
        """The visitor's study of this corpus, or None if the corpus is gone."""
        return VISITORS.corpora_of(self.visitor).get(self.key)

    @property
    def steadier(self) -> Steadier:
        return self._steadiers.get(self.key) or self.remembered().steadier

    @property
    def is_aside(self) -> bool:
        """Whether it shows other settings than the study's, from a link or from an earlier time."""
        record = self.record
        return bool(record and record.has_work and record.history.settings != self.settings)

    @property
    def study(self) -> Study:
        """Its study, which goes by the words alone for as long as a model's vectors are lacking."""
        settings = self.settings
        if self.lacks_vectors_for == (self.key, settings.up_to(Stage.COUNT)):
            settings = settings.changed(features=WORDS)
        return Study.of(self.source, settings, QUEUE, self.findings)

    @property
    def own_stop_words(self) -> str | tuple[str, ...]:
        """The list that was last in use, so that an edited one outlives a spell with none."""
        entries, at = self.history
        earlier = (step.settings.stop_words for step in reversed(entries[: at + 1]))
        return next((words for words in earlier if words != "none"), "auto")

    @property
    def view_key(self) -> Hashable:
        return self.key, self.study.settings.up_to(Stage.VIEW), self.settings.with_umap

    def remembered(self, key: str = "") -> Remembered:
        """Find or begin the visitor's study. This also puts an upload in their list."""
        return returning.study_of(self.visitor, key or self.key)

    def open(self, key: str, notices: Sequence[str] = ()) -> None:
        """Turn to another corpus. If it is an upload that is gone, the page says so."""
        self.key, self.remark, self.last_view = key, "", None
        self.problem = Problem("\n".join(notices)) if notices else None
        self.selected, self.last_guesses, self.fields, self.waiting_sheet = {}, (), {}, None
        self.jobs.cancel()
        if not corpora.is_gone(key):
            if key not in self._histories or not self.record:
                self._histories[key] = self.remembered().history
                self._steadiers.pop(key, None)
            self.remembered().tabs.add(self.tab)
            self.catch_up()

    def turn_to(self, page: str) -> None:
        if page != self.page:  # a remark was about what was done on the last one
            self.page, self.remark = page, ""

    def catch_up(self) -> None:
        """Take in what the visitor's other tabs did to the findings."""
        if not (record := self.record):
            return
        with record.lock:
            if record.history.findings is not self.findings:
                before = self.settings
                self._take(self._rebased(self.history, self.findings, record.history))
                if self.settings != before:
                    self.remark = "The sets changed in another tab, and the settings followed."

    def accept(self, history: History, before: History | None = None) -> None:
        """The one place where a study changes. `history` was made from `before`, or the present."""
        before = before or self.history
        if not (record := self.record):
            return
        try:
            history = self._with_sets_following(before, history)
        except SplogError as error:
            self.problem = Problem(str(error))
            return
        with record.lock:
            self.catch_up()
            if self.findings is not before.findings:
                history = self._rebased(history, before.findings, self.history)
            changed = history.settings.differences(self.settings).keys()
            if self.is_aside:
                record.history = self._rebased(record.history, self.findings, history)
            else:
                if changed or not record.has_work:
                    record.steadier = self.steadier
                record.history = history
            self.is_toggle = bool(changed) and changed <= set(names_of(Stage.RECIPE))
            self._take(history)
            self.remark, self.has_moved = "", False

    def returned_to(self, is_wanted: Callable[[Settings], bool]) -> History | None:
        """Return to such settings in its history, but with the present findings and sets' names."""
        step = self.history.nearest(is_wanted)
        if not step or step.findings == self.findings:
            return step
        alone = History((step.present,))
        theirs = History((Snapshot(step.settings, self.findings),))
        return self.history.then(self._rebased(alone, step.findings, theirs).settings)

    def look_at(self, drawn: Settings) -> None:
        """Show a link's settings in this tab, and leave the study as it is."""
        self._steadiers[self.key] = deepcopy(self.steadier)
        wanted = self.steadier.as_chosen(drawn)
        self._take(self.history.then(sharing.read_like(wanted, self.history.present)))
        if self.settings != wanted:
            self.remark = "The table is read as your sets need it, and not as the link says."

    def look_back_at(self, history: History) -> None:
        """Show earlier settings in this tab, and leave the study as it is."""
        if naming_of(history.settings) == naming_of(self.settings):
            self._take(history)
        else:
            self.look_at(self.as_drawn(history.settings))

    def save_its_settings(self) -> None:
        """Make this tab's settings the study's."""
        record = self.remembered()
        with record.lock:
            self.catch_up()
            record.history, record.steadier = self.history, self.steadier

    def take_saved_settings(self) -> None:
        self.catch_up()
        self._steadiers.pop(self.key, None)
        self._take(self.history.then(self.remembered().history.settings))

    def change(self, **changes: Any) -> None:
        self.catch_up()
        before, wanted = self.history, self.settings.changed(**changes)
        dropped = outdated(before.settings, wanted)
        self.accept(before.then(wanted.changed(**dropped)), before)
        if (titles := [SETTINGS[name].title for name in dropped]) and self.history is not before:
            self.remark = (
                f"That also took from {listed(titles, quoted=True)} what no longer names the same "
                "thing. Undo brings it back."
            )

    def note(self, edit: Callable[[Findings], Findings], said: str = "", **changes: Any) -> None:
        """Edit the findings, and any settings, as one step. A refusal becomes the `problem`."""
        self.catch_up()
        before = self.history
        try:
            history = before.then(before.settings.changed(**changes), edit(before.findings))
        except SplogError as error:
            self.problem = Problem(str(error))
            return
        self.problem, had_work = None, self.record and self.record.has_work
        self.accept(history, before)
        self.remark = said
        if projects.FOLDER and not had_work and self.record and self.record.has_work:
            told = f"From now on, this study is saved in {projects.FOLDER.place()} as you work."
            self.remark = f"{said} {told}".strip()

    def take_typed(self, name: str, base: str, text: str) -> str:
        """Take in the `text` of a box that had `base`, and return what the box should now show."""
        if not ((box := self.fields.get(name)) and (record := self.record)):
            raise SplogError("What this belonged to is gone, so it is not kept. Copy your text.")
        with record.lock:
            self.catch_up()
            is_continued, before = self._last_typed == (name, self.version), self.history
            text, present = encodable(text), box.read(self.findings)
            if text != base:
                box.write(text if box.is_one_line else merged_text(base, text, present))
            if self.history is not before:
                if is_continued and not box.is_one_line:  # Undo takes back a note, not a letter
                    self.accept(before.amended(self.history.present))
                self._last_typed = name, self.version
            return box.read(self.findings)

    def move(self, steps: int) -> None:
        self.catch_up()
        self.accept(self.history.moved(steps))
        self.has_moved = True

    def before_turn(self, name: str) -> dict[str, Any]:
        """Give the plane that was in view before this turn: its axes, its theme or another turn."""
        entries, at = self.history
        earlier = (step.settings for step in reversed(entries[:at]))
        last = next((one for one in earlier if not getattr(one, name)), self.source.defaults)
        return UNTURNED if getattr(last, name) else {one: getattr(last, one) for one in UNTURNED}

    def as_drawn(self, settings: Settings) -> Settings:
        """Add the mirror and themes' numbers that links and exports need to match the screen."""
        return self.steadier.as_drawn(settings)

    def brought_up_to_date(self, key: str, drawn: Snapshot) -> Snapshot:
        """What a page was drawn with, and all that has been typed or noted since."""
        if key != self.key or not self.record:
            return drawn
        self.catch_up()
        settings, findings = self._rebased(History((drawn,)), drawn.findings, self.history).present
        return Snapshot(settings.changed(title=self.settings.title), findings)

    def leave(self, key: str) -> None:
        """Leave a corpus that is forgotten."""
        self._histories.pop(key, None)
        self.open(corpora.first_key())

    def dismiss_problem(self) -> None:
        """An upload that could not be mapped goes with it, unless it has been put to use."""
        if self.problem and (key := self.problem.upload) and key != self.key:
            studies = (record for record in VISITORS.studies() if record.key == key)
            if not any(record.history.entries[1:] or record.history.findings for record in studies):
                UPLOADS.forget(key)
        self.problem = None

    def select(self, ids: tuple[str, ...], points: str) -> None:
        if self.settings.with_terms:  # one panel serves both kinds
            self.selected = {}
        self.selected[points] = ids

    def show_documents(self, ids: Iterable[str], **changes: Any) -> None:
        """Map the documents, with any other changes, and select these."""
        self.change(points="documents", **changes)
        self.select(tuple(ids), "documents")

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """Make a refusal the `problem`, which the page shows."""
        try:
            yield
        except SplogError as error:
            self.problem = Problem(str(error))

    def _take(self, history: History) -> None:
        if naming_of(history.settings) != naming_of(self.settings):
            self.selected = {}
        self._histories[self.key] = history
        self.version += 1

    def _rebased(self, history: History, base: Findings, theirs: History) -> History:
        return sharing.rebased(history, base, theirs.present, self._columns)

    def _columns(self) -> Collection[object]:
        with suppress(SplogError):
            return list(self.study.unfiltered().corpus().metadata.columns)
        return ()

    def _with_sets_following(self, before: History, after: History) -> History:
        """Give the sets their documents' new ids, if the change renames those."""
        sets = before.findings.sets
        is_renaming = naming_of(before.settings) != naming_of(after.settings)
        if not (is_renaming and sets and after.findings.sets is sets):
            return after
        study = Study.of(self.source, before.settings, QUEUE, before.findings).replaced(
            will_fit=False
        )
        return after.amended(reread(study, after.settings))


def current() -> Session:
    """Give this tab's session, which `links.start_run` has made."""
    session: Session = st.session_state.session
    return session
