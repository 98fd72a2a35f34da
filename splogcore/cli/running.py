"""One run of a command: its flags over the source's own settings, and its notices."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from splogcore.cli.console import Console, printable
from splogcore.cli.output import refuse_to_overwrite, write_files, write_table
from splogcore.counting.notices import stop_words_used
from splogcore.export.long_tables import Rows
from splogcore.export.pictures import looks_chosen
from splogcore.figures.paths import periods_along
from splogcore.findings.conditions import naming_findings, on_findings, without
from splogcore.findings.set_tables import read_sets
from splogcore.findings.sets import with_sets
from splogcore.latent.space import Space
from splogcore.reading.paths import file_at
from splogcore.runtime.files import Writer
from splogcore.runtime.memory import OUT_OF_MEMORY, BudgetError
from splogcore.runtime.progress import reporting_to
from splogcore.settings.declared import TURNS, UNTURNED, Settings, Stage, names_of, preset_steps
from splogcore.settings.kinds import UNSET
from splogcore.study import sources
from splogcore.study.stages import Latest, Pipeline
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError, StepError
from splogcore.values.frames import THEME

_CHOOSING = ("where", "hold_out")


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
    def to_counts(self) -> Pipeline:
        """With the flags for reading, counting and dimensions, and any that choose documents."""
        source = sources.of_inputs(self._inputs)
        is_bare = source.is_project and self._flags.get("corpus_only")
        settings = Settings() if is_bare else source.defaults
        pipeline = Pipeline(
            source, settings, Latest(), source.findings, "dimensions" in self._flags
        )
        pipeline = pipeline.changed(**self.given(Stage.READ, Stage.COUNT, Stage.FIT))
        chosen = pipeline.settings
        loose = pipeline.changed(
            **{n: without(c := getattr(chosen, n), naming_findings(c)) for n in _CHOOSING}
        )
        if path := self._flags.get("sets"):
            sets, notices = read_sets(file_at(path), loose.corpus())
            self.say(notices)
            pipeline = replace(pipeline, findings=pipeline.findings.taking_in(sets, loose.corpus()))
        if pipeline.may_name_themes:
            found = on_findings(chosen.where + chosen.hold_out, loose.corpus().metadata.columns)
            if any(one.column == THEME for one in found.values()):
                themed = self._with_recipe(loose).settings
                return pipeline.changed(**themed.of(Stage.RECIPE, Stage.FIT), themes=themed.themes)
        return pipeline

    def corpus(self) -> Corpus:
        corpus = self.to_counts.corpus()
        self.say(corpus.receipt.lines())
        return with_sets(corpus, self.to_counts.findings.sets)

    def counts(self) -> Counts:
        if self.corpus().table and self.given(Stage.COUNT).keys() - {"rows", "hold_out"}:
            self.say(["Counting flags do not apply to a table of counts, and were ignored."])
        counts = self.to_counts.counts()
        self.say(
            [stop_words_used(counts.rules)] if counts.rules and counts.rules.stop_words else []
        )
        self.say(counts.notices)
        return counts

    @cached_property
    def pipeline(self) -> Pipeline:
        """With every flag but the looks, which name columns of the view."""
        self.counts()
        return self._with_recipe(self.to_counts)

    def _with_recipe(self, pipeline: Pipeline) -> Pipeline:
        flags, source = self._flags, pipeline.source
        if flags.get("preset"):
            pipeline = pipeline.changed(**preset_steps(flags["preset"]))
        elif not source.sample and (flags.get("corpus_only") or not source.is_project):
            pipeline = pipeline.suited()
        saved = pipeline.settings
        given = self.given(Stage.RECIPE, Stage.FIT, Stage.GROUP, Stage.TURN, Stage.VIEW)
        if "exponent" in given and given.get("distortion", saved.distortion) != "power":
            self.say(["--exponent applies only to --distortion power, and was ignored."])
        # Only a rotation has axes beyond the second.
        is_beyond = max(given.get("axes", [0])) > 2 and not saved.rotate
        if given.keys() & TURNS or is_beyond or given.get("layout") == "wheel":
            given = UNTURNED | given
        flip = saved.changed(**given).mirroring(saved.mirrored_axes).flip
        return pipeline.changed(**{"flip": flip} | given)

    def space(self) -> Space:
        space = self.pipeline.with_sets(self.pipeline.space())
        self.say(space.notices)
        return space

    def mapped(self) -> Pipeline:
        """With every flag. Its view has been made, so it is known to give a map."""
        self.space()
        view, looks = self.pipeline.view(), self.given(Stage.LOOK)
        self.say(view.notices)
        looks |= looks_chosen(view, colour=looks.get("colour"), label=looks.get("label"))
        if looks.get("path"):
            self.pipeline.run(periods_along, self.pipeline.counts(), looks["path"])
        return self.pipeline.changed(**looks)

    @property
    def suffix(self) -> str:
        out: Path | None = self._flags["out"]
        return out.suffix.lower() if out else ".csv"

    def write(self, frame: Rows) -> None:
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
