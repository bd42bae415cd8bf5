"""Arrays that grow with the corpus. A large one lies in a scratch file, mapped into memory.

Kernels index it like any other, while the system reads its pages when they are wanted and drops
them when memory is short. So only the models need room.
"""

import mmap
import os
import sys
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import DTypeLike
from platformdirs import user_cache_path

from engine.core.arrays import PIECE, Array
from engine.core.errors import MotamotError

MEMORY_BYTES = 32 * 2**20  # an array up to this size needs no file

type Paged[Kind] = Kind  # a record's field that is loaded into such an array

_maps = weakref.WeakValueDictionary[int, mmap.mmap]()  # unlike a set, any thread may list it


def scratch_folder() -> Path:
    """Not the system's temporary folder, which often lies in memory."""
    return Path(os.environ.get("MOTAMOT_SCRATCH") or user_cache_path("motamot"))


def scratch_file(buffering: int = -1) -> IO[bytes]:
    """It has no name, so that nothing is left behind even by a kill."""
    scratch_folder().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryFile(buffering=buffering, dir=scratch_folder())


def unwritable(error: OSError) -> MotamotError:
    return MotamotError(
        f"Cannot write scratch data in {scratch_folder()}: {error.strerror}.",
        "Set MOTAMOT_SCRATCH to a folder that you may write to, and that has room.",
    )


class Pile:
    """A flat array in the making. What the disk has no room for stays in memory."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype = np.dtype(dtype)
        self._held: list[Array] = []
        self._size = self._written = 0  # in bytes
        self._file: IO[bytes] | None = None
        self._refused = False

    def add(self, piece: Array) -> None:
        self._held.append(np.ascontiguousarray(piece, self._dtype))
        self._size += self._held[-1].nbytes
        if self._size > MEMORY_BYTES and not self._refused:
            try:
                self._write()
            except OSError:
                self._refused = True

    def array(self) -> Array:
        """All that was added. It may be written to."""
        written = np.empty(0, self._dtype)
        if self._file and self._written:
            pages = mmap.mmap(self._file.fileno(), self._written)
            _maps[id(pages)] = pages
            written = np.frombuffer(pages, self._dtype)
        return np.concatenate([written, *self._held]) if self._held else written

    def _write(self) -> None:
        if not self._file:
            self._file = scratch_file(buffering=0)
            weakref.finalize(self, self._file.close)  # a map has a handle of its own
        while self._held:
            rest = self._held[0].view(np.uint8)
            while len(rest):
                rest = rest[self._file.write(rest.data) :]
            self._written += self._held.pop(0).nbytes


def piled(pieces: Iterable[Array], dtype: DTypeLike) -> Array:
    pile = Pile(dtype)
    for piece in pieces:
        pile.add(piece)
    return pile.array()


def paged_zeros(size: int, dtype: DTypeLike) -> Array:
    """The zeros are written out: a full disk would else be found by a kernel, as a crash."""
    if size * np.dtype(dtype).itemsize <= MEMORY_BYTES:
        return np.zeros(size, dtype)
    zeros = np.zeros(PIECE, dtype)
    return piled((zeros[: size - first] for first in range(0, size, PIECE)), dtype)


def put_pages_away() -> None:
    """Leave every paged array to the system's file cache, until it is next used."""
    for pages in (reference() for reference in _maps.valuerefs()):
        if pages and sys.platform != "win32":  # which trims a process by itself
            pages.madvise(mmap.MADV_DONTNEED)
