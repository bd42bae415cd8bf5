"""Names for the flat arrays that corpora and tables are made of, and moves common to them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]
type Ids = NDArray[np.int32]
type Offsets = NDArray[np.int64]  # row i of a flat array is offsets[i] : offsets[i + 1]
type Floats = NDArray[np.float32]
type Doubles = NDArray[np.float64]
type Flags = NDArray[np.bool_]

PIECE = 1 << 20  # items that numpy works through in a few milliseconds


def pieces(array: Array) -> Iterator[Array]:
    return (array[first : first + PIECE] for first in range(0, len(array), PIECE))


def offsets_of(lengths: ArrayLike) -> Offsets:
    """The offsets of consecutive rows with these lengths."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def tally(values: Array, size: int) -> Array:
    """How often each number under `size` occurs. Spares `np.bincount` its 64-bit copy of all."""
    counts = np.zeros(size, np.int64)
    step = max(PIECE, 4 * size)
    for first in range(0, len(values), step):
        counts += np.bincount(values[first : first + step], minlength=size)
    return counts


def take_rows(offsets: Offsets, rows: Array) -> tuple[Offsets, Offsets]:
    """Where the items of the chosen rows lie in the flat array, and their new offsets."""
    lengths = offsets[rows + 1] - offsets[rows]
    taken = offsets_of(lengths)
    return np.repeat(offsets[rows] - taken[:-1], lengths) + np.arange(taken[-1]), taken
