"""Run the library's stages from a command's flags, over a sample's own settings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import pandas as pd

from splogcore.analysis.groups import group
from splogcore.cli.console import Console, printable
from splogcore.cli.flags import COUNTING, READING, STEP_FLAGS, VIEWING
from splogcore.cli.output import refuse_to_overwrite, write_files, write_table
from splogcore.counting.counter import count
from splogcore.latent.fitting import default_preset, fit
from splogcore.latent.space import Space
from splogcore.latent.view import View, project
from splogcore.reading.reader import read, sample_in
from splogcore.reading.samples import Sample, sample_named
from splogcore.saving.files import Writer
from splogcore.transform.recipe import Recipe
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError, StepError
from splogcore.values.progress import reporting_to


class BadInput(click.ClickException):
    exit_code = 2


@dataclass
class Stages:
    inputs: tuple[str, ...]
    flags: dict[str, Any]
    console: Console

    @property
    def sample(self) -> Sample | None:
        name = sample_in(self.inputs)
        return sample_named(name) if name else None

    def corpus(self) -> Corpus:
        corpus = read(self.inputs, **READING.given(self.flags))
        self.console.say(corpus.receipt.lines())
        return corpus

    def counts(self) -> Counts:
        corpus, given = self.corpus(), COUNTING.given(self.flags)
        if corpus.table and given.keys() - {"rows", "hold_out"}:
            self.console.say(
                ["Counting flags do not apply to a table of counts, and were ignored."]
            )
        counts = count(corpus, **given)
        self.console.say(counts.notices)
        return counts

    def space(self) -> Space:
        counts, steps = self.counts(), STEP_FLAGS.given(self.flags)
        usual = self.sample.preset if self.sample else default_preset(counts.corpus)
        recipe = replace(Recipe.preset(self.flags["preset"] or usual), **steps)
        if "exponent" in steps and recipe.distortion != "power":
            self.console.say(["--exponent applies only to --distortion power, and was ignored."])
        space = fit(counts, recipe, self.flags["dimensions"])
        self.console.say(space.notices)
        groups = self.flags.get("groups")
        return space if groups is None else group(space, groups)

    def view(self, space: Space) -> View:
        view = project(space, **VIEWING.given(self.flags))
        self.console.say(view.notices)
        return view

    @property
    def suffix(self) -> str:
        out: Path | None = self.flags["out"]
        return out.suffix.lower() if out else ".csv"

    def write(self, frame: pd.DataFrame) -> None:
        self.console.say(write_table(frame, self.inputs, self.flags))

    def write_files(self, writers: Mapping[str, Writer]) -> None:
        self.console.say(write_files(writers, self.inputs, self.flags))


@contextmanager
def running(inputs: tuple[str, ...], flags: dict[str, Any]) -> Iterator[Stages]:
    """Show progress, and turn a user's mistake into a message and exit status 2."""
    console = Console()
    try:
        if flags.get("out"):  # before the work as well as after it
            refuse_to_overwrite(flags["out"], inputs, flags)
        with reporting_to(console.progress):
            yield Stages(inputs, flags, console)
    except SplogError as error:
        message = str(error)
        if isinstance(error, StepError):
            message += f" (--{error.step} none)"
        if len(inputs) == 1 and Path(inputs[0]).stem not in message:
            message = f"{inputs[0]}: {message}"
        raise BadInput(printable(message)) from error
    except MemoryError as error:
        raise BadInput("Out of memory. Keep fewer terms (--max-terms) or dimensions.") from error
    finally:
        console.clear()
