import numpy as np
import pytest

from engine.core import arrays, stepwise
from engine.core.jobs import finish


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    for module in arrays, stepwise:
        monkeypatch.setattr(module, "PIECE", 64)


@pytest.fixture(params=[0, 1, 5_000])
def keys(request):
    return np.random.default_rng(0).zipf(1.3, request.param)


def test_sorting_each_bucket_sorts_all_and_no_key_is_in_two(keys):
    buckets = finish(stepwise.by_range("", keys, 300))
    assert sorted(np.concatenate(buckets)) == list(range(len(keys)))
    assert [key for bucket in buckets for key in np.unique(keys[bucket])] == sorted(set(keys))
    assert len(buckets) > len(keys) // 1_000


def test_the_moves_equal_numpys(keys):
    places = np.argsort(keys)
    assert np.array_equal(finish(stepwise.taken("", keys, places)), keys[places])
    assert np.array_equal(finish(stepwise.concatenated("", np.array_split(keys, 7), int)), keys)
    assert np.array_equal(finish(stepwise.piling("", arrays.pieces(keys), int)), keys)
    assert finish(stepwise.full("", (len(keys), 2), 3, int)).tolist() == [[3, 3]] * len(keys)


def test_a_census_in_parts_equals_one_of_the_whole(keys):
    found = finish(stepwise.census("", np.array_split(keys, 400), np.int64))
    assert np.array_equal(found, np.unique(keys, return_counts=True))
