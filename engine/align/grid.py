"""Which pair of words each cell of each sentence pair stands for.

Models that look at positions go through the corpus pair by pair. The grid looks each cell up
once, so that a pass only gathers from a table, and adds to one, by index.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.align.sheet import Shard, Sheet, blank_sheet, matrix_of
from engine.align.word_index import TASK, Occurrences, WordIndex
from engine.core.arrays import Array, Floats, Ids, Offsets, offsets_of
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.core.shards import cut_shards
from engine.core.stepwise import full
from engine.corpus.sentences import Sentences

SHARD_COST = 400_000  # cells: a sheet stays near the processor's cache
ROW_COST = 16  # of a generated word, in cells


class Cells(NamedTuple):
    rows: Offsets  # of the word pairs, by generated word. NULL is first in each row
    places: Array  # for each cell, where in its generated word's row its given word is


@dataclass(frozen=True, eq=False)
class WordPairs:
    generated: Sentences
    given: Sentences
    rows: Offsets  # with `columns`, the word pairs seen together, as in a `TranslationTable`
    columns: Ids


@dataclass(frozen=True, eq=False)
class Grid(WordPairs):
    places: Array
    starts: Offsets  # of each sentence pair's cells

    def sheet(self, values: Floats, shard: Shard) -> Sheet:
        """A sheet that holds, in each cell, the value of its pair of words."""
        sheet = blank_sheet(self.generated, self.given, shard)
        _gather(self._cells(shard), values, sheet)
        return sheet

    def add(self, sheet: Sheet, shard: Shard, counts: Floats, least: float) -> None:
        """Add each cell over `least` to the count of its pair of words."""
        _scatter(self._cells(shard), sheet, np.float32(least), counts)

    def _cells(self, shard: Shard) -> Cells:
        return Cells(self.rows, self.places[self.starts[shard[0]] :])


def find_word_pairs(generated: Sentences, given: Sentences) -> Job[WordPairs]:
    index = yield from WordIndex.of(generated, given)
    rows = yield from index.seen_together(null=True)
    return WordPairs(generated, given, *rows)


def build_grid(generated: Sentences, given: Sentences) -> Job[Grid]:
    index = yield from WordIndex.of(generated, given, positions=True)
    rows = yield from index.seen_together(null=True)
    return (yield from placed(WordPairs(generated, given, *rows), index))


def placed(pairs: WordPairs, index: WordIndex) -> Job[Grid]:
    rows, columns = pairs.rows, pairs.columns
    starts = offsets_of(pairs.generated.lengths * pairs.given.lengths)
    narrow = np.diff(rows).max() <= np.iinfo(np.uint16).max
    cells = Cells(rows, (yield from full(TASK, starts[-1], 0, np.uint16 if narrow else np.uint32)))
    yield from index.run(
        lambda first, stop: _place(index.occurrences, first, stop, columns, starts, cells)
    )
    return Grid(pairs.generated, pairs.given, rows, columns, cells.places, starts)


def pair_costs(one: Sentences, other: Sentences) -> Array:
    return (one.lengths + ROW_COST // 2) * (other.lengths + ROW_COST // 2)


def pair_shards(one: Sentences, other: Sentences) -> list[Shard]:
    return cut_shards(pair_costs(one, other), SHARD_COST)


@kernel
def _place(
    index: Occurrences, first: int, stop: int, columns: Ids, starts: Offsets, cells: Cells
) -> None:
    place_of = np.empty(index.given_types, np.int32)
    for word in range(first, stop):
        for entry in range(cells.rows[word], cells.rows[word + 1]):
            place_of[columns[entry]] = entry - cells.rows[word]
        for occurrence in range(index.offsets[word], index.offsets[word + 1]):
            line = index.lines[occurrence]
            sentence = index.given_words[index.given_offsets[line] : index.given_offsets[line + 1]]
            places = cells.places[starts[line] + index.positions[occurrence] * len(sentence) :]
            for i in range(len(sentence)):
                places[i] = place_of[sentence[i]]


@kernel
def _gather(cells: Cells, values: Floats, sheet: Sheet) -> None:
    cell = 0
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        for j in range(m):
            row = values[cells.rows[sheet.generated[sheet.generated_offsets[pair] + j]] :]
            places = cells.places[cell:]
            matrix[j, 0] = row[0]
            for i in range(l):
                matrix[j, i + 1] = row[places[i]]
            cell += l


@kernel
def _scatter(cells: Cells, sheet: Sheet, least: np.float32, counts: Floats) -> None:
    cell = 0
    for pair in range(len(sheet.starts) - 1):
        matrix, m, l = matrix_of(sheet, pair)
        for j in range(m):
            row = counts[cells.rows[sheet.generated[sheet.generated_offsets[pair] + j]] :]
            places = cells.places[cell:]
            row[0] += matrix[j, 0]
            for i in range(l):
                if matrix[j, i + 1] > least:
                    row[places[i]] += matrix[j, i + 1]
            cell += l
