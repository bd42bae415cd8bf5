"""Rows of cells, as a file gives them, turned into columns."""

from collections.abc import Iterable, Sequence
from itertools import batched, zip_longest

from engine.core.jobs import Job, Progress
from engine.corpus.files.document import tidied
from engine.corpus.limits import MAX_CELLS, check_lengths, too_large
from engine.corpus.lines import LinePile, Lines

type Row = Sequence[str]
ROWS_AT_ONCE = 4_000
MAX_COLUMNS = 256  # further ones are not read


class Rows:
    def __init__(self, name: str) -> None:
        self._name, self._count = name, 0
        self._columns: list[LinePile] = []

    def extend(self, rows: Sequence[Row]) -> None:
        """Add rows of any width. Missing cells are empty."""
        width = max(len(self._columns), min(max(map(len, rows), default=1), MAX_COLUMNS), 1)
        if width * (self._count + len(rows)) > MAX_CELLS:
            raise too_large(self._name, f"has more than {MAX_CELLS:,} cells")
        while len(self._columns) < width:
            self._columns.append(LinePile())
            self._columns[-1].add([""] * self._count)
        added = zip_longest(*rows, fillvalue="")
        for column in self._columns:
            cells = tidied(next(added, [""] * len(rows)))
            check_lengths(self._name, cells, self._count, "row")
            column.add(cells)
        self._count += len(rows)

    def columns(self) -> list[Lines]:
        return [column.lines() for column in self._columns]


def columns_of(name: str, rows: Iterable[Row], total: int | None = None) -> Job[list[Lines]]:
    gathered, done = Rows(name), 0
    for chunk in batched(rows, ROWS_AT_ONCE, strict=False):
        gathered.extend(chunk)
        yield Progress("Reading the rows", done := done + len(chunk), total)
    return gathered.columns()
