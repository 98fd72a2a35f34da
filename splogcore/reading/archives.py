"""Open archives and compressed files in memory, within the limits."""

import bz2
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO, Any

from zlib_ng import gzip_ng

from splogcore.reading.decoding import decode_names
from splogcore.reading.formats import ARCHIVES, COMPRESSED, PACKED, TAR
from splogcore.reading.limits import MEGABYTE, NESTING, Allowance, require_room
from splogcore.reading.parts import File, ReadJob, ReadOptions, ReceiptDraft, damaged_unless_read_as
from splogcore.reading.zips import CheckedZip
from splogcore.values.messages import SplogError

_JUNK = re.compile(r"(^|/)(\.(?!\.?/)|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini|Icon\r)$)")
_SMALL = 100 * MEGABYTE
_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip_ng.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_MAGIC = slice(257, 262)


def is_junk(name: str) -> bool:
    """Whether a file is hidden, or one that operating systems and Office leave in folders."""
    return bool(_JUNK.search(name))


def unpacked(files: list[File], allowance: Allowance, draft: ReceiptDraft) -> list[File]:
    """Every plain file in `files` and their archives. Nothing is kept until all are measured."""
    files = [_decompressed_if_small(file, allowance) for file in files]
    for file in files:
        _measure(file, 1, allowance)
        require_room(allowance.bytes, file.name)
    return [plain for file in files for plain in _expand(file, len(files) == 1, draft)]


@contextmanager
def reading_one(file: File, options: ReadOptions, draft: ReceiptDraft) -> Iterator[ReadJob]:
    """Read a file that comes beside a corpus, packed or not. An error is given its name."""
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
    """Ignore damage while measuring. It is reported later, when the file is read."""
    return ReceiptDraft().leaving_out_on_error("")


def _is_tar(file: File) -> bool:
    if file.suffix not in COMPRESSED.suffixes:
        return file.suffix in TAR.suffixes
    if file.stem.lower().endswith(".tar"):
        return True
    with decompressing(file) as stream:
        return stream.read(_MAGIC.stop)[_MAGIC] == b"ustar"


def _decompressed_if_small(file: File, allowance: Allowance) -> File:
    """Unpack a modest file now, so that it is not unpacked twice, once only to be measured."""
    with _minding_only_limits():
        if file.suffix in COMPRESSED.suffixes and not _is_packed(file.stem) and not _is_tar(file):
            with decompressing(file) as stream:
                data = stream.read(_SMALL)
                if not stream.read(1):
                    allowance.claim(file.name, len(data))
                    return File(file.stem, data)
    return file


def _measure(file: File, depth: int, allowance: Allowance) -> None:
    if file.suffix in ARCHIVES:
        NESTING.check(depth, file.name)
    if file.suffix in COMPRESSED.suffixes + TAR.suffixes:
        # These do not say how large they are, so they are unpacked and thrown away.
        with _minding_only_limits(), decompressing(file) as stream:
            while chunk := stream.read(4 * MEGABYTE):
                allowance.claim(file.name, len(chunk))
    with _minding_only_limits():
        for inner in _packed_inside(file, allowance):
            _measure(inner, depth + 1, allowance)


def _packed_inside(file: File, allowance: Allowance) -> Iterator[File]:
    """Yield the archives inside an archive, and spend the allowance on its other members."""
    if _is_tar(file):
        for raw_name, data in tar_members(file, _is_packed):
            allowance.claim(file.name, 0, files=1)
            if data and not is_junk(name := raw_name.decode(errors="replace")):
                yield File(name, data)
    elif file.suffix in COMPRESSED.suffixes:
        if _is_packed(file.stem):
            yield _decompressed(file)
    elif _is_packed(file.name):
        archive = CheckedZip(file)
        allowance.claim(file.name, archive.size, len(archive.members))
        for name, entry in _members(archive) if file.suffix == ".zip" else ():
            if _is_packed(name):
                with _minding_only_limits():
                    yield File(name, archive.read(entry))


def _expand(file: File, alone: bool, draft: ReceiptDraft) -> Iterator[File]:
    with draft.leaving_out_on_error(file.name):
        if _is_tar(file):
            folder = "" if alone else re.sub(r"(?i)\.tar$", "", file.stem) + "/"
            for member in _tarred(file, folder, draft):
                yield from _expand(member, False, draft)
        elif file.suffix in COMPRESSED.suffixes:
            yield from _expand(_decompressed(file), alone, draft)
        elif file.suffix == ".zip":
            archive = CheckedZip(file)
            for name, entry in _members(archive):
                path = name if alone else f"{file.stem}/{name}"
                with draft.leaving_out_on_error(path):
                    yield from _expand(File(path, archive.read(entry)), False, draft)
        else:
            yield file


def _tarred(file: File, folder: str, draft: ReceiptDraft) -> Iterator[File]:
    members: list[tuple[bytes, bytes | None]] = []
    try:
        members.extend(tar_members(file, lambda name: not is_junk(name)))
    except SplogError as error:
        draft.leave_out(f"The rest of {file.name}" if members else file.name, str(error))
    names = decode_names([name.removeprefix(b"./") for name, _ in members])
    for name, (_, data) in zip(names, members, strict=True):
        if is_junk(name):
            continue
        if data is None:
            draft.leave_out(folder + name, "It is a link, a device or a sparse file.")
        else:
            yield File(folder + name, data)


def _decompressed(file: File) -> File:
    with decompressing(file) as stream:
        return File(file.stem, stream.read())


@contextmanager
def decompressing(file: File) -> Iterator[IO[bytes]]:
    """Decompress by the first bytes, since a browser may unpack a download and leave its name."""
    openers = (opener for start, opener in _OPENERS.items() if file.data.startswith(start))
    stream = io.BytesIO(file.data)
    with damaged_unless_read_as(f"a {file.suffix} file"):
        yield opener(stream) if (opener := next(openers, None)) else stream


def tar_members(file: File, wanted: Callable[[str], bool]) -> Iterator[tuple[bytes, bytes | None]]:
    """Each name, with the content if it is wanted. A link, a device or a sparse file has None."""
    with (
        decompressing(file) as stream,
        tarfile.open(fileobj=stream, mode="r:", encoding="utf-8") as tar,
    ):
        for member in tar:
            if member.isdir():
                continue
            name = member.name.encode("utf-8", "surrogateescape")
            content = tar.extractfile(member) if member.isreg() and not member.issparse() else None
            yield name, None if content is None else content.read(-1 if wanted(member.name) else 0)
        # tarfile takes a damaged or missing header for the end.
        is_cut_short = stream.tell() < tar.offset + tarfile.BLOCKSIZE
        rest = iter(lambda: stream.read(MEGABYTE), b"")
        if is_cut_short or any(chunk.strip(b"\0") for chunk in rest):
            raise SplogError("It is damaged or cut short. Pack it again.")
