"""Open zip and gz files in memory, within the limits."""

import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from zlib_ng import gzip_ng, zlib_ng

from splogcore.reading.decoding import decode_name
from splogcore.reading.limits import MEGABYTE, NESTING, Allowance, LimitError
from splogcore.reading.parts import Account, File
from splogcore.values.errors import SplogError

ARCHIVES = (".zip", ".gz")
_PACKAGES = (".docx", ".xlsx", ".xlsm", ".epub")  # zips under another name
# All that zipfile and gzip raise on damaged or unsupported data.
_DAMAGE: tuple[Any, ...] = (
    zipfile.BadZipFile,
    zlib.error,
    zlib_ng.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    NotImplementedError,
    ValueError,
    OverflowError,
)
_JUNK = re.compile(r"(^|/)(\.(?!\.?/)|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini|Icon\r)$)")
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_SMALL_GZ = 100 * MEGABYTE
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_junk(name: str) -> bool:
    """Hidden files, and what operating systems and Office leave in folders."""
    return bool(_JUNK.search(name))


def unpacked(files: list[File], allowance: Allowance, account: Account) -> list[File]:
    """Every plain file in `files` and their archives. Nothing is kept until all are measured."""
    files = [_gunzipped_if_small(file, allowance) for file in files]
    for file in files:
        _measure(file, 1, allowance)
    return [plain for file in files for plain in _expand(file, len(files) == 1, account)]


class Package:
    """A zip whose every member is held to the size that it claims."""

    def __init__(self, file: File) -> None:
        if file.data.startswith(_OLD_OFFICE):
            raise SplogError(
                "It is locked with a password, or in an older format. "
                f"Save an unlocked copy as {file.suffix}."
            )
        with _unless_damaged(f"It is damaged, or not really a {file.suffix} file."):
            self._archive = zipfile.ZipFile(io.BytesIO(file.data))
        self.entries = self._archive.infolist()
        self.names = {_name_of(entry): entry for entry in self.entries}

    def read(self, member: str | zipfile.ZipInfo) -> bytes:
        entry = self.names.get(member) if isinstance(member, str) else member
        if entry is None:
            raise SplogError(f"It is damaged: its part {member} is missing. Save it again.")
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise SplogError("It is locked with a password. Unlock it first.")
        # zipfile cannot bound what one read of the other methods unpacks.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SplogError("It is packed by an unusual method. Zip it again with the defaults.")
        with _unless_damaged("It is damaged inside."), self._archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)

    def repacked(self) -> bytes:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name in filter(None, self.names):
                archive.writestr(name, self.read(name))
        return stream.getvalue()


@contextmanager
def _unless_damaged(fault: str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except _DAMAGE as error:
        raise SplogError(f"{fault} Save it again.") from error


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME_FLAG and not name.isascii():
        with suppress(UnicodeEncodeError):  # newer Pythons may have found its Unicode name
            name = decode_name(name.encode("cp437"))
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _members(package: Package) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for entry in package.entries:
        name = _name_of(entry)
        if name and not name.endswith("/") and not is_junk(name):
            yield name, entry


def _is_packed(name: str) -> bool:
    return File(name, b"").suffix in ARCHIVES + _PACKAGES


@contextmanager
def _minding_only_limits() -> Iterator[None]:
    """While measuring: damage is reported later, when the file is read."""
    try:
        yield
    except LimitError:
        raise
    except SplogError:
        pass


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
            package = Package(file)
            size = sum(entry.file_size for entry in package.entries)
            allowance.spend(file.name, size, len(package.entries))
            for name, entry in _members(package) if file.suffix == ".zip" else ():
                if _is_packed(name):
                    with _minding_only_limits():
                        _measure(File(name, package.read(entry)), depth + 1, allowance)


def _expand(file: File, alone: bool, account: Account) -> Iterator[File]:
    try:
        if file.suffix == ".gz":
            yield from _expand(_gunzipped(file), alone, account)
        elif file.suffix == ".zip":
            package = Package(file)
            for name, entry in _members(package):
                path = name if alone else f"{file.stem}/{name}"
                try:
                    yield from _expand(File(path, package.read(entry)), False, account)
                except SplogError as error:
                    account.leave_out(path, str(error))
        else:
            yield file
    except SplogError as error:
        account.leave_out(file.name, str(error))


@contextmanager
def _gz_stream(file: File) -> Iterator[io.BufferedIOBase]:
    with _unless_damaged("It is damaged, or not really a .gz file."):
        yield gzip_ng.open(io.BytesIO(file.data))  # type: ignore[no-untyped-call]


def _gunzipped(file: File) -> File:
    with _gz_stream(file) as stream:
        return File(file.stem, stream.read())
