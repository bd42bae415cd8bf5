"""Jumps that depend on the words on either side of them.

After "the" a link tends to stay or step on, and before a French adjective to step back. So the
commonest words each have their own jumps after them, and their own pull on the jump before them.
"""

from dataclasses import dataclass

import numpy as np

from engine.align.sheet import Sheet
from engine.align.trellis import JUMPS, first_jumps, forward_backward
from engine.core.arrays import Doubles, Floats, Ids, Offsets
from engine.core.checks import check_array, check_range, require
from engine.core.kernels import kernel

COMMON_WORDS = 100
PRIOR = 40.0  # jumps' worth of the overall distribution, in each word's own
PULL = 0.7  # the power of the later word's say, which overlaps with the earlier one's
RARE, EDGE = 0, 1  # the classes of any other word, and of the start or end of the sentence


@dataclass(frozen=True, eq=False)
class Jumps:
    class_of: Ids  # by generated word, in lower case
    overall: Floats
    factors: Floats  # [earlier or later word, its class, jump]

    @classmethod
    def first(cls, frequencies: Doubles) -> Jumps:
        common = np.argsort(-frequencies[1:], kind="stable")[:COMMON_WORDS] + 1
        class_of = np.full(len(frequencies), RARE, np.int32)
        class_of[common] = EDGE + 1 + np.arange(len(common))
        factors = np.ones((2, EDGE + 1 + len(common), JUMPS), np.float32)
        factors[0] = first_jumps()
        return cls(class_of, first_jumps(), factors)

    def expect(self, sheet: Sheet, lowered: Ids, counting: bool) -> tuple[Doubles, Doubles]:
        """Forward-backward. Returns the pairs' log-likelihoods, and counts shaped as `factors`."""
        classes = _classes(self.class_of[lowered[sheet.generated]], sheet.generated_offsets)
        log_likelihoods, expected = forward_backward(sheet, _mix(classes, self.factors), counting)
        counts = np.zeros(self.factors.shape)
        _tally(classes, expected, counts)
        return log_likelihoods, counts

    def maximize(self, counts: Doubles) -> Jumps:
        overall = counts[0].sum(axis=0) + first_jumps()
        overall /= overall.sum()
        factors = (counts + PRIOR * overall) / (counts.sum(axis=2, keepdims=True) + PRIOR)
        factors[1] = (factors[1] / overall) ** PULL
        return Jumps(self.class_of, overall.astype(np.float32), factors.astype(np.float32))

    def check(self) -> None:
        check_array(self.class_of, np.int32)
        check_array(self.overall, np.float32, JUMPS)
        check_array(self.factors, np.float32, 2, None, JUMPS)
        check_range(self.class_of, 0, self.factors.shape[1])
        check_range(self.factors, 1e-30, np.inf)
        require(self.factors.shape[1] > EDGE, "no jumps")


def _classes(words: Ids, offsets: Offsets) -> Ids:
    """The class of the word before each jump; that of the word after it is the next one."""
    return np.insert(words, offsets, EDGE)


@kernel(fastmath=True)
def _mix(classes: Ids, factors: Floats) -> Floats:
    jumps = np.empty((len(classes) - 1, JUMPS), np.float32)
    for row in range(len(jumps)):
        earlier, later, total = (
            factors[0, classes[row]],
            factors[1, classes[row + 1]],
            np.float32(0),
        )
        for d in range(len(earlier)):
            total += earlier[d] * later[d]
        for d in range(len(earlier)):
            jumps[row, d] = earlier[d] * later[d] / total
    return jumps


@kernel
def _tally(classes: Ids, expected: Floats, counts: Doubles) -> None:
    for row in range(len(expected)):
        for side in range(2):
            for d in range(JUMPS):
                counts[side, classes[row + side], d] += expected[row, d]
