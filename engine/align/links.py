"""Word links of a whole corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from engine.core.arrays import PIECE, Array, Ids, Offsets, offsets_of, take_rows
from engine.core.checks import check_array, check_offsets, check_range, require
from engine.core.scratch import Paged, Pile
from engine.core.shards import cut_shards
from engine.corpus.sentences import ParallelCorpus

type Link = tuple[int, int]  # source position, target position, from 0


@dataclass(frozen=True, eq=False)
class Links:
    """Pair n has the links `offsets[n] : offsets[n + 1]`, sorted by source, then by target."""

    offsets: Offsets
    source: Paged[Ids]
    target: Paged[Ids]

    @classmethod
    def from_lists(cls, pairs: Iterable[Iterable[Link]]) -> Self:
        lists = [sorted(set(links)) for links in pairs]
        flat = np.array(list(chain.from_iterable(lists)), np.int32).reshape(-1, 2)
        return cls(offsets_of(list(map(len, lists))), flat[:, 0].copy(), flat[:, 1].copy())

    @staticmethod
    def joined(parts: Iterable[Links]) -> Links:
        """The pairs of all the parts, one after another."""
        pile = LinkPile()
        for part in parts:
            pile.add(part)
        return pile.links()

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, line: int) -> list[Link]:
        span = slice(self.offsets[line], self.offsets[line + 1])
        return list(zip(self.source[span].tolist(), self.target[span].tolist(), strict=True))

    def __iter__(self) -> Iterator[list[Link]]:
        return map(self.__getitem__, range(len(self)))

    @property
    def lines(self) -> Array:
        """The pair that each link belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def take(self, lines: Array) -> Links:
        places, offsets = take_rows(self.offsets, lines)
        return Links(offsets, self.source[places], self.target[places])

    def part(self, first: int, stop: int) -> Links:
        """Those of a run of pairs, without a copy."""
        offsets = self.offsets[first : stop + 1]
        span = slice(offsets[0], offsets[-1])
        return Links(offsets - offsets[0], self.source[span], self.target[span])

    def runs(self) -> list[tuple[int, int]]:
        """Runs of pairs whose links numpy works through in a few milliseconds."""
        return cut_shards(np.diff(self.offsets), PIECE)

    def places(self, corpus: ParallelCorpus) -> tuple[Offsets, Offsets]:
        """Where each link's two words lie in the flat corpus."""
        lines = self.lines
        return corpus.source.offsets[lines] + self.source, corpus.target.offsets[
            lines
        ] + self.target

    def check(self) -> None:
        for positions in self.source, self.target:
            check_array(positions, np.int32, len(self.source))
            check_range(positions, 0, np.inf)
        check_offsets(self.offsets, len(self.source))

    def check_fit(self, corpus: ParallelCorpus) -> None:
        """Check that every link joins two words of its pair."""
        require(len(self) == len(corpus), "links of another corpus")
        counts = np.diff(self.offsets)
        for positions, side in (self.source, corpus.source), (self.target, corpus.target):
            require((positions < np.repeat(side.lengths, counts)).all(), "a link to no word")


class LinkPile:
    """`Links` in the making."""

    def __init__(self) -> None:
        self._counts, self._source, self._target = Pile(np.int64), Pile(np.int32), Pile(np.int32)

    def add(self, links: Links) -> None:
        self._counts.add(np.diff(links.offsets))
        self._source.add(links.source)
        self._target.add(links.target)

    def links(self) -> Links:
        return Links(offsets_of(self._counts.array()), self._source.array(), self._target.array())
