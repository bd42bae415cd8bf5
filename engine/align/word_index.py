"""A corpus indexed by generated word, so that a model can be trained one table row at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.arrays import PIECE, Array, Ids, Offsets, offsets_of, pieces
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.shards import cut_shards, run_shards
from engine.core.stepwise import concatenated, piling
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import NULL

SHARD_COST = 800_000  # word pairs: a few milliseconds
TASK = "Indexing the corpus"


class Occurrences(NamedTuple):
    """Where each generated word stands, and the given sentences that it stands beside."""

    offsets: Offsets  # by generated word, into `lines` and `positions`
    lines: Ids
    positions: Array  # in 16 bits; empty unless they were asked for
    generated_offsets: Offsets  # by line
    given_offsets: Offsets
    given_words: Array  # unsigned, which spares numba a test for negative indices
    given_types: int


@dataclass(frozen=True, eq=False)
class WordIndex:
    occurrences: Occurrences
    costs: Array  # the word pairs that each generated word takes part in

    @classmethod
    def of(cls, generated: Sentences, given: Sentences, positions: bool = False) -> Job[WordIndex]:
        lines = yield from piling(TASK, map(np.zeros_like, pieces(generated.words)), np.int32)
        occurrences = Occurrences(
            offsets_of(generated.frequencies),
            lines,
            np.empty(len(generated.words) * positions, np.uint16),
            generated.offsets,
            given.offsets,
            given.words.view(np.uint32),
            len(given.vocabulary),
        )
        free, costs = occurrences.offsets.copy(), np.zeros(len(generated.vocabulary), np.int64)
        for first, stop in cut_shards(generated.lengths, PIECE):
            yield Progress(TASK)
            _file_occurrences(generated.words, first, stop, occurrences, free, costs)
        return cls(occurrences, costs)

    @property
    def shards(self) -> list[tuple[int, int]]:
        """Runs of generated words."""
        return cut_shards(self.costs, max(SHARD_COST, 20 * self.occurrences.given_types))

    def run[Result](self, work: Callable[[int, int], Result]) -> Job[list[Result]]:
        """Call `work(first word, stop word)` for runs of generated words, on all cores."""
        return run_shards(TASK, lambda shard: work(*shard), self.shards)

    def seen_together(self, null: bool) -> Job[tuple[Offsets, Ids]]:
        """Sparse rows: for each generated word, the given words that share a pair with it."""
        sizes = np.zeros(len(self.costs), np.int64)

        def rows(first: int, stop: int) -> Ids:
            room = np.minimum(self.costs[first:stop], self.occurrences.given_types).sum()
            keys = np.empty(room + 1, np.int64)
            keys = keys[: _list_pairs(self.occurrences, first, stop, null, keys, sizes)]
            keys.sort()
            return keys.astype(np.int32)  # the low half is the given word

        parts = yield from self.run(rows)
        return offsets_of(sizes), (yield from concatenated(TASK, parts, np.int32))

    def among(self, rows: Offsets, columns: Ids) -> Job[Offsets]:
        """Which entries of a larger corpus's word pairs occur in this part of it."""

        def entries(first: int, stop: int) -> Offsets:
            room = np.minimum(self.costs[first:stop], self.occurrences.given_types).sum()
            found = np.empty(room + 1, np.int64)
            return found[: _list_entries(self.occurrences, first, stop, rows, columns, found)]

        return (yield from concatenated(TASK, (yield from self.run(entries)), np.int64))


@kernel
def _file_occurrences(
    words: Ids, first: int, stop: int, index: Occurrences, free: Offsets, costs: Array
) -> None:
    for line in range(first, stop):
        start = index.generated_offsets[line]
        for place in range(start, index.generated_offsets[line + 1]):
            word = words[place]
            index.lines[free[word]] = line
            if len(index.positions):
                index.positions[free[word]] = place - start
            free[word] += 1
            costs[word] += index.given_offsets[line + 1] - index.given_offsets[line] + 1


@kernel
def _list_pairs(
    index: Occurrences, first: int, stop: int, null: bool, keys: Array, sizes: Array
) -> int:
    last_seen_with = np.zeros(index.given_types, np.int32)
    count = 0
    for word in range(first, stop):
        before = count
        if null and index.offsets[word] < index.offsets[word + 1]:
            keys[count] = word << 32
            count += 1
        for line in index.lines[index.offsets[word] : index.offsets[word + 1]]:
            for given in index.given_words[
                index.given_offsets[line] : index.given_offsets[line + 1]
            ]:
                keys[count] = word << 32 | given
                count += last_seen_with[given] != word  # no branch to mispredict
                last_seen_with[given] = word
        sizes[word] = count - before
    return count


@kernel
def _list_entries(
    index: Occurrences, first: int, stop: int, rows: Offsets, columns: Ids, found: Offsets
) -> int:
    last_seen_with = np.zeros(index.given_types, np.int32)
    count = np.uint64(0)
    for word in range(first, stop):
        if index.offsets[word] == index.offsets[word + 1]:
            continue
        last_seen_with[NULL] = word
        for line in index.lines[index.offsets[word] : index.offsets[word + 1]]:
            for place in range(index.given_offsets[line], index.given_offsets[line + 1]):
                last_seen_with[index.given_words[np.uint64(place)]] = word
        for entry in range(np.uint64(rows[word]), np.uint64(rows[word + 1])):
            found[count] = entry
            count += np.uint64(last_seen_with[np.uint32(columns[entry])] == word)
    return np.int64(count)  # type: ignore[return-value]
