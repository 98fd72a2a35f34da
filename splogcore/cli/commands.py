"""The commands, each a thin call into a `Study`."""

from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Any

import click
import pandas as pd

from splogcore.analysis.attribution import require_few_groups, room_to_attribute
from splogcore.analysis.chance import room_for_ring
from splogcore.analysis.questions.concordances import ORDERS
from splogcore.analysis.scoreboard import labelled_rows, scoreboard_frame
from splogcore.cli import flags
from splogcore.cli.flags import FITTING, LOOKS, OUTPUT, READING, VIEWING, flag, out_flag, output
from splogcore.cli.quick_start import SERVING, checked
from splogcore.cli.running import Run, running
from splogcore.embedding.encoder import start_with
from splogcore.export import data_files
from splogcore.export.report import OPENED_OUT, TEXTS, report_writer, room_for_report
from splogcore.export.subsets import left_out_by, saved_words, subset_writer
from splogcore.export.tables import TABLE_SUFFIXES
from splogcore.export.workbooks import room_for_workbook
from splogcore.figures.answers import figure_writer
from splogcore.figures.drawings import FIGURE_SUFFIXES
from splogcore.findings.sets import with_sets
from splogcore.latent.themes import require_count, room_for_themes
from splogcore.reading.judgements import read_judged
from splogcore.reading.parts import PROJECT_SUFFIX, File
from splogcore.reading.paths import read_bytes
from splogcore.reading.tables.columns import find_column
from splogcore.settings.declared import EMBEDDING, THEMING, Settings, Stage, preset_steps
from splogcore.study import questions
from splogcore.study.scoring import retrieval_scores, scorecards
from splogcore.transform.recipe import PRESETS
from splogcore.values.messages import SplogError

_QUESTION = [*FITTING, *flags.THEMES, *flags.SHUFFLING, *output(*FIGURE_SUFFIXES)]
_FILE: dict[str, Any] = {"required": True, "type": Path, "metavar": "FILE"}


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="splogcore")
@click.pass_context
def splog(context: click.Context) -> None:
    """Map a corpus by SVD, and see how much of each document the map loses.

    INPUT is a file, a folder, an archive, a .splog project, or sample:NAME. With no command,
    the app starts.
    """
    if context.invoked_subcommand is None:
        context.invoke(app)


def command(*options: click.Option) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command that takes INPUT. Of two `options` for one flag, the first is used.

    Its function gets a `Run`, and the values of any options that its other parameters name.
    """

    def register(function: Callable[..., None]) -> click.Command:
        def call(inputs: tuple[str, ...], **given: Any) -> None:
            own = {name: given[name] for name in signature(function).parameters if name in given}
            with running(inputs, given) as run:
                function(run, **own)

        by_flag: dict[str, click.Option] = {}
        for option in options:
            by_flag.setdefault(option.opts[0], option)
        inputs = click.Argument(["inputs"], metavar="INPUT...", nargs=-1, required=True)
        name, parameters = function.__name__.removesuffix("_command"), [inputs, *by_flag.values()]
        return splog.command(name, params=parameters, help=function.__doc__)(call)

    return register


@splog.command(params=[*SERVING, flags.flag_of("model"), *READING])
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
def app(inputs: tuple[str, ...], **given: Any) -> None:
    """Start the web app, on INPUT if it is given."""
    with running(inputs, given) as run:
        from splogcore.ui.serving.launch import launch
        from splogcore.ui.session.corpora import offer

        how = checked(given)
        if name := given["model"]:
            start_with(name, run.study.model() if inputs else "")
        if inputs:
            run.say(offer(run.study))
    launch(*how)


# From reading to a map


@command(
    flags.switch("--set-aside", "Print name and reason of all that was set aside."),
    *READING,
    *OUTPUT,
)
def read(run: Run, set_aside: bool) -> None:
    """Print id, text and the metadata."""
    corpus = with_sets(run.study.corpus(), run.study.findings.sets)
    aside = pd.DataFrame(corpus.receipt.set_aside, columns=["name", "reason"], dtype="str")
    run.write(aside if set_aside else corpus.to_frame())


@command(*flags.COUNTING, *output(".mtx"))
def count(run: Run) -> None:
    """Print id, term and count."""
    counts = run.counted(needs_vectors=False).word_counts()
    if run.suffix == ".mtx":
        run.write_files(data_files.matrix_market(counts))
    else:
        run.write(counts.to_frame())


@command(
    flags.switch("--with-text", "Add each document's text to the table."),
    *FITTING,
    *VIEWING,
    *LOOKS,
    *output(*data_files.MAP_SUFFIXES),
)
def map_command(run: Run, with_text: bool, out: Path) -> None:
    """Print id, x, y, the three shares and the metadata.

    With --out, also a picture (.svg, .pdf, .png, .html), a methods paragraph (.txt), or the code
    that gives these coordinates again (.py, .sh).
    """
    if run.suffix in TABLE_SUFFIXES:
        run.write(data_files.map_table(run.mapped(), with_text))
    else:
        run.write_files(data_files.map_files(run.mapped(), run.suffix, out.stem))


@command(*FITTING, *OUTPUT)
def spectrum(run: Run) -> None:
    """Print each dimension's singular value and share."""
    space = run.fitted().space()
    run.say(space.documents.notices)
    run.write(space.to_frame())


