"""The commands that use a pronunciation model."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from engine.corpus.read import read_text
from engine.pronounce.file import load_pronouncer
from engine.pronounce.model import Pronunciation
from engine.pronounce.reading import read_lexicon
from engine.pronounce.using import evaluate_pronouncer, pronounce_words
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._pipe import arriving_lines
from workbench.cli._printing import write_json

CONFUSIONS = 10

model_file = click.argument("model_file", metavar="MODEL", type=options.FILE)


@click.command()
@model_file
@click.argument("file", default="-")
@options.number("-n", "--count", most=20, help="Show up to N for each word, with probabilities.")
@options.encoding
def apply(model_file: Path, file: str, count: int | None, encoding: str | None) -> None:
    """Pronounce each line of FILE, or of standard input.

    Anything after a tab is ignored, so a lexicon will do.
    """
    model = load_pronouncer(model_file)
    unseen: dict[str, None] = {}
    batches = arriving_lines(encoding) if file == "-" else [run(read_text(file, encoding=encoding))]
    for lines in batches:
        words = [line.strip().partition("\t")[0].strip() for line in lines]
        answers = run(pronounce_words(model, words, count or 1))
        write_lines(_answer_lines(words, answers, with_probability=bool(count)))
        unseen |= dict.fromkeys(model.alphabet.unseen("".join(words)))
    if unseen:
        letters = " ".join(f"“{letter}”" for letter in list(unseen)[:20])
        note(f"Not seen in training, so read without accents or passed over: {letters}")


def _answer_lines(
    words: Sequence[str], answers: Sequence[list[Pronunciation]], with_probability: bool
) -> Iterator[str]:
    for word, answer in zip(words, answers, strict=True):
        for phones, log_probability, _ in answer:
            probability = f"\t{math.exp(log_probability):.4g}" if with_probability else ""
            yield f"{word}\t{' '.join(phones)}{probability}" if word else ""


@click.command()
@model_file
@click.argument("test_file", metavar="TEST")
@click.option("--errors", is_flag=True, help="List each wrong word, as expected and as predicted.")
@options.as_json
@options.encoding
def score(
    model_file: Path, test_file: str, errors: bool, as_json: bool, encoding: str | None
) -> None:
    """Measure word and phone error against a lexicon."""
    model = load_pronouncer(model_file)
    scores = run(evaluate_pronouncer(model, run(read_lexicon(test_file, encoding))))
    confusions = [(*pair, count) for pair, count in scores.confusions()[:CONFUSIONS]]
    wrong = [
        (verdict.word, " ".join(verdict.expected), " ".join(verdict.predicted))
        for verdict in scores.verdicts
        if errors and verdict.edits
    ]
    if as_json:
        fields = {
            "words": len(scores.verdicts),
            "word_error": scores.word_error,
            "phone_error": scores.phone_error,
            "confusions": confusions,
        }
        write_json(fields | ({"errors": wrong} if errors else {}))
        return
    listed = ", ".join(f"{was or '∅'} → {said or '∅'} ({times})" for was, said, times in confusions)
    write_lines(
        [
            *map("\t".join, wrong),
            f"word error {scores.word_error:.2f}% ({scores.wrong_words:,} of"
            f" {len(scores.verdicts):,} words), phone error {scores.phone_error:.2f}%",
            *([f"commonest confusions: {listed}"] if listed else []),
        ]
    )
