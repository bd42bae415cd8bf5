"""How much of a score, or of a difference, is the luck of the test set (Koehn 2004)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from engine.core.arrays import Array, offsets_of
from engine.core.jobs import Job, Progress
from engine.evaluate.metrics.registry import METRICS, Metric
from engine.evaluate.scores import Scores

RESAMPLES = 1_000
LEVEL = 0.05
FEW_SENTENCES = 30  # below this, resampling says little
_SEED = 12345  # sacreBLEU's, so that both draw the same test sets
_BATCH_DRAWS = 500_000

type Resampled = dict[str, Array]  # by metric, the score on each of the redrawn test sets


def resample(systems: Sequence[Scores], resamples: int = RESAMPLES) -> Job[list[Resampled]]:
    """Score every system on the same test sets, drawn from the real one with replacement."""
    tallies = [(scores, tally) for scores in systems for tally in scores.statistics]
    blocks = [scores.statistics[tally] * scores.counted[:, None] for scores, tally in tallies]
    statistics = np.ascontiguousarray(np.hstack(blocks).T, np.float64)  # [statistic, line]
    lines, random = statistics.shape[1], np.random.default_rng(_SEED)
    sums = np.empty((resamples, len(statistics)))
    step = 1 + _BATCH_DRAWS // lines
    for first in range(0, resamples, step):
        draws = random.integers(lines, size=(min(step, resamples - first), lines))
        times = np.array(list(map(partial(np.bincount, minlength=lines), draws)), np.float64)
        # Not by BLAS, whose spinning threads take ten times as long on a busy machine.
        sums[first : first + step] = np.einsum("rl,sl->rs", times, statistics)
        yield Progress("Resampling", first, resamples)
    edges = pairwise(offsets_of([block.shape[1] for block in blocks]))
    summed = {key: sums[:, start:stop] for key, (start, stop) in zip(tallies, edges, strict=True)}
    return [
        {
            name: METRICS[name].formula(summed[scores, METRICS[name].tally])
            for name in scores.metrics
        }
        for scores in systems
    ]


def interval(resampled: Array) -> tuple[float, float]:
    """The middle 95% of the values."""
    ordered, tail = np.sort(resampled), int(len(resampled) * LEVEL / 2)
    return float(ordered[tail]), float(ordered[-1 - tail])


@dataclass(frozen=True)
class Difference:
    """The first system's score less the second's, by a paired bootstrap."""

    first: str
    second: str
    metric: Metric
    difference: float
    interval: tuple[float, float]
    p_value: float  # how often luck alone makes a gap this wide
    sentences: int

    @staticmethod
    def p_value_of(difference: float, resampled: Array) -> float:
        gaps = np.abs(resampled)
        return float((np.sum(gaps - gaps.mean() >= abs(difference)) + 1) / (len(gaps) + 1))

    @property
    def significant(self) -> bool:
        low, high = self.interval
        sure = self.p_value < LEVEL and not low <= 0 <= high
        return sure and self.sentences >= FEW_SENTENCES

    def __str__(self) -> str:
        metric, pair = self.metric, [self.first, self.second]
        if self.difference == 0:
            return f"{self.first} and {self.second} have the same {metric.title}."
        ahead, behind = pair if (self.difference > 0) != metric.lower_is_better else pair[::-1]
        low, high = sorted(np.sign(self.difference) * np.array(self.interval))
        gap = f"{metric.shown(abs(self.difference))} {metric.title}"
        if self.sentences < FEW_SENTENCES:
            return f"{ahead} leads {behind} by {gap}, on too few sentences to tell that from luck."
        figures = (
            f"95% interval {metric.shown(low)} to {metric.shown(high)}, p = {self.p_value:.3f}"
        )
        if self.significant:
            return f"{ahead} beats {behind} by {gap}, too much to be luck ({figures})."
        return f"{ahead} leads {behind} by {gap}, but that may be luck ({figures})."
