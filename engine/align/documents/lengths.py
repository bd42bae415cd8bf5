"""The evidence of length: a translation is about as long as its source (Gale and Church)."""

import math
from typing import NamedTuple

import numpy as np

from engine.align.documents.band import Band
from engine.align.documents.path import BEADS, TASK, Path, row_shards
from engine.core.arrays import Array, Doubles, Floats
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.core.shards import run_shards

_PRIORS = np.array([0.89, 0.015, 0.015, 0.035, 0.035, 0.004, 0.003, 0.003])  # of each of BEADS
_PRIOR_WEIGHT = 30  # in beads
# Neighbouring sentences share a topic, so Model 1 is too ready to merge them.
_MERGE_PENALTIES = np.array([0, 0, 0, 1.5, 1.5, 6, 3, 3])


class LengthModel(NamedTuple):
    ratio: float  # target characters for each source character
    variance: float  # of the difference in length, for each target character
    priors: Doubles

    @classmethod
    def guess(cls, source: Array, target: Array) -> LengthModel:
        ratio = target.sum() / source.sum()
        if not 0.8 < len(source) / len(target) < 1.25:  # a part may be missing
            ratio = target.mean() / source.mean()
        return cls(float(ratio), 4 * float(ratio), _PRIORS)

    def refitted(self, source: Array, target: Array, path: Path) -> LengthModel:
        counts = np.bincount(path.kinds, minlength=len(BEADS)) + _PRIOR_WEIGHT * _PRIORS
        priors = counts / counts.sum()
        i, j = path.starts[path.kinds == 0].T
        if len(i) < _PRIOR_WEIGHT:
            return self._replace(priors=priors)
        ratio = float(target[j].sum() / source[i].sum())
        expected = ratio * source[i]
        deviations = (target[j] - expected) ** 2 / ((target[j] + expected) / 2)
        return LengthModel(ratio, max(2 * float(np.median(deviations)), 0.2 * ratio), priors)


@kernel(fastmath=True)
def _score(
    band: Band,
    first: int,
    stop: int,
    source: Doubles,
    target: Doubles,
    chance: Doubles,
    variance: float,
    log_priors: Doubles,
    scores: Floats,
) -> None:
    """log P(bead) + log P(target lengths | source length) - log P(target lengths).

    The arrays are running sums. The difference in length follows Student's t with 3 degrees
    of freedom, as free translations give it a long tail.
    """
    for i in range(first, stop):
        for j in range(band.low[i], band.high[i]):
            for kind in range(len(BEADS)):
                a, b = BEADS[kind, 0], BEADS[kind, 1]
                score = log_priors[kind]
                if 0 < a <= i and 0 < b <= j:
                    expected, length = source[i] - source[i - a], target[j] - target[j - b]
                    spread = variance * (expected + length) / 2
                    tail = 1 + (length - expected) ** 2 / (3 * spread)
                    cuts = 1.0 if b == 1 else length if b == 2 else length * length / 2
                    density = 0.3676 / (math.sqrt(spread) * tail * tail * cuts)
                    score += math.log(density) - (chance[j] - chance[j - b])
                scores[band.offsets[i] + j - band.low[i], kind] = score


def length_scores(band: Band, source: Array, target: Array, model: LengthModel) -> Job[Floats]:
    """[cell, kind of bead], given the length of each sentence."""
    logs = np.log(target)
    width = max(logs.std(), 0.5)
    log_normal = -(((logs - logs.mean()) / width) ** 2) / 2 - np.log(target * width * 2.5066)
    sums = [np.append(0.0, np.cumsum(x)) for x in (source * model.ratio, target, log_normal)]
    log_priors = np.log(model.priors) - _MERGE_PENALTIES
    scores = np.empty((band.offsets[-1], len(BEADS)), np.float32)

    def work(rows: tuple[int, int]) -> None:
        _score(band, *rows, sums[0], sums[1], sums[2], model.variance, log_priors, scores)

    yield from run_shards(TASK, work, row_shards(band))
    return scores
