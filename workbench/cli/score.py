import click
import numpy as np

from engine.evaluate.metrics.registry import METRICS
from engine.evaluate.scores import Scores, require_equal_lengths, score_outputs
from engine.evaluate.text import Scoring
from workbench.cli import _options as options
from workbench.cli import _scoring as scoring
from workbench.cli._console import note, run, write_lines
from workbench.cli._printing import write_json


@click.command()
@click.argument("hypothesis")
@click.argument("reference_files", metavar="REFERENCE...", nargs=-1, required=True)
@options.tokenized
@scoring.max_length
@scoring.per_sentence
@options.as_json
@scoring.metrics
@scoring.ter
@scoring.tokenizer
@scoring.lowercase
@options.encoding
def command(
    hypothesis: str,
    reference_files: tuple[str, ...],
    tokenized: bool,
    max_length: int | None,
    per_sentence: bool,
    as_json: bool,
    metrics: list[str],
    ter: bool,
    tokenizer: str | None,
    lowercase: bool,
    encoding: str | None,
) -> None:
    """Score a translation against references, line for line.

    F-score, precision and recall run from 0 to 1; BLEU and chrF from 0 to 100.
    """
    files = (hypothesis, *reference_files)
    options.require_one_pipe(*files)
    output, *references = texts = [scoring.read_side(file, encoding) for file in files]
    for file, lines in zip(files, texts, strict=True):
        require_equal_lengths(scoring.shown(file), lines, references[0])
    settings = Scoring.suited_to(references[0], tokenized, tokenizer, lowercase)
    (scores,) = run(score_outputs([output], references, settings, metrics + ["ter"] * ter))
    scores = scores.within(max_length)
    if not scores.counted.any():
        note(f"No output has {max_length} tokens or fewer, so nothing was scored.")
    if as_json:
        sentences = {"per_sentence": _sentences(scores)} if per_sentence else {}
        write_json(scores.as_dict() | sentences)
    elif per_sentence:
        write_lines(["\t".join(["line", *scores.metrics])])
        write_lines("\t".join(str(round(v, 4)) for v in row.values()) for row in _sentences(scores))
    else:
        for name in scores.metrics:
            metric = METRICS[name]
            write_lines(
                [f"{metric.title:<10}{metric.shown(scores[name]):>7}  {scores.signature(name)}"]
            )
        write_lines([f"{'Sentences':<10}{scores.counted.sum():>7}  of {len(output)}"])


def _sentences(scores: Scores) -> list[dict[str, float]]:
    lines = np.flatnonzero(scores.counted)
    columns = {"line": lines + 1} | {m: scores.by_sentence(m)[lines] for m in scores.metrics}
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]
