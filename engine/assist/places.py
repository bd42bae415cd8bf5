"""Where each word of a text stands."""

from typing import NamedTuple, Self

import numpy as np

from engine.core.arrays import Ids, Offsets, offsets_of
from engine.core.kernels import kernel
from engine.core.scratch import paged_zeros
from engine.corpus.sentences import Sentences


class Places(NamedTuple):
    """A text with its index. Places count through the whole text."""

    words: Ids
    offsets: Offsets  # by line
    lines: Ids  # [place]
    starts: Offsets  # by word, into `places`
    places: Ids  # each word's, ascending

    @classmethod
    def of(cls, text: Sentences) -> Self:
        lines, places = (paged_zeros(len(text.words), np.int32) for _ in range(2))
        index = cls(text.words, text.offsets, lines, offsets_of(text.frequencies), places)
        _file(index, index.starts.copy())
        return index


@kernel
def _file(index: Places, free: Offsets) -> None:
    for line in range(len(index.offsets) - 1):
        for place in range(index.offsets[line], index.offsets[line + 1]):
            word = index.words[place]
            index.lines[place], index.places[free[word]] = line, place
            free[word] += 1


@kernel(_nrt=False)
def frequency(index: Places, word: int) -> int:
    known = 0 <= word < len(index.starts) - 1
    return int(index.starts[word + 1] - index.starts[word]) if known else 0


@kernel(_nrt=False)
def holds(words: Ids, offsets: Offsets, line: int, phrase: Ids, first: int, last: int) -> bool:
    """Whether a line has phrase[first:last] in it."""
    for place in range(offsets[line], offsets[line + 1] - (last - first) + 1):
        length = 0
        while first + length < last and words[place + length] == phrase[first + length]:
            length += 1
        if first + length == last:
            return True
    return False
