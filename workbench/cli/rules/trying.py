"""The commands that show what rules do to a text and to a score."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from engine.assist.rules.model import Rule
from engine.corpus.options import ReadOptions
from engine.corpus.read import read_lines
from engine.decode.registry import DECODERS
from engine.evaluate.metrics.registry import METRICS
from engine.evaluate.views.blocks import Field, Sheet
from engine.project.project import Project
from engine.project.reading import reading_for
from engine.project.rules.book import RuleBook, named
from engine.project.rules.preview import preview_rules
from engine.project.rules.trial import Trial, try_rules
from workbench.cli import _decoder_options as decoding
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._corpus_options import corpus_options
from workbench.cli._printing import write_json, write_sheet
from workbench.cli._reading import note_overlap, read_aloud

rules_option = click.option(
    "--rules", "rules_file", metavar="FILE", help="Try these in place of your own."
)


@click.command()
@options.project_file
@click.argument("file", default="-")
@decoding.decoder
@rules_option
@click.option("--all", "every", is_flag=True, help="With the rules that are off too.")
@options.raw
@options.encoding
def preview(
    project_file: Path,
    file: str,
    decoder: str | None,
    rules_file: str | None,
    every: bool,
    raw: bool,
    encoding: str | None,
) -> None:
    """Show what each rule does to FILE, or to standard input."""
    options.require_one_pipe(file, rules_file)
    project = Project.open(project_file)
    book = RuleBook(project)
    rules = _rules(book, rules_file, encoding)
    rules = rules if every else book.switched_on(decoder or project.best_decoder, rules)
    text = "\n".join(read_lines(file, encoding))
    for sentence in run(preview_rules(project, text, decoder, rules, raw)):
        rows = [("source", sentence.source), *((c.rule.name, c.after) for c in sentence.changes)]
        rows += [("with rules", sentence.with_rules), ("without", sentence.without_rules)]
        write_lines([*_labelled(rows), ""])


@click.command()
@options.project_file
@click.argument("files", metavar="[TEST]", nargs=-1)
@decoding.decoder
@rules_option
@click.option("--metric", type=options.OneOf(METRICS), default="bleu", help="The score to compare.")
@click.option("--show", metavar="RULE", multiple=True, help="Print the sentences that it affects.")
@options.as_json
@options.as_csv
@corpus_options
def test(
    project_file: Path,
    files: tuple[str, ...],
    decoder: str | None,
    rules_file: str | None,
    metric: str,
    show: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    reading: ReadOptions,
) -> None:
    """Translate a test set with and without each rule.

    TEST is two files (source, then target) or one that holds both; by default, the project's own.
    Each rule is tried beside the others that are on.
    """
    options.require_one_format(as_json, as_csv)
    options.require_one_pipe(*files, rules_file)
    project = Project.open(project_file)
    rules = _rules(RuleBook(project), rules_file, reading.encoding)
    shown = named(rules, show)
    pairs = read_aloud(files, reading_for(project, reading)) if files else None
    if pairs and project.has("bitext"):
        note_overlap(project["bitext"], pairs, "test")
    trial = run(try_rules(project, pairs, decoder, rules=rules, metric=metric))
    effects = [*trial.effects, trial.together]
    if as_json:
        rows = zip(_sheet(trial).rows(), effects, strict=True)
        listed = ({**r, "sentences": [a._asdict() for a in e.affected]} for r, e in rows)
        write_json(list(listed))
        return
    note(f"{DECODERS[trial.decoder].title} on {len(trial.test):,} sentences")
    write_sheet(_sheet(trial), as_json, as_csv)
    for effect in (effect for effect in effects if effect.rule in shown and not as_csv):
        for each in effect.affected:
            change = f"{each.change:+{METRICS[metric].format}}"
            labels = "source", "without", "with", "reference"
            heading = f"{effect.name}, line {each.line + 1}: {change}"
            write_lines(["", heading, *_labelled(list(zip(labels, each[1:5], strict=True)))])


def _rules(book: RuleBook, file: str | None, encoding: str | None) -> list[Rule]:
    return book.rules("\n".join(read_lines(file, encoding)), file) if file else book.rules()


def _labelled(rows: Sequence[tuple[str, Any]]) -> Iterator[str]:
    width = max(len(name) for name, _ in rows)
    return (f"  {name:<{width}}  {text}" for name, text in rows)


def _sheet(trial: Trial) -> Sheet:
    effects, metric = [*trial.effects, trial.together], trial.together.difference.metric
    number = metric.format
    columns: list[tuple[str, str, Callable[[Any], Any], str | None]] = [
        ("rule", "Rule", lambda e: e.name, None),
        ("state", "State", lambda e: "on" if e.on else "off", None),
        ("without", f"{metric.title} without", lambda e: e.without_rule, number),
        ("with", "with", lambda e: e.with_rule, number),
        ("change", "Change", lambda e: e.difference.difference, f"+{number}"),
        ("low", "95% from", lambda e: e.difference.interval[0], f"+{number}"),
        ("high", "to", lambda e: e.difference.interval[1], f"+{number}"),
        ("p", "p", lambda e: e.difference.p_value, ".3f"),
        ("affected", "Affected", lambda e: len(e.affected), ","),
        ("verdict", "Verdict", lambda e: e.verdict, None),
    ]
    return Sheet(
        [Field(key, title, list(map(of, effects)), how) for key, title, of, how in columns]
    )
