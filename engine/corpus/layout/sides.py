"""Which columns of a table are the source and the target."""

import re
from collections.abc import Sequence
from functools import reduce
from pathlib import PurePath
from typing import NamedTuple

from engine.corpus.files.names import language_pair
from engine.corpus.formats.header import TOP, find_header, header_at
from engine.corpus.formats.table import Table, code_of
from engine.corpus.lines import Lines
from engine.corpus.options import ReadOptions
from engine.corpus.reading import OtherLanguages, Unclear, named
from engine.corpus.text.languages import guess_language

_LETTER = re.compile(r"[^\W\d_]")
_NOT_A_SENTENCE = re.compile(r"CC[- ](BY|0)|https?://\S+$|[!-~]*[\d_][!-~]*$")


class Side(NamedTuple):
    columns: tuple[int, ...]  # several where they are regional forms of one language
    language: str | None

    def text(self, table: Table) -> Lines:
        def merged(first: Lines, second: Lines) -> Lines:
            return Lines.of(cell or other for cell, other in zip(first, second, strict=True))

        return reduce(merged, (table.columns[number] for number in self.columns))


def take_header(table: Table, rows: int | None) -> None:
    """Move the header, and any title above it, out of the columns."""
    if table.headings is not None:
        return
    top = table.first_rows(TOP if rows is None else rows)
    header = find_header(top) if rows is None else header_at(top, len(top) - 1) if top else None
    table.headings, table.languages = [""] * len(table.columns), [None] * len(table.columns)
    if header:
        table.header_rows, table.headings = header.rows, list(top[header.rows - 1])
        table.languages = [heading.language for heading in header.headings]
        sides = [heading.side for heading in header.headings]
        table.source, table.target = (
            sides.index(s) if sides.count(s) == 1 else None for s in (0, 1)
        )
    elif not table.line_based:  # a title may stand right above the pairs
        table.header_rows = next((n for n, row in enumerate(top) if sum(map(bool, row)) > 1), 0)
    table.columns = [column.part(table.header_rows) for column in table.columns]
    if len(set(table.languages) - {None}) > 1:  # "Source" may then say where a pair comes from
        table.source, table.target = (
            n if n is None or table.languages[n] or _holds_sentences(table, n) else None
            for n in (table.source, table.target)
        )


def choose_sides(table: Table, options: ReadOptions) -> tuple[Side, Side]:
    """By the user's columns, else by the languages asked for, else by what the file says."""
    if options.columns:
        first, second = (_named_side(table, str(name)) for name in options.columns)
        if first == second:
            raise Unclear(f"{table.name} cannot have one column on both sides.", "Choose two.")
        return (second, first) if options.swap else (first, second)
    wanted = code_of(options.source_language), code_of(options.target_language)
    sides = _stated_sides(table, options) or _text_sides(table)
    if len(sides) > 2:
        sides = _two_of(table, sides, wanted)
    first, second = sides
    if table.source in second.columns or table.target in first.columns:
        first, second = second, first
    elif table.source is None and table.target is None and first.language == "en":
        first, second = second, first  # with no direction stated, translate into English
    if options.swap:
        first, second = second, first
    seen = _apparent_languages(table, first, second) if any(wanted) else (None, None)
    if _agreement(seen[::-1], wanted) > _agreement(seen, wanted):
        first, second = second, first
    return first, second


def check_languages(table: Table, sides: tuple[Side, Side], options: ReadOptions) -> None:
    for side, asked in zip(sides, (options.source_language, options.target_language), strict=True):
        if asked and side.language and side.language != code_of(asked):
            raise _lacks(table, sides, code_of(asked))


def _agreement(seen: Sequence[str | None], wanted: Sequence[str | None]) -> int:
    return sum(bool(a and a == b) for a, b in zip(seen, wanted, strict=True))


def _apparent_languages(table: Table, *sides: Side) -> list[str | None]:
    """As stated. In a table that states none, as its text or else its name suggests."""
    if any(side.language for side in sides) or table.source is not None:
        return [side.language for side in sides]
    guessed = [guess_language(table.columns[side.columns[0]]) or None for side in sides]
    pair = language_pair(PurePath(table.name))
    if any(guessed) or not pair:
        return guessed
    return list(pair if sides[0].columns < sides[1].columns else pair[::-1])


