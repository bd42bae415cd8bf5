import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from engine.lm.lookup import Guess, Lookup
from engine.project.language_lookup import look_up_text
from engine.project.project import Project
from workbench.cli import _options as options
from workbench.cli._console import write_lines
from workbench.cli._pipe import arriving_lines
from workbench.cli._printing import write_json


@click.command()
@options.project_file
@click.argument("text", nargs=-1, required=True)
@click.option("--ngram", is_flag=True, help="TEXT is a word or an n-gram, not a whole sentence.")
@click.option("--bigram", is_flag=True, help="Ask NCD's bigram model.")
@options.number("-n", "--count", "guesses", least=0, default=5, help="Likeliest words to show.")
@options.raw
@options.as_json
@options.encoding
def command(
    project_file: Path,
    text: tuple[str, ...],
    ngram: bool,
    as_json: bool,
    encoding: str | None,
    **asked: Any,
) -> None:
    """Ask the language model how likely a text is.

    Each word of the target-language TEXT gets a line, and then come the likeliest next words.
    Logarithms are natural. With - as TEXT, looks up each line of standard input.
    """
    project = Project.open(project_file)
    for lines in arriving_lines(encoding) if text == ("-",) else [[" ".join(text)]]:
        for line in lines:
            found = look_up_text(project, line, sentence=not ngram, **asked)
            if as_json:
                write_json(_fields(found), one_line=True)
            else:
                write_lines(_table(found))


def _table(found: Lookup) -> Iterator[str]:
    rows = [("word", "probability", "seen after", "likeliest here")] + [
        (
            step.word,
            f"{math.exp(step.log_probability):.4g}",
            "(unknown word)" if step.unknown else " ".join(step.context),
            _listed(step.likeliest),
        )
        for step in found.steps
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows)
    yield (
        f"{found.order}-gram model:"
        f" log probability {found.log_probability:.3f}, perplexity {found.perplexity:.1f}"
    )
    if found.next_words:
        yield f"next: {_listed(found.next_words)}"


def _listed(guesses: list[Guess]) -> str:
    return "  ".join(f"{word} {probability:.2g}" for word, probability in guesses)


def _fields(found: Lookup) -> dict[str, Any]:
    return {
        "order": found.order,
        "log_probability": found.log_probability,
        "perplexity": found.perplexity,
        "words": [step._asdict() for step in found.steps],
        "next": found.next_words,
    }
