"""Saving as one works. One thread writes each study into the folder, soon after it changes."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import click

from splogcore.findings.history import Snapshot
from splogcore.project_file.settings import plain_entries
from splogcore.runtime.files import in_memory
from splogcore.settings.changes import naming_of
from splogcore.settings.declared import NARROWING, Settings, Stage, defaults_of
from splogcore.settings.links import query_of
from splogcore.study.study import Study
from splogcore.ui.serving.memory import QUEUE, VISITORS
from splogcore.ui.serving.visitors import Remembered, StudyFile
from splogcore.ui.session import corpora
from splogcore.ui.session.folder import Origin, ProjectFolder
from splogcore.values.messages import SplogError

FOLDER: ProjectFolder | None = None
SAVING = threading.RLock()  # held while a study gains, changes or gives up its file

_TICK_SECONDS, _LEAST_REST_SECONDS, _MOST_REST_SECONDS = 0.2, 0.5, 3
_REST = 4  # times as long as the last save took, so that saving leaves the cores to the page
_MOST_LINKS = 100


@contextmanager
def saving_in(folder: ProjectFolder) -> Iterator[None]:
    """Keep saving studies in `folder`. On leaving, save what is left, and say what failed."""

    def save_until_stopped() -> None:
        while not stopped.wait(_TICK_SECONDS):
            save_changes()

    global FOLDER
    FOLDER, stopped = folder, threading.Event()
    threading.Thread(target=save_until_stopped, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        save_changes(at_once=True)
        for record in VISITORS.studies():
            if record.file.failure:
                title = corpora.find(record.key).title
                click.echo(
                    f"Your latest work on {title} is NOT saved. {record.file.failure}", err=True
                )


def save_changes(at_once: bool = False) -> None:
    with SAVING:
        for record in VISITORS.studies():
            if not is_waiting(record):
                record.file.failure = ""
            elif at_once or time.monotonic() >= record.file.due:
                _attempt(record)


def is_waiting(record: Remembered) -> bool:
    """Whether a study is waiting to be saved."""
    return bool(FOLDER) and (record.is_ahead_of_its_file or record.file.is_lost)


def check_file(record: Remembered) -> None:
    """Note if a study's file has gone or holds something else, so that it gets another."""
    file = record.file
    if not (FOLDER and file.name and file.links and SAVING.acquire(blocking=False)):
        return
    try:
        origin = FOLDER.origin_of(file.name)
        # The same study may be going on in another browser, or under another server.
        file.is_lost = not origin or {*origin.links, *origin.bases}.isdisjoint(file.links)
        file.is_overtaken = not file.is_lost and FOLDER.stamp_of(file.name) != file.stamp
    finally:
        SAVING.release()


def hand_over(old: Remembered, new: Remembered) -> None:
    """Let a corpus that grew go on in the same file, if it has or is about to have one."""
    file, public = old.file, corpora.identity_of(old.key) or old.file.public
    bases = tuple(key for key in (*file.bases, *file.links, old.key) if key not in corpora.public())
    new.file = replace(file, links=(), bases=bases, public=public, written=Snapshot(Settings()))
    new.saved, old.file = old.saved, StudyFile(old.snapshot)
    old.grown_into = new.key


def is_anothers(record: Remembered) -> bool:
    """Whether its file is another browser's, which has it open too."""
    name = record.file.name
    others = {one.visitor for one in VISITORS.studies() if one.file.name == name and one.is_in_use}
    others.discard(record.visitor)
    origin = FOLDER.origin_of(name) if FOLDER and name and others else None
    return bool(origin and origin.visitor in others)


def _attempt(record: Remembered) -> None:
    started, file = time.monotonic(), record.file
    try:
        save(record)
        file.failure = ""
    except SplogError as error:
        file.failure = str(error)
    except MemoryError:
        file.failure = "The server is out of memory."
    except Exception:  # this thread must go on, for the other studies
        logging.getLogger(__name__).exception("Saving failed")
        file.failure = "Splog met a fault of its own; see the terminal that started it."
    rest = _MOST_REST_SECONDS if file.failure else _REST * (time.monotonic() - started)
    file.due = time.monotonic() + min(max(rest, _LEAST_REST_SECONDS), _MOST_REST_SECONDS)


def save(record: Remembered, leads_back: bool = True) -> None:
    """Save a study. Unless it `leads_back`, no link will return to the file; it is only listed."""
    assert FOLDER
    file, now, source = record.file, record.snapshot, corpora.find(record.key, is_use=False)
    name, over = file.name, file.stamp
    if not name or FOLDER.stamp_of(name) not in (over, None) or is_anothers(record):
        taken = {one.file.name for one in VISITORS.studies()}
        name, over = FOLDER.free_name(name or now.findings.title or source.title, taken), None
    study = readable(
        Study.of(source, now.settings, QUEUE, now.findings).replaced(will_fit=False), file
    )
    # Not as a job in the queue, where it would wait for long work that matters less.
    project = in_memory(study.project_writer())
    origin = _origin(record, study.settings) if leads_back else None
    file.stamp = FOLDER.write(name, project, origin, over)
    file.links, file.is_overtaken = origin.links if origin else (), False
    file.reading = study.settings
    file.left = file.name if file.name not in ("", name) else file.left
    file.name, file.written, file.is_lost, record.saved = name, now, False, now.findings


def readable(study: Study, file: StudyFile) -> Study:
    """Give the study with the least left aside that lets it be saved.

    A filter that keeps nothing, or a reading that fails, must not hold up the findings.
    """
    unfiltered = study.changed(**defaults_of(*NARROWING, "hold_out"))
    attempts = [study, unfiltered]
    if study.settings.vectors:  # they may be of another cut, which the file then keeps
        attempts.append(unfiltered.changed(split=file.reading and file.reading.split))
        attempts.append(unfiltered.changed(vectors=None, features=None))
    for attempt in attempts:
        with suppress(SplogError):
            attempt.corpus()
            return attempt
    as_it_was = (file.reading or study.source.defaults).of(Stage.READ)
    if study.findings.sets:  # they are in terms of the present ids
        as_it_was |= naming_of(study.settings)
    return unfiltered.changed(**as_it_was | defaults_of(*NARROWING))


def _origin(record: Remembered, settings: Settings) -> Origin:
    source = corpora.find(record.key, is_use=False)
    # What a sample brings by itself has to be said, once it is a project.
    split = source.defaults.split or (source.sample.split if source.sample else None)
    defaults = replace(source.defaults, flip=source.opening.flip, split=split)
    return Origin(
        record.visitor,
        (*(key for key in record.file.links if key != record.key), record.key)[-_MOST_LINKS:],
        record.file.bases[-_MOST_LINKS:],
        corpora.identity_of(record.key) or record.file.public,
        plain_entries(defaults),
        query_of(settings, source.opening),
    )
