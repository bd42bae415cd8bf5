"""Phrases as 64-bit keys, so that shards agree on what is the same phrase without conferring.

Among a hundred million phrases, two share a key in about one corpus of 4,000.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from engine.core.arrays import Array, Ids, pieces
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.scratch import Pile
from engine.core.stepwise import census

_ODD = np.uint64(0x9E3779B97F4A7C15)


def phrase_keys(words: Ids, starts: Array, lengths: Array) -> Array:
    keys = np.empty(len(starts), np.uint64)
    _hash(words, np.ascontiguousarray(starts, np.int32), lengths.astype(np.int32), keys)
    return keys


def paired_keys(sources: Array, targets: Array) -> Array:
    keys: Array = sources * _ODD + targets
    return keys


@kernel
def _hash(words: Ids, starts: Ids, lengths: Ids, keys: Array) -> None:
    for phrase in range(len(keys)):
        key = _ODD
        for place in range(starts[phrase], starts[phrase] + lengths[phrase]):
            key = (key ^ np.uint64(words[place])) * _ODD
            key ^= key >> np.uint64(29)
        keys[phrase] = key


def symbols_for(task: str, parts: Iterable[tuple[Array, Array]]) -> Job[Ids]:
    """One sequence of numbers from 1, for parts that are each as `np.unique` gives its inverse."""
    all_keys, ranks, ends = Pile(np.uint64), Pile(np.int32), [(0, 0)]
    for own, inverse in parts:
        all_keys.add(own)
        ranks.add(inverse)
        ends.append((ends[-1][0] + len(own), ends[-1][1] + len(inverse)))
        yield Progress(task)
    keys, symbols = all_keys.array(), ranks.array()
    distinct, _ = yield from census(task, pieces(keys), np.uint64)
    for (first_key, first), (last_key, last) in pairwise(ends):
        numbers = np.searchsorted(distinct, keys[first_key:last_key]) + 1
        symbols[first:last] = numbers[symbols[first:last]]
        yield Progress(task)
    return symbols
