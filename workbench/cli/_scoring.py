"""What the commands that score share."""

from collections.abc import Sequence

import click

from engine.corpus.read import read_lines
from engine.evaluate.metrics.registry import METRICS, USUAL_METRICS
from engine.evaluate.scores import require_one_side
from engine.evaluate.text import TOKENIZERS
from workbench.cli import _options as options

max_length = options.number(
    "--max-length", help="Count only sentences whose output has at most N tokens."
)
metrics = options.some_of(
    "--metrics",
    METRICS,
    "By default, all but ter.",
    default=",".join(USUAL_METRICS),
    show_default=False,
)
ter = click.option("--ter", is_flag=True, help="Measure TER too.")
tokenizer = click.option(
    "--tokenizer",
    type=options.OneOf(TOKENIZERS),
    help="One of sacreBLEU's. By default, 13a, or zh for Chinese and Japanese.",
)
lowercase = click.option("--lowercase", is_flag=True, help="Ignore letter case.")
per_sentence = click.option("--per-sentence", is_flag=True, help="Give each sentence's scores.")


def read_side(file: str, encoding: str | None) -> Sequence[str]:
    lines = read_lines(file, encoding)
    require_one_side(shown(file), lines)
    return lines


def shown(file: str) -> str:
    return "Standard input" if file == "-" else file
