"""The trellis against a sum over all alignments."""

import math
from itertools import product

import numpy as np
import pytest

from engine.align.aligners.hmm import NULL_PROBABILITY, HmmWay
from engine.align.trellis import JUMPS, LEAP, REACH, forward_backward
from tests.align.sheets import matrix_in, random_matrix, sheet_of

# Generated and given lengths: with 10 and 17 given words, some jumps are beyond a step's reach.
SIZES = [(1, 0), (3, 0), (1, 1), (2, 3), (4, 2), (5, 3), (3, 10), (2, 17)]


def jumps_of(alignment, length):
    """(number of the jump, from, to), the last one to the end state."""
    position = 0
    for number, link in enumerate([*alignment, length + 1]):
        if link:
            yield number, position, link
            position = link


def parts(jumps, origin, target, length):
    """What a step and a leap each add to a jump's weight."""
    step = (
        {REACH + target - origin: jumps[REACH + target - origin]}
        if abs(target - origin) <= REACH
        else {}
    )
    return step | {LEAP: jumps[LEAP] / (length + 1)}


def posteriors(weights, shape):
    matrix = np.zeros(shape)
    for alignment, weight in weights.items():
        matrix[range(len(alignment)), alignment] += weight
    return matrix / sum(weights.values())


@pytest.mark.parametrize(("rows", "length"), SIZES)
def test_forward_backward_with_a_distribution_for_each_jump(rows, length):
    emission, jumps = random_matrix(1, rows, length + 1), random_matrix(2, rows + 1, JUMPS)
    weights, counts = {}, np.zeros(jumps.shape)
    for alignment in product(range(length + 1), repeat=rows):
        ways = {n: parts(jumps[n], a, b, length) for n, a, b in jumps_of(alignment, length)}
        weight = math.prod(float(sum(way.values())) for way in ways.values())
        weights[alignment] = weight * emission[range(rows), alignment].prod(dtype=float)
        for number, way in ways.items():
            for kind, part in way.items():
                counts[number, kind] += weights[alignment] * part / sum(way.values())
    total = sum(weights.values())

    sheet = sheet_of(random_matrix(3, 2, 4), emission)  # second, to test the offsets too
    likelihoods, counted = forward_backward(sheet, np.r_[random_matrix(4, 3, JUMPS), jumps], True)
    assert likelihoods[1] == pytest.approx(math.log(total), abs=1e-4)
    assert matrix_in(sheet, 1) == pytest.approx(posteriors(weights, emission.shape), abs=1e-5)
    assert counted[3:] == pytest.approx(counts / total, abs=1e-5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rows", "length"), SIZES)
def test_the_hmm_and_its_viterbi_path(rows, length, seed):
    t, jumps = random_matrix(seed, rows, length + 1), random_matrix(seed + 9, 1, JUMPS)[0]

    def transition(origin, target):
        row = [sum(parts(jumps, origin, to, length).values()) for to in range(1, length + 2)]
        return float(row[target - 1] / sum(row))

    weights = {
        alignment: math.prod(transition(a, b) for _, a, b in jumps_of(alignment, length))
        * math.prod(1 - NULL_PROBABILITY if link else NULL_PROBABILITY for link in alignment)
        * t[range(rows), alignment].prod(dtype=float)
        for alignment in product(range(length + 1), repeat=rows)
    }
    way, sheet = HmmWay(None, jumps), sheet_of(t)
    assert weights[tuple(way.best(sheet))] == pytest.approx(max(weights.values()), rel=1e-5)
    assert way.expect(sheet)[0] == pytest.approx(math.log(sum(weights.values())), abs=1e-4)
    assert matrix_in(sheet) == pytest.approx(posteriors(weights, t.shape), abs=1e-5)
