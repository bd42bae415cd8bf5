"""A bilingual n-gram model over tuples unfolded into target order."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Array, Ids
from engine.core.checks import check_array
from engine.core.jobs import Job
from engine.core.scratch import Paged
from engine.core.shards import map_shards
from engine.corpus.vocabulary import NULL
from engine.lm.estimate import kneser_ney
from engine.lm.model import LanguageModel
from engine.units.keys import phrase_keys, symbols_for
from engine.units.linked import LinkedCorpus

ORDER = 3
TASK = "Numbering symbols"


@dataclass(frozen=True, eq=False)
class UnfoldedModel:
    """Each target word with the source words linked to it is one symbol (Niehues 2011).

    A unit is a stretch of the target text, so its symbols are the same stretch of `symbols`.
    """

    symbols: Paged[Ids]  # [target position]
    model: LanguageModel

    def check(self) -> None:
        check_array(self.symbols, np.int32)


def unfolded_model(corpus: LinkedCorpus, limit: int | None = None) -> Job[UnfoldedModel]:
    symbols = yield from symbols_for(TASK, map_shards(_distinct_unfolded, corpus.shards()))
    offsets, size = corpus.pairs.target.offsets, int(symbols.max(initial=0)) + 1
    return UnfoldedModel(symbols, (yield from kneser_ney(symbols, offsets, size, ORDER, limit)))


def _distinct_unfolded(shard: LinkedCorpus) -> tuple[Array, Array]:
    words, (low, high, _) = shard.target.text.words, shard.target.reach
    linked = np.flatnonzero(high)
    triples = np.full((len(words), 3), NULL, np.int32)  # with its first and its last source word
    triples[:, 0] = words
    triples[linked, 1] = shard.source.text.words[low[linked]]
    triples[linked, 2] = shard.source.text.words[high[linked] - 1]
    keys = phrase_keys(triples.ravel(), 3 * np.arange(len(words)), np.full(len(words), 3))
    return np.unique(keys, return_inverse=True)
