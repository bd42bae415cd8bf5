"""The probability of a position in one sentence, given a position in the other and both lengths.

It is Model 2's a(i | j, l, m) and Model 3's d(j | i, l, m). Most triples are seen too seldom to
stand alone, so their counts lean on one distribution of distances from the diagonal.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from typing import NamedTuple

import numpy as np

from engine.align.sheet import Sheet, matrix_of
from engine.core.arrays import Array, Doubles, Floats
from engine.core.checks import check_array, check_range
from engine.core.kernels import inline, kernel

LONGEST = 20  # longer sentences have the diagonal distribution alone
FARTHEST = 100  # from the diagonal; all beyond counts as this far
LEANING = 200.0  # the diagonal distribution's weight, in counts
_SIDE = LONGEST * (LONGEST + 1) // 2  # all the positions of all the lengths


class Positions(NamedTuple):
    counts: Floats  # [slot of the known position, slot of the other]
    distances: Floats  # the weight of each distance from the diagonal, from -FARTHEST

    @classmethod
    def uniform(cls) -> Positions:
        return cls(np.zeros((_SIDE, _SIDE), np.float32), np.ones(2 * FARTHEST + 1, np.float32))

    @classmethod
    def from_counts(cls, counts: Array, taken: Array, offered: Array) -> Positions:
        """A distance weighs by how often it was taken, out of the times it was on offer."""
        distances = (taken + 1e-3) / (offered + 1)
        return cls(counts.astype(np.float32), distances.astype(np.float32))

    def matrix(self, length: int, other_length: int) -> Floats:
        """[known position, other position], from 0. Each row sums to 1."""
        matrix = np.empty((length, other_length), np.float32)
        for position, row in enumerate(matrix):
            fill_row(self, position, length, row)
        return matrix

    def check(self) -> None:
        check_array(self.counts, np.float32, _SIDE, _SIDE)
        check_array(self.distances, np.float32, 2 * FARTHEST + 1)
        check_range(self.counts, 0, np.inf)
        check_range(self.distances, 1e-30, np.inf)


@inline
def _first_slot(length: int) -> int:
    return length * (length - 1) // 2


@inline
def _distance(other: int, diagonal: int) -> int:
    return min(max(other - diagonal + FARTHEST, 0), 2 * FARTHEST)


@inline
def _diagonal(position: int, length: int, other_length: int) -> int:
    return (2 * position + 1) * other_length // (2 * length)


@kernel
def fill_row(positions: Positions, position: int, length: int, row: Floats) -> None:
    """row[other] = p(other | position, length, len(row)), with positions from 0."""
    diagonal, total = _diagonal(position, length, len(row)), np.float32(0)
    for other in range(len(row)):
        row[other] = positions.distances[np.uint64(_distance(other, diagonal))]
        total += row[other]
    if max(length, len(row)) <= LONGEST:
        counts = positions.counts[_first_slot(length) + position, _first_slot(len(row)) :]
        share, total = np.float32(LEANING) / total, np.float32(0)
        for other in range(len(row)):
            row[other] = counts[other] + share * row[other]
            total += row[other]
    for other in range(len(row)):
        row[other] *= np.float32(1) / total


@kernel(fastmath=True)
def count_positions(sheet: Sheet, of_generated: bool) -> tuple[Doubles, Doubles, Doubles]:
    """What `Positions.from_counts` takes, from posteriors: for d(j | i), or else for a(i | j)."""
    counts = np.zeros((_SIDE, _SIDE))
    taken, offered = np.zeros(2 * FARTHEST + 1), np.zeros(2 * FARTHEST + 1)
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        length, other_length = (l, m) if of_generated else (m, l)
        for position in range(length):
            diagonal, linked = _diagonal(position, length, other_length), 0.0
            for other in range(other_length):
                p = matrix[other, position + 1] if of_generated else matrix[position, other + 1]
                taken[np.uint64(_distance(other, diagonal))] += p
                linked += p
                if max(m, l) <= LONGEST:
                    counts[_first_slot(length) + position, _first_slot(other_length) + other] += p
            for other in range(other_length):
                offered[np.uint64(_distance(other, diagonal))] += linked
    return counts, taken, offered
