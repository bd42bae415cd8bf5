"""What was understood of a corpus's files, for the user to see and to overrule."""

from dataclasses import dataclass

from engine.core.errors import MotamotError
from engine.corpus.bitext import Bitext
from engine.corpus.files.document import encoding_name
from engine.corpus.formats.detection import FORMATS
from engine.corpus.lines import Lines
from engine.corpus.text.languages import language_name


@dataclass(frozen=True)
class Column:
    heading: str  # empty where the file gives none
    language: str | None  # as the file states it
    examples: tuple[str, ...]  # its first cells


@dataclass(frozen=True)
class Part:
    """One table of a corpus: a file, a sheet, or a set of line-parallel files."""

    name: str
    format: str
    encodings: tuple[str, ...]  # none for a workbook
    columns: tuple[Column, ...]
    header_rows: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # all of its workbook's
    sides: tuple[int, int] | None = None  # the source and target columns, once they are clear
    pairs: int = 0

    @property
    def description(self) -> str:
        return ", ".join([FORMATS[self.format].title, *map(encoding_name, self.encodings)])


@dataclass(frozen=True)
class Reading:
    bitext: Bitext
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()  # a line for each thing that was assumed or not read


class Unclear(MotamotError):
    """The file was read, but the user must say which of its columns or sheets to take."""

    part: Part | None = None


class OtherLanguages(Unclear):
    """A table lacks a language that was asked for."""


class OneSide(MotamotError):
    """A file of sentences whose translation must be in another."""


class UnequalFiles(MotamotError):
    """Two files that are not line-parallel. Their sentences can still be paired."""

    texts: tuple[Lines, Lines]
    languages: tuple[str | None, str | None]


def named(code: str | None) -> str:
    return language_name(code) or code or "an unnamed language"
