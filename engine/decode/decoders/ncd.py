"""The noisy-channel decoder: left to right, f becomes argmax_e P(e | previous e) · t(f | e)."""

import threading
from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import SMALLEST, Model1
from engine.core.arrays import Floats, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL, UNKNOWN
from engine.decode.word_for_word import Scores, WordForWordDecoder
from engine.lm.model import EMPTY, HEAD, KEY, WEIGHT, LanguageModel, advance

UNRANKED = -1
ROUNDING = 0.01  # room for it, in a bound on a log probability


class _Options(NamedTuple):
    """A row for each source word. It has the translations that can win, best case first."""

    starts: Offsets
    stops: Offsets
    words: Ids
    channel: Floats  # log t(f | e)
    ceilings: Floats  # that plus log P(e | the context that suits e best)


class _Bounds(NamedTuple):
    """The least and the most that P(e | previous e) can be."""

    least: Floats
    most: Floats


class NoisyChannelDecoder(WordForWordDecoder):
    name = "ncd"
    title = "NCD"
    summary = "Noisy-channel decoder: word by word, weighing each against the word before it."
    merit = 1
    position = 2

    def __init__(self, model1: Model1, bigram: LanguageModel, cutoff: float) -> None:
        super().__init__(model1)
        self._bigram = bigram
        self._table = model1.table("forward")
        self._cutoff = np.float32(max(cutoff, SMALLEST))
        self._likeliest = np.full(max(bigram.size, len(model1.target_words)) + 1, -np.inf, "f4")
        backoff = _find_likeliest(bigram.table, self._likeliest)
        least = np.zeros_like(self._likeliest)
        least[: bigram.size + 1] = np.exp(bigram.distribution(EMPTY) + backoff - ROUNDING)
        self._bounds = _Bounds(least, np.exp(self._likeliest))
        # One row more, for UNKNOWN to index. It stays empty.
        rows = np.full((2, self._table.rows + 1), UNRANKED, np.int64)
        columns = (np.empty(len(self._table), kind) for kind in ("i4", "f4", "f4"))
        self._options, self._filled = _Options(rows[0], rows[1], *columns), 0
        self._ranking = threading.Lock()

    def _rank(self, words: Ids) -> None:
        """Fill these words' rows on first use, so that a first sentence need not wait for all."""
        table, options = self._table, self._options
        with self._ranking:
            words = words[words != UNKNOWN]
            words = np.unique(words[options.stops[words] == UNRANKED])
            entries = np.empty((table.offsets[words + 1] - table.offsets[words]).sum(), np.int64)
            runs = _shortlist(*table.arrays, words, self._cutoff, self._bounds, entries)
            entries = entries[: runs[-1]]
            targets, channel = table.given[entries], np.log(table.probabilities[entries])
            ceilings = channel + self._likeliest[targets]
            rows = np.repeat(np.arange(len(words), dtype=np.int64), np.diff(runs))
            order = np.argsort(rows << 32 | np.abs(ceilings).view(np.int32))  # bits sort alike
            runs += self._filled
            places, self._filled = slice(runs[0], runs[-1]), int(runs[-1])
            options.words[places] = targets[order]
            options.channel[places], options.ceilings[places] = channel[order], ceilings[order]
            options.starts[words], options.stops[words] = runs[:-1], runs[1:]

    def choose(self, words: Ids, passed: Ids, offsets: Offsets) -> tuple[Ids, Scores]:
        chosen = np.full(len(words), UNKNOWN, np.int32)
        scores = np.zeros((2, len(words)), np.float32)
        model = self._bigram
        self._rank(words)
        _decode(self._options, model.table, model.start, words, passed, offsets, chosen, scores)
        return chosen, _named(*scores)

    def candidates(self, word: int, previous: int) -> tuple[Ids, Scores]:
        model = self._bigram
        words, t = self._table.row(word)
        usable = (t >= self._cutoff) & (words != NULL)
        state = model.start
        if previous != NULL:
            state = int(model.walk(np.array([previous], np.int32), state)[1][0])
        fluency = model.distribution(state)[np.minimum(words[usable], model.size)]
        return words[usable], _named(np.log(t[usable]), fluency)


def _named(channel: Floats, fluency: Floats) -> Scores:
    return {"Translation model": channel, "Language model": fluency}


@kernel
def _find_likeliest(bigram: Ids, likeliest: Floats) -> float:
    """Each word's highest log probability in any context. Returns the lowest log backoff."""
    backoff = 0.0
    for cell in range(len(bigram)):
        word, weight = bigram[cell, KEY], np.int32(bigram[cell, WEIGHT]).view(np.float32)
        if word >= 0:
            likeliest[word] = max(likeliest[word], weight)
        elif word <= HEAD:
            backoff = min(backoff, float(weight))
    return backoff


@kernel
def _shortlist(
    offsets: Offsets, targets: Ids, t: Floats, words: Ids, cutoff: np.float32, bounds: _Bounds,
    found: Offsets,
) -> Offsets:  # fmt: skip
    """Each word's run of `found`: the entries whose best case beats every other's worst case."""
    runs, count = np.zeros(len(words) + 1, np.int64), 0
    for row, f in enumerate(words):
        floor = 0.0
        for entry in range(offsets[f], offsets[f + 1]):
            if t[entry] >= cutoff and targets[entry] != NULL:
                floor = max(floor, float(t[entry]) * bounds.least[targets[entry]])
        for entry in range(offsets[f], offsets[f + 1]):
            e = targets[entry]
            if float(t[entry]) * bounds.most[e] > floor and t[entry] >= cutoff and e != NULL:
                found[count] = entry
                count += 1
        runs[row + 1] = count
    return runs


@kernel
def _decode(
    options: _Options,
    bigram: Ids,
    start: int,
    words: Ids,
    passed: Ids,
    offsets: Offsets,
    chosen: Ids,
    scores: Floats,
) -> None:
    for sentence in range(len(offsets) - 1):
        state = start
        for place in range(offsets[sentence], offsets[sentence + 1]):
            f, best = words[place], -np.inf
            for option in range(options.starts[f], options.stops[f]):
                if options.ceilings[option] < best:
                    break
                e = options.words[option]
                score = options.channel[option] + advance(bigram, state, e)[0]
                if score > best or (score == best and e < chosen[place]):
                    best, chosen[place], scores[0, place] = score, e, options.channel[option]
            written = passed[place] if chosen[place] == UNKNOWN else chosen[place]
            scores[1, place], reached = advance(bigram, state, written)
            state = int(reached)
