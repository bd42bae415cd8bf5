"""The notes that a training leaves on standard error."""

from pathlib import Path

from engine.align.em import FinishedPass
from engine.core.jobs import Job, Progress
from engine.corpus.reading import named
from engine.project.project import Project
from engine.project.training.checkpoints import Resumed
from engine.project.training.stage import StageDone
from workbench.cli._console import note, run


def train_aloud(project: Project, training: Job[None], verbose: bool = True) -> None:
    def tell(progress: Progress) -> None:
        match progress.milestone:
            case FinishedPass(score=score) if verbose and score.forward:
                note(
                    f"  {score.model}, pass {score.number}:"
                    f" log-likelihood {score.forward.log_likelihood:.0f},"
                    f" perplexity {score.forward.perplexity:.2f}"
                )
            case StageDone(name=name, seconds=seconds):
                note(f"{progress.task}: {seconds:.2f} s")
                if name == "corpus":
                    note(f"  {_pairs_used(project)}")
            case Resumed(stages=stages):
                note(f"Resuming: {len(stages)} finished stages are taken from the checkpoint.")

    run(training, tell)


def save_aloud(project: Project, path: Path) -> None:
    run(project.save(path))
    note(f"Saved {path}, ready for: {', '.join(project.decoders)}")


def _pairs_used(project: Project) -> str:
    counts = {reason: int(lines.sum()) for reason, lines in project["left_out"].items()}
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in counts.items() if count)
    corpus = project["corpus"]
    pairs = f"{len(corpus.pairs):,} pairs"
    if corpus.source.language or corpus.target.language:
        pairs = f"From {named(corpus.source.language)} to {named(corpus.target.language)}, {pairs}"
    return f"{pairs}; left out of training: {reasons}" if reasons else pairs
