"""Reading a lexicon: a word and its phones on each line, or in each row of a table."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.files.document import Document
from engine.corpus.files.unpacking import documents_at
from engine.corpus.formats.detection import format_of, tables_of
from engine.corpus.formats.rows import ROWS_AT_ONCE, Rows
from engine.corpus.formats.table import Table
from engine.corpus.lines import Lines
from engine.pronounce.lexicon import Entry, Lexicon
from engine.pronounce.model import problem_with

SAMPLE = 2_000  # the rows from which the layout is worked out
FORM = "Write each line as the word, a tab, and its phones with spaces between them."


def read_lexicon(path: str | os.PathLike[str], encoding: str | None = None) -> Job[Lexicon]:
    """All the entries of a file, a folder or an archive, each once."""
    entries: dict[Entry, None] = {}
    for document in (yield from documents_at(path, encoding)):
        for table in (yield from _tables(document)):
            entries |= dict.fromkeys((yield from _entries(table)))
    if not entries:
        raise MotamotError(f"{os.fspath(path)} holds no words with pronunciations.", FORM)
    return Lexicon(tuple(entries))


def _tables(document: Document) -> Job[list[Table]]:
    format = format_of(document, alone=True)
    if format == "tsv" and all(line.startswith('"') for line in document.head):
        format = "csv"  # quotes round every word are no part of it
    if format != "lines":
        return (yield from tables_of(document, format))
    rows = Rows(document.name)  # with no tabs, the first space ends the word, as in Kaldi
    for lines, progress in document.line_chunks():
        rows.extend([line.split("\t") if "\t" in line else line.split(None, 1) for line in lines])
        yield progress
    return [Table(document.name, rows.columns())]


def _entries(table: Table) -> Job[list[Entry]]:
    if not (columns := _columns(table)):
        return []
    words, sounds = columns
    first = _first_entry(words, sounds)
    _refuse_stray_cells(table, first)
    entries = []
    for row, (word, cell) in enumerate(zip(words[first:], sounds[first:], strict=True), first):
        if row % ROWS_AT_ONCE == 0:
            yield Progress("Reading the lexicon", row, len(table))
        entry = Entry(word, tuple(cell.strip("/[]").split()))
        if not entry.phones and entry.word[:1] in "#":  # a blank line or a comment
            continue
        if problem := problem_with(entry):
            raise MotamotError(f"{table.name}, line {row + 1:,}, {problem}.", FORM)
        entries.append(entry)
    _require_phones(table.name, entries[:SAMPLE])
    return entries


def _columns(table: Table) -> tuple[Lines, Lines] | None:
    """Of the columns that hold text, the phones have the most spaces, and the words come first."""
    letters = [sum(any(map(str.isalpha, c)) for c in column[:SAMPLE]) for column in table.columns]
    texts = [c for c, count in zip(table.columns, letters, strict=True) if 4 * count > max(letters)]
    if len(texts) < 2:
        filled = [column for column in table.columns if any(column)]
        return (filled[0], filled[1]) if len(filled) > 1 else None
    sounds = max(texts[1:] + texts[:1], key=lambda column: _spaced(column[:SAMPLE]))
    return next(column for column in texts if column is not sounds), sounds


def _spaced(cells: Sequence[str]) -> int:
    """How many cells look like phones: short pieces, with spaces between."""
    return sum(" " in cell and len(cell) < 4 * (cell.count(" ") + 1) for cell in cells)


def _first_entry(words: Sequence[str], sounds: Sequence[str]) -> int:
    """The row below any title and header. Where others have phones, those have words."""
    spelt = re.compile(r"[A-Za-z]{3}").search
    phones = Counter(phone for cell in sounds[:SAMPLE] for phone in cell.split())
    for row, (word, cell) in enumerate(zip(words[:25], sounds, strict=False)):
        if word and cell and not any(spelt(p) and phones[p] < 3 for p in cell.split()):
            return row
    return 0


def _refuse_stray_cells(table: Table, first: int) -> None:
    """A last column that hardly a row uses is a separator too many, which cuts phones off."""
    last = table.columns[-1]
    filled = len(last) - last.count("")
    if len(table.columns) > 2 and not any(last[:first]) and 0 < filled < len(last) / 20:
        row = next(row for row, cell in enumerate(last) if cell)
        raise MotamotError(f"{table.name}, line {row + 1:,}, has more cells than the rest.", FORM)


def _require_phones(name: str, entries: Sequence[Entry]) -> None:
    """Whole words taken for phones would train a model that can say nothing new."""
    phones = [phone for entry in entries for phone in entry.phones]
    long = [phone for phone in phones if sum(c.isalpha() and not _is_mark(c) for c in phone) > 2]
    if len(long) > len(phones) / 3:
        raise MotamotError(f"{name} has “{long[0][:30]}” where one phone should be.", FORM)


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter) == "Lm"  # as in tʰ and aː
