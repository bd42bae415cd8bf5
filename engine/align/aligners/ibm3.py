"""IBM Model 3: given words choose how many words they generate, then which, then where.

No formula sums over all its alignments. So the E-step climbs from the HMM's best alignment to
one that no move or swap improves, and counts over that one and its neighbours.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.align.aligner import Aligner, lowered
from engine.align.aligners.hmm import HmmWay, hmm_and_counters
from engine.align.blocks import Counts
from engine.align.chain import PASSES, Trainable, train_next
from engine.align.directed import TwoWays
from engine.align.model import Beliefs, Direction
from engine.align.neighbourhood import (
    MOST_FERTILITY,
    Pair,
    climb,
    log_probability,
    weigh_neighbours,
)
from engine.align.positions import Positions, count_positions, fill_row
from engine.align.sheet import Sheet, matrix_of
from engine.core.arrays import Doubles, Floats, Ids
from engine.core.checks import check_array, check_range, require
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus
from engine.corpus.vocabulary import NULL

MODEL3_PASSES = 3
FERTILITY_PRIOR = 20.0  # words' worth of the overall distribution, in each word's own
FIRST_P1 = 0.05
_FIRST_FERTILITY = np.array([0.2, 0.65, *(0.12 * 0.2 ** np.arange(MOST_FERTILITY - 1))])


@dataclass(frozen=True, eq=False)
class Model3Way(Trainable):
    fertility: Floats  # [given word, φ]: n(φ | e). NULL's row is for words never seen
    p1: float  # that a generated word brings a spurious one after it
    distortion: Positions  # d(j | i, l, m)
    jumps: Floats  # of the HMM whose best alignment the climb starts from
    fresh: bool  # its first pass takes the HMM's alignments as they are

    def expect(self, sheet: Sheet) -> Doubles:
        return self._climbed(sheet)[1]

    def beliefs(self, sheet: Sheet) -> Beliefs:
        return Beliefs(sheet, self._climbed(sheet)[0])

    def count(self, sheet: Sheet) -> tuple[Doubles, Counts]:
        _, log_likelihoods, fertility = self._climbed(sheet)
        return log_likelihoods, [fertility, *count_positions(sheet, True)]

    def maximize(self, counts: Counts) -> Self:
        fertility, *positions = counts
        spurious, real = (
            fertility[NULL, 0],
            fertility[1:].sum(axis=0) @ np.arange(MOST_FERTILITY + 1),
        )
        fertility[NULL] = 0
        overall = fertility.sum(axis=0) + _FIRST_FERTILITY
        fertility = fertility + FERTILITY_PRIOR * overall / overall.sum()
        return replace(
            self,
            fertility=(fertility / fertility.sum(axis=1, keepdims=True)).astype(np.float32),
            p1=float(np.clip(spurious / max(real, 1), 0.001, 0.9)),
            distortion=Positions.from_counts(*positions),
            fresh=False,
        )

    def _climbed(self, sheet: Sheet) -> tuple[Ids, Doubles, Doubles]:
        best = HmmWay(self.table, self.jumps).best(sheet)
        counts = np.zeros(self.fertility.shape)
        arguments = self.fertility, self.p1, self.distortion, not self.fresh
        return best, _expect(sheet, best, *arguments, counts), counts

    def check(self) -> None:
        HmmWay(self.table, self.jumps).check()
        check_array(self.fertility, np.float32, None, MOST_FERTILITY + 1)
        check_range(self.fertility, 1e-30, 1.001)
        require(0 < self.p1 < 1, "p1 out of range")


@dataclass(frozen=True, eq=False)
class Model3(TwoWays):
    forward: Model3Way | None
    reverse: Model3Way | None

    threshold = 0.05

    def check(self) -> None:
        super().check()
        for way, given in (self.forward, self.target_words), (self.reverse, self.source_words):
            require(not way or len(way.fertility) == len(given), "fertilities of other words")


def train_model3(
    corpus: ParallelCorpus, direction: Direction = "both", iterations: int | None = None
) -> Job[Model3]:
    hmm, counters = yield from hmm_and_counters(corpus, direction, PASSES)
    ways = {}
    for way, counter in counters.items():
        fertility = np.tile(
            _FIRST_FERTILITY.astype(np.float32), (len(counter.pairs.given.vocabulary), 1)
        )
        ways[way] = Model3Way(
            hmm.table(way), fertility, FIRST_P1, Positions.uniform(), hmm.jumps(way), True
        )
    training = train_next("Model 3", Model3, hmm, ways, counters, iterations or MODEL3_PASSES)
    del hmm, ways  # their tables would stay to the end
    return (yield from training)


@kernel
def _expect(
    sheet: Sheet,
    best: Ids,
    fertility: Floats,
    p1: float,
    distortion: Positions,
    climbing: bool,
    counts: Doubles,
) -> Doubles:
    """E-step. Improves `best`, and counts fertilities, and spurious words under NULL."""
    log_likelihoods = np.zeros(len(sheet.starts) - 1)
    for line in range(len(log_likelihoods)):
        matrix, m, l = matrix_of(sheet, line)
        given = sheet.given[sheet.given_offsets[line] :]
        a = best[sheet.generated_offsets[line] : sheet.generated_offsets[line + 1]]
        pair = Pair(
            matrix.copy(), np.empty((l, MOST_FERTILITY + 1)), p1, a, np.zeros(l + 1, np.int32)
        )
        d = np.empty(m, np.float32)
        for i in range(l):
            fill_row(distortion, i, l, d)
            for j in range(m):
                pair.link[j, i + 1] = max(pair.link[j, i + 1] * d[j], 1e-37)
            for phi in range(MOST_FERTILITY + 1):
                pair.fertility[i, phi] = fertility[given[i], phi]
        for i in a:
            pair.phi[i] += 1
        changes = np.zeros((2, l + 1))
        if climbing:
            climb(pair)
            log_likelihoods[line] = math.log(weigh_neighbours(pair, matrix, changes))
        else:
            for j in range(m):
                for i in range(l + 1):
                    matrix[j, i] = i == a[j]
        log_likelihoods[line] += log_probability(pair)
        counts[NULL, 0] += pair.phi[0] - changes[0, 0] + changes[1, 0]
        for i in range(1, l + 1):
            word, phi = given[i - 1], min(pair.phi[i], MOST_FERTILITY)
            counts[word, phi] += max(1 - changes[0, i] - changes[1, i], 0)
            counts[word, max(phi - 1, 0)] += changes[0, i]
            counts[word, min(phi + 1, MOST_FERTILITY)] += changes[1, i]
    return log_likelihoods


ALIGNER = Aligner(
    "Model 3", "Fertility, spurious words and distortion", Model3, lowered(train_model3), position=5
)
