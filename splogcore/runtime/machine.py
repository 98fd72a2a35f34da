"""How much memory this process may have, and how to go easy on it."""

import ctypes
import os
import platform
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_ONLY_MAPPED = 600_000_000  # address space that libraries, LLVM and threads take, but never fill
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # as in malloc.h
_TIGHT = 1_000_000_000  # under such a budget, memory is worth more than time
_MIB = 2**20


@cache
def capacity() -> int:
    """In bytes: the least of the machine's memory, the container's, and the process's own limit."""
    import psutil

    limits = [psutil.virtual_memory().total, *container_limits()]
    if limit := _address_limit():
        limits.append(limit - _ONLY_MAPPED)
    return int(min(limits))


def container_limits(root: Path = Path("/")) -> Iterator[int]:
    """Of this process's control group and those above it, in either version of them."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, kinds, group = line.split(":", 2)
            if kinds in ("", "memory"):
                own, name = Path(group.lstrip("/")), "limit_in_bytes" if kinds else "max"
                for folder in (own, *own.parents):
                    with suppress(OSError, ValueError):  # it is not mounted, or says "max"
                        file = root / "sys/fs/cgroup" / kinds / folder / f"memory.{name}"
                        yield int(file.read_text())


def tune_allocators(budget: float, keeps_scratch: bool = False) -> None:
    """Before the libraries load, so that what is freed can be used again or handed back.

    Left alone, Arrow and each thread keep a pool of their own, and `hand_back` empties neither.
    Scratch memory that is kept spares the next fit the cost of fresh pages.
    """
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if is_capped := _address_limit():  # each of these would reserve much and use little
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        threading.stack_size(2 * _MIB)
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)
        if is_capped or budget < _TIGHT:
            glibc.mallopt(_M_MMAP_THRESHOLD, _MIB)  # or freed arrays leave holes
        elif keeps_scratch:
            glibc.mallopt(_M_MMAP_THRESHOLD, 32 * _MIB)
            glibc.mallopt(_M_TRIM_THRESHOLD, 256 * _MIB)


def hand_back() -> None:
    """The allocators keep what is freed, and the next stage's large arrays cannot use it."""
    import pyarrow as pa

    pa.default_memory_pool().release_unused()
    if glibc := _glibc():
        glibc.malloc_trim(0)


def _address_limit() -> int:
    """Or 0."""
    if sys.platform != "linux":
        return 0
    import resource

    return max(resource.getrlimit(resource.RLIMIT_AS)[0], 0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
