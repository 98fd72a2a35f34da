"""One run of a command: its flags over the source's own settings, and its notices."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import pandas as pd

from splogcore.cli.output import Console, printable, refuse_to_overwrite, write_files, write_table
from splogcore.counting.notices import stop_words_used
from splogcore.export.tables import Rows
from splogcore.runtime.files import Writer
from splogcore.runtime.memory import OUT_OF_MEMORY, BudgetError
from splogcore.runtime.progress import reporting_to
from splogcore.settings.declared import Stage, names_of
from splogcore.settings.kinds import UNSET
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from splogcore.values.messages import SplogError, StepError

_FOR_TABLES_TOO = {"rows", "hold_out", "features"}


class BadInput(click.ClickException):
    exit_code = 2


class Run:
    """Each stage's notices are said as soon as it is done, and once."""

    def __init__(self, inputs: tuple[str, ...], flags: dict[str, Any], console: Console) -> None:
        self._inputs, self._flags, self._console = inputs, flags, console
        self._said: set[str] = set()

    def given(self, *stages: Stage) -> dict[str, Any]:
        values = ((name, self._flags.get(name)) for name in names_of(*stages))
        return {n: None if value is UNSET else value for n, value in values if value is not None}

    def say(self, notices: Iterable[str]) -> None:
        self._console.say(fresh := [notice for notice in notices if notice not in self._said])
        self._said.update(fresh)

    @cached_property
    def study(self) -> Study:
        """The inputs with every flag. Only the corpus has been read so far."""
        flags, given = self._flags, self.given(*Stage)
        bare = Study.of(of_inputs(self._inputs)).replaced(will_fit="dimensions" in flags)
        sets, is_bare = flags.get("sets"), bool(flags.get("corpus_only"))
        study = bare.opened(sets, is_bare, preset=flags.get("preset"), **given)
        self.say([*study.notices, *study.corpus().receipt.lines()])
        if "exponent" in given and study.settings.distortion != "power":
            self.say(["--exponent applies only to --distortion power, and was ignored."])
        return study

    def counted(self, needs_vectors: bool = True) -> Study:
        """Give the study once its terms are counted, and any vectors that it needs are made."""
        if self.study.corpus().table and self.given(Stage.COUNT).keys() - _FOR_TABLES_TOO:
            self.say(["Counting flags do not apply to a table of counts, and were ignored."])
        counts = self.study.counts() if needs_vectors else self.study.word_counts()
        if counts.rules and counts.rules.stop_words:
            self.say([stop_words_used(counts.rules)])
        self.say(counts.notices)
        return self.study

    def fitted(self) -> Study:
        self.say(self.counted().space().notices)
        return self.study

    def mapped(self) -> Study:
        self.say(self.fitted().view().notices)
        return self.study

    @property
    def suffix(self) -> str:
        out: Path | None = self._flags["out"]
        return out.suffix.lower() if out else ".csv"

    def write(self, frame: Rows) -> None:
        if isinstance(frame, pd.DataFrame):
            self.say(frame.attrs.get("notices", ()))
        self.say(write_table(frame, self._inputs, self._flags))

    def write_files(self, writers: Mapping[str, Writer]) -> None:
        self.say(write_files(writers, self._inputs, self._flags))


@contextmanager
def running(inputs: tuple[str, ...], flags: dict[str, Any]) -> Iterator[Run]:
    """Show progress, and turn a user's mistake into a message and exit status 2."""
    console = Console()
    try:
        if flags.get("out"):  # before the work as well as after it
            refuse_to_overwrite(flags["out"], inputs, flags)
        with reporting_to(console.progress):
            yield Run(inputs, flags, console)
    except SplogError as error:
        message = str(error)
        if isinstance(error, StepError):
            message += f" (--{error.step} none)"
        if isinstance(error, BudgetError):
            message = error.worded(f"Use {error.remedy_text('--{} {}', ' ')}")
        if len(inputs) == 1 and Path(inputs[0]).stem not in message:
            message = f"{inputs[0]}: {message}"
        raise BadInput(printable(message)) from error
    except MemoryError as error:
        raise BadInput(OUT_OF_MEMORY) from error
    finally:
        console.clear()
