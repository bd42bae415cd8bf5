"""The commands that describe a corpus and its faults."""

from collections.abc import Iterator

import click
import numpy as np

from engine.corpus.bitext import Bitext
from engine.corpus.options import ReadOptions
from engine.corpus.read import understand
from engine.corpus.reading import Part, named
from engine.project.project import Project
from engine.project.settings import Settings
from engine.project.survey import Survey, misfits_of, survey_of
from workbench.cli import _options as options
from workbench.cli._console import run, write_lines
from workbench.cli._corpus_options import CorpusCommand, corpus_options
from workbench.cli._reading import is_project, note_overlap, read_aloud, read_beside

EXAMPLES = 3

max_length = options.setting("max_length", "Pairs with more tokens on a side are too long.")


@click.command()
@options.corpus_files
@options.tokenized
@max_length
@corpus_options
def show(corpus_files: tuple[str, ...], reading: ReadOptions, **settings: object) -> None:
    """Show what was understood of a corpus, and its unfit pairs."""
    understood = run(understand(*corpus_files, options=reading))
    bitext = understood.bitext
    survey = run(survey_of(Project.create(bitext).changed(None, **settings)))
    write_lines([*map(_described, understood.parts), *understood.notes, f"{len(bitext):,} pairs"])
    for role, side in zip(("Source", "Target"), survey.sides, strict=True):
        sizes = f"{side.tokens:,} tokens, {side.words:,} different words"
        write_lines([f"{role}: {named(side.language)}, {sizes}"])
    write_lines(_pair(bitext, line) for line in np.flatnonzero(~survey.unfit["empty"])[:EXAMPLES])
    write_lines(unfit_lines(bitext, survey))


@click.command(cls=CorpusCommand)
@options.corpus_files
@click.option("--test", metavar="CORPUS", multiple=True, help="Say if these pairs overlap it.")
@options.number("-n", "--count", least=0, default=10, help="Unlikely pairs to show.")
@options.tokenized
@corpus_options
def check(
    corpus_files: tuple[str, ...],
    test: tuple[str, ...],
    count: int,
    tokenized: bool,
    reading: ReadOptions,
) -> None:
    """Find unlikely pairs, and where the sides slip out of step.

    CORPUS may be a project. Otherwise Model 1 is trained on it first.
    """
    if len(corpus_files) == 1 and is_project(corpus_files[0]):
        project = Project.open(corpus_files[0])
    else:
        project = Project.create(read_aloud(corpus_files, reading), Settings(tokenized=tokenized))
    misfits = run(misfits_of(project))
    bitext = project["bitext"]
    write_lines(list(map(str, misfits.slips)) or ["No line was found where the sides slip."])
    if test:
        note_overlap(bitext, read_beside(test, reading, bitext), "test")
    write_lines(["Least likely pairs:", *(_pair(bitext, n) for n in misfits.least_likely(count))])


def _described(part: Part) -> str:
    assert part.sides
    source, target = (part.columns[n].heading or f"column {n + 1}" for n in part.sides)
    return f"{part.name}: {part.description}; {source} → {target}"


def _pair(bitext: Bitext, line: int) -> str:
    both = bitext.source[line], bitext.target[line]
    texts = (text if len(text) < 90 else f"{text[:88]}…" for text in both)
    return f"{line + 1:>9}  {' ||| '.join(texts)}"


def unfit_lines(bitext: Bitext, survey: Survey) -> Iterator[str]:
    for reason, lines in survey.unfit.items():
        if lines.any():
            yield f"{reason.capitalize()}: {lines.sum():,}"
            yield from (_pair(bitext, line) for line in np.flatnonzero(lines)[:EXAMPLES])
