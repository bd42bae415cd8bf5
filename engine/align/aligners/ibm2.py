"""IBM Model 2: Model 1, with a preference for some positions.

P(f | e) = Π_j Σ_i a(i | j, l, m) · t(f_j | e_i)
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.align.aligner import Aligner, lowered
from engine.align.blocks import Counts
from engine.align.chain import PASSES, Trainable, start_chain, train_next
from engine.align.directed import TwoWays
from engine.align.model import Direction
from engine.align.positions import Positions, count_positions, fill_row
from engine.align.sheet import Sheet, matrix_of, normalize_rows
from engine.core.arrays import Doubles
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus

NULL_PROBABILITY = 0.15


@dataclass(frozen=True, eq=False)
class Model2Way(Trainable):
    positions: Positions

    def expect(self, sheet: Sheet) -> Doubles:
        _weigh(sheet, self.positions)
        return normalize_rows(sheet)

    def count(self, sheet: Sheet) -> tuple[Doubles, Counts]:
        return self.expect(sheet), count_positions(sheet, False)

    def maximize(self, counts: Counts) -> Self:
        return replace(self, positions=Positions.from_counts(*counts))


@dataclass(frozen=True, eq=False)
class Model2(TwoWays):
    forward: Model2Way | None
    reverse: Model2Way | None

    threshold = 0.15


def train_model2(
    corpus: ParallelCorpus, direction: Direction = "both", iterations: int | None = None
) -> Job[Model2]:
    model1, counters = yield from start_chain(corpus, direction)
    ways = {way: Model2Way(model1.table(way), Positions.uniform()) for way in counters}
    training = train_next("Model 2", Model2, model1, ways, counters, iterations or PASSES)
    del model1, ways  # their tables would stay to the end
    return (yield from training)


@kernel(fastmath=True)
def _weigh(sheet: Sheet, positions: Positions) -> None:
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        a = np.empty(l, np.float32)
        for j in range(m):
            fill_row(positions, j, m, a)
            matrix[j, 0] *= NULL_PROBABILITY
            for i in range(l):
                matrix[j, i + 1] *= np.float32(1 - NULL_PROBABILITY) * a[i]


ALIGNER = Aligner("Model 2", "Words and their positions", Model2, lowered(train_model2), position=2)
