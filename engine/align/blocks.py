"""The E-step over a corpus of any size: a block of pairs at a time, each with its own grid.

A grid takes two bytes for each cell, so that of a large corpus would dwarf its model. Blocks are
also what goes to the workers of a cluster.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.align.grid import Grid, WordPairs, pair_costs, pair_shards, placed
from engine.align.sheet import Shard, Sheet
from engine.align.word_index import WordIndex
from engine.core.arrays import Array, Floats, Ids, Offsets
from engine.core.jobs import Job, Progress
from engine.core.shards import cut_shards, map_shards, spread_jobs
from engine.core.stepwise import full, taken
from engine.corpus.sentences import Sentences

BLOCK_COST = 100_000_000  # cells: some 70,000 pairs of Europarl's length
TASK = "E-step"
KEPT_BLOCKS = 2  # keep their grids from pass to pass; the others make theirs again

type Counts = Sequence[Any]  # the numbers and arrays that a model sums, besides pairs of words
type Entries = Array | slice  # where a block's word pairs lie among those of the corpus


def pair_blocks(one: Sentences, other: Sentences) -> list[Shard]:
    """Runs of pairs of about equal cost."""
    costs = pair_costs(one, other)
    total = int(costs.sum())
    return cut_shards(costs, total // (total // BLOCK_COST + 1) + 1) or [(0, 0)]


@dataclass(eq=False)
class Block:
    generated: Sentences
    given: Sentences
    whole: bool  # it is all of the corpus
    keeps_grid: bool = False
    _kept: tuple[Grid, Entries] | None = None

    def grid(self, rows: Offsets, columns: Ids) -> Job[tuple[Grid, Entries]]:
        """From the word pairs of the whole corpus, a grid of just those that occur here."""
        if self._kept:
            return self._kept
        index = yield from WordIndex.of(self.generated, self.given, positions=True)
        own: Entries = slice(None)
        if not self.whole:
            own = yield from index.among(rows, columns)
            rows, columns = np.searchsorted(own, rows), (yield from taken(TASK, columns, own))
        grid = yield from placed(WordPairs(self.generated, self.given, rows, columns), index)
        self._kept = (grid, own) if self.keeps_grid else None
        return grid, own

    def __reduce__(self) -> tuple[Any, ...]:
        return Block, (self.generated, self.given, self.whole)  # a grid is sooner made than sent


class _Counted(NamedTuple):
    entries: Entries
    pairs: Floats
    others: Counts


class PairCounter:
    """Counts the links of each pair of words, pass after pass."""

    def __init__(self, pairs: WordPairs) -> None:
        self.pairs = pairs
        runs = pair_blocks(pairs.generated, pairs.given)
        self._blocks = [
            Block(
                pairs.generated.part(*run), pairs.given.part(*run), len(runs) == 1, n < KEPT_BLOCKS
            )
            for n, run in enumerate(runs)
        ]

    def count(
        self, values: Floats, expect: Callable[[Sheet, int], Counts], least: float
    ) -> Job[tuple[Floats, Counts]]:
        """The sums by word pair, and the sums of what `expect` returns.

        `expect` gets a sheet of `values` and its number in the block, and turns it into counts.
        Those under `least` are passed over.
        """
        rows, columns = self.pairs.rows, self.pairs.columns

        def count_block(block: Block) -> Job[_Counted]:
            grid, entries = yield from block.grid(rows, columns)
            own = (
                values if isinstance(entries, slice) else (yield from taken(TASK, values, entries))
            )
            shards = pair_shards(block.generated, block.given)

            def work(number: int) -> tuple[Shard, Sheet, Counts]:
                sheet = grid.sheet(own, shards[number])
                return shards[number], sheet, expect(sheet, number)

            counts = yield from full(TASK, len(own), 0, np.float32)
            others: Counts = ()
            for shard, sheet, more in map_shards(work, range(len(shards))):
                grid.add(sheet, shard, counts, least)
                others = _added(others, more)
                yield Progress(TASK, shard[1], len(block.generated))
            return _Counted(entries, counts, others)

        pairs = yield from full(TASK, len(columns) * (len(self._blocks) > 1), 0, np.float32)
        others: Counts = ()

        def add(counted: _Counted) -> None:
            nonlocal pairs, others
            others = _added(others, counted.others)
            if isinstance(counted.entries, slice):
                pairs = counted.pairs
            else:
                np.add.at(pairs, counted.entries, counted.pairs)

        yield from spread_jobs(TASK, count_block, self._blocks, add)
        return pairs, others


def _added(totals: Counts, counts: Counts) -> Counts:
    return [*map(np.add, totals, counts, strict=True)] if totals and counts else totals or counts
