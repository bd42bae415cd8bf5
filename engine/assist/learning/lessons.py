"""The corrections as a small, linked and indexed corpus of their own."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.align.links import Links
from engine.assist.learning.background import Familiarity
from engine.assist.learning.links import mended
from engine.assist.places import Places
from engine.core.arrays import Array, Ids, offsets_of
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.units.linked import LinkedCorpus


class Side(NamedTuple):
    """One side of the lessons, in small letters."""

    text: Sentences
    written: Sentences  # with its capitals
    small: Ids  # [written word]: its number in `text`
    known: Array  # [2, word]: see `Familiarity.of`

    @classmethod
    def empty(cls) -> Self:
        nothing = Sentences.from_tokens([])
        return cls(nothing, nothing, np.zeros(1, np.int32), np.zeros((2, 1)))

    def extended(self, rows: list[list[str]], familiarity: Familiarity) -> Side:
        added = Sentences.from_tokens(rows, self.written.vocabulary)
        new = [word.lower() for word in added.vocabulary.words[len(self.small) :]]
        vocabulary = self.text.vocabulary.extended(new)
        known = familiarity.of(vocabulary.words[len(self.text.vocabulary) :])
        offsets = offsets_of(np.append(self.text.lengths, added.lengths))
        words = np.append(self.written.words, added.words)
        small = np.append(self.small, vocabulary.encode(new))
        return Side(
            Sentences(small[words], offsets, vocabulary),
            Sentences(words, offsets, added.vocabulary),
            small,
            np.hstack((self.known, known)),
        )

    def take(self, lines: Array) -> Side:
        return self._replace(text=self.text.take(lines), written=self.written.take(lines))


@dataclass(frozen=True, eq=False)
class Lessons:
    """From the oldest to the newest. All that is learned follows from these pairs and links."""

    source: Side
    target: Side
    given_links: Links  # the trained aligner's

    @classmethod
    def empty(cls) -> Self:
        return cls(Side.empty(), Side.empty(), Links.from_lists([]))

    def __len__(self) -> int:
        return len(self.given_links)

    def take(self, lines: Array) -> Lessons:
        return Lessons(
            self.source.take(lines), self.target.take(lines), self.given_links.take(lines)
        )

    @property
    def pairs(self) -> ParallelCorpus:
        """As written."""
        return ParallelCorpus(self.source.written, self.target.written)

    @cached_property
    def places(self) -> tuple[Places, Places]:
        return Places.of(self.source.text), Places.of(self.target.text)

    @cached_property
    def links(self) -> Links:
        return mended(self.given_links, *self.places, self.source.known, self.target.known)

    @cached_property
    def linked(self) -> LinkedCorpus:
        return LinkedCorpus.of(ParallelCorpus(self.source.text, self.target.text), self.links)
