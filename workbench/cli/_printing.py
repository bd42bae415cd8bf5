"""The forms in which results are printed."""

import json
from collections.abc import Iterable
from typing import Any

from workbench.cli._console import write_lines
lazy from engine.evaluate.views.blocks import Sheet


def write_json(value: Any, one_line: bool = False) -> None:
    write_lines([json.dumps(value, indent=None if one_line else 2, ensure_ascii=False)])


def write_sheet(sheet: Sheet, as_json: bool, as_csv: bool = False) -> None:
    if as_json:
        write_json(list(sheet.rows()))
    else:
        write_lines([sheet.csv().removesuffix("\n")] if as_csv else sheet.lines())


def bracketed(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in sorted(spans, reverse=True):
        if start < end:
            text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text.strip()
