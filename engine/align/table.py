"""The sparse table of word translation probabilities."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import (
    PIECE,
    Array,
    Flags,
    Floats,
    Ids,
    Offsets,
    offsets_of,
    tally,
)
from engine.core.checks import check_array, check_offsets, check_range
from engine.core.jobs import Job, Progress, finish
from engine.core.kernels import inline, kernel
from engine.core.shards import cut_shards, run_shards
from engine.core.stepwise import concatenated
from engine.corpus.vocabulary import NULL, Vocabulary

SAMPLE = 1_000_000  # entries are enough to place a cutoff by
LOOK_UPS = 200_000  # to a shard
PRUNING = "Pruning the table"


@dataclass(frozen=True, eq=False)
class TranslationTable:
    """t(generated | given): a row for each generated word, its given words ascending."""

    offsets: Offsets
    given: Ids
    probabilities: Floats

    def __len__(self) -> int:
        return len(self.given)

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    def row(self, word: int) -> tuple[Ids, Floats]:
        """The words in this row and their probabilities. An unknown word has none."""
        span = slice(*self.offsets[word : word + 2]) if 0 <= word < self.rows else slice(0)
        return self.given[span], self.probabilities[span]

    def pruned(self, cutoff: float) -> TranslationTable:
        """Without the entries below the cutoff. The rest are not scaled up again."""
        return finish(self.pruning(cutoff))

    def pruning(self, cutoff: float) -> Job[TranslationTable]:
        return self._only(lambda run: run.probabilities >= cutoff)

    def trimming(self, limit: int) -> Job[TranslationTable]:
        """About `limit` entries: NULL's, and those that come nearest to the best of their row."""
        if len(self) <= limit:
            return self
        sample, step = [], 1 + len(self) // SAMPLE
        for first, stop in self.runs():
            shares = self.part(first, stop)._shares()
            sample.append(shares[-self.offsets[first] % step :: step].copy())
            yield Progress(PRUNING)
        cutoff = np.minimum(np.quantile(np.concatenate(sample), 1 - limit / len(self)), 0.99)
        return (yield from self._only(lambda run: (run._shares() > cutoff) | (run.given == NULL)))

    def runs(self, entries: int = PIECE) -> list[tuple[int, int]]:
        """Runs of rows with about so many entries."""
        return cut_shards(np.diff(self.offsets), entries)

    def part(self, first: int, stop: int) -> TranslationTable:
        """Rows first:stop, numbered from 0."""
        span = slice(self.offsets[first], self.offsets[stop])
        offsets = self.offsets[first : stop + 1] - span.start
        return TranslationTable(offsets, self.given[span], self.probabilities[span])

    def _shares(self) -> Floats:
        """Each entry over the best of its row."""
        sizes = np.diff(self.offsets)
        best = np.maximum.reduceat(self.probabilities, self.offsets[:-1][sizes > 0])
        shares: Array = np.repeat(1 / best, sizes[sizes > 0]) * self.probabilities
        return shares

    def _only(self, keep: Callable[[TranslationTable], Flags]) -> Job[TranslationTable]:
        sizes, given, probabilities = np.zeros(self.rows, np.int64), [], []
        for first, stop in self.runs():
            run = self.part(first, stop)
            kept = np.flatnonzero(keep(run))
            sizes[first:stop] = np.diff(np.searchsorted(kept, run.offsets))
            given.append(run.given[kept])
            probabilities.append(run.probabilities[kept])
            yield Progress(PRUNING)
        return TranslationTable(
            offsets_of(sizes),
            (yield from concatenated(PRUNING, given, np.int32)),
            (yield from concatenated(PRUNING, probabilities, np.float32)),
        )

    def transposed(self, rows: int = 0) -> TranslationTable:
        """The same numbers in a row (at least `rows`) for each given word.

        The field `given` of the result holds the generated words, ascending.
        """
        offsets = offsets_of(tally(self.given, max(rows, int(self.given.max(initial=-1)) + 1)))
        turned = TranslationTable(
            offsets, np.empty_like(self.given), np.empty_like(self.probabilities)
        )
        _transpose(*self.arrays, *turned.arrays)
        return turned

    def matrix(self, generated: Ids, given: Ids) -> Floats:
        """[generated position, given position]. Unknown words and unseen pairs get 0."""
        matrix = np.zeros((len(generated), len(given)), np.float32)
        look_up(*self.arrays, generated, given, matrix)
        return matrix

    def at(self, generated: Ids, given: Ids) -> Floats:
        """t of each generated word from the given word beside it, or else 0."""
        values = np.zeros(len(generated), np.float32)
        _look_up_pairs(*self.arrays, generated, given, values)
        return values

    def values_at(
        self, offsets: Offsets, columns: Ids, generated: Ids, given: Ids, least: float
    ) -> Job[Floats]:
        """t for other sparse rows, whose words have these numbers here. Never under `least`."""
        values, sizes = np.empty(len(columns), np.float32), np.diff(offsets)

        def fill(rows: tuple[int, int]) -> None:
            first, stop = rows
            span = slice(offsets[first], offsets[stop])
            words = np.repeat(generated[first:stop], sizes[first:stop]), given[columns[span]]
            np.maximum(self.at(*words), least, out=values[span])

        yield from run_shards("Looking up word pairs", fill, cut_shards(sizes, LOOK_UPS))
        return values

    @property
    def arrays(self) -> tuple[Offsets, Ids, Floats]:
        """As kernels take the table."""
        return self.offsets, self.given, self.probabilities

    def check(self) -> None:
        check_array(self.given, np.int32)
        check_array(self.probabilities, np.float32, len(self.given))
        check_offsets(self.offsets, len(self.given))
        check_range(self.given, 0, np.inf)
        check_range(self.probabilities, 0, 1.001)

    def check_fit(self, generated: Vocabulary, given: Vocabulary) -> None:
        check_offsets(self.offsets, len(self.given), len(generated))
        check_range(self.given, 0, len(given))


@inline
def find(offsets: Offsets, columns: Ids, row: int, column: int) -> int:
    """Where a sparse row holds this column, or -1."""
    if row < 0 or row >= len(offsets) - 1:
        return -1
    low, high = offsets[row], offsets[row + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if columns[middle] <= column else (low, middle)
    return low if low < high and columns[low] == column else -1


@kernel
def look_up(
    offsets: Offsets, columns: Ids, values: Floats, generated: Ids, given: Ids, matrix: Floats
) -> None:
    for j in range(len(generated)):
        for i in range(len(given)):
            entry = find(offsets, columns, generated[j], given[i])
            if entry >= 0:
                matrix[j, i] = values[entry]


@kernel
def _look_up_pairs(
    offsets: Offsets, columns: Ids, values: Floats, generated: Ids, given: Ids, found: Floats
) -> None:
    for pair in range(len(found)):
        entry = find(offsets, columns, generated[pair], given[pair])
        if entry >= 0:
            found[pair] = values[entry]


@kernel
def _transpose(
    offsets: Offsets,
    columns: Ids,
    values: Floats,
    new_offsets: Offsets,
    new_columns: Ids,
    new_values: Floats,
) -> None:
    free = new_offsets.copy()
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            place = free[columns[entry]]
            new_columns[place], new_values[place] = row, values[entry]
            free[columns[entry]] += 1
