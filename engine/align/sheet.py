"""The matrices of a run of sentence pairs, in one flat array.

A pair has a row for each generated word. Column 0 is NULL, columns 1 to l are the given words,
and zeros pad the row to whole vector registers. A sheet is first filled with the probability of
each generated word from each given one; a model's E-step then turns those into posteriors.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Doubles, Floats, Ids, Offsets, offsets_of
from engine.core.kernels import inline, kernel
from engine.corpus.sentences import Sentences

type Shard = tuple[int, int]  # first pair, stop pair

LANES = 16


class Sheet(NamedTuple):
    values: Floats
    starts: Offsets  # of each pair's matrix
    generated: Ids
    generated_offsets: Offsets
    given: Ids
    given_offsets: Offsets


def blank_sheet(generated: Sentences, given: Sentences, shard: Shard) -> Sheet:
    first, stop = shard
    rows, columns = generated.offsets[first : stop + 1], given.offsets[first : stop + 1]
    return _blank(generated.words, rows, given.words, columns)


def turned_blank(sheet: Sheet) -> Sheet:
    """A blank sheet of the same pairs, for the other direction."""
    return _blank(sheet.given, sheet.given_offsets, sheet.generated, sheet.generated_offsets)


def _blank(generated: Ids, rows: Offsets, given: Ids, columns: Offsets) -> Sheet:
    starts = offsets_of((rows[1:] - rows[:-1]) * width.py_func(columns[1:] - columns[:-1]))  # type: ignore[attr-defined]
    return Sheet(
        np.zeros(starts[-1], np.float32),
        starts,
        generated[rows[0] : rows[-1]],
        rows - rows[0],
        given[columns[0] : columns[-1]],
        columns - columns[0],
    )


@inline
def width(given_length: int) -> int:
    """Room for NULL before the words, and for an HMM's end state after them."""
    return (given_length + 2 + LANES - 1) // LANES * LANES


@kernel
def matrix_of(sheet: Sheet, pair: int) -> tuple[Floats, int, int]:
    """A pair's matrix, its generated length m and its given length l."""
    m = sheet.generated_offsets[pair + 1] - sheet.generated_offsets[pair]
    l = sheet.given_offsets[pair + 1] - sheet.given_offsets[pair]
    return sheet.values[sheet.starts[pair] : sheet.starts[pair + 1]].reshape(m, width(l)), m, l


@kernel(fastmath=True)
def normalize_rows(sheet: Sheet) -> Doubles:
    """The E-step where each word picks its link alone. Returns each pair's log-likelihood."""
    log_likelihoods = np.zeros(len(sheet.starts) - 1)
    for pair in range(len(log_likelihoods)):
        matrix, m, _ = matrix_of(sheet, pair)
        for j in range(m):
            total = np.float32(0)
            for i in range(matrix.shape[1]):
                total += matrix[j, i]
            for i in range(matrix.shape[1]):
                matrix[j, i] *= np.float32(1) / total
            log_likelihoods[pair] += math.log(total)
    return log_likelihoods


@kernel
def scale_null(sheet: Sheet, factor: float) -> None:
    for pair in range(len(sheet.starts) - 1):
        matrix, m, _ = matrix_of(sheet, pair)
        for j in range(m):
            matrix[j, 0] *= factor


@kernel
def best_columns(sheet: Sheet) -> Ids:
    """For each generated word, the column of its largest value; the first of equals."""
    best = np.zeros(len(sheet.generated), np.int32)
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        for j in range(m):
            column, largest = 0, matrix[j, 0]
            for i in range(1, l + 1):
                if matrix[j, i] > largest:
                    column, largest = i, matrix[j, i]
            best[sheet.generated_offsets[pair] + j] = column
    return best
