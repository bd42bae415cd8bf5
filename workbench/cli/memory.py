from pathlib import Path

import click

from engine.project.desk.desk import Desk
from engine.project.desk.matches import close_matches
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._printing import bracketed


@click.command()
@options.project_file
@click.argument("words", metavar="SENTENCE", nargs=-1, required=True)
@options.number("-n", "--count", default=5, help="Matches to show.")
@options.number("--least", most=100, default=50, help="The lowest percentage to show.")
@options.raw
def command(project_file: Path, words: tuple[str, ...], count: int, least: int, raw: bool) -> None:
    """Find the corrections and corpus pairs closest to a sentence.

    A line is the percentage, where it is from, the source with its [differences], and the target.
    """
    desk = Desk(Project.open(project_file), raw)
    matches = run(close_matches(desk, " ".join(words), count, least))
    write_lines(
        f"{percent}%\t{pair.place}\t{bracketed(pair.source, (d.found for d in differences))}"
        f"\t{pair.target.strip()}"
        for percent, pair, differences in matches
    )
    if not matches:
        note(f"No sentence matches by {least}% or more.")
