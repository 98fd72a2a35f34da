"""Run the library's stages from a command's flags, over a sample's or a project's settings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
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
from splogcore.reading.project_file import narrowed, project_at
from splogcore.reading.reader import read_options, read_sources, sample_in
from splogcore.reading.samples import Sample, sample_named
from splogcore.saving.files import Writer
from splogcore.saving.pictures import choose_looks
from splogcore.saving.project.format import Project, with_settings
from splogcore.saving.reproducing import Origin
from splogcore.saving.settings import Settings, preset_steps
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

    @cached_property
    def project(self) -> Project | None:
        saved = project_at(self.inputs)
        return with_settings(saved) if saved else None

    @property
    def origin(self) -> Origin:
        return Origin(self.inputs, READING.given(self.flags), self.project is not None)

    def corpus(self) -> Corpus:
        return self._corpus

    @cached_property
    def _corpus(self) -> Corpus:
        options, saved = read_options(**READING.given(self.flags)), self.project
        corpus = narrowed(saved.corpus, options) if saved else read_sources(self.inputs, options)
        self.console.say(corpus.receipt.lines())
        return corpus

    @cached_property
    def _saved(self) -> Settings | None:
        return self.project.settings if self.project and not self.flags.get("corpus_only") else None

    def counts(self) -> Counts:
        return self._counts

    @cached_property
    def _counting(self) -> dict[str, Any]:
        given = COUNTING.given(self.flags)
        if self.corpus().table and given.keys() - {"rows", "hold_out"}:
            self.console.say(
                ["Counting flags do not apply to a table of counts, and were ignored."]
            )
        return (self._saved.counting if self._saved else {}) | given

    @cached_property
    def _counts(self) -> Counts:
        counts = count(self.corpus(), **self._counting)
        self.console.say(counts.notices)
        return counts

    @cached_property
    def settings(self) -> Settings:
        """The flags, over the project's or the sample's own. The reading is in `origin`."""
        flags, steps = self.flags, STEP_FLAGS.given(self.flags)
        if self._saved:
            settings = deepcopy(self._saved)
        elif self.sample:  # its mirror is only for the app's opening picture
            settings = replace(Settings.of_sample(self.sample), mirrored=frozenset())
        else:
            settings = Settings(steps=preset_steps(default_preset(self.counts().corpus)))
        settings.counting = self._counting
        if flags.get("preset"):
            settings.steps = preset_steps(flags["preset"])
        settings.steps |= steps
        if "exponent" in steps and settings.steps["distortion"] != "power":
            self.console.say(["--exponent applies only to --distortion power, and was ignored."])
        view = VIEWING.given(flags)
        if len(view.get("axes", settings.axes)) != 2:
            raise SplogError(f"--axes must be two numbers, such as 1,2, not {view['axes']!r}.")
        # One turn takes the place of another, and only a rotation has axes beyond the second.
        is_turned_anew = view.keys() & {"toward", "separate", "rotate"}
        if is_turned_anew or (max(view.get("axes", [0])) > 2 and not settings.rotate):
            settings.turn()
        for name in (
            "dimensions",
            "groups",
            "with_terms",
            *view,
        ):  # the flip follows the axes that it mirrors
            if flags.get(name) is not None:
                setattr(settings, name, flags[name])
        return settings

    def space(self) -> Space:
        counts, settings = self.counts(), self.settings
        space = fit(counts, Recipe(**settings.steps), settings.dimensions)
        self.console.say(space.notices)
        if "groups" in self.flags and settings.groups is not None:
            return group(space, settings.groups)
        return space

    def view(self, space: Space) -> View:
        view = project(space, **self.settings.view_arguments)
        choose_looks(self.settings, view, self.flags.get("colour"), self.flags.get("label"))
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
