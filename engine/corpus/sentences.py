"""The integer corpus: each side is one flat array of word numbers, cut by offsets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from engine.core.arrays import (
    PIECE,
    Array,
    Flags,
    Ids,
    Offsets,
    offsets_of,
    pieces,
    take_rows,
    tally,
)
from engine.core.checks import check_array, check_offsets, check_range, require
from engine.core.scratch import Paged, piled
from engine.core.shards import cut_shards
from engine.corpus.vocabulary import NULL, Vocabulary


@dataclass(frozen=True, eq=False)
class Sentences:
    words: Paged[Ids]
    offsets: Offsets
    vocabulary: Vocabulary

    @classmethod
    def from_tokens(
        cls, sentences: Sequence[Sequence[str]], known: Vocabulary | None = None
    ) -> Self:
        """Number the tokens. Words that `known` lacks are added to a copy of it."""
        tokens = list(chain.from_iterable(sentences))
        vocabulary = (known or Vocabulary()).extended(tokens)
        return cls(vocabulary.encode(tokens), offsets_of(list(map(len, sentences))), vocabulary)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, line: int) -> Ids:
        return self.words[self.offsets[line] : self.offsets[line + 1]]

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.offsets)

    @cached_property
    def frequencies(self) -> Array:
        return tally(self.words, len(self.vocabulary))

    def tokens(self, line: int) -> list[str]:
        return self.vocabulary.decode(self[line])

    def places_of(self, numbers: Ids) -> Offsets:
        """Where in `words` any of a few words stands, in order."""
        found = (
            np.flatnonzero(np.isin(piece, numbers, kind="sort")) + count * PIECE
            for count, piece in enumerate(pieces(self.words))
        )
        return np.concatenate([np.empty(0, np.int64), *found])

    def lines_with(self, word: str) -> Array:
        """The lines that hold this word, in order."""
        places = self.places_of(self.vocabulary.encode([word]))
        lines: Array = np.searchsorted(self.offsets, places, side="right") - 1
        return lines[np.diff(lines, prepend=-1) > 0]

    def take(self, lines: Array) -> Sentences:
        places, offsets = take_rows(self.offsets, lines)
        return Sentences(self.words[places], offsets, self.vocabulary)

    def part(self, first: int, stop: int) -> Sentences:
        """A run of lines, without copying their words."""
        offsets = self.offsets[first : stop + 1]
        return Sentences(
            self.words[offsets[0] : offsets[-1]], offsets - offsets[0], self.vocabulary
        )

    def compacted(self) -> Sentences:
        """With a vocabulary of just the words that occur, in the same order."""
        used = self.frequencies > 0
        used[NULL] = True
        if used.all():
            return self
        numbers = (np.cumsum(used) - 1).astype(np.int32)
        vocabulary = Vocabulary(tuple(self.vocabulary.decode(np.flatnonzero(used))))
        return self.renumbered(numbers, vocabulary)

    def renumbered(self, numbers: Array, vocabulary: Vocabulary) -> Sentences:
        words = piled(map(numbers.take, pieces(self.words)), np.int32)
        return Sentences(words, self.offsets, vocabulary)

    def blanked(self, lines: Flags) -> Sentences:
        """The same lines under the same numbers, with the flagged ones emptied."""
        lengths, offsets = self.lengths, self.offsets
        kept = (
            self.words[offsets[first] : offsets[stop]][
                np.repeat(~lines[first:stop], lengths[first:stop])
            ]
            for first, stop in cut_shards(lengths, PIECE)
        )
        return Sentences(piled(kept, np.int32), offsets_of(lengths * ~lines), self.vocabulary)

    def check(self) -> None:
        check_array(self.words, np.int32)
        check_range(self.words, 1, len(self.vocabulary))
        check_offsets(self.offsets, len(self.words))


@dataclass(frozen=True, eq=False)
class ParallelCorpus:
    """Line i of the target translates line i of the source. Either may be empty."""

    source: Sentences
    target: Sentences

    @classmethod
    def from_strings(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        """A corpus from pairs whose tokens are already set apart by spaces."""
        pairs = list(pairs)
        return cls(*(Sentences.from_tokens([p[side].split() for p in pairs]) for side in (0, 1)))

    def __len__(self) -> int:
        return len(self.source)

    def swapped(self) -> ParallelCorpus:
        return ParallelCorpus(self.target, self.source)

    def take(self, lines: Array) -> ParallelCorpus:
        return ParallelCorpus(self.source.take(lines), self.target.take(lines))

    def part(self, first: int, stop: int) -> ParallelCorpus:
        return ParallelCorpus(self.source.part(first, stop), self.target.part(first, stop))

    def blanked(self, lines: Flags) -> ParallelCorpus:
        """Leave the flagged pairs out of training without shifting any line number."""
        if not lines.any():
            return self
        return ParallelCorpus(self.source.blanked(lines), self.target.blanked(lines))

    def check(self) -> None:
        require(len(self.source) == len(self.target), "sides of unequal length")
