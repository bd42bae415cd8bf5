"""A table's values, and the jobs that filter, sort and export them."""

import csv
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.files import replacing
from engine.core.jobs import Job, Progress
from engine.evaluate.views.blocks import inert

CHUNK = 1_000  # rows between two progress records
SORT_KEY_BYTES = 64
FEW_LETTERS = 60
_ASCII = bytes(range(128))


@dataclass(frozen=True)
class Computed:
    """Text that is worked out only for the rows that are looked at."""

    count: int
    text: Callable[[int], str]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, row: int) -> str:
        return self.text(row)


@dataclass(eq=False)
class Column:
    """A numpy array is a column of numbers, in which NaN shows as a dash. Anything else is text."""

    title: str
    values: Array | Sequence[str] | Computed
    format: str = ","  # of numbers, such as ".3f"
    width: int | None = None  # by default numbers fit their title, and text shares the rest
    _folded: list[bytes] = field(default_factory=list, init=False, repr=False)

    @property
    def numeric(self) -> bool:
        return isinstance(self.values, np.ndarray)

    def text(self, row: int) -> str:
        value = self.values[row]
        if isinstance(value, str):
            return value
        return "–" if np.isnan(value) else format(value, self.format).replace("-", "−")

    def folded(self) -> Iterator[tuple[range, bytes]]:
        """The text as it is searched and sorted: a line for each row, a chunk at a time.

        A string for each row would take thrice the memory, and hold up the garbage collector.
        """
        for number, rows in enumerate(_chunks(len(self.values))):
            if number == len(self._folded):
                lines = "\n".join(text.replace("\n", " ") for text in self._texts(rows))
                self._folded[number : number + 1] = [_key(lines)]  # two jobs may be at it
            yield rows, self._folded[number]

    def _texts(self, rows: range) -> Iterable[str]:
        if isinstance(self.values, Sequence):
            return self.values[rows.start : rows.stop]
        return map(self.text, rows)


def fold(text: str) -> str:
    # Decomposed, é sorts beside e.
    return unicodedata.normalize("NFD", text).casefold().replace("’", "'")


def _key(text: str) -> bytes:
    """`fold` in UTF-8. Most texts have few letters beyond ASCII, and those are sooner replaced."""
    data = text.encode(errors="replace").lower()
    letters = set(data.translate(None, _ASCII).decode())
    if len(letters) > FEW_LETTERS:
        return fold(text).encode(errors="replace")
    for letter in letters:
        if (folded := fold(letter)) != letter:
            data = data.replace(letter.encode(), folded.encode())
    return data


def _chunks(count: int) -> Iterator[range]:
    return (range(start, min(start + CHUNK, count)) for start in range(0, count, CHUNK))


def arrange(
    columns: Sequence[Column], rows: Array, query: str, by: int | None, descending: bool
) -> Job[Array]:
    """Of `rows`, those whose text holds the query, in the order of column `by`."""
    count = len(columns[0].values)
    if wanted := _key(query.strip()):
        found, texts = np.zeros(count, bool), [each for each in columns if not each.numeric]
        for number, column in enumerate(texts):
            for chunk, lines in column.folded():
                if wanted in lines:
                    found[chunk.start : chunk.stop] |= [wanted in x for x in lines.split(b"\n")]
                yield Progress("Searching", number * count + chunk.stop, len(texts) * count)
        rows = rows[found[rows]]
    if by is None:
        return rows
    if columns[by].numeric:
        numbers = np.asarray(columns[by].values)[rows].astype(float)
        return rows[np.argsort(-numbers if descending else numbers, kind="stable")]
    # numpy sorts bytes without the GIL, which `sorted` would hold throughout.
    keys = np.empty(count, f"S{SORT_KEY_BYTES}")
    for chunk, lines in columns[by].folded():
        keys[chunk.start : chunk.stop] = lines.split(b"\n")
        yield Progress("Sorting", chunk.stop, count)
    return rows[np.argsort(keys[rows], kind="stable")[:: -1 if descending else 1]]


def save_csv(columns: Sequence[Column], rows: Array, path: Path) -> Job[None]:
    """With a byte-order mark, by which spreadsheets know UTF-8."""
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as text,
    ):
        writer = csv.writer(text)
        writer.writerow(_cell(column.title) for column in columns)
        for chunk in _chunks(len(rows)):
            for row in rows[chunk.start : chunk.stop].tolist():
                writer.writerow(_cell(column.values[row]) for column in columns)
            yield Progress(f"Writing {path.name}", chunk.stop, len(rows))


def _cell(value: Any) -> object:
    if isinstance(value, str):
        return inert(value)
    return "" if np.isnan(value) else value
