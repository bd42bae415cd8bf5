"""gettext catalogues. Fuzzy, untranslated and obsolete entries are left out."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import polib

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.files.document import Document
from engine.corpus.formats.rows import Rows
from engine.corpus.formats.table import Table, code_of

_ENTRY_STARTS = ("#", "msgid ", "msgctxt ")


def read(document: Document) -> Job[list[Table]]:
    gathered, left_out = Rows(document.name), Counter[str]()
    about: dict[str, str] = {}
    for lines, before, progress in _batches(document):
        catalogue = parsed(document, lines, before)
        about = about or catalogue.metadata
        rows = []
        for entry in catalogue:
            pairs = _pairs(entry)
            if entry.obsolete or entry.fuzzy or not pairs:
                reason = "obsolete" if entry.obsolete else "fuzzy" if pairs else "untranslated"
                left_out[reason] += 1
            else:
                rows += pairs
        gathered.extend(rows)
        yield progress
    languages = [code_of(about.get(key)) for key in ("X-Source-Language", "Language")]
    columns, headings = gathered.columns(), ["msgid", "msgstr"]
    return [Table(document.name, columns, headings, languages, 0, 1, left_out=left_out)]


def _pairs(entry: Any) -> list[tuple[str, str]]:
    forms = entry.msgstr_plural or {0: entry.msgstr}
    pairs = [(entry.msgid, forms.get(0)), (entry.msgid_plural, forms.get(1, forms.get(0)))]
    return [(source, target) for source, target in pairs if source and target]


def _batches(document: Document) -> Iterator[tuple[list[str], int, Progress]]:
    """Whole entries, a chunk at a time, so that a large catalogue can be cancelled."""
    pending: list[str] = []
    before = 0
    for lines, progress in document.line_chunks():
        starts = (n for n in range(1, len(lines)) if not lines[n - 1].strip())
        cut = next((n for n in starts if lines[n].startswith(_ENTRY_STARTS)), None)
        if pending and cut:
            yield pending + lines[:cut], before, progress
            before, pending, lines = before + len(pending) + cut, [], lines[cut:]
        pending += lines
    yield pending, before, Progress(f"Reading {document.path.name}", 1, 1)


def parsed(document: Document, lines: list[str], before: int) -> Any:
    try:
        # polib opens any text that is the name of a file, which this cannot be.
        return polib.pofile("\n".join([*lines, "\n"]), encoding="utf-8")
    except (OSError, IndexError) as error:
        found = re.search(r"line (\d+)", str(error))
        raise MotamotError(
            f"{document.name}, line {before + int(found[1] if found else 1):,}, is not valid PO.",
            "Mend the entry there, or export the file again.",
        ) from None
