from pathlib import Path

import click

from engine.assist.glossary.terms import Term
from engine.core.errors import MotamotError
from engine.corpus.options import ReadOptions
from engine.project.desk.desk import Desk
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import note, note_some, run, write_lines
from workbench.cli._corpus_options import corpus_options
from workbench.wording import counted


@click.command()
@options.project_file
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--add", nargs=2, multiple=True, metavar="TERM TRANSLATION", help="Add one term.")
@click.option("--keep", multiple=True, metavar="TERM", help="Add a term that is left as it is.")
@click.option("--remove", multiple=True, metavar="TERM", help="Remove a term.")
@click.option("--replace", is_flag=True, help="Remove all the terms that are not given now.")
@corpus_options
def command(
    project_file: Path,
    files: tuple[str, ...],
    add: tuple[tuple[str, str], ...],
    keep: tuple[str, ...],
    remove: tuple[str, ...],
    replace: bool,
    reading: ReadOptions,
) -> None:
    """Add terms to the glossary, remove them, or list it.

    A FILE is TSV, CSV, a workbook or TBX. With nothing to change, the glossary is printed as TSV.
    Every decoder translates a term as the glossary says. One with no translation is left as it is.
    """
    desk = Desk(Project.open(project_file))
    if not (files or add or keep or remove):
        if replace:
            raise click.UsageError("--replace needs the new terms: a FILE, --add or --keep.")
        write_lines("\t".join(term).rstrip("\t") for term in desk.terms())
        return
    terms, notes = run(desk.read_glossary(*files, options=reading)) if files else ([], [])
    note_some(notes)
    terms += [*(Term(*pair) for pair in add), *map(Term, keep)]
    before = {term.source for term in desk.terms()}
    if missing := [source for source in remove if source not in before]:
        raise MotamotError(
            f"The glossary has no term “{missing[0]}”.",
            "Run this command with no option to list them.",
        )
    desk.change_terms(terms, before if replace else remove)
    note(f"The glossary has {counted(len(desk.terms()), 'term')}; it had {len(before):,}.")
