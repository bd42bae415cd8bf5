from pathlib import Path
from typing import Any

import click

from engine.corpus.read import read_lines
from engine.project.imported import import_ttable
from engine.project.settings import Settings
from engine.project.storage.file import require_savable
from workbench.cli import _options as options
from workbench.cli._console import run
from workbench.cli._training import save_aloud


@click.command()
@click.argument("ttable")
@click.argument("text")
@options.new_project
@options.tokenized
@options.source_language
@options.target_language
@options.encoding
def command(ttable: str, text: str, output: Path, encoding: str | None, **chosen: Any) -> None:
    """Start a project from a translation table.

    TTABLE holds t(f | e) as "e f probability" lines, with NULL for the empty word.
    TEXT is target-language text for the language model, a sentence to a line.
    """
    options.require_one_pipe(ttable, text)
    require_savable(output)
    lines = read_lines(ttable, encoding), read_lines(text, encoding)
    save_aloud(run(import_ttable(*lines, Settings(**chosen), ttable)), output)