# Exploring. Where one asks for room before the fit, that is so that a refusal comes at once.


def _with_themes_checked(run: Run) -> Settings:
    counts, settings = run.counted().counts(), run.study.settings
    require_count(settings.themes, len(counts.features.fitted_rows), counts.corpus.noun)
    return settings


@command(
    flag("--by", "Count each theme's documents by this column.", metavar="COLUMN"),
    *FITTING,
    *flags.flags_of(*THEMING),
    *OUTPUT,
)
def themes(run: Run, by: str | None) -> None:
    """Print the wheel's themes, or with --theme the parts of one."""
    settings = _with_themes_checked(run)
    room_for_themes(*run.study.size(), settings.themes)
    run.write(run.fitted().themes(by))


@command(*FITTING, *VIEWING, *OUTPUT)
def chance(run: Run) -> None:
    """Print a map's chance ring, and the share of points beyond it."""
    settings = _with_themes_checked(run)
    room_for_ring(*run.study.size(), settings.last_axis, settings.themes)
    run.write(run.mapped().chance())


@command(
    flag("--query", "Some words, or a whole text. -word counts against.", required=True),
    flag("--top", "How many documents to list.", default=10, show_default=True),
    *FITTING,
    *OUTPUT,
)
def search(run: Run, query: str, top: int) -> None:
    """Print the documents nearest a query: id and similarity."""
    run.write(run.fitted().search(query, top))


@command(*FITTING, *VIEWING, *OUTPUT)
def diagnose(run: Run) -> None:
    """Print what may mislead on a map: code and message."""
    found = run.fitted().diagnose()
    if found.empty:
        run.say(["Nothing to report."])
    run.write(found)


# Questions


def _answer(run: Run, asked: questions.Question[Any]) -> None:
    """Write the answer's figure or its table."""
    needs_vectors = isinstance(asked, questions.CanTellApart | questions.HowMany)
    answer = run.counted(needs_vectors).answer(asked)
    run.say([answer.verdict, answer.method, *answer.notices])
    if run.suffix in FIGURE_SUFFIXES:
        run.write_files({run.suffix: figure_writer(answer, asked.title, run.suffix, asked.sides)})
    else:
        run.write(answer.table)


