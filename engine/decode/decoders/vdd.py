"""The very dumb decoder: each source word f becomes argmax_e t(e | f)."""

import numpy as np

from engine.align.ibm1 import Model1
from engine.core.arrays import Floats, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import UNKNOWN
from engine.decode.word_for_word import Scores, WordForWordDecoder

FEATURE = "Translation model"


class VeryDumbDecoder(WordForWordDecoder):
    name = "vdd"
    title = "VDD"
    summary = "Very dumb decoder: each word's likeliest translation, whatever its neighbours."
    merit = 2
    position = 1

    def __init__(self, model1: Model1, cutoff: float) -> None:
        super().__init__(model1)
        self._table, self._cutoff = model1.table("reverse"), cutoff
        # One place more than there are words, for UNKNOWN to index.
        self._best = np.full(len(model1.source_words) + 1, UNKNOWN, np.int32)
        probabilities = np.zeros(len(self._best), np.float32)
        _argmax(*self._table.arrays, self._best, probabilities)
        self._best[probabilities < cutoff] = UNKNOWN
        self._scores = np.log(np.where(self._best == UNKNOWN, 1, probabilities))

    def choose(self, words: Ids, passed: Ids, offsets: Offsets) -> tuple[Ids, Scores]:
        return self._best[words], {FEATURE: self._scores[words]}

    def candidates(self, word: int, previous: int) -> tuple[Ids, Scores]:
        entries = np.flatnonzero(self._table.given == word)
        entries = entries[self._table.probabilities[entries] >= self._cutoff]
        words = np.searchsorted(self._table.offsets, entries, side="right") - 1
        return words.astype(np.int32), {FEATURE: np.log(self._table.probabilities[entries])}


@kernel
def _argmax(offsets: Offsets, sources: Ids, t: Floats, best: Ids, highest: Floats) -> None:
    for e in range(len(offsets) - 1):
        for entry in range(offsets[e], offsets[e + 1]):
            f = sources[entry]
            if t[entry] > highest[f]:
                best[f], highest[f] = e, t[entry]
