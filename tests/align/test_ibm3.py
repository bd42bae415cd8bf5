"""Model 3 against its formula, and the formula against its generative story."""

import math
from collections import defaultdict
from itertools import combinations, permutations, product

import numpy as np
import pytest

from engine.align import neighbourhood
from engine.align.aligners.ibm3 import train_model3
from engine.align.neighbourhood import MOST_FERTILITY, Pair
from engine.align.story import story_of
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus
from tests.align.sheets import random_matrix

P1 = 0.2


def pair_of(link, fertility, a, p1=P1):
    phi = np.bincount(a, minlength=link.shape[1]).astype(np.int32)
    return Pair(link, fertility, p1, np.array(a, np.int32), phi)


def told(link, fertility, a):
    """P(a, f | e), as the sum over each way in which the story's steps can end in `a`."""
    tablets = [[j for j, i in enumerate(a) if i == word] for word in range(link.shape[1])]
    real, spurious = len(a) - len(tablets[0]), len(tablets[0])
    chance = math.comb(real, spurious) * P1**spurious * (1 - P1) ** (real - spurious)
    chance *= math.prod(fertility[i, len(tablet)] for i, tablet in enumerate(tablets[1:]))
    return sum(
        chance
        / math.factorial(spurious)
        * math.prod(float(link[j, i]) for i, order in enumerate(orders) for j in order)
        for orders in product(*map(permutations, tablets))
    )


def neighbours(a, columns):
    moves = {(*a[:j], i, *a[j + 1 :]) for j in range(len(a)) for i in range(columns)}
    swaps = {
        tuple(a[k] if n == j else a[j] if n == k else a[n] for n in range(len(a)))
        for j, k in combinations(range(len(a)), 2)
    }
    return moves | swaps


@pytest.fixture(params=[(1, 1), (2, 3), (4, 2), (5, 2), (4, 3)], ids=str)
def tiny(request):
    """The tables of a pair, and the probability of each of its alignments."""
    rows, length = request.param
    link = random_matrix(rows, rows, length + 1)
    fertility = random_matrix(length, length, MOST_FERTILITY + 1).astype(float)
    alignments = product(range(length + 1), repeat=rows)
    return link, fertility, {a: told(link, fertility, a) for a in alignments}


def test_probabilities_and_incremental_gains(tiny):
    link, fertility, exact = tiny
    for a, probability in exact.items():
        pair = pair_of(link, fertility, a)
        assert math.exp(neighbourhood.log_probability(pair)) == pytest.approx(
            probability, 1e-5, 1e-15
        )
        for other in neighbours(a, link.shape[1]) - {a} if probability else ():
            changed = [j for j in range(len(a)) if a[j] != other[j]]
            if len(changed) == 2:
                gain = neighbourhood.swap_gain(link, pair.a, *changed)
                assert gain == pytest.approx(exact[other] / probability, 1e-4, 1e-9)
        if probability:
            gains = neighbourhood.weigh_neighbours(pair, link * 0, np.zeros((2, link.shape[1])))
            total = sum(exact[other] for other in neighbours(a, link.shape[1]))
            assert gains == pytest.approx(total / probability, 1e-4)


def test_a_climb_ends_on_a_peak_and_counts_over_its_neighbours(tiny):
    link, fertility, exact = tiny
    for start in list(exact)[::7]:
        pair = pair_of(link, fertility, start)
        neighbourhood.climb(pair)
        peak = tuple(pair.a)
        around = {a: exact[a] for a in neighbours(peak, link.shape[1])}
        assert exact[peak] >= max(exact[start], *around.values()) / 1.001 > 0

        total, links, sizes = sum(around.values()), np.zeros(link.shape), defaultdict(float)
        for a, probability in around.items():
            links[range(len(a)), a] += probability / total
            for i in range(link.shape[1]):
                sizes[i, a.count(i) - peak.count(i)] += probability / total
        posterior, changes = np.zeros_like(link), np.zeros((2, link.shape[1]))
        gain = neighbourhood.weigh_neighbours(pair, posterior, changes)
        assert gain == pytest.approx(total / exact[peak], 1e-4)
        assert posterior == pytest.approx(links, abs=1e-5)
        expected = [[sizes[i, change] for i in range(link.shape[1])] for change in (-1, 1)]
        assert changes == pytest.approx(np.array(expected), abs=1e-5)


@pytest.fixture(scope="module")
def model():
    verbs = [("dort", "sleeps"), ("mange", "eats"), ("lit", "reads"), ("court", "runs")]
    plain = [
        (f"{il} {f}", f"{he} {e}") for f, e in verbs for il, he in [("il", "he"), ("elle", "she")]
    ]
    pairs = plain * 5
    for n in ["", *range(29)]:  # so many adverbs that NULL cannot claim a half of each
        adverb = f"en{n} cachette{n}", f"secretly{n}"
        pairs += [(f"{f} {adverb[0]}", e.replace(" ", f" {adverb[1]} ")) for f, e in plain[::3]]
        pairs += [adverb] * 3
    return finish(train_model3(ParallelCorpus.from_strings(pairs)))


def test_learns_that_an_adverb_makes_two_words(model):
    fertility, ids = model.forward.fertility, model.target_words.ids
    assert fertility.sum(axis=1) == pytest.approx(1)
    assert fertility[ids["secretly"]].argmax() == 2
    assert fertility[ids["he"]].argmax() == 1
    for length, other_length in (3, 4), (30, 45):
        d = model.forward.distortion.matrix(length, other_length)
        assert d.sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_the_story_multiplies_out_to_the_alignments_probability(model):
    source, target = ["il", "lit", "en", "cachette"], ["he", "secretly", "reads"]
    story = story_of(model, source, target)
    assert story.steps[0].words == ("he", "secretly", "secretly", "reads")
    assert story.steps[2].words == ("il", "en", "cachette", "lit")
    assert story.steps[3].origins == (0, 2, 1, 1)

    way, given = model.forward, model.target_words.encode(target)
    t = [[model.taus()[e].get(f, 0) for e in target] for f in source]
    link = np.c_[np.ones(4), t * way.distortion.matrix(3, 4).T].astype(np.float32)
    pair = pair_of(link, way.fertility[given].astype(float), [1, 3, 2, 2], way.p1)
    assert story.log_probability == pytest.approx(neighbourhood.log_probability(pair), abs=1e-4)
