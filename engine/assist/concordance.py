"""A phrase in its sentences, and the words that it is linked to in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.align.links import Links
from engine.core.arrays import Array, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus, Sentences

GAP = "…"
FREE, OURS, OTHERS = range(3)  # what a word of the translation is linked to


def find_phrase(text: Sentences, tokens: Sequence[str]) -> tuple[Array, Array]:
    """The line and position of each occurrence, in any letter case."""
    places = np.empty(0, np.int64)
    for shift, token in enumerate(tokens):
        forms = text.vocabulary.encode({token, token.lower(), token.capitalize(), token.upper()})
        if shift:
            places = places[np.isin(text.words.take(places + shift, mode="clip"), forms)]
        else:
            places = text.places_of(forms[forms > 0])
    lines = np.searchsorted(text.offsets, places, side="right") - 1
    inside = places + len(tokens) <= text.offsets[lines + 1]
    return lines[inside], (places - text.offsets[lines])[inside]


class _Linked(NamedTuple):
    offsets: Offsets
    own: Ids  # positions on the side of the phrase
    other: Ids
    words: Ids  # of the other side
    word_offsets: Offsets


@dataclass(frozen=True, eq=False)
class Hits:
    """The occurrences of a phrase of `length` words in linked pairs."""

    pairs: ParallelCorpus
    links: Links
    reverse: bool  # the phrase is on the target side
    lines: Array
    positions: Array
    length: int

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def keys(self) -> Array:
        """Equal for hits with the same translation."""
        keys = np.empty(len(self), np.int64)
        marks = np.empty(self._other.lengths.max(initial=0), np.int8)
        _hash_all(self._linked, self.lines, self.positions, self.length, marks, keys)
        return keys

    def marked(self, hit: int) -> list[int]:
        """The positions of its translation: the linked words, and unlinked ones between them."""
        line = int(self.lines[hit])
        marks = np.empty(len(self._other[line]), np.int8)
        _mark(self._linked, line, int(self.positions[hit]), self.length, marks)
        marked: list[int] = np.flatnonzero(marks == OURS).tolist()
        return marked

    def translation(self, hit: int) -> list[str]:
        """Its tokens, with GAP where other words come between."""
        tokens, marked = self._other.tokens(self.lines[hit]), self.marked(hit)
        written: list[str] = []
        for position in marked:
            written += [GAP] * (bool(written) and position - 1 not in marked) + [tokens[position]]
        return written

    @property
    def _other(self) -> Sentences:
        return self.pairs.source if self.reverse else self.pairs.target

    @property
    def _linked(self) -> _Linked:
        links = self.links
        own, other = (links.target, links.source) if self.reverse else (links.source, links.target)
        return _Linked(links.offsets, own, other, self._other.words, self._other.offsets)


@kernel(_nrt=False)
def _mark(linked: _Linked, line: int, start: int, length: int, marks: Array) -> tuple[int, int]:
    """Returns the stretch of `marks` within which all that are OURS lie."""
    count = linked.word_offsets[line + 1] - linked.word_offsets[line]
    for position in range(count):
        marks[position] = FREE
    first, last = count, 0
    for link in range(linked.offsets[line], linked.offsets[line + 1]):
        position = linked.other[link]
        if position < count and start <= linked.own[link] < start + length:
            marks[position], first, last = OURS, min(first, position), max(last, position + 1)
        elif position < count and marks[position] == FREE:
            marks[position] = OTHERS
    gap = first
    for position in range(first, last):
        if marks[position] == OTHERS:
            gap = last
        elif marks[position] == OURS:
            for between in range(gap, position if position - gap <= 2 else gap):
                marks[between] = OURS
            gap = position + 1
    return first, last


@kernel(_nrt=False)
def _hash_all(
    linked: _Linked, lines: Array, positions: Array, length: int, marks: Array, keys: Array
) -> None:
    for hit in range(len(lines)):
        first, last = _mark(linked, lines[hit], positions[hit], length, marks)
        key = 0
        for position in range(first, last):
            if marks[position] == OURS:
                key += linked.words[linked.word_offsets[lines[hit]] + position]
            if marks[position] == OURS or marks[position - 1] == OURS:
                key = (key ^ key >> 29) * 6364136223846793005
        keys[hit] = key
