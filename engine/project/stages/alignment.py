"""The stages that learn which words translate which."""

from engine.align.aligners.ibm3 import Model3, train_model3
from engine.align.aligning import Alignment, train_alignment
from engine.align.ibm1 import Model1, Start, train_model1
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus
from engine.project.training.stage import stage


@stage("Model 1")
def model1(
    training: ParallelCorpus,
    iterations: int | None,
    threshold: float,
    null: bool,
    start: Start,
    limit: int,
    earlier: Model1 | None,
) -> Job[Model1]:
    job = train_model1(training, null=null, start=start, iterations=iterations, threshold=threshold)
    if earlier and earlier.whole and iterations and iterations > len(earlier.history):
        earlier_start = "uniform" if earlier.history[0].forward else "ones"
        if (earlier.null, earlier_start) == (null, start):
            more = iterations - len(earlier.history)
            job = train_model1(training, iterations=more, resume=earlier)
    model = yield from job
    return (yield from model.trimming(limit))


@stage("Word alignment")
def alignment(
    training: ParallelCorpus, aligner: str, symmetrization: str | None, limit: int
) -> Job[Alignment]:
    return train_alignment(training, aligner, symmetrization=symmetrization, limit=limit)


@stage("Model 3")
def model3(training: ParallelCorpus, limit: int) -> Job[Model3]:
    model = yield from train_model3(training, "forward")
    model = yield from model.compacting()
    return (yield from model.trimming(limit))
