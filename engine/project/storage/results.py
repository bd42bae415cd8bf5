"""The results of stages in a project file: an outline each, and arrays in checksummed chunks."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.checks import require
from engine.core.errors import MotamotError
from engine.core.records import flatten, rebuild
from engine.core.scratch import piled
from engine.project.storage.database import delete_entry, read_entries, reading, write_entries

CHUNK_BYTES = 1 << 20


class Result:
    """What a stage made or the user brought. One that lies in a file is read on first use."""

    def __init__(
        self,
        name: str,
        hint: Any,
        fingerprint: str,  # stands for all that went into the value
        seconds: float = 0.0,
        value: Any = None,
        path: Path | None = None,
    ) -> None:
        self.name, self.hint, self.fingerprint, self.seconds = name, hint, fingerprint, seconds
        self.path = path
        self._value = value
        self._loading = threading.Lock()

    def holds(self, value: Any) -> bool:
        return self._value is value

    def load(self) -> Any:
        with self._loading:
            if self._value is None and self.path:
                with reading(self.path) as database:
                    self._value = self._read(database)
        return self._value

    def _read(self, database: sqlite3.Connection) -> Any:
        entry = read_entries(database, "result").get(self.name)
        if not entry or entry["fingerprint"] != self.fingerprint:
            raise MotamotError(f"Another program has retrained {self.path}.", "Open it again.")
        (stored,) = database.execute(
            "SELECT total(length(data)) FROM chunks WHERE result = ?", (self.name,)
        ).fetchone()
        require(sum(entry["sizes"]) == stored, "a missing chunk")

        def read(number: int, paged: bool) -> Array:
            size = entry["sizes"][number]
            chunks = _chunks(database, self.name, number, size)
            return piled(chunks, np.uint8) if paged else _gathered(chunks, size)

        return rebuild(entry["outline"], self.hint, read)


def write_result(database: sqlite3.Connection, result: Result) -> Iterator[None]:
    """Store a result in place of its forerunner, pausing after each chunk."""
    delete_result(database, result.name)
    arrays: list[Array] = []

    def keep(array: Array) -> int:
        arrays.append(array.reshape(-1).view(np.uint8))
        return len(arrays) - 1

    entry = {
        "fingerprint": result.fingerprint,
        "seconds": result.seconds,
        "outline": flatten(result.load(), result.hint, keep),
        "sizes": [len(array) for array in arrays],
    }
    write_entries(database, "result", {result.name: entry})
    for number, array in enumerate(arrays):
        for start in range(0, len(array), CHUNK_BYTES):
            data = array[start : start + CHUNK_BYTES].data
            row = (result.name, number, start, zlib.crc32(data), data)
            database.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)", row)
            yield


def delete_result(database: sqlite3.Connection, name: str) -> None:
    delete_entry(database, "result", name)
    database.execute("DELETE FROM chunks WHERE result = ?", (name,))


def _chunks(database: sqlite3.Connection, result: str, number: int, size: int) -> Iterator[Array]:
    query = "SELECT checksum, data FROM chunks WHERE result = ? AND array = ? ORDER BY start"
    for checksum, data in database.execute(query, (result, number)):
        require(zlib.crc32(data) == checksum, "a wrong checksum")
        size -= len(data)
        yield np.frombuffer(data, np.uint8)
    require(not size, "a missing chunk")


def _gathered(chunks: Iterator[Array], size: int) -> Array:
    array, filled = np.empty(size, np.uint8), 0
    for chunk in chunks:
        array[filled : filled + len(chunk)] = chunk
        filled += len(chunk)
    return array
