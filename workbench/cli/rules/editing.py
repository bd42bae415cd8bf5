"""The commands that list, replace and switch a project's rules."""

from pathlib import Path

import click

from engine.corpus.read import read_lines
from engine.decode.registry import DECODERS
from engine.evaluate.views.blocks import Field, Sheet
from engine.project.project import Project
from engine.project.rules.book import RuleBook, named
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli._console import note, write_lines
from workbench.cli._printing import write_sheet


@click.command("list")
@options.project_file
@options.as_json
def list_rules(project_file: Path, as_json: bool) -> None:
    """List the rules in order, and the decoders that each is on for."""
    project = Project.open(project_file)
    book = RuleBook(project)
    rules, on = book.rules(), {name: book.switched_on(name) for name in project.decoders}
    if not rules and not as_json:
        note("No rules are shipped for these languages. Add your own with `motamot rules set`.")
        return
    decoders = [",".join(name for name in on if rule in on[name]) or "-" for rule in rules]
    fields = [
        Field("rule", "Rule", [rule.name for rule in rules]),
        Field("stage", "When", [rule.stage for rule in rules]),
        Field("origin", "From", ["shipped" if rule.shipped else "yours" for rule in rules]),
        Field("on", "On for", decoders),
        Field("summary", "What it does", [rule.summary for rule in rules]),
    ]
    write_sheet(Sheet(fields), as_json)
    if project.settings.tokenized:
        note("This project is tokenized: the shipped rules apply only with --raw.")


@click.command()
@options.project_file
@click.argument("names", metavar="[RULE]...", nargs=-1)
def show(project_file: Path, names: tuple[str, ...]) -> None:
    """Print your own rules, or those named."""
    book = RuleBook(Project.open(project_file))
    text = "\n\n".join(rule.text for rule in named(book.rules(), names)) if names else book.text
    write_lines(text.splitlines())


@click.command("set")
@options.project_file
@click.argument("file")
@options.encoding
def set_rules(project_file: Path, file: str, encoding: str | None) -> None:
    """Replace your own rules with those of FILE."""
    book = RuleBook(Project.open(project_file))
    book.write("\n".join(read_lines(file, encoding)), file)
    own = [rule.name for rule in book.rules() if not rule.shipped]
    note(f"Your rules are now: {', '.join(own) or 'none'}.")


def _switch(name: str, on: bool | None, summary: str) -> click.Command:
    @click.command(name, help=summary)
    @options.project_file
    @click.argument("names", metavar="RULE...", nargs=-1, required=True)
    @decoding.decoders("By default, all.")
    def switch(project_file: Path, names: tuple[str, ...], decoders: list[str] | None) -> None:
        book = RuleBook(Project.open(project_file))
        rules = book.rules() if names == ("all",) else named(book.rules(), names)
        book.switch([rule.name for rule in rules], decoders or list(DECODERS), on)

    return switch


SWITCHES = [
    _switch("on", True, "Switch rules on, or `all`."),
    _switch("off", False, "Switch rules off, or `all`."),
    _switch("reset", None, "Switch rules, or `all`, back to their default."),
]
