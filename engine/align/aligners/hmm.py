"""The HMM of Vogel, Ney and Tillmann (1996), with NULL: a link depends on the link before it.

P(f | e) = Σ_a Π_j p(a_j | a_{j-1}, l) · t(f_j | e_{a_j})
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.align.aligner import Aligner, lowered
from engine.align.blocks import Counts
from engine.align.chain import PASSES, Counters, Trainable, start_chain, train_next
from engine.align.directed import TwoWays
from engine.align.model import Beliefs, Direction
from engine.align.sheet import Sheet, matrix_of
from engine.align.trellis import JUMPS, LEAP, REACH, first_jumps, forward_backward, viterbi
from engine.core.arrays import Doubles, Floats, Ids
from engine.core.checks import check_array, check_range
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus

NULL_PROBABILITY = 0.2


@dataclass(frozen=True, eq=False)
class HmmWay(Trainable):
    jumps: Floats  # as in engine.align.trellis

    def expect(self, sheet: Sheet) -> Doubles:
        return self._forward_backward(sheet, counting=False)[0]

    def count(self, sheet: Sheet) -> tuple[Doubles, Counts]:
        log_likelihoods, jumps = self._forward_backward(sheet, counting=True)
        return log_likelihoods, [jumps.sum(axis=0, dtype=float)]

    def maximize(self, counts: Counts) -> Self:
        jumps = counts[0] + first_jumps()
        return replace(self, jumps=(jumps / jumps.sum()).astype(np.float32))

    def best(self, sheet: Sheet) -> Ids:
        """The Viterbi alignment. Leaves the sheet as it is."""
        weighed = sheet._replace(values=sheet.values.copy())
        _weigh(weighed, self.jumps)
        return viterbi(weighed, self.jumps)

    def beliefs(self, sheet: Sheet) -> Beliefs:
        best = self.best(sheet)
        self.expect(sheet)
        return Beliefs(sheet, best)

    def _forward_backward(self, sheet: Sheet, counting: bool) -> tuple[Doubles, Floats]:
        starts = _weigh(sheet, self.jumps)
        jumps = np.tile(self.jumps, (len(sheet.generated) + len(starts), 1))
        log_likelihoods, counts = forward_backward(sheet, jumps, counting)
        return starts + log_likelihoods, counts

    def check(self) -> None:
        check_array(self.jumps, np.float32, JUMPS)
        check_range(self.jumps, 1e-30, 1.001)


@dataclass(frozen=True, eq=False)
class Hmm(TwoWays):
    forward: HmmWay | None
    reverse: HmmWay | None

    threshold = 0.1

    def jumps(self, direction: Direction = "forward") -> Floats:
        jumps: Floats = self.way(direction).jumps
        return jumps


def train_hmm(
    corpus: ParallelCorpus, direction: Direction = "both", iterations: int | None = None
) -> Job[Hmm]:
    return (yield from hmm_and_counters(corpus, direction, iterations or PASSES))[0]


def hmm_and_counters(
    corpus: ParallelCorpus, direction: Direction, iterations: int
) -> Job[tuple[Hmm, Counters]]:
    model1, counters = yield from start_chain(corpus, direction)
    ways = {way: HmmWay(model1.table(way), first_jumps()) for way in counters}
    training = train_next("HMM", Hmm, model1, ways, counters, iterations)
    del model1, ways  # their tables would stay to the end
    return (yield from training), counters


@kernel(fastmath=True)
def _weigh(sheet: Sheet, jumps: Floats) -> Doubles:
    """Fold NULL's probability, and the jumps' normalizers, into the emissions.

    Jumps out of the sentence do not count, so those from position i sum to some Z(i) < 1.
    Each arrival at i is followed by one jump from it, and so can pay the 1 / Z(i).
    Returns what each pair's first jump adds to its log-likelihood.
    """
    starts = np.zeros(len(sheet.starts) - 1)
    for pair in range(len(starts)):
        matrix, m, l = matrix_of(sheet, pair)
        factors = np.zeros(matrix.shape[1], np.float32)
        for i in range(l + 1 if m else 0):
            total = jumps[LEAP]
            for step in range(max(1 - i, -REACH), min(l + 1 - i, REACH) + 1):
                total += jumps[REACH + step]
            if i:
                factors[i] = (1 - NULL_PROBABILITY) / total
            else:
                factors[i], starts[pair] = NULL_PROBABILITY, -math.log(total)
        for j in range(m):
            for i in range(len(factors)):
                matrix[j, i] *= factors[i]
    return starts


ALIGNER = Aligner("HMM", "Each link near the one before it", Hmm, lowered(train_hmm), position=4)
