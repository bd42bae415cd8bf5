"""NLTK's aligned corpora: a sentence, its translation, then a line of links, which is not read."""

import re

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.files.names import language_pair
from engine.corpus.formats.detection import LINKS
from engine.corpus.formats.rows import Rows
from engine.corpus.formats.table import Table


def read(document: Document) -> Job[list[Table]]:
    gathered = Rows(document.name)
    pair: list[str] = []
    number = 0
    for lines, progress in document.line_chunks():
        rows = []
        for line in map(str.strip, lines):
            number += 1
            if len(pair) < 2:
                pair += [line] if line and not re.fullmatch("=+", line) else []
            elif not line or LINKS.fullmatch(line):
                rows.append(pair)
                pair = []
            else:
                raise _out_of_step(document, number)
        gathered.extend(rows)
        yield progress
    if pair:
        raise _out_of_step(document, number + 1)
    languages = list(language_pair(document.path) or (None, None))
    return [Table(document.name, gathered.columns(), ["words", "mots"], languages, 0, 1)]


def _out_of_step(document: Document, line: int) -> MotamotError:
    return MotamotError(
        f"{document.name}, line {line:,}, should hold links such as 0-0 1-2.",
        "Give each pair three lines: the sentence, its translation and their links.",
    )
