"""Minimum-risk training (Smith and Eisner 2006): MERT made smooth.

Each candidate counts by its probability under the weights, so the BLEU of the expected
statistics has a gradient, which L-BFGS climbs.
"""

import numpy as np
lazy from scipy.optimize import minimize

from engine.core.arrays import Doubles, Flags, Floats
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.decode.tuning.pool import Pool, model_score, smooth_bleu

SHARPNESS = 3.0  # scores are multiplied by this before they become probabilities
PULL = 0.08  # toward the untuned weights, in BLEU points for a squared distance of 1
BURSTS, STEPS = 3, 8  # SciPy cannot stop to report progress, so it runs a few steps at a time


def risk(pool: Pool, start: Doubles, untuned: Doubles, free: Flags) -> Job[Doubles]:
    probabilities = np.empty(len(pool.features), np.float32)

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        expected, gradient = np.zeros(pool.statistics.shape[1]), np.zeros(len(weights))
        _expect(pool, (SHARPNESS * weights).astype(np.float32), probabilities, expected)
        bleu, slopes = smooth_bleu(expected)
        _differentiate(pool, slopes.astype(np.float32), probabilities, gradient)
        away = weights - untuned
        value = PULL * away @ away - bleu
        return float(value), (2 * PULL * away - SHARPNESS * gradient) * free

    weights = start
    for burst in range(BURSTS):
        weights = minimize(loss, weights, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
        yield Progress("Tuning by minimum risk", burst + 1, BURSTS)
    return weights


@kernel(fastmath=True)
def _expect(pool: Pool, weights: Floats, probabilities: Floats, expected: Doubles) -> None:
    for sentence in range(len(pool.offsets) - 1):
        first, last = pool.offsets[sentence], pool.offsets[sentence + 1]
        highest, total = model_score(pool.features, first, weights), 0.0
        for candidate in range(first, last):
            probabilities[candidate] = model_score(pool.features, candidate, weights)
            highest = max(highest, probabilities[candidate])
        for candidate in range(first, last):
            probabilities[candidate] = np.exp(max(probabilities[candidate] - highest, -30))
            total += probabilities[candidate]
        for candidate in range(first, last):
            probabilities[candidate] /= total
            for i in range(len(expected)):
                expected[i] += probabilities[candidate] * pool.statistics[candidate, i]


@kernel(fastmath=True)
def _differentiate(pool: Pool, slopes: Floats, probabilities: Floats, gradient: Doubles) -> None:
    """The covariance of each feature with a candidate's worth, summed over the sentences."""
    for sentence in range(len(pool.offsets) - 1):
        first, last = pool.offsets[sentence], pool.offsets[sentence + 1]
        mean = 0.0
        for candidate in range(first, last):
            mean += probabilities[candidate] * model_score(pool.statistics, candidate, slopes)
        for candidate in range(first, last):
            worth = model_score(pool.statistics, candidate, slopes) - mean
            for i in range(len(gradient)):
                gradient[i] += probabilities[candidate] * worth * pool.features[candidate, i]
