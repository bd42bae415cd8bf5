"""The header of a table: which row it is, and what it says of each column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.corpus.formats.rows import Row
from engine.corpus.text.languages import language_code, unaccented

TOP = 25  # the rows among which a header may stand, below any title

_SIDES = {
    **dict.fromkeys(("source", "src", "original", "origine", "origen", "input", "原文"), 0),
    **dict.fromkeys(("target", "tgt", "trg", "translation", "translated", "reference"), 1),
    **dict.fromkeys(("output", "cible", "traduction", "traduccion", "destino", "译文"), 1),
}
_FILLERS = frozenset({"text", "texte", "texto", "sentence", "sentences", "phrase", "phrases"})
_FILLERS |= {"segment", "words", "string", "column", "col", "version", "frase"}
_FILLERS |= {"language", "langue", "idioma"}


class Heading(NamedTuple):
    language: str | None = None
    side: int | None = None  # 0 for the source, 1 for the target


class Header(NamedTuple):
    rows: int  # down to the header itself
    headings: list[Heading]

    @property
    def names_both_sides(self) -> bool:
        return len(set(self.headings) - {Heading()}) > 1


def heading_of(cell: str) -> Heading | None:
    """What "fr-CA", "Source (French)" or "text_en" says. None for a cell that says other things."""
    if len(cell) > 50:
        return None
    if "(" not in cell and (code := language_code(cell)):
        return Heading(code)
    words = re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", unaccented(cell.casefold()))
    sides = [_SIDES[word] for word in words if word in _SIDES]
    rest = [word for word in words if word not in _SIDES and word not in _FILLERS]
    if len(rest) == 2 and rest[0] in ("en", "in") and len(rest[1]) > 3:  # "Texte en français"
        del rest[0]
    language = language_code(rest[0]) if len(rest) == 1 else language_code(cell)
    if not words or cell.endswith((".", "?", "!")) or (rest and not language):
        return None
    return Heading(language, sides[0] if sides else None)


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row that names the languages or sides, or else a first row that can only be a header."""
    wide = [n for n, row in enumerate(rows[:TOP]) if sum(map(bool, row)) > 1]
    for number in wide:
        header = header_at(rows, number)
        if header.names_both_sides and _labels_every_row(header, [rows[n] for n in wide]):
            return None
        languages = {heading.language for heading in header.headings} - {None}
        # Further down, "la" and "it" are more likely a pair of words than Latin and Italian.
        sure = number == wide[0] or "en" in languages or max(map(len, rows[number])) > 3
        if header.names_both_sides and sure and (number == wide[0] or len(languages) != 1):
            return header
    if wide and _stands_out(rows[wide[0]], [rows[number] for number in wide[1:]]):
        return header_at(rows, wide[0])
    return None


def header_at(rows: Sequence[Row], number: int) -> Header:
    return Header(number + 1, [heading_of(cell.strip()) or Heading() for cell in rows[number]])


def _labels_every_row(header: Header, rows: Sequence[Row]) -> bool:
    """Whether the names are columns of their own, as in "French, English, Oui., Yes."."""
    named = [n for n, heading in enumerate(header.headings) if heading != Heading()]
    cells = (row[n] if n < len(row) else "" for row in rows for n in named)
    return len(rows) > 1 and all(language_code(cell.strip()) for cell in cells)


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is all names of columns, or has a name above a column of numbers."""
    filled = list(filter(None, row))
    if filled == list(map(str, range(len(filled)))):  # as pandas numbers them
        return bool(below) and not all(cell.isdigit() for cell in below[0] if cell)
    headings = list(map(heading_of, filled))
    if all(heading == Heading() for heading in headings):
        return any(map(str.isdigit, "".join(row)))  # "sentence1", "sentence2"
    if any(len(cell.split()) > 3 for cell in row):
        return False
    names = [cell for cell in row if len(cell) > 3 and language_code(cell)]
    if len(names) == 1 and "".join(row).isascii():  # beside a language that is not listed
        return True
    return len(below) > 1 and any(
        cell[:1].isalpha() and all(other[n : n + 1] and other[n].isdigit() for other in below)
        for n, cell in enumerate(row)
    )
