"""Where a corpus is written, and questions to the user."""

from collections.abc import Sequence
from pathlib import Path

import click

from engine.core.errors import MotamotError
from engine.corpus.bitext import Bitext
from engine.corpus.write import WRITERS, tsv_lines, write_corpus
from workbench.cli._console import note, run, write_lines

outputs = click.option(
    "-o",
    "--output",
    "outputs",
    metavar="FILE",
    multiple=True,
    help=f"One file ({', '.join(WRITERS)}), or twice for two. - is standard output.",
)


def spare_inputs(inputs: Sequence[str], outputs: Sequence[str]) -> None:
    """What is written has lost its other columns and languages, so it replaces no original."""
    for output in filter(Path.exists, map(Path, outputs)):
        if any(map(output.samefile, filter(Path.exists, map(Path, inputs)))):
            raise MotamotError(f"{output} is a file that is to be read.", "Give -o a new name.")


def write(bitext: Bitext, outputs: tuple[str, ...]) -> None:
    if outputs in ((), ("-",)):
        write_lines(tsv_lines(bitext))
    else:
        run(write_corpus(bitext, *outputs))


def agrees(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise
        note("")
        return False  # nobody is there to answer
