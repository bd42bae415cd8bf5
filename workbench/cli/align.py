from collections.abc import Iterable
from pathlib import Path

import click

from engine.align.aligning import Aligned, align_pairs, too_long, train_alignment
from engine.align.export import a3_lines, link_lines
from engine.align.model import LONGEST_SENTENCE, Direction
from engine.align.registry import DEFAULT_ALIGNER
from engine.corpus.options import ReadOptions
from engine.corpus.sentences import ParallelCorpus
from engine.evaluate.alignment_error import alignment_error, fitted
from engine.evaluate.gold_links import read_gold
from engine.project.aligning.aligner import tokenized_pairs
from engine.project.project import Project
from engine.project.reading import reading_for
from workbench.cli import _options as options
from workbench.cli._console import note, run, write_lines
from workbench.cli._corpus_options import corpus_options
from workbench.cli._reading import read_aloud
from workbench.wording import counted

FORMS = ("links", "pairs", "a3", "scores")


@click.command()
@options.corpus_files
@options.tokenized
@options.setting("aligner", f"By default, {DEFAULT_ALIGNER}.", default=None)
@options.setting("iterations", "Run exactly N passes of the aligner's last model.")
@click.option(
    "--direction",
    type=options.OneOf(["forward", "reverse", "both"]),
    default="both",
    help="Forward gives each source word at most one link, reverse each target word.",
)
@options.setting("symmetrization", "How to join the directions. By default, the aligner's way.")
@click.option(
    "--threshold",
    metavar="P",
    type=click.FloatRange(0, 1),
    help="Keep the links whose posterior is above this: lower for recall, higher for precision.",
)
@click.option("--gold", metavar="FILE", help="Report the error against these links.")
@click.option(
    "--project",
    "project_file",
    metavar="PROJECT",
    type=options.FILE,
    help="Use this project's aligner, and train nothing.",
)
@click.option(
    "--format",
    "form",
    type=options.OneOf(FORMS),
    default=FORMS[0],
    help="links: i-j. pairs: tokens, links and score between |||. a3: GIZA's. scores: 0 to 1.",
)
@corpus_options
@options.cluster
def command(
    corpus_files: tuple[str, ...],
    tokenized: bool,
    aligner: str | None,
    iterations: int | None,
    direction: Direction,
    symmetrization: str | None,
    threshold: float | None,
    gold: str | None,
    project_file: Path | None,
    form: str,
    reading: ReadOptions,
) -> None:
    """Print a line of i-j word links for each pair.

    The source position comes first, counted from 0.
    CORPUS is two files (source, then target), or one that holds both, such as lines of
    `source ||| target`. - is standard input.
    """
    if project_file and (aligner or iterations):
        raise click.UsageError("--project trains nothing: leave out --aligner and --iterations.")
    if threshold is not None and symmetrization not in (None, "posterior"):
        raise click.UsageError(f"{symmetrization} takes no --threshold: leave out one of the two.")
    if direction != "both" and symmetrization not in (None, "posterior"):
        raise click.UsageError(f"{symmetrization} joins two directions: leave out --direction.")
    options.require_one_pipe(*corpus_files, gold)
    project = Project.open(project_file) if project_file else None
    model = project["alignment"].model if project else None
    gold_links = read_gold(gold, reading.encoding) if gold else None
    bitext = read_aloud(corpus_files, reading_for(project, reading))
    corpus = run(tokenized_pairs(bitext, tokenized, project, aligner))
    gold_links = gold_links and fitted(gold_links, corpus)

    if form == "links" and not tokenized and _split_further(corpus, bitext.source, bitext.target):
        note(
            "Positions count tokens, which --format pairs shows. --tokenized splits at spaces only."
        )
    if count := int(too_long(corpus).sum()):
        note(f"No links for {counted(count, 'pair')} with over {LONGEST_SENTENCE:,} tokens a side.")
    if model:
        aligned = run(align_pairs(model, corpus, direction, symmetrization, threshold))
    else:
        trained = run(
            train_alignment(
                corpus,
                aligner or DEFAULT_ALIGNER,
                direction=direction,
                iterations=iterations,
                symmetrization=symmetrization,
                threshold=threshold,
            )
        )
        aligned = Aligned(trained.links, trained.scores)
    write_lines(_lines(form, corpus, aligned))
    if gold_links:
        note(f"{alignment_error(aligned.links, gold_links)}  on {counted(len(gold_links), 'pair')}")


def _split_further(corpus: ParallelCorpus, *sides: Iterable[str]) -> bool:
    words = sum(len(line.split()) for side in sides for line in side)
    return words != len(corpus.source.words) + len(corpus.target.words)


def _lines(form: str, corpus: ParallelCorpus, aligned: Aligned) -> Iterable[str]:
    scores = map("{:.4f}".format, aligned.scores)
    if form == "pairs":
        sides = (
            map(" ".join, map(side.tokens, range(len(side))))
            for side in (corpus.source, corpus.target)
        )
        return map(" ||| ".join, zip(*sides, link_lines(aligned.links), scores, strict=True))
    if form == "a3":
        return a3_lines(corpus, *aligned)
    return scores if form == "scores" else link_lines(aligned.links)
