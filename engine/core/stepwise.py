"""What numpy does in one long call, as jobs that report between pieces."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import DTypeLike

from engine.core.arrays import PIECE, Array, pieces
from engine.core.jobs import Job, Progress
from engine.core.scratch import Pile
from engine.core.spool import dealt

_SAMPLE = 100  # keys for each bucket, to place its bounds by


def full(task: str, shape: int | tuple[int, int], value: float, dtype: DTypeLike) -> Job[Array]:
    """Also for an array that will be written to all over: a page is dear when first touched."""
    array = np.empty(shape, dtype)
    for piece in pieces(array.reshape(-1)):
        piece.fill(value)
        yield Progress(task)
    return array


def concatenated(task: str, parts: list[Array], dtype: DTypeLike) -> Job[Array]:
    """Empties the list, so that each part is freed once it is copied."""
    end = sum(map(len, parts))
    whole = np.empty(end, dtype)
    while parts:
        start = end - len(parts[-1])
        whole[start:end] = parts.pop()
        if start // PIECE != end // PIECE:
            yield Progress(task)
        end = start
    return whole


def taken(task: str, array: Array, places: Array) -> Job[Array]:
    items = np.empty(len(places), array.dtype)
    for piece, own in zip(pieces(items), pieces(places), strict=True):
        piece[:] = array[own]
        yield Progress(task)
    return items


def piling(task: str, parts: Iterable[Array], dtype: DTypeLike) -> Job[Array]:
    """`engine.core.scratch.piled`."""
    pile = Pile(dtype)
    for part in parts:
        pile.add(part)
        yield Progress(task)
    return pile.array()


def by_range(task: str, keys: Array, size: int) -> Job[list[Array]]:
    """The places of the keys in buckets of about `size`, each of higher keys than the last.

    So sorting each bucket sorts them all.
    """
    if len(keys) <= size:
        return [np.arange(len(keys))]
    bounds = np.unique(np.sort(keys[:: size // _SAMPLE + 1])[_SAMPLE::_SAMPLE])
    found: list[list[Array]] = [[] for _ in range(len(bounds) + 1)]
    for number, piece in enumerate(pieces(keys)):
        places = np.arange(len(piece)) + number * PIECE
        numbers = np.searchsorted(bounds, piece, side="right")
        for parts, part in zip(found, dealt(places, numbers, len(found)), strict=True):
            parts.append(part)
        yield Progress(task)
    return list(map(np.concatenate, found))


def census(task: str, parts: Iterable[Array], dtype: DTypeLike) -> Job[tuple[Array, Array]]:
    """The distinct keys of all the parts, ascending, and how often each occurs."""
    keys, counts = np.empty(0, dtype), np.empty(0, np.int64)
    for batch in _batches(parts):
        own, more = np.unique(batch, return_counts=True)
        places = np.searchsorted(keys, own)
        new = np.searchsorted(keys, own, side="right") == places
        counts[places[~new]] += more[~new]
        yield Progress(task)
        keys, counts = (
            np.insert(keys, places[new], own[new]),
            np.insert(counts, places[new], more[new]),
        )
        yield Progress(task)
    return keys, counts


def _batches(parts: Iterable[Array]) -> Iterator[Array]:
    waiting = []
    for part in parts:
        waiting.append(part)
        if sum(map(len, waiting)) >= PIECE // 2:
            yield np.concatenate(waiting)
            waiting.clear()
    if waiting:
        yield np.concatenate(waiting)
