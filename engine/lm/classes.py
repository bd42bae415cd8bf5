"""Word classes by the exchange algorithm (Kneser and Ney 1993), and an n-gram model over them.

Each word in turn moves to the class that makes the text likeliest under a class bigram model:

    log-likelihood = sum of N(c d) log N(c d) - 2 sum of N(c) log N(c) + a constant
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.arrays import (
    PIECE,
    Doubles,
    Floats,
    Ids,
    Offsets,
    offsets_of,
    pieces,
    tally,
)
from engine.core.checks import check_array, check_range
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.shards import cut_shards
from engine.core.stepwise import by_range, piling
from engine.corpus.vocabulary import UNKNOWN
from engine.lm.counts import count_ngrams
from engine.lm.estimate import kneser_ney
from engine.lm.model import END, LanguageModel

CLASSES = 200
ORDER = 5
PASSES = 5
SETTLED = 0.01  # stop once a pass moves under this share of the words
STEPS_PER_CALL = 20_000_000
TASK = "Finding word classes"


@dataclass(frozen=True, eq=False)
class ClassModel:
    """P(word | history) = P(its class | the history's classes) P(word | its class)."""

    classes: Ids  # of each word, from 1; END keeps its number, and an unseen word is UNKNOWN
    memberships: Floats  # log P(word | its class); 0 for an unseen word
    model: LanguageModel

    def check(self) -> None:
        check_array(self.classes, np.int32)
        check_range(self.classes, UNKNOWN, self.model.size)
        check_array(self.memberships, np.float32, len(self.classes))
        check_range(self.memberships, -1000, 1)


class _Neighbours(NamedTuple):
    """For each word, the words on one side of it and how often each is there."""

    offsets: Offsets
    words: Ids
    counts: Ids


def train_class_model(
    words: Ids,
    offsets: Offsets,
    size: int,
    count: int = CLASSES,
    order: int = ORDER,
    limit: int | None = None,
) -> Job[ClassModel]:
    classes = yield from find_classes(words, offsets, size, count)
    text = yield from piling(TASK, map(classes.take, pieces(words)), np.int32)
    model = yield from kneser_ney(text, offsets, count + 1, order, limit)
    frequencies = tally(words, size)
    shares = np.ones(size, np.float32)
    totals = np.bincount(classes.clip(END), frequencies, count + 1)
    np.divide(frequencies, totals[classes], out=shares, where=frequencies > 0)
    return ClassModel(classes, np.log(shares), model)


def find_classes(
    words: Ids, offsets: Offsets, size: int, count: int = CLASSES, passes: int = PASSES
) -> Job[Ids]:
    """Each word's class, from 1 to `count`. The same text always gives the same classes."""
    (_, frequencies, _), (bigrams, counts, _) = yield from count_ngrams(words, offsets, size, 2)
    firsts = np.repeat(np.arange(size + 1, dtype=np.int32), np.diff(bigrams.offsets))
    after = _Neighbours(bigrams.offsets, bigrams.words, counts)
    before = yield from _turned(after, firsts)
    ranked = np.argsort(-frequencies, kind="stable")
    ranked = ranked[(ranked != END) & (frequencies[ranked] > 0)]
    classes = np.full(size, UNKNOWN, np.int32)
    classes[END] = END
    classes[ranked] = np.minimum(np.arange(1, len(ranked) + 1), count)  # the rare ones together

    pairs = np.zeros((2, count + 1, count + 1), np.int32)  # N(c d), then the same transposed
    for first, second, times in zip(*map(pieces, (firsts, bigrams.words, counts)), strict=True):
        np.add.at(pairs[1].reshape(-1), classes[second] * (count + 1) + classes[first], times)
        yield Progress(TASK)
    pairs[0] = pairs[1].T
    totals = pairs[0].sum(axis=1)
    small = np.arange(1 << 16, dtype=np.float64)
    n_log_n = small * np.log(np.maximum(small, 1))
    variety = (np.diff(after.offsets) + np.diff(before.offsets))[ranked]
    runs = cut_shards(count * np.minimum(variety + 4, 2 * count) + variety, STEPS_PER_CALL)
    for done in range(passes):
        moved = 0
        for first, last in runs:
            moved += _exchange(ranked[first:last], (before, after), classes, pairs, totals, n_log_n)
            yield Progress(TASK, done + last / len(ranked), passes)
        if moved <= SETTLED * len(ranked):
            break
    return classes


def _turned(after: _Neighbours, firsts: Ids) -> Job[_Neighbours]:
    """The words before each word. `firsts` has the first word of each bigram."""
    offsets = offsets_of(tally(after.words, len(after.offsets) - 1))
    before = _Neighbours(offsets, np.empty_like(firsts), np.empty_like(after.counts))
    done = 0
    for bucket in (yield from by_range(TASK, after.words, PIECE // 4)):
        bigrams, places = bucket[np.argsort(after.words[bucket])], slice(done, done + len(bucket))
        before.words[places], before.counts[places] = firsts[bigrams], after.counts[bigrams]
        done = places.stop
        yield Progress(TASK)
    return before


@kernel
def _exchange(
    words: Offsets, sides: tuple[_Neighbours, _Neighbours], classes: Ids, pairs: Ids,
    totals: Offsets, n_log_n: Doubles,
) -> int:  # fmt: skip
    """Move each word to its best class. Returns how many words changed class."""
    count, moved = len(totals), 0
    beside = np.empty((2, count), np.int32)  # how often each class is before, and after, the word
    gains = np.empty(count)
    for word in words:
        frequency = repeats = 0
        beside[:] = 0
        for side in range(2):
            offsets, neighbours, counts = sides[side]
            for index in range(offsets[word], offsets[word + 1]):
                frequency += counts[index] * side
                if neighbours[index] == word:
                    repeats += counts[index] * side
                else:
                    beside[side, classes[neighbours[index]]] += counts[index]
        best = classes[word]
        _shift(best, -1, beside, repeats, frequency, pairs, totals)

        for new in range(count):
            # The cell N(new new) grows from both sides at once, which the loop below misses.
            own, left, right = pairs[0, new, new], beside[0, new], beside[1, new]
            gains[new] = -2 * _growth(n_log_n, totals[new], frequency)
            if repeats or (left and right):
                gains[new] += _growth(n_log_n, own + left, right + repeats)
                gains[new] -= _growth(n_log_n, own, right)
        for side in range(2):
            for other in range(count):
                added = beside[side, other]
                if added:
                    for new in range(count):
                        gains[new] += _growth(n_log_n, pairs[side, other, new], added)
        for new in range(1, count):
            if gains[new] > gains[best] + 1e-6:
                best = new

        _shift(best, 1, beside, repeats, frequency, pairs, totals)
        moved += best != classes[word]
        classes[word] = best
    return moved


@kernel
def _growth(n_log_n: Doubles, count: int, added: int) -> float:
    """How much n log n grows when `added` joins `count`."""
    old, new = np.uint32(count), np.uint32(count + added)
    if new < len(n_log_n):
        return float(n_log_n[new] - n_log_n[old])
    return float(new * np.log(float(new)) - old * np.log(max(float(old), 1.0)))


@kernel
def _shift(
    into: int, sign: int, beside: Ids, repeats: int, frequency: int, pairs: Ids, totals: Offsets
) -> None:
    """Add a word's counts to a class, or take them out."""
    totals[into] += sign * frequency
    for side in range(2):
        pairs[side, into, into] += sign * repeats
        for other in range(len(totals)):
            if beside[side, other]:
                pairs[side, other, into] += sign * beside[side, other]
                pairs[1 - side, into, other] += sign * beside[side, other]
