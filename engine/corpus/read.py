"""From whatever files a user has to parallel text."""

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from engine.core.errors import MotamotError
from engine.core.jobs import Job, finish
from engine.corpus.bitext import Bitext
from engine.corpus.files.document import Document, tidied
from engine.corpus.files.names import are_sides, tag_of
from engine.corpus.files.unpacking import documents_at
from engine.corpus.formats.table import code_of
from engine.corpus.layout.gathering import Gatherer
from engine.corpus.layout.parts import PartReader
from engine.corpus.lines import LinePile, Lines
from engine.corpus.options import DEFAULTS, ReadOptions
from engine.corpus.reading import Reading
from engine.corpus.text.languages import guess_language

__all__ = ["ReadOptions", "bitext_of", "read_corpus", "read_lines", "read_text", "understand"]

type Source = str | os.PathLike[str]


def read_corpus(*paths: Source, options: ReadOptions = DEFAULTS) -> Job[Bitext]:
    """Two line-parallel files, or any files, folders and archives that each hold both sides."""
    return (yield from understand(*paths, options=options)).bitext


def understand(*paths: Source, options: ReadOptions = DEFAULTS) -> Job[Reading]:
    """The corpus, with what was understood of each file and what the user should be told."""
    if not paths:
        raise MotamotError("No corpus was given.", "Name one file with both sides, or two files.")
    gatherer = Gatherer(options)
    files: list[Document] = []
    waiting = []
    for path in paths:
        waiting.append((os.fspath(path), (yield from documents_at(path, options.encoding))))
    while waiting:
        name, documents = waiting.pop(0)
        if len(documents) == 1:
            files += documents
        else:
            yield from gatherer.add_files(files)
            if two_sides := bool(waiting) and are_sides(documents, waiting[0][1]):
                documents += waiting.pop(0)[1]
            yield from gatherer.add_container(name, documents, in_order=two_sides)
            files = []
    yield from gatherer.add_files(files)
    reader = PartReader(options, gatherer.notes)
    yield from reader.read(gatherer.found)
    source, target = map(Lines.joined, reader.texts)
    first, second = map(code_of, reader.languages)
    bitext = Bitext(source, target, first, second, corpus_name(paths))
    return Reading(bitext, tuple(reader.parts), tuple(reader.notes))


def read_text(*paths: Source, encoding: str | None = None) -> Job[Lines]:
    """The lines of text that has no translation: files, or all those in a folder or archive."""
    lines = LinePile()
    for path in paths:
        for document in (yield from documents_at(path, encoding)):
            for chunk, progress in document.line_chunks():
                lines.add([unicodedata.normalize("NFC", line) for line in chunk])
                yield progress
    return lines.lines()


def read_lines(path: Source, encoding: str | None = None) -> list[str]:
    return list(finish(read_text(path, encoding=encoding)))


def bitext_of(pairs: Bitext | Iterable[Any]) -> Bitext:
    """A corpus from pairs of strings, pairs of token lists, or NLTK's AlignedSents."""
    if isinstance(pairs, Bitext):
        return pairs
    sides: tuple[list[str], list[str]] = [], []
    items: Iterable[Any] = pairs
    if isinstance(pairs, Mapping):  # sentences and their translations, or else whole columns
        items = pairs.items() if all(isinstance(t, str) for t in pairs.values()) else [pairs]
    for number, pair in enumerate(items, 1):
        try:
            both = (pair.words, pair.mots) if hasattr(pair, "mots") else pair
            ordered = not isinstance(both, str | Mapping | Set)
            for side, text in zip(sides, both if ordered else (), strict=True):
                side.append(text if isinstance(text, str) else " ".join(text))
        except TypeError, ValueError:
            raise MotamotError(
                f"Item {number:,} of the corpus is not a pair of sentences.",
                "Give each as two strings, two lists of tokens, or an AlignedSent.",
            ) from None
    return Bitext(tidied(sides[0]), tidied(sides[1]))


def with_languages(bitext: Bitext) -> Bitext:
    """With any language that the files do not state guessed, as training would guess it."""
    source = bitext.source_language or guess_language(bitext.source) or None
    target = bitext.target_language or guess_language(bitext.target) or None
    return replace(bitext, source_language=source, target_language=target)


def corpus_name(paths: Sequence[Source]) -> str:
    """A short name: "senate-0" for french-senate-0.txt with english-senate-0.txt."""
    names = [Document(os.fspath(path), b"").path for path in paths]
    name = names[0].name
    tags = [tag_of(PurePath(other.name)) for other in names]
    if len(names) > 1 and tags[0] and tags[1] and tags[0].rest == tags[1].rest:
        before, _, after = tags[0].rest.partition("*")
        name = name[: len(before)] + name[len(name) - len(after) :][1:].removesuffix("txt")
    return name.strip("-_. ") or "corpus"
