"""Model 2 as Dyer, Chahuneau and Smith (2013) reparameterized it: the model of fast_align.

One number, the tension, says how closely links keep to the diagonal:

    a(i | j, l, m) ∝ exp(-tension · |i/l - j/m|)

A sparse Dirichlet prior on t keeps rare words from collecting links.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.align.aligner import Aligner, lowered
from engine.align.blocks import Counts
from engine.align.chain import Trainable, start_chain, train_next
from engine.align.directed import TwoWays
from engine.align.ibm1 import M_STEP, SMALLEST
from engine.align.model import Direction
from engine.align.sheet import Sheet, matrix_of, normalize_rows
from engine.core.arrays import Doubles, Floats, Ids, pieces
from engine.core.checks import require
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus

NULL_PROBABILITY = 0.08
FIRST_TENSION, LEAST_TENSION, MOST_TENSION = 4.0, 0.1, 14.0
CONCENTRATION = 0.01  # of the prior
MODEL1_PASSES, PASSES = 3, 4


@dataclass(frozen=True, eq=False)
class DiagonalWay(Trainable):
    tension: float

    def expect(self, sheet: Sheet) -> Doubles:
        return self.count(sheet)[0]

    def count(self, sheet: Sheet) -> tuple[Doubles, Counts]:
        moments = _weigh(sheet, self.tension)
        return normalize_rows(sheet), [_slope_and_curvature(sheet, moments)]

    def maximize(self, counts: Counts) -> Self:
        """One step of Newton's method on the expected log-likelihood."""
        slope, curvature = counts[0]
        tension = self.tension + slope / max(curvature, 1e-9)
        return replace(self, tension=float(np.clip(tension, LEAST_TENSION, MOST_TENSION)))

    def estimate_table(self, counts: Floats, given_types: int) -> Job[None]:
        """By variational Bayes: t(f | e) = exp ψ(c(f, e) + α) / exp ψ(Σ_f c(f, e) + α)."""
        parts = list(zip(pieces(self.table.given), pieces(counts), strict=True))
        totals = np.zeros(given_types)
        for given, own in parts:
            _add_up(given, own, totals)
            yield Progress(M_STEP)
        totals = _exp_digammas(totals)
        for given, own in parts:
            _divide(given, own, totals)
            yield Progress(M_STEP)

    def check(self) -> None:
        require(LEAST_TENSION <= self.tension <= MOST_TENSION, "a tension out of range")


@dataclass(frozen=True, eq=False)
class Diagonal(TwoWays):
    forward: DiagonalWay | None
    reverse: DiagonalWay | None

    threshold = 0.3


def train_diagonal(
    corpus: ParallelCorpus, direction: Direction = "both", iterations: int | None = None
) -> Job[Diagonal]:
    model1, counters = yield from start_chain(corpus, direction, MODEL1_PASSES)
    ways = {way: DiagonalWay(model1.table(way), FIRST_TENSION) for way in counters}
    training = train_next("Diagonal", Diagonal, model1, ways, counters, iterations or PASSES)
    del model1, ways  # their tables would stay to the end
    return (yield from training)


@kernel(fastmath=True)
def _weigh(sheet: Sheet, tension: float) -> Floats:
    """Multiply by a(i | j, l, m). Returns each word's mean and variance of |i/l - j/m|."""
    moments = np.zeros((len(sheet.generated), 2), np.float32)
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        # exp(-|x - y|) is the lesser of exp(x) / exp(y) and its inverse: no exp in the inner loop.
        n = matrix.shape[1]
        places, rising, falling = (
            np.zeros(n, np.float32),
            np.zeros(n, np.float32),
            np.zeros(n, np.float32),
        )
        for i in range(1, l + 1):
            places[i] = (i - 0.5) / l
            rising[i] = math.exp(tension * places[i])
            falling[i] = 1 / rising[i]
        for j in range(m if l else 0):
            place = np.float32((j + 0.5) / m)
            rise, fall = (
                np.float32(math.exp(tension * place)),
                np.float32(math.exp(-tension * place)),
            )
            total = first = second = np.float32(0)
            for i in range(n):
                weight, distance = min(rising[i] * fall, falling[i] * rise), abs(places[i] - place)
                total += weight
                first += weight * distance
                second += weight * distance * distance
            null, scale = (
                matrix[j, 0] * NULL_PROBABILITY,
                np.float32((1 - NULL_PROBABILITY) / total),
            )
            for i in range(n):
                matrix[j, i] *= scale * min(rising[i] * fall, falling[i] * rise)
            matrix[j, 0], word = null, sheet.generated_offsets[pair] + j
            moments[word, 0], moments[word, 1] = (
                first / total,
                second / total - (first / total) ** 2,
            )
    return moments


@kernel(fastmath=True)
def _slope_and_curvature(sheet: Sheet, moments: Floats) -> Doubles:
    sums = np.zeros(2)
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        for j in range(m if l else 0):
            step, place = np.float32(1 / l), np.float32((j + 0.5) / m + 0.5 / l)
            null, matrix[j, 0], distance = matrix[j, 0], 0, np.float32(0)
            for i in range(matrix.shape[1]):
                distance += matrix[j, i] * abs(np.float32(i) * step - place)
            matrix[j, 0], word = null, sheet.generated_offsets[pair] + j
            sums[0] += (1 - null) * moments[word, 0] - distance
            sums[1] += (1 - null) * moments[word, 1]
    return sums


@kernel(fastmath=True, forceinline=True)
def exp_digamma(x: float) -> float:
    """exp(ψ(x)), by ψ(x) = ψ(x + 1) - 1/x and a series that is good from 3 on."""
    y = x + 2.5
    shift = (3 * x * x + 6 * x + 2) / (x * (x + 1) * (x + 2))
    return (y + 1 / (24 * y) - 37 / (5760 * y * y * y)) * math.exp(-shift)


@kernel
def _add_up(given: Ids, counts: Floats, totals: Doubles) -> None:
    for entry in range(len(counts)):
        totals[np.uint32(given[entry])] += counts[entry] + CONCENTRATION


@kernel
def _exp_digammas(totals: Doubles) -> Doubles:
    for e in range(len(totals)):
        totals[e] = exp_digamma(totals[e] + SMALLEST)
    return totals


@kernel
def _divide(given: Ids, counts: Floats, totals: Doubles) -> None:
    for entry in range(len(counts)):
        t = 0.0
        if counts[entry] > CONCENTRATION / 4:  # below that, exp ψ is under SMALLEST
            t = exp_digamma(counts[entry] + CONCENTRATION) / totals[np.uint32(given[entry])]
        counts[entry] = max(t, SMALLEST)


ALIGNER = Aligner(
    "Diagonal",
    "Links near the diagonal, as in fast_align",
    Diagonal,
    lowered(train_diagonal),
    position=3,
)
