"""What results are shown as. Every text in a block is plain text, never markup."""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    minor: bool = False


class Field(NamedTuple):
    """A column. One with a format holds numbers, among which NaN is a gap."""

    key: str  # in CSV and JSON
    title: str
    values: Sequence[Any] | Array
    format: str | None = None

    def text(self, row: int) -> str:
        value = self.values[row]
        if self.format is None:
            return str(value)
        return "–" if math.isnan(value) else format(value, self.format)


@dataclass(frozen=True)
class Sheet:
    fields: Sequence[Field]

    def __len__(self) -> int:
        return len(self.fields[0].values)

    def rows(self) -> Iterator[dict[str, Any]]:
        """By key, with None for a gap."""
        columns = [np.asarray(f.values).tolist() if f.format else f.values for f in self.fields]
        for row in zip(*columns, strict=True):
            yield {f.key: v if v == v else None for f, v in zip(self.fields, row, strict=True)}

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(inert(each.key) for each in self.fields)
        writer.writerows(map(inert, row.values()) for row in self.rows())
        return text.getvalue()

    def lines(self) -> list[str]:
        """As aligned plain text."""
        columns = []
        for each in self.fields:
            cells = [each.title, *map(each.text, range(len(self)))]
            justify = str.ljust if each.format is None else str.rjust
            width = max(map(len, cells))
            columns.append([justify(cell, width) for cell in cells])
        return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if risky else cell


class Series(NamedTuple):
    x: Array
    y: Array


@dataclass(frozen=True)
class Chart:
    """Curves, or, given `categories`, a group of bars for each: x then counts them from 0."""

    title: str
    x_title: str
    y_title: str
    series: Mapping[str, Series]
    categories: Sequence[str] = ()
    log_x: bool = False
    colours: Mapping[str, int] = field(default_factory=dict)  # by default, in the series' order

    def colour(self, name: str) -> int:
        return self.colours.get(name, list(self.series).index(name))


class Charts(NamedTuple):
    """Shown side by side, two to a row."""

    charts: Sequence[Chart]


class Sheets(NamedTuple):
    """Narrow ones, shown side by side."""

    sheets: Sequence[Sheet]


class Word(NamedTuple):
    gap: str  # what stands between the word before and this one
    text: str
    label: int
    place: int = 0  # among the tokens of its own side
    absent: bool = False  # a word of the reference that the output lacks


class Passage(NamedTuple):
    """A line of the test set, as several texts have it."""

    number: int
    texts: Sequence[tuple[str, Sequence[Word]]]


class Legend(NamedTuple):
    """The marks of the error classes."""


type Block = Heading | Paragraph | Sheet | Sheets | Charts | Passage | Legend
