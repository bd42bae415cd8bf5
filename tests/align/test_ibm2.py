"""Model 2 and its diagonal form against their formulas."""

import numpy as np
import pytest
from scipy.special import digamma

from engine.align.aligners import diagonal, ibm2
from engine.align.positions import Positions, count_positions
from tests.align.sheets import matrix_in, random_matrix, sheet_of


def check_posteriors(way, t, a, null):
    joint = t * np.c_[np.full(len(t), null), (1 - null) * a]
    sheet = sheet_of(t)
    assert way.expect(sheet)[0] == pytest.approx(np.log(joint.sum(axis=1)).sum(), 1e-5)
    assert matrix_in(sheet) == pytest.approx(joint / joint.sum(axis=1, keepdims=True), abs=1e-5)


def test_model_2_learns_positions_that_are_off_the_diagonal():
    crossed = np.c_[np.zeros(3), np.eye(3)[::-1]]
    positions = Positions.from_counts(*count_positions(sheet_of(*[crossed] * 2000), False))
    a = positions.matrix(3, 3)
    assert a.argmax(axis=1).tolist() == [2, 1, 0]
    assert a.sum(axis=1) == pytest.approx(1)
    way = ibm2.Model2Way(None, positions)
    check_posteriors(way, random_matrix(0, 3, 4), a, ibm2.NULL_PROBABILITY)


def diagonal_prior(tension, rows, columns):
    places = [(np.arange(length) + 0.5) / length for length in (rows, columns)]
    a = np.exp(-tension * abs(np.subtract.outer(*places)))
    return a / a.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (7, 20)])
def test_the_diagonal_prior(size):
    t = random_matrix(0, size[0], size[1] + 1)
    way = diagonal.DiagonalWay(None, 6.0)
    check_posteriors(way, t, diagonal_prior(6, *size), diagonal.NULL_PROBABILITY)


def test_the_tension_settles_where_the_links_are_likeliest():
    links = np.c_[np.full(9, 1e-9), np.eye(9) + 0.2 * np.eye(9, k=2) + 1e-9]
    way = diagonal.DiagonalWay(None, 4.0)
    for _ in range(40):
        way = way.maximize(way.count(sheet_of(links + 0.02))[1])
    likelihoods = [
        diagonal.DiagonalWay(None, way.tension + change).expect(sheet_of(links + 0.02))[0]
        for change in (-0.5, 0, 0.5)
    ]
    assert way.tension == diagonal.MOST_TENSION or np.argmax(likelihoods) == 1
    assert likelihoods[1] > likelihoods[0]


def test_exp_digamma():
    for x in 0.02, 0.5, 1.0, 7.0, 1e5:
        assert diagonal.exp_digamma(x) == pytest.approx(np.exp(digamma(x)), rel=1e-4)
