"""Excel and OpenDocument workbooks: a table for each visible sheet."""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.files.document import Document
from engine.corpus.formats.rows import MAX_COLUMNS, columns_of
from engine.corpus.formats.table import Table
from engine.corpus.limits import MAX_SHEET_CELLS, too_large


def read(document: Document) -> Job[list[Table]]:
    try:
        yield Progress(f"Opening {document.path.name}")
        _refuse_sprawling_sheets(document)
        return (yield from _sheets(document))
    except PasswordError:
        raise MotamotError(
            f"{document.name} is locked by a password.", "Save a copy without one."
        ) from None
    except MotamotError, MemoryError, GeneratorExit, KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in the library's Rust is not an Exception
        raise MotamotError(
            f"{document.name} cannot be read as a workbook ({error}).",
            "Open it in a spreadsheet and save it again, or save it as CSV.",
        ) from None


def _sheets(document: Document) -> Job[list[Table]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(document.data))
    tables = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.start:
            margin = [""] * sheet.start[1]  # so that columns keep their numbers
            rows = (margin + list(map(_text, row[:MAX_COLUMNS])) for row in sheet.iter_rows())
            name = f"{document.name}, sheet {about.name},"
            columns = yield from columns_of(name, rows, sheet.height)
            tables.append(Table(name, columns, sheet=about.name))
    return tables


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _refuse_sprawling_sheets(document: Document) -> None:
    """The library lays out the whole rectangle of a sheet: one far cell would cost gigabytes."""
    if not document.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                extents = [_excel_extent(archive.read(name))]
            elif name == "content.xml":
                extents = list(
                    map(_opendocument_extent, archive.read(name).split(b"<table:table "))
                )
            else:
                continue
            for rows, columns in extents:
                if rows * columns > MAX_SHEET_CELLS:
                    place = f"row {rows:,} and column {columns:,}"
                    raise too_large(document.name, f"has a sheet that reaches {place}")


def _excel_extent(sheet: bytes) -> tuple[int, int]:
    far = re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>', sheet)  # filled cells beyond column Z
    letters = max(far, key=lambda letters: (len(letters), letters), default=b"A")
    last = re.compile(rb'<row r="(\d+)').match(sheet, sheet.rfind(b"<row "))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(last[1]) if last else 0, columns


def _opendocument_extent(sheet: bytes) -> tuple[int, int]:
    """Rows and cells are stored once, with a count. Empty ones after the last text cost nothing."""
    used = sheet[: sheet.rfind(b"<text:p") + 1]
    rows = re.findall(rb'number-rows-repeated="(\d+)"', used)
    columns = re.findall(rb'columns-repeated="(\d+)"(?:[^>]*/><table:table-cell)?[^>/]*>', used)
    return used.count(b"<table:table-row") + sum(map(int, rows)), max(map(int, columns), default=1)