@command(
    flag("--a", "One side; repeatable.", multiple=True, required=True, metavar="CONDITION"),
    flag("--b", "The other side. [the rest]", multiple=True, metavar="CONDITION"),
    *_QUESTION,
)
def contrast(run: Run, a: tuple[str, ...], b: tuple[str, ...]) -> None:
    """Print the words on which two groups differ, and whether chance could give that."""
    _answer(run, questions.HowDiffer(a, b, run.care))


@command(
    flag("--over", "Dates, numbers, or position.", required=True, metavar="COLUMN"),
    flag("--term", "A word, phrase or prefix* to follow; repeatable.", multiple=True),
    flag("--by", "Follow these groups' shares.", default="", metavar="theme|COLUMN"),
    flag("--period", "Such as 10, month or decade. [what suits the span]", default=""),
    flag("--movers", "Rank every word by how it rose or fell.", is_flag=True),
    *_QUESTION,
)
def trend(run: Run, over: str, term: tuple[str, ...], by: str, period: str, movers: bool) -> None:
    """Print words' rates or groups' shares in each period, with 95% intervals."""
    _answer(run, questions.trend_question(over, term, by, period, movers, run.care))


@command(
    flag("--label-column", "The metadata column that names the groups.", required=True),
    flag("--summary", "Print only the balanced accuracy, beside chance.", is_flag=True),
    flag("--confusion", "Print where each group's documents went.", is_flag=True),
    *(option for option in _QUESTION if option not in flags.THEMES),
)
def attribute(run: Run, label_column: str, summary: bool, confusion: bool) -> None:
    """Print the two groups nearest each document, which is left out of its own."""
    counts, dimensions = run.counted().size()
    if label_column in counts.metadata:
        require_few_groups(counts.metadata[label_column][~counts.held_out])
    room_to_attribute(counts, dimensions)
    study, (apart, any_length) = run.fitted(), run.care
    if run.suffix in FIGURE_SUFFIXES:
        _answer(run, questions.CanTellApart(label_column, run.care))
    else:
        run.write(study.attribute(label_column, apart, summary, confusion, any_length=any_length))


@command(
    flag(
        "--rows groups", "The groups to count. [theme]", default="theme", metavar="theme|set|COLUMN"
    ),
    flag("--by", "Count each group by these.", default="", metavar="theme|set|COLUMN"),
    flag("--mean", "Give each group's mean of this number.", default="", metavar="COLUMN"),
    *_QUESTION,
)
def cross(run: Run, groups: str, by: str, mean: str) -> None:
    """Print how many documents each group has, by another column or with a mean."""
    _answer(run, questions.HowMany(groups, by, mean, run.care))


@command(
    flag("--term", "A word, a phrase, or a prefix*.", required=True),
    flag("--sort", "By what stands beside.", type=click.Choice(ORDERS), default=ORDERS[0]),
    *FITTING,
    *flags.THEMES,
    *OUTPUT,
)
def concordance(run: Run, term: str, sort: str) -> None:
    """Print each use of a word, with what stands left and right of it."""
    found = run.counted(needs_vectors=False).answer(questions.WhereIs(term, (), sort))
    run.say([found.verdict, *found.notices])
    if run.suffix == ".xlsx":
        room_for_workbook(len(found.places), 4)
    run.write(found.table if run.suffix == ".xlsx" else found.parts())


# Scores


@command(
    flag("--label-column", "The metadata column that agreement is scored on."),
    flag(
        "--preset presets",
        "A preset to score; repeatable. [all]",
        multiple=True,
        type=click.Choice(PRESETS),
    ),
    *FITTING,
    *VIEWING,
    *OUTPUT,
)
def compare(run: Run, label_column: str | None, presets: tuple[str, ...]) -> None:
    """Score the presets on a corpus. Step flags add a recipe of your own, as the row `own`."""
    counts, column, cards = run.counted().counts(), "", {}
    if label_column is None:
        run.say(["With no --label-column, agreement and chance are left blank."])
    else:
        column = find_column(label_column, list(counts.metadata.columns))
        labelled_rows(counts, counts.metadata[column])
    recipes = {name: preset_steps(name) for name in presets or PRESETS}
    if run.given(Stage.RECIPE) or not run.study.settings.preset:
        recipes["own"] = {}
    studies = {name: run.study.changed(**steps) for name, steps in recipes.items()}
    for name, result in scorecards(studies, column):
        if isinstance(result, str):
            run.say([f"Left out {name}. {result}"])
        else:
            cards[name] = result
    if not cards:
        raise SplogError("None of these recipes can map this corpus. Choose another preset.")
    run.write(scoreboard_frame(cards))


