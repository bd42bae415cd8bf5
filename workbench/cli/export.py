from pathlib import Path

import click

from engine.project.exports import EXPORTS
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import write_lines

_FORMATS = "\n".join(f"{name:<16}{export.__doc__}" for name, export in EXPORTS.items())


@click.command(epilog=f"\b\n{_FORMATS}")
@options.project_file
@click.argument("kind", metavar="FORMAT", type=options.OneOf(EXPORTS))
def command(project_file: Path, kind: str) -> None:
    """Print a part of a project for other tools to read."""
    write_lines(EXPORTS[kind](Project.open(project_file)))
