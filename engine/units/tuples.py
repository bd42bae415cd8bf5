"""A bilingual n-gram model over monotone tuples, and the units of the tuple decoder."""

from dataclasses import dataclass

import numpy as np

from engine.align.ibm1 import Model1
from engine.core.arrays import PIECE, Array, Ids, pieces
from engine.core.checks import check_array, check_range, require
from engine.core.jobs import Job, Progress
from engine.core.scratch import Paged
from engine.core.shards import map_shards
from engine.core.stepwise import piling
from engine.corpus.vocabulary import UNKNOWN
from engine.lm.estimate import kneser_ney
from engine.lm.model import LanguageModel
from engine.units.extraction import phrase_boxes, tuple_boxes
from engine.units.keys import paired_keys, phrase_keys, symbols_for
from engine.units.linked import Boxes, LinkedCorpus
from engine.units.scoring import tabulate
from engine.units.table import EMBEDDED, TUPLES, UnitTable

ORDER = 3
RUN_TUPLES, RUN_WORDS = 4, 6
INNER_WORDS = 3
LONGEST = 20  # a tuple with more words on a side will not come again, and is not listed
TASK = "Numbering symbols"


@dataclass(frozen=True, eq=False)
class TupleModel:
    """An n-gram model of tuples, and the units that a search takes them up in.

    A unit is a tuple, a short run of them, or a pair embedded in one. With single tuples alone,
    a search must choose before it sees the context that decides (Durrani, Fraser and Schmid 2013).
    """

    table: UnitTable
    symbols: Paged[Ids]  # UNKNOWN, for an embedded pair, then the corpus's tuples in order
    firsts: Ids  # [unit]: its tuples are symbols[first:last]
    lasts: Ids
    model: LanguageModel

    def check(self) -> None:
        check_array(self.symbols, np.int32)
        require(len(self.symbols), "no unknown tuple")
        for places in self.firsts, self.lasts:
            check_array(places, np.int32, len(self.table))
            check_range(places, 0, len(self.symbols) + 1)


def tuple_model(
    corpus: LinkedCorpus, model1: Model1 | None = None, limit: int | None = None
) -> Job[TupleModel]:
    table, starts, lengths = yield from tabulate(corpus, _extraction, model1, limit, (TUPLES,))
    source = corpus.pairs.source
    # [position]: the tuples that start before it
    before = yield from piling(TASK, map(np.zeros_like, [[0], *pieces(source.words)]), np.int32)

    def distinct_tuples(shard: LinkedCorpus) -> tuple[Array, Array]:
        start, end, first, last = _tuples(shard)
        before[shard.origin[0] + start + 1] = 1
        keys = paired_keys(
            phrase_keys(shard.source.text.words, start, end - start),
            phrase_keys(shard.target.text.words, first, last - first),
        )
        keys[np.maximum(end - start, last - first) > LONGEST] = 0  # those not listed share one
        return np.unique(keys, return_inverse=True)

    symbols = yield from symbols_for(TASK, map_shards(distinct_tuples, corpus.shards()))
    earlier = 0
    for piece in pieces(before):
        piece[:] = earlier + np.cumsum(piece)
        earlier = piece[-1]
        yield Progress(TASK)
    offsets, size = before[source.offsets].astype(np.int64), int(symbols.max(initial=0)) + 1
    model = yield from kneser_ney(symbols, offsets, size, ORDER, limit)

    firsts, lasts = np.empty_like(starts), np.empty_like(starts)
    for at in range(0, len(table), PIECE):
        units = slice(at, at + PIECE)
        embedded = table.scores[units, table.columns.index(EMBEDDED)] > 0
        firsts[units] = np.where(embedded, 0, before[starts[units]] + 1)
        lasts[units] = np.where(embedded, 1, before[starts[units] + lengths[units]] + 1)
        table.scores[units, -1] = np.where(embedded, 0, lasts[units] - firsts[units])
        yield Progress(TASK)
    symbols = yield from piling(TASK, [np.array([UNKNOWN]), *pieces(symbols)], np.int32)
    return TupleModel(table, symbols, firsts, lasts, model)


def _extraction(shard: LinkedCorpus) -> tuple[Boxes, Boxes]:
    tuples = _tuples(shard)
    return _runs(shard, tuples), _inner_pairs(shard, tuples)


def _tuples(shard: LinkedCorpus) -> Boxes:
    return _without_null_sources(shard, tuple_boxes(shard))


def _runs(corpus: LinkedCorpus, tuples: Boxes) -> Boxes:
    """The box around each tuple, and around each short run of them."""
    lines = corpus.source.lines[tuples.start]
    firsts = np.repeat(np.arange(len(lines)), RUN_TUPLES)
    lasts = firsts + np.tile(np.arange(1, RUN_TUPLES + 1), len(lines))
    firsts, lasts = firsts[lasts <= len(lines)], lasts[lasts <= len(lines)]
    runs = Boxes(
        tuples.start[firsts], tuples.end[lasts - 1], tuples.first[firsts], tuples.last[lasts - 1]
    )
    words = np.maximum(runs.end - runs.start, runs.last - runs.first)
    kept = words <= np.where(lasts - firsts > 1, RUN_WORDS, LONGEST)
    kept &= lines[firsts] == lines[lasts - 1]
    return runs.take(kept)


def _inner_pairs(corpus: LinkedCorpus, tuples: Boxes) -> Boxes:
    """The short phrase pairs that begin or end inside a tuple.

    Such are an adjective moved past its noun, and a noun without the NULL word that it was given.
    """
    pairs = phrase_boxes(corpus, INNER_WORDS)
    opening = np.searchsorted(tuples.start, pairs.start, side="right") - 1
    closing = np.searchsorted(tuples.end, pairs.end).clip(max=len(tuples.end) - 1)
    around = (
        tuples.start[opening],
        tuples.end[closing],
        tuples.first[opening],
        tuples.last[closing],
    )
    return pairs.take(np.flatnonzero(np.not_equal(pairs, around).any(axis=0)))


def _without_null_sources(corpus: LinkedCorpus, boxes: Boxes) -> Boxes:
    """Give the words of each NULL-source tuple to the next tuple that writes any.

    At the end of a sentence they go to the last one. A decoder could not tell where to put a unit
    that reads nothing. A pair with no links at all has no tuples.
    """
    boxes = boxes.take(boxes.end > boxes.start)
    lines = corpus.source.lines[boxes.start]
    boxes = boxes.take(np.isin(lines, lines[boxes.last > boxes.first]))
    writing = np.flatnonzero(boxes.last > boxes.first)
    lines, offsets = corpus.source.lines[boxes.start[writing]], corpus.target.text.offsets
    boxes.first[writing] = np.maximum(np.append(0, boxes.last[writing])[:-1], offsets[lines])
    closing = np.flatnonzero(np.diff(lines, append=-1))
    boxes.last[writing[closing]] = offsets[lines[closing] + 1]
    # A tuple that writes nothing stands where the one before it stopped.
    silent = np.flatnonzero(boxes.last == boxes.first)
    boxes.last[:] = np.maximum.accumulate(boxes.last)
    boxes.first[silent] = boxes.last[silent]
    return boxes
