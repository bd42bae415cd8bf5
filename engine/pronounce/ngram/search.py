"""A beam search through a word, which takes one letter and its phones at each step."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Doubles, Ids, Offsets
from engine.core.checks import check_array, check_offsets, check_range, require
from engine.core.kernels import kernel
from engine.lm.model import END, advance

BEAM = 24
MARGIN = 12.0  # a path this far below the best, in nats, is dropped

type Sound = tuple[int, ...]  # phones, by number


class Pairs(NamedTuple):
    """Each letter with each run of phones that it was seen to give. They are numbered from 1."""

    of_letter: Offsets  # [letter + 1]: a letter's pairs have consecutive numbers
    offsets: Offsets  # [pair + 1], into `phones`
    phones: Ids

    def check(self) -> None:
        check_array(self.phones, np.int32)
        check_offsets(self.offsets, len(self.phones))
        check_array(self.of_letter, np.int64)
        check_range(self.of_letter, 1, len(self.offsets))
        require((np.diff(self.of_letter[1:]) > 0).all(), "a letter with no phones")


@kernel
def best_paths(
    pairs: Pairs, table: Ids, start: int, letters: Ids, wanted: Ids, forced: bool
) -> tuple[Ids, Doubles]:
    """The likeliest paths, as [path, letter] -> pair, and their log probabilities.

    If `forced`, only the paths that say the `wanted` phones.
    """
    paths = np.zeros((1, len(letters)), np.int32)
    scores = np.zeros(1)
    states = np.full(1, start, np.int32)
    said = np.zeros(1, np.int32)  # phones so far
    for place, letter in enumerate(letters):
        first, last = pairs.of_letter[letter], pairs.of_letter[letter + 1]
        closing = place == len(letters) - 1
        tried = np.empty((len(scores) * (last - first), 4), np.int32)
        tried_scores = np.empty(len(tried))
        count = 0
        for path in range(len(scores)):
            for pair in range(first, last):
                reached = said[path] + pairs.offsets[pair + 1] - pairs.offsets[pair]
                if forced and not _says(pairs, pair, wanted, said[path], closing):
                    continue
                score, state = advance(table, states[path], pair)
                if closing:
                    score += advance(table, int(state), END)[0]
                tried[count, 0], tried[count, 1] = path, pair
                tried[count, 2], tried[count, 3] = state, reached
                tried_scores[count] = scores[path] + score
                count += 1
        kept = _best(tried_scores, count, np.inf if forced else MARGIN)
        earlier = paths
        paths = np.empty((len(kept), len(letters)), np.int32)
        scores = np.empty(len(kept))
        states, said = np.empty(len(kept), np.int32), np.empty(len(kept), np.int32)
        for path, choice in enumerate(kept):
            for before in range(place):
                paths[path, before] = earlier[tried[choice, 0], before]
            paths[path, place] = tried[choice, 1]
            states[path], said[path] = tried[choice, 2], tried[choice, 3]
            scores[path] = tried_scores[choice]
    return paths, scores


@kernel
def _says(pairs: Pairs, pair: int, wanted: Ids, said: int, closing: bool) -> bool:
    """Whether the pair's phones are the next of those wanted, and when `closing` the last."""
    first, last = pairs.offsets[pair], pairs.offsets[pair + 1]
    left = len(wanted) - said - (last - first)
    if left < 0 or (closing and left):
        return False
    same = True
    for place in range(first, last):
        same &= pairs.phones[place] == wanted[said + place - first]
    return same


@kernel
def _best(scores: Doubles, count: int, margin: float) -> Ids:
    """The places of the highest of the first `count` scores, in order, by insertion."""
    kept, size = np.empty(BEAM + 1, np.int32), 0
    for choice in range(count):
        place = size
        while place and scores[kept[place - 1]] < scores[choice]:
            kept[place] = kept[place - 1]
            place -= 1
        kept[place], size = choice, min(size + 1, BEAM)
    while size and scores[kept[size - 1]] < scores[kept[0]] - margin:
        size -= 1
    return kept[:size]
