"""A glossary from TSV, CSV, a workbook or TBX."""

import os
import re
from itertools import dropwhile, repeat
from typing import NamedTuple

from engine.assist.glossary.terms import Term
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.files.unpacking import documents_at
from engine.corpus.formats.detection import format_of, tables_of
from engine.corpus.formats.header import TOP, heading_of
from engine.corpus.formats.table import Table
from engine.corpus.layout.sides import check_languages, choose_sides, take_header
from engine.corpus.lines import Lines
from engine.corpus.options import DEFAULTS, ReadOptions
from engine.corpus.text.languages import unaccented
lazy from engine.assist.glossary.tbx import read_tbx

_NOTE = re.compile(r"(?i)note|comment|remar|defini|descri|context|observ")
_TERM = re.compile(r"(?i)\b(term|terme|termino|word|mot|palabra)s?\b")
_COMMENT = re.compile(r"#\s")  # OmegaT starts its glossaries with one


class Glossary(NamedTuple):
    terms: list[Term]  # one for each source term
    notes: list[str]  # what was assumed or left out


def read_glossary(*paths: str | os.PathLike[str], options: ReadOptions = DEFAULTS) -> Job[Glossary]:
    """The options' languages choose among columns that state theirs."""
    terms: dict[str, Term] = {}
    notes: list[str] = []
    for path in paths:
        for document in (yield from documents_at(path, options.encoding)):
            for table in (yield from _tables(document, options)):
                for term in _terms(table, options, notes):
                    first = terms.setdefault(term.source, term)
                    if first.target != term.target:
                        notes.append(
                            f"“{term.source}” has several translations: "
                            f"“{first.target or first.source}”, the first, is kept."
                        )
    if not terms:
        raise MotamotError(
            f"{', '.join(map(str, paths))} holds no term.",
            "Give each row a term and its translation, or nothing after a term that is to be kept.",
        )
    if kept := [f"“{term.source}”" for term in terms.values() if not term.target]:
        listed = ", ".join(kept[:5]) + (f" and {len(kept) - 5:,} more" if kept[5:] else "")
        notes.append(f"With no translation, and so left as they are: {listed}.")
    return Glossary(list(terms.values()), notes)


def _tables(document: Document, options: ReadOptions) -> Job[list[Table]]:
    format = options.format or format_of(document, alone=True)
    if format != "workbook" and re.search(r"<(\w+:)?(martif|tbx)[\s>]", "".join(document.head)):
        return [(yield from read_tbx(document, options.source_language))]
    if format == "lines":
        cut = sum(bool(re.search("[,;|]", line)) for line in document.head)
        tabbed = any("\t" in line for line in document.head)
        format = "csv" if not tabbed and cut > len(document.head) / 2 else "tsv"
    elif format == "tsv" and any(re.search(r'(^|\t)"', line) for line in document.head):
        format = "csv"  # as a spreadsheet saves it
    tables = yield from tables_of(document, format)
    sheet = (options.sheet or "").casefold()
    return [table for table in tables if sheet in ("", (table.sheet or "").casefold())]


def _terms(table: Table, options: ReadOptions, notes: list[str]) -> list[Term]:
    if not any(map(any, table.columns)):
        return []
    is_term_base = table.headings is not None
    if not is_term_base:
        _take_header(table, options.header_rows, notes)
    headings = zip(table.columns, table.headings or (), strict=True)
    remarks = [column for column, heading in headings if _NOTE.match(unaccented(heading))]
    stated = {n for n, code in enumerate(table.languages) if code} | {table.source, table.target}
    if options.columns or len(stated - {None}) > 1:
        sides = choose_sides(table, options)
        if not options.columns:
            check_languages(table, sides, options)
        sources, targets = (side.text(table) for side in sides)
    else:
        columns = [column for column in _worded_columns(table) if column not in remarks]
        sources, targets, third, *_ = *columns, *[Lines.of([""] * len(table))] * 3
        sources, targets = (targets, sources) if options.swap else (sources, targets)
        remarks.append(third)
    rows = zip(sources, targets, remarks[0] if remarks else repeat(""), strict=False)
    # In a term base, a concept that lacks the target language says nothing about it.
    return [
        Term(source, target, note)
        for source, target, note in rows
        if (target or any(map(str.isalnum, source)))
        and source
        and not _COMMENT.match(source)
        and (target or not is_term_base)
    ]


def _take_header(table: Table, rows: int | None, notes: list[str]) -> None:
    rows = _header_rows(table) if rows is None else rows
    written = [column[rows - 1] if 0 < rows <= len(column) else "" for column in table.columns]
    table.columns = [
        Lines.joined([column[: rows - 1], [_plain(heading)], column[rows:]]) if heading else column
        for column, heading in zip(table.columns, written, strict=True)
    ]
    take_header(table, rows)
    table.headings = written
    notes += [f"{table.name} has its header in row {rows}."] if rows else []


def _header_rows(table: Table) -> int:
    """Terms are as short as headings, so a header must name two different things.

    "terme, term", "source, source" and "anglais, English" are terms.
    """
    pairs = 0
    for number, row in enumerate(table.first_rows(TOP), 1):
        cells = [_plain(cell) for cell in row if cell]
        named = {heading_of(cell) if cell else "term" for cell in cells} - {None}
        codes = [cell.lower() for cell in cells if len(cell) in (2, 3)]
        if len(named) > 1 and pairs < 3 and (len(codes) < 2 or not pairs):
            return number
        pairs += len(cells) > 1
    return 0


def _plain(heading: str) -> str:
    """ "French" for "French term"."""
    return " ".join(_TERM.sub(" ", unaccented(heading).replace("_", " ")).split())


def _worded_columns(table: Table) -> list[Lines]:
    """Without the empty or numbered ones on the left."""
    return list(dropwhile(lambda cells: all(map(str.isdigit, filter(None, cells))), table.columns))
