"""Records dealt into buckets, to be taken out a bucket at a time. What is too much goes to disk."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any, Self

import numpy as np

from engine.core.arrays import Array
from engine.core.scratch import scratch_file, unwritable

MEMORY_BYTES = 128 * 2**20


def dealt(records: Array, keys: Array, buckets: int) -> list[Array]:
    """The records of each bucket, in their order. Equal keys get the same bucket."""
    numbers = (keys % buckets).astype(np.uint16)
    ends = np.cumsum(np.bincount(numbers, minlength=buckets))
    return np.split(records.take(np.argsort(numbers, kind="stable")), ends[:-1])


class Spool:
    def __init__(self, dtype: np.dtype[Any], buckets: int) -> None:
        self._dtype = dtype
        self._held: list[list[Array]] = [[] for _ in range(buckets)]
        self._held_bytes = 0
        self._written: list[list[tuple[int, int]]] = [[] for _ in range(buckets)]  # place, bytes
        self._file: IO[bytes] | None = None
        self._reading = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            with suppress(OSError):  # of a full disk, which has been reported
                self._file.close()

    def add(self, buckets: Sequence[Array]) -> None:
        for held, records in zip(self._held, buckets, strict=True):
            held.append(records.view(np.uint8))
            self._held_bytes += records.nbytes
        if self._held_bytes > MEMORY_BYTES:
            try:
                self._write()
            except OSError as error:
                raise unwritable(error) from None

    def take(self, bucket: int) -> Array:
        """All of a bucket's records, once the last are added. Safe on any thread."""
        parts = [np.empty(0, np.uint8)]
        for place, size in self._written[bucket]:
            assert self._file
            with self._reading:
                self._file.seek(place)
                parts.append(np.frombuffer(self._file.read(size), np.uint8))
        held, self._held[bucket] = self._held[bucket], []
        return np.concatenate(parts + held).view(self._dtype)

    def _write(self) -> None:
        if not self._file:
            self._file = scratch_file()
        for held, written in zip(self._held, self._written, strict=True):
            written.append((self._file.tell(), self._file.write(np.concatenate(held).data)))
            held.clear()
        self._file.flush()
        self._held_bytes = 0
