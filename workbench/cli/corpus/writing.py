"""The commands that write a corpus anew."""

from pathlib import Path

import click
import numpy as np

from engine.core.errors import MotamotError
from engine.corpus.cleaning import OPTIONAL
from engine.corpus.options import ReadOptions
from engine.corpus.splitting import USUAL_SIZE, chosen, split_corpus
from engine.corpus.write import write_corpus
from engine.project.project import Project
from engine.project.survey import survey_of
from workbench.cli import _options as options
from workbench.cli._console import note, run
from workbench.cli._corpus_options import corpus_options
from workbench.cli._reading import read_aloud
from workbench.cli.corpus.looking import max_length, unfit_lines
from workbench.cli.corpus.output import outputs, spare_inputs, write

_USUAL_SIZE = f"By default, {USUAL_SIZE:,}, or a twentieth of a smaller corpus."


@click.command()
@options.corpus_files
@outputs
@corpus_options
def convert(corpus_files: tuple[str, ...], outputs: tuple[str, ...], reading: ReadOptions) -> None:
    """Write every pair of a corpus in another format.

    Without -o, prints TSV.
    """
    spare_inputs(corpus_files, outputs)
    write(read_aloud(corpus_files, reading), outputs)


@click.command()
@options.corpus_files
@outputs
@options.tokenized
@max_length
@click.option("--keep", type=options.OneOf(OPTIONAL), multiple=True, help="Keep such pairs.")
@corpus_options
def clean(
    corpus_files: tuple[str, ...],
    outputs: tuple[str, ...],
    keep: tuple[str, ...],
    reading: ReadOptions,
    **settings: object,
) -> None:
    """Write a corpus without its unfit pairs.

    Those are the empty, the overlong, the lopsided and the untranslated ones.
    Without -o, prints TSV.
    """
    spare_inputs(corpus_files, outputs)
    bitext = read_aloud(corpus_files, reading)
    further = [reason for reason in OPTIONAL if reason not in keep]
    survey = run(survey_of(Project.create(bitext).changed(None, **settings), further))
    cleaned = chosen(bitext, ~np.logical_or.reduce(list(survey.unfit.values())))
    write(cleaned, outputs)
    for line in unfit_lines(bitext, survey):
        note(line)
    note(f"Kept {len(cleaned):,} of {len(bitext):,} pairs.")


@click.command()
@options.corpus_files
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    type=options.FILE,
    required=True,
    help="The folder to write.",
)
@options.number("--dev", least=0, help=f"Pairs to tune on. {_USUAL_SIZE}")
@options.number("--test", least=0, help=f"Pairs to evaluate on. {_USUAL_SIZE}")
@options.number("--seed", least=0, default=0, help="Another seed draws other pairs.")
@corpus_options
def split(corpus_files: tuple[str, ...], output: Path, reading: ReadOptions, **sizes: int) -> None:
    """Write train.tsv, dev.tsv and test.tsv, which share no sentence."""
    parts = run(split_corpus(read_aloud(corpus_files, reading), **sizes))
    files = {output / f"{name}.tsv": part for name, part in parts._asdict().items() if len(part)}
    for file in filter(Path.exists, files):
        raise MotamotError(f"{file} is there already.", "Remove it, or name another folder.")
    output.mkdir(parents=True, exist_ok=True)
    for file, part in files.items():
        run(write_corpus(part, file))
        note(f"{file}: {len(part):,} pairs")
