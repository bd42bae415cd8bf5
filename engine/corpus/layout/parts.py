"""From tables to the parts of one corpus, all turned the same way, with a note of each choice."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.files.document import encoding_name
from engine.corpus.formats.table import Table, code_of
from engine.corpus.layout.gathering import Found
from engine.corpus.layout.sides import Side, check_languages, choose_sides, take_header
from engine.corpus.lines import Lines
from engine.corpus.options import ReadOptions
from engine.corpus.reading import Column, OtherLanguages, Part, Unclear, named
from engine.corpus.text.languages import guess_language

EXAMPLES = 100


class PartReader:
    def __init__(self, options: ReadOptions, notes: list[str]) -> None:
        self.options, self.notes = options, notes
        self.parts: list[Part] = []
        self.texts: tuple[list[Lines], list[Lines]] = [], []
        self.languages = [options.source_language, options.target_language]

    def read(self, everything: Sequence[Found]) -> Job[None]:
        asked = self.options.source_language or self.options.target_language
        refusal: MotamotError | None = None
        for found in everything:
            for table in self._sheets(found):
                yield Progress("Choosing the columns")
                try:
                    self._add(table, found)
                except Unclear as error:
                    error.part = _described(table, found)
                    one_of_many = not found.chosen or len(found.tables) > 1
                    if not (isinstance(error, OtherLanguages) and asked and one_of_many):
                        raise
                    refusal = error
                    self.notes.append(f"Not read: {error.cause}")
        if not any(any(text) for text in self.texts[0]) or not any(map(any, self.texts[1])):
            raise refusal or _no_pairs(everything[0])
        self.notes += _doubts(self.languages, [guess_language(texts[0]) for texts in self.texts])

    def _sheets(self, found: Found) -> list[Table]:
        """The sheet asked for, or those with a header, or the only one with two columns."""
        rows = self.options.header_rows
        if found.format == "bars":  # which has no header: "original ||| translation" is a pair
            rows = rows or 0
        for table in found.tables:
            take_header(table, rows)
        if found.format != "workbook":
            return found.tables
        if self.options.sheet:
            name = self.options.sheet.casefold()
            tables = [table for table in found.tables if (table.sheet or "").casefold() == name]
        else:
            wide = [table for table in found.tables if sum(map(any, table.columns)) > 1]
            tables = [t for t in wide if any(t.languages) or t.source is not None]
            tables = tables or (wide if len(wide) == 1 else [] if wide else found.tables[:1])
            self.notes += [
                f"Not read: {t.name.rstrip(',')}." for t in found.tables if t not in tables
            ]
        if found.tables and not tables:
            sheets = ", ".join(table.sheet or "" for table in found.tables)
            error = Unclear(
                f"{found.documents[0].name} has the sheets {sheets}.", "Choose one with --sheet."
            )
            error.part = replace(_described(found.tables[0], found), sheet=None)
            raise error
        return tables

    def _add(self, table: Table, found: Found) -> None:
        if table.left_out:
            counts = ", ".join(f"{count:,} {reason}" for reason, count in table.left_out.items())
            self.notes.append(f"{table.name} has entries that were left out: {counts}.")
        if not any(map(any, table.columns)):
            self.notes.append(f"{table.name} holds no pairs.")
            return
        sides = choose_sides(table, self._options_now())
        # A name says less than a header: "it-support.txt" need not be Italian.
        by_name_alone = found.format == "lines" and found.chosen and not self.parts
        if not self.options.columns and not by_name_alone:
            source, target = self.languages
            check_languages(table, sides, ReadOptions(None, source, target))
        texts = [side.text(table) for side in sides]
        if not table.line_based and not (all(texts[0]) or all(texts[1])):
            filled = [bool(source or target) for source, target in zip(*texts, strict=True)]
            texts = [Lines.of(compress(text, filled)) for text in texts]
        for n, side in enumerate(sides):
            self.texts[n].append(texts[n])
            self.languages[n] = self.languages[n] or side.language
        columns = sides[0].columns[0], sides[1].columns[0]
        self.parts.append(replace(_described(table, found), sides=columns, pairs=len(texts[0])))
        self.notes += _notes(table, sides, found)

    def _options_now(self) -> ReadOptions:
        """Later parts turn the same way as the first, by its languages, stated or apparent."""
        if not self.parts:
            return self.options
        source, target = (
            language or guess_language(texts[0]) or None
            for language, texts in zip(self.languages, self.texts, strict=True)
        )
        return replace(self.options, source_language=source, target_language=target)


def _described(table: Table, found: Found) -> Part:
    columns = zip(table.headings or (), table.languages, table.columns, strict=False)
    documents = () if found.format == "workbook" else found.documents
    return Part(
        table.name.rstrip(","),
        found.format,
        tuple(dict.fromkeys(document.encoding for document in documents)),
        tuple(Column(heading, code, cells[:EXAMPLES]) for heading, code, cells in columns),
        table.header_rows,
        table.sheet,
        tuple(other.sheet for other in found.tables if other.sheet),
    )


def _notes(table: Table, sides: tuple[Side, Side], found: Found) -> list[str]:
    """What a user might not expect of the way in which a table was read."""
    notes = [
        f"{document.name} was read as {encoding_name(document.encoding)}."
        for document in (() if found.format == "workbook" else found.documents)
        if not document.given_encoding and not document.encoding.startswith("utf")
    ]
    if table.header_rows:
        notes.append(f"{table.name} has a title or header down to row {table.header_rows}.")
    if sides[0].columns > sides[1].columns:
        source, target = (
            named(side.language) if side.language else f"column {side.columns[0] + 1}"
            for side in sides
        )
        notes.append(f"{table.name}: {source} is the source, and {target} the target.")
    for number, *_ in (side.columns for side in sides):
        if "".join(table.columns[number][:EXAMPLES]).isdigit():
            notes.append(f"{table.name} has numbers, not sentences, in column {number + 1}.")
    for number, cells in enumerate(table.columns):
        if found.format == "tsv" and number not in sides[0].columns + sides[1].columns:
            count = len(cells) - cells.count("")
            if 0 < count < len(cells) / 2 and not (table.headings or [])[number]:
                line = table.header_rows + 1 + next(n for n, cell in enumerate(cells) if cell)
                notes.append(
                    f"{table.name} has text after a further tab on {count:,} of its lines, "
                    f"from line {line:,}. That text was not read."
                )
    return notes


def _doubts(stated: Sequence[str | None], seen: Sequence[str]) -> list[str]:
    """Signs that the wrong files were given, or that their languages are named wrongly."""
    codes = [code_of(tag) for tag in stated]
    if seen[0] and seen[0] == seen[1] and not (codes[0] and codes[0] == codes[1]):
        return [f"Both sides look like {named(seen[0])}. Check that one translates the other."]
    return [
        f"The {role} is said to be {named(code)}, but looks like {named(guess)}."
        for role, code, guess in zip(("source", "target"), codes, seen, strict=True)
        if guess and code != guess and code in ("en", "fr", "es", "zh")
    ]


def _no_pairs(found: Found) -> MotamotError:
    return MotamotError(
        f"{found.documents[0].name} holds no sentence with a translation.",
        "Check that it is the right file, and that it has been translated.",
    )
