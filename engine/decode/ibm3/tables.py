"""Model 3 and the language model, as the search reads them."""

import math
from typing import NamedTuple

import numpy as np

from engine.align.aligners.ibm3 import Model3Way
from engine.align.positions import Positions, fill_row
from engine.core.arrays import Array, Doubles, Floats, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL
from engine.lm.model import LanguageModel

LONGEST_PIECE = 62  # its source positions are the bits of one integer
CANDIDATES = 6
LEAST_SHARE = 0.1  # of a candidate's count to that of the best
SILENT_WORDS = 16
CUTOFF = 1e-4  # smaller translation probabilities count as zero
IMPOSSIBLE = -1e6  # a logarithm of zero, but finite, so that sums can be taken apart again


class Tables(NamedTuple):
    language: Ids
    offsets: Offsets  # a row of t(f | e) for each source word f
    targets: Ids
    log_t: Floats
    fertility: Floats  # [e, φ]: log φ! n(φ | e)
    candidates: Offsets  # [f, rank]: the words e of highest P(e | f), then zeros
    silent: Offsets  # the words that most often generate nothing


def tables_of(model: Model3Way, language_model: LanguageModel, frequencies: Array) -> Tables:
    table = model.table.pruned(CUTOFF)
    # t(f | e) times the count of e is, for a given f, proportional to P(e | f).
    counts = table.probabilities * frequencies[table.given] * (table.given != NULL)
    candidates = np.zeros((table.rows, CANDIDATES), np.int64)
    rows = np.repeat(np.arange(table.rows), np.diff(table.offsets))
    highest = np.zeros(table.rows)
    np.maximum.at(highest, rows, counts)
    entries = np.flatnonzero(counts > LEAST_SHARE * highest[rows])
    entries = entries[np.lexsort((-counts[entries], rows[entries]))]
    ranks = np.arange(len(entries)) - np.searchsorted(rows[entries], rows[entries])
    entries, ranks = entries[ranks < CANDIDATES], ranks[ranks < CANDIDATES]
    candidates[rows[entries], ranks] = table.given[entries]

    fertility = model.fertility
    silences = (fertility[:, 0] * frequencies[: len(fertility)])[1:]
    silent = 1 + np.argsort(-silences, kind="stable")[:SILENT_WORDS]
    factorials = np.array([math.factorial(n) for n in range(fertility.shape[1])], np.float32)
    return Tables(
        language_model.table,
        table.offsets,
        table.given,
        np.log(table.probabilities),
        np.log(fertility * factorials),
        candidates,
        silent.astype(np.int64),
    )


class Layout(NamedTuple):
    """What depends on the number of source positions, m."""

    longest: int  # the most words in a translation
    spurious: Doubles  # [φ0]: log C(m - φ0, φ0) p0^(m - 2 φ0) p1^φ0
    distortion: Floats  # [l (l - 1) / 2 + i, j]: log d(j | i, l, m), with positions from 0


def layout_of(model: Model3Way, m: int) -> Layout:
    spurious = np.full(m + 1, IMPOSSIBLE)
    for n in range(m // 2 + 1):
        ways = math.log(math.comb(m - n, n))
        spurious[n] = ways + (m - 2 * n) * math.log1p(-model.p1) + n * math.log(model.p1)
    longest = m + m // 2 + 4
    # One word more, which the search prepares for before it knows that it has no room.
    distortion = np.empty(((longest + 1) * (longest + 2) // 2, m), np.float32)
    _fill_distortion(model.distortion, longest + 1, distortion)
    return Layout(longest, spurious, np.log(distortion))


@kernel
def _fill_distortion(positions: Positions, longest: int, rows: Floats) -> None:
    for length in range(1, longest + 1):
        for place in range(length):
            fill_row(positions, place, length, rows[length * (length - 1) // 2 + place])
