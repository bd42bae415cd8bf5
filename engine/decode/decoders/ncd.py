"""The noisy-channel decoder: left to right, f becomes argmax_e P(e | previous e) · t(f | e)."""

import threading
from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import SMALLEST, Model1
from engine.core.arrays import Floats, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL, UNKNOWN
from engine.decode.word_for_word import Scores, WordForWordDecoder
from engine.lm.model import KEY, WEIGHT, LanguageModel, advance


class _Options(NamedTuple):
    """A row for each source word. Its translations are sorted by the most that they can score."""

    offsets: Offsets
    words: Ids
    channel: Floats  # log t(f | e); -inf for NULL and below the cutoff
    ceilings: Floats  # that plus log P(e | the context that suits e best)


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
        _find_likeliest(bigram.table, self._likeliest)
        self._options = _Options(
            self._table.offsets, *(np.empty(len(self._table), kind) for kind in ("i4", "f4", "f4"))
        )
        self._ranked = np.zeros(self._table.rows, np.bool_)
        self._ranking = threading.Lock()

    def _rank(self, words: Ids) -> None:
        """Fill these words' rows on first use, so that a first sentence need not wait for all."""
        with self._ranking:
            words = words[words != UNKNOWN]
            for f in np.unique(words[~self._ranked[words]]).tolist():
                targets, t = self._table.row(f)
                usable = (t >= self._cutoff) & (targets != NULL)
                channel = np.log(t, out=np.full_like(t, -np.inf), where=usable)
                ceilings = channel + self._likeliest[targets]
                order = np.argsort(-ceilings)
                row = slice(*self._table.offsets[f : f + 2])
                self._options.words[row] = targets[order]
                self._options.channel[row] = channel[order]
                self._options.ceilings[row] = ceilings[order]
                self._ranked[f] = True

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
def _find_likeliest(bigram: Ids, likeliest: Floats) -> None:
    """Each word's highest log probability in any context: backing off only lowers it."""
    for cell in range(len(bigram)):
        word = bigram[cell, KEY]
        if word >= 0:
            likeliest[word] = max(likeliest[word], np.int32(bigram[cell, WEIGHT]).view(np.float32))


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
            for option in range(options.offsets[f], options.offsets[f + 1] if f >= 0 else 0):
                if options.ceilings[option] < best or options.ceilings[option] == -np.inf:
                    break
                e = options.words[option]
                score = options.channel[option] + advance(bigram, state, e)[0]
                if score > best or (score == best and e < chosen[place]):
                    best, chosen[place], scores[0, place] = score, e, options.channel[option]
            written = passed[place] if chosen[place] == UNKNOWN else chosen[place]
            scores[1, place], reached = advance(bigram, state, written)
            state = int(reached)
