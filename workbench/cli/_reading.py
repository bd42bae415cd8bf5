"""Reading the corpora that a command is given, with notes on what was assumed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.corpus.bitext import Bitext
from engine.corpus.options import ReadOptions
from engine.corpus.read import understand
from engine.corpus.reading import Unclear
from workbench.cli._console import note, note_some, run
lazy from engine.corpus.splitting import overlap_warning


def read_aloud(files: Sequence[str], reading: ReadOptions) -> Bitext:
    understood = run(understand(*files, options=reading))
    note_some(understood.notes, "`motamot corpus show` lists them all.")
    return understood.bitext


def read_beside(files: Sequence[str], reading: ReadOptions, training: Bitext) -> Bitext:
    """Dev or test pairs, the same way round as `training`, which was read by `reading`."""
    alike = ReadOptions(
        reading.encoding, training.source_language, training.target_language, swap=reading.swap
    )
    if len(files) == 1 and (reading.columns or reading.sheet):
        with suppress(Unclear):  # then it is not laid out as the training corpus is
            return read_aloud(files, replace(alike, columns=reading.columns, sheet=reading.sheet))
    return read_aloud(files, alike)


def note_overlap(training: Bitext, unseen: Bitext, role: str) -> None:
    if warning := run(overlap_warning(training, unseen, role)):
        note(warning)


def is_project(file: str) -> bool:
    if file.lower().endswith(".motamot"):
        return True
    if not Path(file).is_file():
        return False
    with Path(file).open("rb") as opened:
        return opened.read(16) == b"SQLite format 3\0"
