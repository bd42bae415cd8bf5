"""A word-aligned corpus, and the boxes that units are in it.

Positions count through a whole side, not from the start of a sentence,
so that most questions about all boxes at once are a line of array arithmetic.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.align.links import Links
from engine.core.arrays import Array, Flags, Ids, Offsets
from engine.core.checks import require
from engine.core.shards import cut_shards
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.vocabulary import Vocabulary

NOWHERE = np.iinfo(np.int32).max
SHARD_WORDS = 50_000


class Boxes(NamedTuple):
    """Source positions start:end beside target positions first:last."""

    start: Ids
    end: Ids
    first: Ids
    last: Ids

    @classmethod
    def joined(cls, parts: Sequence[Sequence[Array]]) -> Self:
        columns = zip(*[np.empty((4, 0), np.int32), *parts], strict=True)
        return cls(*(np.concatenate(column, dtype=np.int32) for column in columns))

    def take(self, chosen: Array) -> Boxes:
        return Boxes(*(column[chosen] for column in self))


class Reach(NamedTuple):
    """Each word's links lie within low:high of the other side: NOWHERE:0 if it has none."""

    low: Ids
    high: Ids
    offsets: Offsets  # of this side's sentences


class LinkedSide:
    def __init__(self, text: Sentences, linked: Array, partners: Array) -> None:
        self.text = text
        self.linked = linked  # [link]: its position on this side
        self.partners = partners  # [link]: its position on the other side
        low = np.full(len(text.words), NOWHERE, np.int32)
        high = np.zeros_like(low)
        np.minimum.at(low, linked, partners)
        np.maximum.at(high, linked, partners + 1)
        self.reach = Reach(low, high, text.offsets)
        self.unlinked: Flags = high == 0
        self.lines: Ids = np.repeat(np.arange(len(text), dtype=np.int32), text.lengths)


@dataclass(frozen=True, eq=False)
class LinkedCorpus:
    """Its sides take some 30 bytes a word, so a large corpus is only asked for its shards."""

    pairs: ParallelCorpus
    links: Links
    origin: tuple[int, int] = (0, 0)  # of a shard: where each side starts in the whole corpus

    @classmethod
    def of(cls, corpus: ParallelCorpus, links: Links) -> Self:
        require(len(links) == len(corpus), "links of another corpus")
        return cls(corpus, links)

    @property
    def source(self) -> LinkedSide:
        return self._sides[0]

    @property
    def target(self) -> LinkedSide:
        return self._sides[1]

    def shards(self) -> Iterator[LinkedCorpus]:
        """They have only numbers: a vocabulary would outweigh a shard on its way to a cluster."""
        source, target = self.pairs.source, self.pairs.target
        bare = ParallelCorpus(*(replace(s, vocabulary=Vocabulary()) for s in (source, target)))
        for first, stop in cut_shards(source.lengths, SHARD_WORDS) or [(0, 0)]:
            origin = int(source.offsets[first]), int(target.offsets[first])
            yield LinkedCorpus(bare.part(first, stop), self.links.part(first, stop), origin)

    @cached_property
    def _sides(self) -> tuple[LinkedSide, LinkedSide]:
        pairs, links = self.pairs, self.links
        links.check_fit(pairs)
        source, target = (places.astype(np.int32) for places in links.places(pairs))
        return LinkedSide(pairs.source, source, target), LinkedSide(pairs.target, target, source)


def sums_over(values: Array, starts: Array, ends: Array) -> Array:
    """The sum of values[start:end] for each start and end."""
    running = np.append(0, np.cumsum(values.astype(np.float64)))
    sums: Array = (running.take(ends) - running.take(starts)).astype(np.float32)
    return sums
