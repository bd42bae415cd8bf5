from pathlib import Path

import click

from engine.corpus.options import ReadOptions
from engine.project.desk.desk import Desk
from engine.project.project import Project
from engine.project.reading import reading_for
from workbench.cli import _options as options
from workbench.cli._console import note
from workbench.cli._corpus_options import corpus_options
from workbench.cli._reading import read_aloud
from workbench.wording import counted


@click.command()
@options.project_file
@options.corpus_files
@options.raw
@corpus_options
def command(
    project_file: Path, corpus_files: tuple[str, ...], raw: bool, reading: ReadOptions
) -> None:
    """Add pairs as corrections, without training again.

    Each sentence comes back as it is given here, and every decoder learns from it.
    `motamot corrections` lists them, and undoes them.
    """
    desk = Desk(Project.open(project_file), raw)
    bitext = read_aloud(corpus_files, reading_for(desk.project, reading))
    pairs = list(zip(bitext.source, bitext.target, strict=True))
    new = desk.learn(pairs, origin=bitext.name)
    empty = sum(not all(map(str.strip, pair)) for pair in pairs)
    others = {"with an empty side": empty, "known or repeated": len(pairs) - empty - len(new)}
    skipped = ", ".join(f"{count:,} {reason}" for reason, count in others.items() if count)
    note(f"Learned {counted(len(new), 'pair')}{f'; left out: {skipped}' if skipped else ''}.")
