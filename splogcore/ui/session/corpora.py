"""Where the app's corpora come from. A visitor can name only these, never a path or a URL."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path

from splogcore.embedding.models import identity_of as identity_of_model
from splogcore.latent.fitting import default_recipe
from splogcore.project_file.opening import is_project, open_project
from splogcore.reading.assembly import read_files
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import File, ReadOptions, ReceiptDraft
from splogcore.reading.samples import PREFIX, samples
from splogcore.settings.changes import described
from splogcore.settings.declared import (
    NARROWING,
    SETTINGS,
    Settings,
    Stage,
    defaults_of,
    names_of,
)
from splogcore.settings.links import NAMES
from splogcore.study.sources import Source, of_corpus, of_project, of_sample
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui.serving.memory import QUEUE, UPLOADS
from splogcore.ui.serving.uploads import Upload
from splogcore.values.arrays import fingerprint_of
from splogcore.values.corpus import Corpus, SetAside
from splogcore.values.messages import SplogError, listed

GIVEN = "given"  # the key of the corpus that the app was started on
PASTED = "pasted"  # the name, before its suffix, of text that was never a file
GONE = "That upload has expired or was forgotten. Upload the files again, or choose a sample."
_FIRST_SAMPLE = "state-of-the-union"
_MOST_NAMED = 12
_offered: dict[str, Source] = {}
_identities: dict[str, str] = {}
_given_projects: list[Path] = []
# A project holds documents that these have been applied to.
_APPLIED = [NAMES[name] for name in names_of(Stage.READ) if name not in (*NARROWING, "date_order")]


def find(key: str, is_use: bool = True) -> Source:
    """A use puts off an upload's expiry."""
    if source := _find(key, is_use):
        return source
    raise SplogError(GONE)


def is_gone(key: str, is_use: bool = True) -> bool:
    return _find(key, is_use) is None


def _find(key: str, is_use: bool) -> Source | None:
    upload = UPLOADS.get(key, is_use)
    return upload.source if upload else public().get(key)


def public() -> dict[str, Source]:
    return _offered | _samples()


def identity_of(key: str) -> str:
    """Give a hash that tells whether a public corpus is the one it was at an earlier start."""
    return _identities.get(key, key) if key in public() else ""


def applicable(source: Source, query: dict[str, str]) -> dict[str, str]:
    """A link from before a corpus was saved may say how to read the files that it came from."""
    applied = {*_APPLIED} if source.is_project else set()
    if _part_named(source.key, query.get("metadata", "")):
        applied -= {"metadata", "join-on"}
    if _part_named(source.key, query.get("vectors", "")):
        applied -= {"vectors"}
    return {name: text for name, text in query.items() if name not in applied}


def is_given(path: Path) -> bool:
    """Whether the app was started on this project, just as it is."""
    return path.resolve() in _given_projects


def first_key() -> str:
    return GIVEN if _offered else _FIRST_SAMPLE


@cache
def _samples() -> dict[str, Source]:
    """Open the samples. The catalogue says which start on the wheel, so none need be fitted."""
    return {
        name: replace(
            source := of_sample(name), defaults=source.defaults.changed(layout=sample.layout)
        )
        for name, sample in samples().items()
    }


