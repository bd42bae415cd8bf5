"""What a file in `aligners/` declares."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.align.model import AlignmentModel, Direction
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.vocabulary import NULL, Vocabulary

# The number is of passes of the last model in the chain; None leaves it to the aligner.
type Training = Callable[[ParallelCorpus, Direction, int | None], Job[AlignmentModel]]


@dataclass(frozen=True)
class Aligner:
    title: str
    summary: str
    model: type[AlignmentModel]  # exactly what `train` returns: the project file stores it so
    train: Training
    position: int = 100  # in lists, which go from the simplest on


def lowered(train: Training) -> Training:
    """Case says little about links, and splits the counts of a word."""

    def lower(side: Sentences) -> Sentences:
        words = list(map(str.lower, side.vocabulary.words[1:]))
        vocabulary = Vocabulary().extended(words)
        return side.renumbered(np.insert(vocabulary.encode(words), 0, NULL), vocabulary)

    return lambda corpus, direction, iterations: train(
        ParallelCorpus(lower(corpus.source), lower(corpus.target)), direction, iterations
    )
