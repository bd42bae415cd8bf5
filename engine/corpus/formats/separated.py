"""CSV, with a comma, a semicolon, a tab or a bar between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.formats import tabbed
from engine.corpus.formats.header import find_header
from engine.corpus.formats.rows import Row, columns_of
from engine.corpus.formats.table import Table
from engine.corpus.limits import MAX_LINE

SEPARATORS = "\t|;,"  # the rarest in sentences first, to win a tie
_GUARD = re.compile(r"'(?='*[-=+@])")  # the apostrophe that keeps a cell from being a formula


def read(document: Document) -> Job[list[Table]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    separator = max(SEPARATORS, key=lambda separator: _fit(document, separator))
    has_header, share = _fit(document, separator)
    if not has_header and share < 0.3:  # one column, with the odd comma in its sentences
        separator = "\t"
    try:
        columns = yield from columns_of(document.name, _rows(document, separator))
        return [Table(document.name, columns)]
    except MotamotError:
        if separator != "\t":
            raise
    return (yield from tabbed.read(document))  # its quotes were part of the text


def is_evident(document: Document) -> bool:
    """Whether a header shows a file to be CSV. Commas alone do not: sentences have them too."""
    return any(_fit(document, separator)[0] for separator in SEPARATORS)


def is_regular(document: Document) -> bool:
    """Whether nearly all of the first rows have the same number of cells, two or more."""
    return any(_fit(document, separator)[1] > 0.9 for separator in SEPARATORS)


def _head(document: Document, separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(document.head, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _fit(document: Document, separator: str) -> tuple[bool, float]:
    """Whether this separator shows a header, and the share of rows that it cuts alike."""
    rows = _head(document, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    header = find_header(rows)
    share = max(widths.values(), default=0) / (len(rows) or 1)
    return bool(header and header.names_both_sides), share


def _rows(document: Document, separator: str) -> Iterator[Row]:
    head = _head(document, separator)
    header = find_header(head)
    widths = Counter(len(row) for row in head if len(row) > 1) or Counter([1])
    usual = max(sorted(widths), key=widths.__getitem__)
    width = max(map(len, head[: header.rows])) if header else usual
    lines = (f"{line}\n" for chunk, _ in document.line_chunks() for line in chunk)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            if "".join(row[width:]).strip():
                raise MotamotError(
                    f"{document.name}, line {start:,}, has {len(row)} cells, not {width}.",
                    f"Put quotes round any sentence that holds {separator!r}.",
                )
            yield [cell[1:] if _GUARD.match(cell) else cell for cell in row]
            start = reader.line_num + 1
    except csv.Error:
        raise MotamotError(
            f"{document.name}, line {start:,}, has a quote that does not close with its cell.",
            "Put quotes round the whole cell, and double those inside it.",
        ) from None
