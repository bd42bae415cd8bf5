"""Opening and saving a whole project file."""

from collections.abc import Sequence
from pathlib import Path

from engine.core.checks import require
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.core.records import flatten, rebuild
from engine.project.settings import Settings
from engine.project.storage.database import read_entries, reading, transaction, write_entries
from engine.project.storage.edits import Edits, write_edits
from engine.project.storage.results import Result, delete_result, write_result
from engine.project.training.pipeline import result_type


def read_project(path: Path) -> tuple[Settings, list[Result]]:
    """The settings and the list of results. No array is read yet."""
    with reading(path) as database:
        # Checksums guard what a row holds; this guards against a row's going missing.
        (verdict,) = database.execute("PRAGMA integrity_check(entries)").fetchone()
        require(verdict == "ok", "a broken index")
        stored = read_entries(database, "setting")
        require(stored, "no settings")
        # A setting that is newer than the file keeps its default.
        try:
            settings = rebuild(flatten(Settings(), Settings) | stored, Settings)
        except MotamotError as error:
            raise MotamotError(
                f"{path} needs what this Motamot lacks. {error.cause}",
                "Upgrade Motamot, or add the aligner's file with which the project was trained.",
            ) from None
        return settings, [
            Result(name, result_type(name), entry["fingerprint"], entry["seconds"], path=path)
            for name, entry in read_entries(database, "result").items()
        ]


def require_savable(path: Path) -> None:
    """Refuse now, not after a long training, a place where no project can be saved."""
    existed = path.exists()
    try:
        with transaction(path, write=True, create=True) as database:
            if settings := read_entries(database, "setting"):  # only a write shows that one may
                write_entries(database, "setting", settings)
                database.execute("ROLLBACK")
                database.execute("BEGIN")
    finally:
        if not existed:
            path.unlink(missing_ok=True)


def write_project(
    path: Path, settings: Settings, results: Sequence[Result], edits: Edits
) -> Job[None]:
    """Save in one transaction, skipping what the file already holds. Its edits are kept."""
    incoming_edits = {} if edits.path == path else edits.everything()
    existed = path.exists()
    try:
        with transaction(path, write=True, create=True) as database:
            write_entries(database, "setting", flatten(settings, Settings))
            write_edits(database, incoming_edits)
            stored = read_entries(database, "result")
            for name in stored.keys() - {result.name for result in results}:
                delete_result(database, name)
            for done, result in enumerate(results):
                if stored.get(result.name, {}).get("fingerprint") != result.fingerprint:
                    for _ in write_result(database, result):
                        yield Progress("Saving", done, len(results))
    except BaseException:
        if not existed:
            path.unlink(missing_ok=True)
        raise
    for result in results:
        result.path = path
    edits.moved_to(path)
