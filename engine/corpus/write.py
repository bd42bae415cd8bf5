"""A corpus as files that other tools read."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
lazy from html import escape
lazy from importlib.metadata import version

from engine.core.errors import MotamotError
from engine.core.files import replacing, stream_lines
from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.read import with_languages

_COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_FORMULA = re.compile(r"'*[-=+@]")


def tsv_lines(bitext: Bitext) -> Iterator[str]:
    return map("\t".join, zip(bitext.source, bitext.target, strict=True))


def bars_lines(bitext: Bitext) -> Iterator[str]:
    for number, pair in enumerate(zip(bitext.source, bitext.target, strict=True), 1):
        if any("|||" in text for text in pair):
            raise MotamotError(f"Pair {number:,} has ||| in its text.", "Write another format.")
        yield " ||| ".join(pair)


def csv_lines(bitext: Bitext) -> Iterator[str]:
    """With the mark that Excel needs, and an apostrophe before what it would run as a formula."""
    languages = {"Source": bitext.source_language, "Target": bitext.target_language}
    yield "\ufeff" + ",".join(f"{s} ({code})" if code else s for s, code in languages.items())
    for pair in zip(bitext.source, bitext.target, strict=True):
        line = io.StringIO()
        cells = (f"'{text}" if _FORMULA.match(text) else text for text in pair)
        csv.writer(line, lineterminator="", quoting=csv.QUOTE_ALL).writerow(cells)
        yield line.getvalue()


def tmx_lines(bitext: Bitext) -> Iterator[str]:
    """TMX 1.4, without the pairs that have an empty side."""
    bitext = with_languages(bitext)
    if not bitext.source_language or not bitext.target_language:
        raise MotamotError(
            "TMX must state both languages.", "Name them: --source-language, --target-language."
        )
    codes = escape(bitext.source_language), escape(bitext.target_language)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">'
    yield (
        f'<header creationtool="Motamot" creationtoolversion="{version("motamot")}" o-tmf="Motamot"'
        f' segtype="sentence" adminlang="en" srclang="{codes[0]}" datatype="plaintext"/>\n<body>'
    )
    for pair in filter(all, zip(bitext.source, bitext.target, strict=True)):
        texts = (re.sub("[\0-\x1f\ufffe\uffff]", " ", escape(text, quote=False)) for text in pair)
        variants = map('<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format, codes, texts, strict=True)
        yield f"<tu>{''.join(variants)}</tu>"
    yield "</body>\n</tmx>"


WRITERS: dict[str, Callable[[Bitext], Iterable[str]]] = {
    ".tsv": tsv_lines,
    ".txt": tsv_lines,
    ".csv": csv_lines,
    ".tmx": tmx_lines,
    ".bars": bars_lines,
}


def write_corpus(bitext: Bitext, *paths: str | os.PathLike[str]) -> Job[None]:
    """To two line-parallel files, or to one in the format of its ending, compressed or not.

    Files that are there already stay as they were unless all the writing succeeds.
    """
    files = [Path(path) for path in paths]
    if not 0 < len({file.resolve() for file in files}) == len(files) < 3:
        raise MotamotError("A corpus goes to one file or to two.", "Name one, or two that differ.")
    texts = [bitext.source, bitext.target] if len(files) == 2 else [_writer(files[0])(bitext)]
    with ExitStack() as drafts:
        for file, lines in zip(files, texts, strict=True):
            packing = import_module(_COMPRESSION.get(file.suffix.lower(), "io"))
            with packing.open(drafts.enter_context(replacing(file)), "wb") as stream:
                yield from stream_lines(lines, stream, file.name, len(bitext))


def _writer(file: Path) -> Callable[[Bitext], Iterable[str]]:
    ending = Path(file.stem if file.suffix.lower() in _COMPRESSION else file).suffix.lower()
    if ending not in WRITERS:
        raise MotamotError(
            f"The name {file.name} does not say which format to write.",
            f"End it in one of {', '.join(WRITERS)}, or name two files.",
        )
    return WRITERS[ending]
