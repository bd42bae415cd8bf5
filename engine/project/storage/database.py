"""The SQLite side of a project file: its schema, its transactions and what can go wrong."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from engine.core.checks import require
from engine.core.errors import MotamotError

APPLICATION_ID = int.from_bytes(b"MaMo")
FORMAT_VERSION = 1
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE entries (kind TEXT, key TEXT, value TEXT, checksum INTEGER, UNIQUE (kind, key))",
    "CREATE TABLE chunks (result TEXT, array INTEGER, start INTEGER, checksum INTEGER, data BLOB,"
    " UNIQUE (result, array, start))",
)
_WAIT_FOR_OTHER_PROGRAMS = 60  # seconds

_FAULTS = {
    "BUSY": ("Another program keeps {} busy.", "Let it finish, then try again."),
    "FULL": ("There is no room on the disk for {}.", "Free some space, or save elsewhere."),
    "READONLY": ("{} cannot be written to.", "Save it in a folder that you may write to."),
    "CANTOPEN": ("{} cannot be opened.", "Check its folder's name and permissions."),
    "IOERR": ("The disk failed to read or write {}.", "Check its free space, or use another disk."),
    "NOTADB": ("{} is not a Motamot project.", "Name a .motamot file made by training."),
}


@contextmanager
def transaction(
    path: Path, write: bool = False, create: bool = False
) -> Iterator[sqlite3.Connection]:
    """All of it happens or none. Each has a connection of its own, so any thread may call."""
    if not create and not path.is_file():
        raise MotamotError(f"There is no project {path}.", "Check the name, or train one first.")
    existed = path.exists()
    address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    try:
        with closing(
            sqlite3.connect(
                address, timeout=_WAIT_FOR_OTHER_PROGRAMS, isolation_level=None, uri=True
            )
        ) as database:
            database.execute("PRAGMA trusted_schema = OFF")
            blank = not database.execute("PRAGMA page_count").fetchone()[0]
            # SQLite takes a file of one byte for an empty one, and would write over it.
            create = create and blank and not (existed and path.stat().st_size)
            if create:
                database.execute("PRAGMA page_size = 32768")
                database.execute("PRAGMA auto_vacuum = FULL")
            elif blank:
                raise _fault("NOTADB", path)
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if create and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in SCHEMA:
                    database.execute(statement)
            _check_format(database, path)
            yield database
            database.execute("COMMIT")
    except sqlite3.Error as error:
        fault = getattr(error, "sqlite_errorname", "_").split("_")[1]
        if fault not in _FAULTS:
            raise damaged(path, error) from error
        raise _fault(fault, path) from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A transaction in which data of the wrong shape counts as damage."""
    try:
        with transaction(path) as database:
            yield database
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise damaged(path, error) from error


def damaged(path: Path | str, error: Exception | str) -> MotamotError:
    return MotamotError(
        f"{path} is damaged or cut short ({error}).",
        "Restore it from a copy, or train again into a new file.",
    )


def read_entries(
    database: sqlite3.Connection, kind: str, keys: Iterable[str] | None = None
) -> dict[str, Any]:
    """The JSON values of one kind by key, in the order in which they were last written."""
    chosen = "" if keys is None else "AND key IN (SELECT value FROM json_each(?))"
    query = f"SELECT key, value, checksum FROM entries WHERE kind = ? {chosen} ORDER BY rowid"
    arguments = (kind,) if keys is None else (kind, json.dumps(list(keys)))
    entries = {}
    for key, value, checksum in database.execute(query, arguments):
        require(checksum == _checksum(kind, key, value), "a wrong checksum")
        entries[key] = json.loads(value)
    return entries


def write_entries(database: sqlite3.Connection, kind: str, entries: dict[str, Any]) -> None:
    for key, entry in entries.items():
        value = json.dumps(entry)
        row = (kind, key, value, _checksum(kind, key, value))
        database.execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", row)


def delete_entry(database: sqlite3.Connection, kind: str, key: str) -> None:
    database.execute("DELETE FROM entries WHERE kind = ? AND key = ?", (kind, key))


def _checksum(kind: str, key: str, value: str) -> int:
    return zlib.crc32(f"{kind}\n{key}\n{value}".encode())


def _fault(name: str, path: Path) -> MotamotError:
    cause, remedy = _FAULTS[name]
    return MotamotError(cause.format(path), remedy)


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _fault("NOTADB", path)
    if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
        raise MotamotError(f"{path} was saved by a newer Motamot.", "Upgrade Motamot to open it.")
