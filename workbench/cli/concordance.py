from pathlib import Path

import click

from engine.project.desk.concordance import concordance
from engine.project.desk.desk import Desk
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._printing import bracketed
from workbench.wording import counted


@click.command()
@options.project_file
@click.argument("words", metavar="PHRASE", nargs=-1, required=True)
@click.option("--reverse", is_flag=True, help="Look up a phrase of the target language.")
@options.number("-n", "--count", default=10, help="Translations to show.")
@options.number("--examples", least=0, default=3, help="Examples to show for each.")
@options.raw
def command(
    project_file: Path, words: tuple[str, ...], reverse: bool, count: int, examples: int, raw: bool
) -> None:
    """Show how the corpus and the corrections translate a phrase.

    A line with a count and a translation is followed by examples, with both [marked].
    """
    phrase = " ".join(words)
    found = run(concordance(Desk(Project.open(project_file), raw), phrase, reverse))
    for rendering in found.renderings[:count]:
        write_lines([f"{len(rendering.hits)}\t{rendering.text or '(not linked)'}"])
        write_lines(
            f"\t{pair.place}\t{bracketed(pair.source, ours)}\t{bracketed(pair.target, theirs)}"
            for pair, ours, theirs in map(found.__getitem__, rendering.hits[:examples])
        )
    hint = "" if len(found) else f" Try {'without' if reverse else 'with'} --reverse."
    note(f"“{phrase}” occurs {counted(len(found), 'time')}.{hint}")