def offer(started_on: Study) -> list[str]:
    """Open every visitor's app on this corpus. Returns notices."""
    given, findings = started_on.source, started_on.findings
    is_as_saved = (started_on.settings, findings) == (given.defaults, given.findings)
    _given_projects[:] = (
        [Path(given.inputs[0]).resolve()] if given.is_project and is_as_saved else []
    )
    # A project's own filter stays a setting. One from a flag is applied for good.
    flagged = started_on.settings.differences(given.defaults).keys() & NARROWING
    flagged = set() if flagged == {"split"} else flagged
    kept = {
        "split": started_on.settings.split,
        "model": identity_of_model(started_on.model()) or None,
    }
    opening = given.defaults.changed(**kept | defaults_of(*flagged))
    started_on = started_on.changed(**defaults_of(*{*NARROWING} - flagged))
    corpus = started_on.corpus() if flagged else started_on.uncut()
    names = [Path(name).resolve().name for name in given.inputs]
    # Visitors' exported code names the files, but never says where on this computer they are.
    inputs = given.inputs if given.sample else _as_inputs(names)
    defaults, notices = _within_the_apps_limits(opening)
    if not (given.sample or given.is_project):
        defaults = defaults.changed(**asdict(default_recipe(corpus)))
    source = replace(of_corpus(GIVEN, corpus), sample=given.sample, embedded=given.embedded)
    if not given.is_project:
        with suppress(SplogError):  # the page will say why it cannot be mapped
            suited = Study.of(source, defaults, QUEUE).with_suited_start()
            source, defaults = suited.source, suited.with_first_layout().settings
    _identities[GIVEN] = fingerprint_of(corpus.fingerprint, repr(defaults), repr(findings))
    is_as_given = findings == given.findings and not started_on.settings.arguments(Stage.READ)
    _offered[GIVEN] = replace(
        source,
        title=f"{given.title} (as started)" if given.sample else listed(names, 2),
        defaults=defaults,
        inputs=inputs if is_as_given else (),
        findings=findings,
        is_project=given.is_project,
    )
    return notices


def of_upload(upload: Upload, lost: tuple[SetAside, ...] = ()) -> tuple[Source, list[str]]:
    """Make an upload's source, with notices. The `lost` files were sent but never arrived."""

    def read(options: ReadOptions) -> Corpus:
        if is_project(names):
            return narrowed(open_project(files[0]).corpus, options)
        return read_files(files, options, ReceiptDraft(set_aside=[*lost]))

    files, names = upload.files, [file.name for file in upload.files]
    source = with_parts(
        Source(upload.key, read, upload.title, inputs=_as_inputs(names), size=upload.size)
    )
    if not is_project(names):
        return source, []
    saved = of_project(open_project(upload.files[0]))
    defaults, notices = _within_the_apps_limits(saved.defaults)
    source = replace(source, defaults=defaults, is_project=True, findings=saved.findings)
    return replace(source, embedded=saved.embedded), [*saved.notices, *notices]


def with_parts(source: Source) -> Source:
    """Let a source find the files that come after its upload."""
    file_named = partial(_part_of, source.key)
    return replace(source, file_named=file_named, path_of=lambda name: name.split("/", 1)[-1])


def name_of(part: Upload) -> str:
    """How a setting names a file that came after its corpus."""
    return f"{part.key}/{part.title}"


def _part_of(key: str, name: str) -> File:
    if not (part := _part_named(key, name)):
        raise SplogError("That file did not come with this upload. Drop that setting.")
    return part.files[0]


def _part_named(key: str, name: str) -> Upload | None:
    part, lineage = UPLOADS.get(name.partition("/")[0]), UPLOADS.lineage(key)
    return part if part and not part.owner and part.base in (one.key for one in lineage) else None


def _as_inputs(names: list[str]) -> tuple[str, ...]:
    """A few files that the command, run in their folder, would read as the app did."""
    is_few = len(set(names)) == len(names) <= _MOST_NAMED
    is_plain = not any("/" in name or name.startswith((PREFIX, f"{PASTED}.")) for name in names)
    return tuple(names) if is_few and is_plain else ()


def _within_the_apps_limits(saved: Settings) -> tuple[Settings, list[str]]:
    chosen = saved.arguments(*Stage).items()
    beyond = {name: value for name, value in chosen if not SETTINGS[name].kind.is_offered(value)}
    notice = (
        "Left at its default, as beyond what the app offers: "
        f"{listed([described(*one) for one in beyond.items()], 8, 80)}. "
        "The command opens the project as it was saved."
    )
    return replace(saved, **defaults_of(*beyond)), [notice] if beyond else []


def prepare() -> None:
    with suppress(SplogError, MemoryError):  # the page will say why
        source = find(first_key())
        study = Study.of(source, cache=QUEUE)
        if not is_large(study.counts()):  # or the page wants its leading axes first
            study.space()
