"""The formats, and which of them a file is in."""

import re
from importlib import import_module
from typing import NamedTuple

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.formats.header import find_header
from engine.corpus.formats.table import Table
from engine.corpus.limits import MAX_LINE
lazy from engine.corpus.formats import separated

LINKS = re.compile(r"\d+-\d+(\s+\d+-\d+)*")
_QUOTED = re.compile(r'"(?:[^"\t]++|"")*+"(?![^\t\r\n])')
_CELL = re.compile(rf"{_QUOTED.pattern}|[^\t\r\n]+")
# How other files begin, some of which would pass for lines of text.
_NO_CORPUS = {
    rb"SQLite format 3\0": ("a project or another database", "Give the files of the corpus."),
    rb"\{\\rtf": ("rich text (RTF)", "Save it as plain text first."),
    rb"%PDF-": ("a PDF document", "Copy its text into a plain text file first."),
    rb'\[?\s*\{\s*"[^"\n]*"\s*:': ("JSON", "Save its pairs as CSV or tab-separated text."),
}


class Format(NamedTuple):
    title: str
    module: str  # imported only when it is needed, with the libraries that it uses
    endings: tuple[str, ...] = ()


FORMATS = {
    "lines": Format("Line-parallel files", ""),
    "tsv": Format("Tab-separated text", "tabbed"),
    "bars": Format("fast_align's |||", "bars"),
    "csv": Format("CSV", "separated", (".csv",)),
    "workbook": Format("Workbook", "workbook", (".xlsx", ".xlsm", ".xlsb", ".ods")),
    "tmx": Format("TMX", "tmx", (".tmx",)),
    "xliff": Format("XLIFF", "xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff")),
    "po": Format("gettext PO", "po", (".po", ".pot")),
    "comtrans": Format("NLTK aligned corpus", "comtrans"),
}


def tables_of(document: Document, format: str) -> Job[list[Table]]:
    module = import_module(f"{__package__}.{FORMATS[format].module}")
    tables: list[Table] = yield from module.read(document)
    return tables


def checked(format: str) -> str:
    if format not in FORMATS:
        raise MotamotError(f"There is no format {format!r}.", f"Choose from {', '.join(FORMATS)}.")
    return format


def format_of(document: Document, alone: bool) -> str:
    """By content first, then by name. A file that is `alone` must hold both sides somehow."""
    if document.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    for start, (kind, remedy) in _NO_CORPUS.items():
        if re.match(start, document.data[:1000]):
            raise MotamotError(f"{document.name} is {kind}.", remedy)
    head = document.head
    top = "\n".join(head[:60])[:20_000].lstrip()
    if top.startswith("<") and (root := re.search(r"<(?:\w+:)?(tmx|xliff)[\s>]", top)):
        return root[1]
    if re.search(r'(?m)^msgid\s+"', top) and re.search(r"(?m)^msgstr", top):
        return "po"
    if _share(head, "|||") >= max(0.5, _share(head, "\t")):
        return "bars"
    for name, format in FORMATS.items():
        if document.path.suffix.lower() in format.endings:
            return name
    if _share(head, "\t") >= (0.01 if document.path.suffix.lower() == ".tsv" else 0.5):
        return "csv" if _has_quoted_header(head) or _has_spreadsheet_quotes(document) else "tsv"
    if len(head) > 2 and LINKS.fullmatch(head[2].strip()):
        links = sum(bool(LINKS.fullmatch(line.strip())) for line in head)
        if len(head) / 4 <= links <= len(head) / 3:
            return "comtrans"
    return _table_after_all(document, alone)


def _table_after_all(document: Document, alone: bool) -> str:
    """A short table under a long title, or CSV under another ending."""
    evident, regular = separated.is_evident(document), separated.is_regular(document)
    if (evident and regular) or (alone and (evident or (regular and len(document.head) > 4))):
        return "tsv" if _share(document.head, "\t") > 0.2 else "csv"
    return "lines"


def _has_quoted_header(head: list[str]) -> bool:
    """Quotes round the names of columns show that those round sentences are not text either."""
    rows = [line.split("\t") for line in head]
    header = find_header(rows)
    return bool(header and header.names_both_sides and rows[header.rows - 1][-1].startswith('"'))


def _has_spreadsheet_quotes(document: Document) -> bool:
    """Excel puts quotes round a cell with a comma, a line break or a quote, which it doubles."""
    text = document.data[:MAX_LINE].decode(document.encoding, "replace").lstrip("\ufeff")
    cells = _CELL.findall(text) if '"' in text else []
    if len(document.data) > MAX_LINE:
        del cells[-20:]  # the last is cut short, and may have had several lines
    quoted = [cell for cell in cells if '"' in cell]
    if not all(map(_QUOTED.fullmatch, quoted)):
        return False
    telling = any('""' in cell[1:-1] or "\n" in cell for cell in quoted)
    return telling or (len(quoted) > 4 and quoted == [cell for cell in cells if "," in cell])


def _share(lines: list[str], separator: str) -> float:
    """The share of the lines that have text on both sides of a separator."""
    return sum(separator in line.strip() for line in lines) / (len(lines) or 1)
