from pathlib import Path

import click

from engine.core.errors import MotamotError
from engine.project.desk.desk import Desk
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import note, write_lines
from workbench.wording import counted


@click.command()
@options.project_file
@click.option("--undo", "keys", metavar="KEY", multiple=True, help="Undo this correction.")
@click.option("--undo-origin", "origin", metavar="NAME", help="Undo all that came from there.")
def command(project_file: Path, keys: tuple[str, ...], origin: str | None) -> None:
    """List the corrections in force, or undo some.

    A line is the key, time, origin, source and target, set apart by tabs. The oldest comes first.
    What is undone is printed as pairs, which `motamot learn` can read again.
    """
    desk = Desk(Project.open(project_file))
    if not keys and origin is None:
        rows = ((c.key, c.time, c.origin, c.source, c.target) for c in desk.corrections())
        write_lines(map("\t".join, rows))
        return
    undone = [c for c in desk.corrections(replaced=True) if c.key in keys or c.origin == origin]
    missing = sorted(set(keys) - {c.key for c in undone})
    if missing or not undone:
        raise MotamotError(
            f"No correction has the {f'key {missing[0]}' if missing else f'origin {origin}'}.",
            "Run this command with no option to list them.",
        )
    desk.forget(undone)
    write_lines(f"{correction.source}\t{correction.target}" for correction in undone)
    note(f"Undid {counted(len(undone), 'correction')}.")