@command(
    flag("--queries", "A table of id and text.", **_FILE),
    flag("--qrels", "A table of query_id, doc_id and any relevance, or TREC's.", **_FILE),
    *FITTING,
    *OUTPUT,
)
def evaluate(run: Run, queries: Path, qrels: Path) -> None:
    """Print the precision of word matching and of LSA on judged queries, and of any model."""
    asked, judgements = (File(path.name, read_bytes(path)) for path in (queries, qrels))
    judged = read_judged(asked, judgements, run.study.corpus().ids)
    result = retrieval_scores(run.fitted(), judged)
    run.say([*result.notices, result.summary])
    run.write(result.to_frame())


# For other people, for other programs, or for later


@command(*FITTING, *OUTPUT)
def loadings(run: Run) -> None:
    """Print each term's loading on each axis."""
    space = run.fitted().space()
    run.say(space.terms.notices)
    run.write(data_files.loadings_frame(space))


@command(*FITTING, flags.flag_of("points"), out_flag(".tsv", required=True), flags.VERBATIM)
def projector(run: Run, verbatim: bool) -> None:
    """Write the two files that the Embedding Projector loads."""
    space, points = run.fitted().space(), run.study.settings.points
    run.say(space.cloud(points).notices)
    run.write_files(data_files.projector_pair(space, points, verbatim))


@command(
    flag("--whole/--subset", "Keep every document, or only those in the filter.", default=True),
    *FITTING,
    *VIEWING,
    *LOOKS,
    out_flag(PROJECT_SUFFIX, required=True),
)
def save(run: Run, whole: bool) -> None:
    """Write the corpus, settings and findings as a project, which any command takes as INPUT."""
    study = run.mapped()
    run.write_files({PROJECT_SUFFIX: study.project_writer() if whole else subset_writer(study)})
    if left_out := left_out_by(study):
        more = " Use --subset to keep only those." if whole else ""
        run.say([saved_words(len(study.corpus()), left_out, whole, study.corpus().piece) + more])


@command(*READING, *OUTPUT)
def sets(run: Run) -> None:
    """Print the named sets as --sets takes them: id, set, colour and note."""
    run.write(data_files.sets_table(run.study))


@command(
    flag("--title", "The report's title.", default=""),
    flag(
        "--texts",
        "How much of the documents it holds.",
        type=click.Choice(TEXTS),
        default="excerpts",
        show_default=True,
    ),
    *FITTING,
    *(option for option in VIEWING + LOOKS if option.name not in OPENED_OUT),
    out_flag(".html", required=True),
)
def report(run: Run, title: str, texts: str, preset: str | None, path: str | None) -> None:
    """Write one web page with the map, the themes, the methods, and a project's findings."""
    is_project = run.study.source.is_project
    is_laid_out = is_project or run.given(Stage.VIEW) or path
    if not (is_project or preset or run.given(Stage.COUNT, Stage.RECIPE).keys() - {*EMBEDDING}):
        run.study = run.study.with_suited_start()
        run.say(filter(None, [run.study.source.chosen_start]))
    study = run.counted()
    room_for_report(study if is_laid_out else study.changed(layout="wheel"), texts)  # the most
    study = run.mapped() if is_laid_out else run.mapped().with_first_layout()
    run.write_files({".html": report_writer(study, texts, title)})
