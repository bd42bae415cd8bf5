"""The one EM loop. A model brings the pass: its E-step and its M-step."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.align.model import AlignmentModel, Likelihood, PassScore
from engine.core.jobs import Job, Progress, within
from engine.core.memory import release_memory
from engine.corpus.sentences import ParallelCorpus

MOST_PASSES = 100  # when a threshold decides

# The improved model, and the forward and reverse log-likelihoods under the one before it.
type Improved[Model] = tuple[Model, float | None, float | None]


@dataclass(frozen=True)
class FinishedPass:
    """The milestone of an EM pass, with the model as it then stood."""

    model: AlignmentModel

    @property
    def score(self) -> PassScore:
        return self.model.history[-1]


def run_em[Model: AlignmentModel](
    name: str,
    model: Model,
    improve: Callable[[Model], Job[Improved[Model]]],
    corpus: ParallelCorpus,
    iterations: int | None,
    threshold: float = 0,
) -> Job[Model]:
    """Run exactly `iterations` more passes, or else until the likelihood settles."""
    earlier = sum(score.model == name for score in model.history)
    task = f"Training {name}"
    release_memory()
    for done in range(MOST_PASSES if iterations is None else iterations):
        job = improve(model)
        del model  # so that each table is freed as soon as the pass has replaced it
        model, forward, reverse = yield from within(job, Progress(task, done, iterations))
        score = PassScore(
            name,
            earlier + done + 1,
            _likelihood(forward, len(corpus.source.words)),
            _likelihood(reverse, len(corpus.target.words)),
        )
        model = replace(model, history=(*model.history, score))
        yield Progress(task, done + 1, iterations, FinishedPass(model))
        if (
            iterations is None
            and score.number > 1
            and _settled(model.history[-2], score, threshold)
        ):
            break
    return model


def without_empty_sides(corpus: ParallelCorpus) -> ParallelCorpus:
    source, target = corpus.source.lengths, corpus.target.lengths
    return corpus.blanked((source == 0) != (target == 0))


def _likelihood(log_likelihood: float | None, words: int) -> Likelihood | None:
    if log_likelihood is None:
        return None
    return Likelihood(float(log_likelihood), math.exp(-log_likelihood / max(words, 1)))


def _settled(before: PassScore, after: PassScore, threshold: float) -> bool:
    return all(
        old and abs(new.log_likelihood - old.log_likelihood) <= threshold * -old.log_likelihood
        for old, new in [(before.forward, after.forward), (before.reverse, after.reverse)]
        if new
    )
