"""A pair a line, cut at tabs. A quote is just a quote."""

from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.formats.rows import Rows
from engine.corpus.formats.table import Table


def read(document: Document, separator: str = "\t") -> Job[list[Table]]:
    rows = Rows(document.name)
    for lines, progress in document.line_chunks():
        rows.extend([line.split(separator) for line in lines])
        yield progress
    return [Table(document.name, rows.columns(), line_based=True)]
