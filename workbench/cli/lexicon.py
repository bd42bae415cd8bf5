from pathlib import Path

import click

from engine.project.project import Project
from engine.project.shortcuts import lexicon
from workbench.cli import _options as options
from workbench.cli._console import note, write_lines


@click.command()
@options.project_file
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--reverse", is_flag=True, help="Look up target words.")
@options.number("-n", "--count", default=5, help="Translations to show.")
def command(project_file: Path, words: tuple[str, ...], reverse: bool, count: int) -> None:
    """Print the best translations of source words.

    A line is the word, a translation and Model 1's t(translation | word), set apart by tabs.
    """
    project = Project.open(project_file)
    for word in words:
        translations = lexicon(project, word, reverse, count)
        write_lines(f"{word}\t{translation}\t{t:.6f}" for translation, t in translations)
        if not translations:
            side = "target" if reverse else "source"
            hint = _hint(project, word, reverse)
            note(f"“{word}” is not among the {side} words of this project.{hint}")


def _hint(project: Project, word: str, reverse: bool) -> str:
    if lexicon(project, word, not reverse, 1):
        return f" Try {'without' if reverse else 'with'} --reverse."
    return " For a phrase, try `motamot concordance`." if " " in word.strip() else ""
