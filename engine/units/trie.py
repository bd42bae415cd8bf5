"""Numbers for phrases: a trie held in one sorted array, built and read a level at a time."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.core.arrays import Array, Ids, Offsets, pieces
from engine.core.checks import check_array, require
from engine.core.jobs import Job, Progress
from engine.core.shards import map_shards
from engine.core.stepwise import by_range, concatenated

ROOT = 0  # the empty phrase
ABSENT = -1
BUCKET = 200_000  # keys that are sorted at once
TASK = "Numbering phrases"


@dataclass(frozen=True, eq=False)
class Trie:
    keys: Offsets  # [phrase]: (the phrase without its last word) << 32 | that word, ascending

    def __len__(self) -> int:
        return len(self.keys)

    def follow(self, phrases: Array, words: Array) -> Array:
        """Each phrase with one more word, or ABSENT."""
        keys = phrases.astype(np.int64) << 32 | words
        order = np.argsort(keys)  # a search in order stays in the cache
        found = np.empty_like(keys)
        found[order] = np.searchsorted(self.keys, keys[order]).clip(max=len(self) - 1)
        return np.where((self.keys[found] == keys) & (words > 0), found, ABSENT)

    def find(self, words: Ids) -> int:
        phrase = np.array([ROOT])
        for word in words[:, None]:
            phrase = self.follow(phrase, word)
        return int(phrase[0])

    def spell(self, phrase: int) -> list[int]:
        words = []
        while phrase != ROOT:
            phrase, word = divmod(int(self.keys[phrase]), 1 << 32)
            words.append(word)
        return words[::-1]

    def check(self) -> None:
        check_array(self.keys, np.int64)
        require(len(self) and self.keys[ROOT] == 0, "a trie without a root")
        require((self.keys[1:] > self.keys[:-1]).all(), "a trie out of order")
        require((self.keys[1:] >> 32 < np.arange(1, len(self))).all(), "a trie with a loop")


def number_phrases(words: Ids, starts: Ids, lengths: Array) -> Job[tuple[Trie, Ids]]:
    """The trie of the phrases of these lengths at these starts, and the number of each."""
    found = [np.zeros(1, np.int64)]
    numbers = np.full(len(starts), ROOT, np.int32)  # of as much of each as has been read

    def distinct(keys: Array, bucket: Array) -> tuple[Array, Array, Array]:
        return bucket, *np.unique(keys[bucket], return_inverse=True)

    for read in range(lengths.max(initial=0)):
        growing = np.flatnonzero(lengths > read)
        keys = np.empty(len(growing), np.int64)
        for own, phrases in zip(pieces(keys), pieces(growing), strict=True):
            own[:] = numbers[phrases].astype(np.int64) << 32 | words[starts[phrases] + read]
            yield Progress(TASK)
        buckets = yield from by_range(TASK, keys, BUCKET)
        for bucket, new, ranks in map_shards(partial(distinct, keys), buckets):
            numbers[growing[bucket]] = sum(map(len, found)) + ranks
            found.append(new)
            yield Progress(TASK)
    return Trie((yield from concatenated(TASK, found, np.int64))), numbers
