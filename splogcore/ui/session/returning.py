"""The ways back to a saved study: from the list of corpora, and from a link after a restart."""

from contextlib import suppress
from dataclasses import replace

from splogcore.findings.found import Findings
from splogcore.findings.history import History, Snapshot
from splogcore.project_file.opening import open_project
from splogcore.project_file.settings import settings_from
from splogcore.settings.links import settings_in
from splogcore.study.sources import Source, of_project
from splogcore.study.steadying import Steadier
from splogcore.ui.serving.access import digest
from splogcore.ui.serving.memory import RESULTS, UPLOADS, VISITORS
from splogcore.ui.serving.visitors import Remembered, Stamp, StudyFile
from splogcore.ui.session import corpora, projects
from splogcore.ui.session.folder import Origin
from splogcore.values.messages import SplogError

FORGOTTEN: set[str] = set()  # keys. A tab that is still open must not bring them back.


def study_of(visitor: str, key: str) -> Remembered:
    """Find or begin a visitor's study. That of a sample goes on from where they left it."""
    source, studies = corpora.find(key), VISITORS.corpora_of(visitor)
    if key not in studies:
        record = _resumed(visitor, source) or _begun(visitor, source)
        studies.setdefault(key, record)
    return studies[key]


def unopened(visitor: str) -> dict[str, Stamp]:
    """The files that are not among this visitor's corpora already, the newest first."""
    in_use = _keys_by_file(visitor)
    listing = projects.FOLDER.listing() if projects.FOLDER else {}
    return {name: stamp for name, stamp in listing.items() if name not in in_use}


def key_for(visitor: str, link: str) -> str:
    """The key of the corpus that a link means. If the server has lost it, its file is opened."""
    folder = projects.FOLDER
    is_at_hand = link in corpora.public() or link in VISITORS.corpora_of(visitor)
    if not folder or is_at_hand or link in FORGOTTEN:
        return link
    origins = {name: folder.origin_of(name) for name in folder.listing()}
    known = {name: origin for name, origin in origins.items() if origin}
    linked = [name for name, origin in known.items() if link in origin.links]
    linked += [name for name, origin in known.items() if link in origin.bases]
    names = [name for name in linked if known[name].visitor == visitor]
    if corpora.is_gone(link):
        names += [name for name in origins if _key_of(visitor, name) == link] + linked
    return opened(visitor, names[0])[0] if names else link


def first_key(visitor: str) -> str:
    """What opens with no link: the first corpus, or the study that began on it and has moved on."""
    key, folder = corpora.first_key(), projects.FOLDER
    for name in folder.listing() if folder else ():
        assert folder
        origin = folder.origin_of(name)
        is_own = origin and (origin.visitor, origin.public) == (visitor, corpora.identity_of(key))
        if is_own or corpora.is_given(folder.path / name):
            with suppress(SplogError):
                return opened(visitor, name)[0]
    return key


def opened(visitor: str, name: str) -> tuple[str, list[str]]:
    """The key under which a file of the folder is now among the visitor's corpora, and notices."""
    assert projects.FOLDER
    origin = projects.FOLDER.origin_of(name)
    if origin and origin.links and (key := origin.links[-1]) in corpora.public():
        record = VISITORS.corpora_of(visitor).get(key)
        if not record and origin.public == corpora.identity_of(key):
            study_of(visitor, key)
    with projects.SAVING:
        if known := _keys_by_file(visitor).get(name):
            return known, []
        file, stamp = projects.FOLDER.read(name)
        upload = UPLOADS.add([file], visitor, key=_key_of(visitor, name))
        try:
            saved, notices = corpora.of_upload(upload)
        except SplogError:
            UPLOADS.forget(upload.key)
            raise
        # The file changes with the work, so exported code cannot count on it.
        source = replace(saved, inputs=(), findings=Findings())
        with suppress(ValueError):
            source = (
                replace(source, defaults=settings_from(origin.defaults)[0]) if origin else source
            )
        RESULTS.admit(upload.key)
        FORGOTTEN.discard(upload.key)
        upload.source = source
        record = _continued(visitor, source, saved, origin, name, stamp)
        VISITORS.corpora_of(visitor)[upload.key] = record
        return upload.key, notices


def _key_of(visitor: str, name: str) -> str:
    """Give a saved file a key that is the same at every start, so that links still lead to it."""
    return digest(f"{visitor}/{name}")[:32]


def _keys_by_file(visitor: str) -> dict[str, str]:
    return {one.file.name: key for key, one in [*VISITORS.corpora_of(visitor).items()]}


def _begun(visitor: str, source: Source) -> Remembered:
    first, upload = Snapshot(source.defaults, source.findings), UPLOADS.get(source.key)
    # A project that they uploaded has findings already, and no file that the server could reopen.
    needing_no_file = Snapshot(source.defaults) if upload and upload.owner == visitor else first
    file = StudyFile(needing_no_file)
    return Remembered(
        visitor, source.key, History((first,)), Steadier(source), file, source.findings
    )


def _resumed(visitor: str, source: Source) -> Remembered | None:
    if not (folder := projects.FOLDER) or source.key not in corpora.public():
        return None
    for name in unopened(visitor):
        origin = folder.origin_of(name)
        wanted = visitor, corpora.identity_of(source.key), (source.key,)
        if origin and (origin.visitor, origin.public, origin.links[-1:]) == wanted:
            with suppress(SplogError):  # it stays in the list, and opening it there says why
                file, stamp = folder.read(name)
                saved = of_project(open_project(file))
                return _continued(visitor, source, saved, origin, name, stamp)
    return None


def _continued(
    visitor: str, source: Source, saved: Source, origin: Origin | None, name: str, stamp: Stamp
) -> Remembered:
    """Resume a saved study, with its settings as its link had them, so the link is known again."""
    settings, steadier = saved.defaults, Steadier(source)
    if origin:
        linked, refused = settings_in(corpora.applicable(source, origin.query), source.opening)
        settings = steadier.as_chosen(settings if refused else linked)
    history = History((Snapshot(settings, saved.findings),))
    written = Snapshot(steadier.as_drawn(settings), saved.findings)
    file = StudyFile(written, name, stamp)
    if origin:
        file.links, file.bases, file.public = origin.links, origin.bases, origin.public
    return Remembered(visitor, source.key, history, steadier, file, saved.findings)
