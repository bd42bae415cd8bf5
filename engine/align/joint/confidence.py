"""How likely each link is to be right, by the two posteriors and what the HMMs overlook.

The HMMs are too sure of rare words, which can explain anything, and of links that stand alone.
A logistic model over six signs puts that right. docs/methods/alignment.md says how it was fitted.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

import math

import numpy as np

from engine.align.sheet import Sheet, matrix_of
from engine.core.arrays import Floats
from engine.core.kernels import kernel

BIAS = -1.9
AGREEMENT = 2.3  # the geometric mean of the two posteriors
AFFINITY = 0.3  # its logarithm
SUPPORT = 0.7  # the other links within two words, up to MOST_SUPPORT
RIVALS = -1.4  # the other links of either word, up to one each
RARITY = -1.2  # 1 / frequency of either word
MISMATCH = -0.4  # how far apart the logarithms of the two frequencies are
MOST_SUPPORT = 3
LEAST_POSTERIOR = 0.02  # of the two directions together: a link under it is out of the question


@kernel(fastmath=True)
def weigh_links(
    affinity: Sheet, forward: Sheet, reverse: Sheet, source_rarity: Floats, target_rarity: Floats
) -> None:
    """Replace each affinity by the confidence in its link."""
    for pair in range(len(forward.starts) - 1):
        cells, m, l = matrix_of(affinity, pair)
        by_source, by_target = matrix_of(forward, pair)[0], matrix_of(reverse, pair)[0]
        source = forward.generated[forward.generated_offsets[pair] :]
        target = forward.given[forward.given_offsets[pair] :]
        # With a margin of two, in which the sentences' starts and ends count as linked.
        agreed, totals = np.zeros((m + 4, l + 4), np.float32), np.zeros(m + l, np.float32)
        agreed[1, 1] = agreed[m + 2, l + 2] = 1
        for j in range(m):
            for i in range(l):
                if by_source[j, i + 1] + by_target[i, j + 1] > LEAST_POSTERIOR:
                    own = np.sqrt(by_source[j, i + 1] * by_target[i, j + 1]) + np.float32(1e-9)
                    agreed[j + 2, i + 2] = own
                    totals[j] += own
                    totals[m + i] += own
        for j in range(m):
            for i in range(l):
                own, confidence = agreed[j + 2, i + 2], 0.0
                if own:
                    support = -own
                    for row in range(j, j + 5):
                        for column in range(i, i + 5):
                            support += agreed[row, column]
                    one, other = source_rarity[source[j]], target_rarity[target[i]]
                    mismatch = abs(math.log(one / other)) if one and other else 0
                    odds = (
                        BIAS
                        + AGREEMENT * own
                        + AFFINITY * math.log(cells[j, i + 1])
                        + SUPPORT * min(support, MOST_SUPPORT)
                        + RIVALS * (min(totals[j] - own, 1) + min(totals[m + i] - own, 1))
                        + own * (RARITY * (one + other) + MISMATCH * mismatch)
                    )
                    confidence = 1 / (1 + math.exp(-odds))
                cells[j, i + 1] = confidence
