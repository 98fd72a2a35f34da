"""Open zip and gz files in memory, within the limits."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from zlib_ng import gzip_ng

from splogcore.reading.formats import ARCHIVES, PACKED
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.limits import MEGABYTE, NESTING, Allowance
from splogcore.reading.parts import File, ReadOptions, ReceiptDraft
from splogcore.reading.zips import CheckedZip
from splogcore.values.errors import SplogError

_JUNK = re.compile(r"(^|/)(\.(?!\.?/)|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini|Icon\r)$)")
_SMALL_GZ = 100 * MEGABYTE


def is_junk(name: str) -> bool:
    """Hidden files, and what operating systems and Office leave in folders."""
    return bool(_JUNK.search(name))


def unpacked(files: list[File], allowance: Allowance, draft: ReceiptDraft) -> list[File]:
    """Every plain file in `files` and their archives. Nothing is kept until all are measured."""
    files = [_gunzipped_if_small(file, allowance) for file in files]
    for file in files:
        _measure(file, 1, allowance)
    return [plain for file in files for plain in _expand(file, len(files) == 1, draft)]


@contextmanager
def reading_one(file: File, options: ReadOptions, draft: ReceiptDraft) -> Iterator[ReadJob]:
    """For a file that comes beside a corpus, packed or not. An error is given its name."""
    allowance = Allowance()
    inside, *others = unpacked([file], allowance, ReceiptDraft()) or [file]
    try:
        if others:
            raise SplogError("It holds several files. Give one.")
        yield ReadJob(inside, options, draft, allowance)
    except SplogError as error:
        raise type(error)(f"{file.name}: {error}") from error


def _members(archive: CheckedZip) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for name, entry in archive.members:
        if name and not name.endswith("/") and not is_junk(name):
            yield name, entry


def _is_packed(name: str) -> bool:
    return File(name, b"").suffix in PACKED


def _minding_only_limits() -> AbstractContextManager[None]:
    """While measuring: damage is reported later, when the file is read."""
    return ReceiptDraft().leaving_out_on_error("")


def _gunzipped_if_small(file: File, allowance: Allowance) -> File:
    """Spares a modest gz from being unpacked twice, once only to be measured."""
    if file.suffix == ".gz" and not _is_packed(file.stem):
        with _minding_only_limits(), _gz_stream(file) as stream:
            data = stream.read(_SMALL_GZ)
            if not stream.read(1):
                allowance.spend(file.name, len(data))
                return File(file.stem, data)
    return file


def _measure(file: File, depth: int, allowance: Allowance) -> None:
    if file.suffix in ARCHIVES:
        NESTING.check(depth, file.name)
    with _minding_only_limits():
        if file.suffix == ".gz":
            # A gz does not say how large it is, so it is unpacked and thrown away.
            with _gz_stream(file) as stream:
                while chunk := stream.read(4 * MEGABYTE):
                    allowance.spend(file.name, len(chunk))
            if _is_packed(file.stem):
                _measure(_gunzipped(file), depth + 1, allowance)
        elif _is_packed(file.name):
            archive = CheckedZip(file)
            allowance.spend(file.name, archive.size, len(archive.members))
            for name, entry in _members(archive) if file.suffix == ".zip" else ():
                if _is_packed(name):
                    with _minding_only_limits():
                        _measure(File(name, archive.read(entry)), depth + 1, allowance)


def _expand(file: File, alone: bool, draft: ReceiptDraft) -> Iterator[File]:
    with draft.leaving_out_on_error(file.name):
        if file.suffix == ".gz":
            yield from _expand(_gunzipped(file), alone, draft)
        elif file.suffix == ".zip":
            archive = CheckedZip(file)
            for name, entry in _members(archive):
                path = name if alone else f"{file.stem}/{name}"
                with draft.leaving_out_on_error(path):
                    yield from _expand(File(path, archive.read(entry)), False, draft)
        else:
            yield file


@contextmanager
def _gz_stream(file: File) -> Iterator[io.BufferedIOBase]:
    with damaged_unless_read_as("a .gz file"):
        yield gzip_ng.open(io.BytesIO(file.data))  # type: ignore[no-untyped-call]


def _gunzipped(file: File) -> File:
    with _gz_stream(file) as stream:
        return File(file.stem, stream.read())
