"""Read tar archives, and files compressed alone, as streams in memory."""

import bz2
import io
import lzma
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from zlib_ng import gzip_ng

from splogcore.reading.job import damaged_unless_read_as
from splogcore.reading.limits import MEGABYTE
from splogcore.reading.parts import File
from splogcore.values.errors import SplogError

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip_ng.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_MAGIC = slice(257, 262)


@contextmanager
def decompressing(file: File) -> Iterator[IO[bytes]]:
    """By its first bytes, since a browser may unpack a download and leave its name."""
    openers = (opener for start, opener in _OPENERS.items() if file.data.startswith(start))
    stream = io.BytesIO(file.data)
    with damaged_unless_read_as(f"a {file.suffix} file"):
        yield opener(stream) if (opener := next(openers, None)) else stream


def begins_as_tar(file: File) -> bool:
    with decompressing(file) as stream:
        return stream.read(_MAGIC.stop)[_MAGIC] == b"ustar"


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