def _named_side(table: Table, name: str) -> Side:
    key = name.strip().casefold()
    for names in (
        [str(number + 1) for number in range(len(table.columns))],
        [heading.casefold() for heading in table.headings or ()],
        table.languages,
    ):
        for wanted in (key, code_of(key)):
            if wanted and wanted in names:
                return Side((names.index(wanted),), table.languages[names.index(wanted)])
    raise Unclear(
        f"{table.name} has no column {name!r}.",
        f"Give --columns two headings, or two numbers from 1 to {len(table.columns)}.",
    )


def _stated_sides(table: Table, options: ReadOptions) -> list[Side]:
    """The columns that have a language or a side, with one language's regions taken together."""
    asked = {
        (tag or "").lower().replace("_", "-")
        for tag in (options.source_language, options.target_language)
    }
    stated = [
        n for n, code in enumerate(table.languages) if code or n in (table.source, table.target)
    ]
    if len(stated) < 3:
        return [Side((n,), table.languages[n]) for n in stated] if len(stated) == 2 else []
    headings = table.headings or []
    by_language: dict[str | None, list[int]] = {}
    for n in sorted(stated, key=lambda n: headings[n].lower() not in asked):
        by_language.setdefault(table.languages[n], []).append(n)
    if len(by_language) == 1:
        return [Side((n,), table.languages[n]) for n in stated]
    return sorted(Side(tuple(columns), code) for code, columns in by_language.items())


def _text_sides(table: Table) -> list[Side]:
    """The columns of sentences: not numbers, names, codes, credits or the odd remark."""
    step = len(table) // 500 + 1
    cells = {n: list(filter(None, column[::step])) for n, column in enumerate(table.columns)}
    numbers = [n for n in cells if cells[n] or any(table.columns[n])]
    most = max(map(len, cells.values()), default=0)
    for is_text in (
        lambda cells: len(cells) > most / 2,
        lambda cells: sum(bool(_LETTER.search(cell)) for cell in cells) > len(cells) / 2,
        lambda cells: sum(not _NOT_A_SENTENCE.match(cell) for cell in cells) > len(cells) / 2,
        lambda cells: (
            len(set(cells)) > min(len(cells) / 3, 20) and (len(set(cells)) > 1 or most < 2)
        ),
        lambda cells: any(" " in cell or not cell.isascii() for cell in cells),
    ):
        kept = [n for n in numbers if is_text(cells[n])]  # type: ignore[no-untyped-call]
        numbers = kept if len(kept) > 1 else numbers
    if len(numbers) < 2:
        raise Unclear(
            f"{table.name} has text in only one column.",
            "Give each row a sentence and its translation, or give two line-parallel files.",
        )
    return [Side((n,), table.languages[n]) for n in numbers]


def _holds_sentences(table: Table, number: int) -> bool:
    return sum(map(any, table.columns)) > 1 and Side((number,), None) in _text_sides(table)


def _two_of(table: Table, sides: list[Side], wanted: Sequence[str | None]) -> list[Side]:
    stated = any(side.language for side in sides)
    codes = [
        side.language if stated else guess_language(table.columns[side.columns[0]])
        for side in sides
    ]
    for code in filter(None, wanted):
        if stated and code not in codes:
            raise _lacks(table, sides, code)
    chosen = [side for side, code in zip(sides, codes, strict=True) if code and code in wanted]
    for side in sides:
        if (
            len(chosen) < 2
            and side not in chosen
            and {table.source, table.target} & {*side.columns}
        ):
            chosen.append(side)
    if len(chosen) == 2:
        return chosen
    if stated and len(set(codes)) == len(codes):
        raise Unclear(
            f"{table.name} holds {_listed(sides)}.",
            "Choose two with --source-language and --target-language.",
        )
    numbers = [str(side.columns[0] + 1) for side in sides]
    more = " and more" if len(numbers) > 9 else ""
    raise Unclear(
        f"{table.name} has text in columns {', '.join(numbers[:9])}{more}.",
        f"Choose the source and the target, as in --columns {numbers[0]},{numbers[1]}.",
    )


def _lacks(table: Table, sides: Sequence[Side], code: str | None) -> OtherLanguages:
    return OtherLanguages(
        f"{table.name} holds {_listed(sides)}, where {named(code)} is wanted.",
        "Choose among those with --source-language and --target-language, or name --columns.",
    )


def _listed(sides: Sequence[Side]) -> str:
    *names, last = (named(side.language) for side in sides)
    return f"{', '.join(names)} and {last}"
