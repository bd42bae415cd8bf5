"""The command that trains a pronunciation model."""

import time
from pathlib import Path

import click

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.pronounce.file import load_pronouncer, require_savable, save_pronouncer
from engine.pronounce.model import Pronouncer
from engine.pronounce.reading import read_lexicon
from engine.pronounce.registry import PRONOUNCERS
from engine.pronounce.training import held_out, train_pronouncer
from engine.pronounce.using import evaluate_pronouncer
from workbench.cli import _options as options
from workbench.cli._console import note, run

CHECKPOINT_SECONDS = 30


@click.command()
@click.argument("train_file", metavar="TRAIN")
@click.option("--dev", "dev_file", metavar="DEV", help="By default, a tenth of TRAIN is set aside.")
@click.option(
    "-o", "--output", metavar="MODEL", type=options.FILE, required=True, help="The file to write."
)
@click.option(
    "--model",
    "kind",
    type=options.OneOf(PRONOUNCERS),
    default="ngram",
    help="All but ngram need torch.",
)
@options.number(
    "--seed", least=0, most=2**31, default=1, help="The same seed gives the same model."
)
@options.number("--epochs", help="Train for at most N epochs.")
@click.option("--resume", is_flag=True, help="Go on with a training that was stopped.")
@options.encoding
def train(
    train_file: str,
    dev_file: str | None,
    output: Path,
    kind: str,
    seed: int,
    epochs: int | None,
    resume: bool,
    encoding: str | None,
) -> None:
    """Train a model on a lexicon.

    Until it is finished, the work so far is kept in MODEL.checkpoint.
    """
    options.require_one_pipe(train_file, dev_file)
    checkpoint = Path(f"{output}.checkpoint")
    for path in output, checkpoint:
        require_savable(path)
    if resume and not checkpoint.exists():
        raise MotamotError(f"There is no {checkpoint} to resume.", "Train without --resume.")
    lexicon = run(read_lexicon(train_file, encoding))
    if dev_file:
        dev = run(read_lexicon(dev_file, encoding))
    else:
        lexicon, dev = held_out(lexicon)
    note(f"{len(lexicon.words):,} words to learn, and {len(dev.words):,} dev words")
    earlier = load_pronouncer(checkpoint) if resume else None
    job = train_pronouncer(lexicon, dev, kind, seed=seed, epochs=epochs, resume=earlier)
    model = _train_with_checkpoints(job, checkpoint)
    save_pronouncer(model, output)
    checkpoint.unlink(missing_ok=True)
    scores = run(evaluate_pronouncer(model, dev))
    note(f"Dev word error {scores.word_error:.2f}%, phone error {scores.phone_error:.2f}%")
    note(f"Saved {output}")


def _train_with_checkpoints(job: Job[Pronouncer], checkpoint: Path) -> Pronouncer:
    latest: Pronouncer | None = None
    saved = time.monotonic()

    def watch(progress: Progress) -> None:
        nonlocal latest, saved
        if isinstance(progress.milestone, Pronouncer) and progress.milestone.history:
            latest, epoch = progress.milestone, progress.milestone.history[-1]
            note(
                f"{epoch.member} epoch {epoch.number}: loss {epoch.loss:.3f},"
                f" dev accuracy {epoch.dev_accuracy:.1%}, {epoch.seconds:.0f} s".lstrip()
            )
            if time.monotonic() > saved + CHECKPOINT_SECONDS:
                save_pronouncer(latest, checkpoint)
                saved = time.monotonic()

    try:
        return run(job, watch)
    except KeyboardInterrupt:
        if latest:
            save_pronouncer(latest, checkpoint)
            note("Stopped. To go on, give the same command with --resume.")
        raise
