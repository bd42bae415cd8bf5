"""Model 3 on one pair: an alignment's probability, and that of each alignment one step away.

An alignment a gives each generated position j a given position a[j], with 0 for NULL. A step
moves one link or swaps two. It changes only a few factors, so its gain is found in O(1).
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Doubles, Floats, Ids
from engine.core.kernels import inline, kernel

MOST_FERTILITY = 9
IMPOSSIBLE = 1e-20  # stands for 0, so that a climb can find its way out of an impossible start
WORTH_A_STEP = 1.00001


class Pair(NamedTuple):
    link: Floats  # [j, i]: t(f_j | e_i) · d(j | i, l, m), and t alone for NULL
    fertility: Doubles  # [i - 1, φ]: n(φ | e_i)
    p1: float
    a: Ids
    phi: Ids  # the fertilities under a, NULL's first


@kernel
def log_probability(pair: Pair) -> float:
    """P(a, f | e) = C(m - φ0, φ0) · p0^(m - 2φ0) · p1^φ0 · Π_i φ_i! n(φ_i | e_i) · Π_j t · d."""
    m = len(pair.a)
    total = m * math.log(1 - pair.p1)
    for phi in range(pair.phi[0]):
        total += math.log(_growth(pair, 0, phi))
    for i in range(1, len(pair.phi)):
        product = pair.fertility[i - 1, 0]
        for phi in range(min(pair.phi[i], MOST_FERTILITY)):
            product *= _growth(pair, i, phi)
        total += math.log(product) + max(pair.phi[i] - MOST_FERTILITY, 0) * math.log(IMPOSSIBLE)
    for j in range(m):
        total += math.log(pair.link[j, pair.a[j]])
    return total


@kernel
def _growth(pair: Pair, i: int, phi: int) -> float:
    """What the fertility factors are multiplied by when word i goes from φ to φ + 1 links."""
    if i:
        if phi >= MOST_FERTILITY:
            return IMPOSSIBLE
        return float((phi + 1) * pair.fertility[i - 1, phi + 1] / pair.fertility[i - 1, phi])
    m = len(pair.a)
    if 2 * (phi + 1) > m:
        return IMPOSSIBLE
    choices = (m - 2 * phi) * (m - 2 * phi - 1) / ((m - phi) * (phi + 1))
    return choices * pair.p1 / (1 - pair.p1) ** 2


@inline
def _leaving(pair: Pair, j: int) -> float:
    """Moving j to i multiplies P(a) by this, by link[j, i] and by the growth of i."""
    i = pair.a[j]
    return float(1 / (pair.link[j, i] * _growth(pair, i, pair.phi[i] - 1)))


@inline
def swap_gain(link: Floats, a: Ids, j: int, k: int) -> float:
    """P(a with the links of j and k swapped) / P(a). No fertility changes."""
    one, other = np.uint32(a[j]), np.uint32(a[k])
    return float(
        np.float64(link[j, other]) * link[k, one] / (np.float64(link[j, one]) * link[k, other])
    )


@kernel
def _growths(pair: Pair) -> Doubles:
    growths = np.empty(len(pair.phi))
    for i in range(len(growths)):
        growths[i] = _growth(pair, i, pair.phi[i])
    return growths


@kernel
def climb(pair: Pair) -> None:
    """Give each word in turn its best move or swap, until none gains."""
    link, a, phi, growths = pair.link, pair.a, pair.phi, _growths(pair)
    j, quiet = 0, 0
    while quiet < len(a):
        old, leaving = a[j], _leaving(pair, j)
        gain, new, partner = WORTH_A_STEP, old, -1
        for i in range(len(phi)):
            if leaving * link[j, i] * growths[i] > gain and i != old:
                gain, new = leaving * link[j, i] * growths[i], i
        for k in range(j):
            if swap_gain(link, a, j, k) > gain:
                gain, new, partner = swap_gain(link, a, j, k), a[k], k
        if partner >= 0:
            a[partner] = old
        elif new != old:
            phi[old] -= 1
            phi[new] += 1
            growths[old], growths[new] = _growth(pair, old, phi[old]), _growth(pair, new, phi[new])
        a[j], quiet = new, quiet + 1 if new == old else 0
        j = j + 1 if j + 1 < len(a) else 0


@kernel
def weigh_neighbours(pair: Pair, posterior: Floats, fertility: Doubles) -> float:
    """Over a and its neighbours: the posterior of each link, and of each word's fertility.

    `fertility[0, i]` and `fertility[1, i]` receive the probabilities of φ_i - 1 and φ_i + 1.
    Returns the probability of the whole neighbourhood, as a multiple of P(a).
    """
    link, a, growths = pair.link, pair.a, _growths(pair)
    total = 1.0
    for j in range(len(a)):
        leaving, moved = _leaving(pair, j), 0.0
        growth, growths[a[j]] = growths[a[j]], 0
        for i in range(len(growths)):
            gain = leaving * link[j, i] * growths[i]
            posterior[j, i] = gain
            fertility[1, i] += gain
            moved += gain
        growths[a[j]] = growth
        fertility[0, a[j]] += moved
        total += moved
        for k in range(j):
            gain = swap_gain(link, a, j, k)
            if a[j] != a[k] and gain > 1e-9:
                posterior[j, a[k]] += gain
                posterior[k, a[j]] += gain
                total += gain
    for j in range(len(a)):
        elsewhere = np.float32(0)
        for i in range(len(growths)):
            posterior[j, i] *= np.float32(1 / total)
            elsewhere += posterior[j, i]
        posterior[j, a[j]] = 1 - elsewhere if elsewhere < 1 else 0
    for i in range(len(growths)):
        fertility[0, i] /= total
        fertility[1, i] /= total
    return total
