import sys
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

import click

from engine.assist.documents.formats.registry import FORMATS, format_named
from engine.core.files import save_lines
from engine.core.jobs import Job, finish
from engine.corpus.read import read_lines
from engine.decode.plf import read_plf
from engine.project.project import Project
from engine.project.translating.translator import Translator
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._pipe import arriving_lines
lazy from engine.project.documents.work import open_document, require_other


@click.command()
@options.project_file
@click.argument("file", default="-")
@click.option("-o", "--output", metavar="FILE", type=options.FILE, help="Write to this file.")
@decoding.decoder
@options.setting(
    "beam_size", "Hypotheses kept in each stack. By default, the project's number.", default=None
)
@options.raw
@click.option("--rules/--no-rules", default=True, help="Apply the rules that are on.")
@click.option("--alone", is_flag=True, help="Without memory, corrections, glossary or rules.")
@click.option(
    "--format",
    "kind",
    type=options.OneOf(FORMATS),
    help="By default, that of the file's ending.",
)
@click.option("--final", is_flag=True, help="In PO and XLIFF, do not mark the drafts for review.")
@click.option("--plf", is_flag=True, help="Each line is a word graph in Moses' PLF.")
@options.encoding
@options.cluster
def command(
    project_file: Path,
    file: str,
    output: Path | None,
    decoder: str | None,
    beam_size: int | None,
    raw: bool,
    rules: bool,
    alone: bool,
    kind: str | None,
    final: bool,
    plf: bool,
    encoding: str | None,
) -> None:
    """Translate a text or a document.

    Reads FILE, or standard input, and writes a line out for each line in.
    A DOCX, SRT, PO or XLIFF file comes out as the same document with its text translated.
    """
    output = None if output == Path("-") else output
    named = kind or format_named(file)
    is_plain = named == "plain"
    if not output and named == "docx":
        raise click.UsageError("A Word document needs a file to go to: add -o OUT.docx.")
    project = Project.open(project_file)
    if beam_size:
        project = project.changed(beam_size=beam_size)
    translator = Translator(project, decoder, raw or not is_plain, not alone, rules and not alone)
    if not plf and (not is_plain or (output and translator.raw)):
        _translate_document(project, translator, file, output, encoding, kind, final)
    elif output:
        require_other(output, Path(file), project)
        batches = _translated_lines(translator, file, encoding, plf)
        finish(save_lines(chain.from_iterable(batches), output))
    else:
        for lines in _translated_lines(translator, file, encoding, plf):
            write_lines(lines)


def _translated_lines(
    translator: Translator, file: str, encoding: str | None, plf: bool
) -> Iterator[list[str]]:
    line_numbers = count(1)

    def translated(lines: list[str]) -> Job[list[str]]:
        if plf:
            return translator.graphs(map(read_plf, lines, line_numbers, strict=False))
        return translator.lines(lines)

    if file == "-":
        yield from map(finish, map(translated, arriving_lines(encoding)))
    else:
        yield run(translated(read_lines(file, encoding)))


def _translate_document(
    project: Project,
    translator: Translator,
    file: str,
    output: Path | None,
    encoding: str | None,
    kind: str | None,
    final: bool,
) -> None:
    work = run(open_document(project, file, encoding, kind, keep=False))
    if output:
        work.require_other(output)
    for warning in work.notes:
        note(warning)
    targets = run(work.translated(translator, final))
    if output:
        run(work.save(output, targets))
    else:
        sys.stdout.buffer.write(run(work.written(targets)))
        sys.stdout.flush()
    summary = f"Translated {len(targets):,} of {len(work.segments):,} segments"
    if len(targets) < len(work.segments):
        summary += "; the file had the others already"
    if work.document.format in ("po", "xliff") and not all(t.confirmed for t in targets.values()):
        summary += ". The drafts are marked for review; --final marks them as done"
    note(f"{summary}.")
