"""Line-parallel files: each is one column."""

from collections.abc import Sequence

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.files.document import Document
from engine.corpus.files.names import language_of, tag_of
from engine.corpus.formats.table import Table, code_of
from engine.corpus.lines import Lines
from engine.corpus.options import ReadOptions
from engine.corpus.reading import UnequalFiles


def read(documents: Sequence[Document], in_order: bool, options: ReadOptions) -> Job[Table]:
    """`in_order` says that the user gave the source first."""
    languages, _ = _stated(documents)
    wanted = {code_of(options.source_language), code_of(options.target_language)} - {None}
    if len(documents) > 2 and len(asked := [n for n in languages if n in wanted]) == 2:
        documents = [documents[languages.index(code)] for code in asked]
    columns = yield from _columns(documents, None)
    if len(set(map(len, columns))) > 1:
        # A carriage return that stands alone may be a stray one inside a sentence.
        others = yield from _columns(documents, "\n")
        if len(set(map(len, others))) == 1 and len(others[0]) > 1:
            columns = others
    return joined(documents, columns, in_order, options)


def joined(
    documents: Sequence[Document], columns: list[Lines], in_order: bool, options: ReadOptions
) -> Table:
    """One table of the files' columns, which must be equally long."""
    languages, sides = _stated(documents)
    if len(set(map(len, columns))) > 1:
        raise _unequal(documents, columns, languages, options)
    return Table(
        " and ".join(document.name for document in documents),
        columns,
        headings=[document.path.name for document in documents],
        languages=languages,
        source=0 if in_order else sides.index(0) if 0 in sides else None,
        line_based=True,
    )


def empty(name: str) -> MotamotError:
    return MotamotError(f"{name} is empty.", "Choose a file that holds sentences.")


def _stated(documents: Sequence[Document]) -> tuple[list[str | None], list[int | None]]:
    """The languages and the sides that the files' names state."""
    tags = [tag_of(document.path) for document in documents]
    if all(tags) and len({tag.rest for tag in tags if tag}) == 1:
        languages = [tag.language for tag in tags if tag]
        sides = [tag.side for tag in tags if tag]
    else:
        languages, sides = [language_of(document.path) for document in documents], []
    return [None] * len(documents) if len(set(languages)) == 1 else languages, sides


def _columns(documents: Sequence[Document], newline: str | None) -> Job[list[Lines]]:
    columns = []
    for document in documents:
        columns.append((yield from document.sentences(newline)))
        if not any(columns[-1]):
            raise empty(document.name)
    shortest = min(map(len, columns))
    if any(any(column.part(shortest)) for column in columns):
        return columns
    return [column.part(0, shortest) for column in columns]  # only blank lines are left over


def _unequal(
    documents: Sequence[Document],
    columns: list[Lines],
    languages: list[str | None],
    options: ReadOptions,
) -> UnequalFiles:
    other = next(n for n, column in enumerate(columns) if len(column) != len(columns[0]))
    error = UnequalFiles(
        f"{documents[0].name} has {len(columns[0])} lines, "
        f"but {documents[other].name} has {len(columns[other])}.",
        "Give each line its translation on the same line, "
        "or pair their sentences with `motamot corpus pair`.",
    )
    source, target = (other, 0) if options.swap else (0, other)
    error.texts = columns[source], columns[target]
    error.languages = (
        options.source_language or languages[source],
        options.target_language or languages[target],
    )
    return error
