"""Model 1 as an aligner. The model lies a folder up, as most of the engine builds on it."""

from engine.align.aligner import Aligner
from engine.align.chain import PASSES
from engine.align.ibm1 import Model1, train_model1
from engine.align.model import Direction
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus


def _train(corpus: ParallelCorpus, direction: Direction, iterations: int | None) -> Job[Model1]:
    return train_model1(corpus, direction=direction, iterations=iterations or PASSES)


ALIGNER = Aligner("Model 1", "Words alone, wherever they stand", Model1, _train, position=1)
