"""One run of a command: its flags over the source's own settings, and its notices."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import pandas as pd

from splogcore.analysis.questions.shuffling import Care
from splogcore.cli.output import Console, print_table, printable
from splogcore.counting.notices import stop_words_used
from splogcore.export.tables import Rows, table_writer
from splogcore.runtime.files import Writer, save
from splogcore.runtime.memory import OUT_OF_MEMORY, BudgetError
from splogcore.runtime.progress import reporting_to
from splogcore.settings.declared import Stage, names_of
from splogcore.settings.kinds import UNSET
from splogcore.study.questions import care_of
from splogcore.study.sources import files_named_by, of_inputs, refuse_to_overwrite
from splogcore.study.study import Study
from splogcore.values.messages import SplogError, StepError

_FOR_TABLES_TOO = {"rows", "hold_out", "features"}
_OTHER_INPUTS = ("sets", "queries", "qrels")  # flags that name files, beside the settings that do


class BadInput(click.ClickException):
    exit_code = 2


class Run:
    """Takes a command through the stages, and says each one's notices as soon as it is done."""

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

    @property
    def care(self) -> Care:
        return care_of(self._flags["apart"], self._flags["any_length"])

    def write(self, rows: Rows) -> None:
        """Write a table to `--out`, or print it."""
        if isinstance(rows, pd.DataFrame):
            self.say(rows.attrs.get("notices", ()))
        writer = table_writer(rows, self.suffix, self._flags["verbatim"], self._flags["excel"])
        if self._flags["out"]:
            self.write_files({self.suffix: writer})
        else:
            self.say(print_table(writer))

    def write_files(self, writers: Mapping[str, Writer]) -> None:
        """Write the first to `--out`, and each other beside it, with its ending for the suffix."""
        out: Path = self._flags["out"]
        companions = [out.with_name(out.stem + ending) for ending in list(writers)[1:]]
        for path in (out, *companions):
            self.refuse_to_overwrite(path)
        self.say(save(dict(zip([out, *companions], writers.values(), strict=True))))
        self.say(f"Also wrote {path}, which belongs with {out.name}." for path in companions)

    def refuse_to_overwrite(self, path: Path) -> None:
        others = filter(None, map(self._flags.get, _OTHER_INPUTS))
        refuse_to_overwrite(path, [*self._inputs, *files_named_by(self._flags), *others])


@contextmanager
def running(inputs: tuple[str, ...], flags: dict[str, Any]) -> Iterator[Run]:
    """Show progress, and turn a user's mistake into a message and exit status 2."""
    run = Run(inputs, flags, console := Console())
    try:
        if flags.get("out"):  # before the work as well as after it
            run.refuse_to_overwrite(flags["out"])
        with reporting_to(console.progress):
            yield run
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
