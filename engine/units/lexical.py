"""How well the words of a unit translate each other, one by one."""

from typing import NamedTuple

import numpy as np

from engine.align.table import TranslationTable, find
from engine.core.arrays import Array, Floats, Ids, Offsets
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.core.shards import map_shards
from engine.core.stepwise import census
from engine.corpus.vocabulary import NULL
from engine.units.linked import Boxes, LinkedCorpus

FLOOR = 1e-6  # stands for the probability of two words that were never seen together
REMEMBERED = 1 << 15
TASK = "Counting links"


class LinkCounts(NamedTuple):
    """How often each pair of words is linked. A word without links is linked to NULL."""

    pairs: Array  # source word << 32 | target word, ascending
    counts: Array
    by_source: Array
    by_target: Array

    def weights(self, corpus: LinkedCorpus) -> tuple[Array, Array]:
        """[position]: log of the mean w(word | linked word) (Koehn 2003): target's, then source's.

        No link leaves a unit, so its lexical weight is the sum of these over its positions.
        """
        sources, targets, keys = _linked_pairs(corpus)
        pairs, pair = np.unique(keys, return_inverse=True)
        counts = self.counts[np.searchsorted(self.pairs, pairs)]

        def mean(positions: Array, totals: Array) -> Array:
            sums = np.bincount(positions + 1, (counts / totals)[pair])[1:]
            return np.log(sums / np.bincount(positions + 1)[1:])

        return (
            mean(targets, self.by_source[pairs >> 32]),
            mean(sources, self.by_target[pairs & 0xFFFFFFFF]),
        )


def count_links(corpus: LinkedCorpus) -> Job[LinkCounts]:
    keys = map_shards(lambda shard: _linked_pairs(shard)[2], corpus.shards())
    pairs, counts = yield from census(TASK, keys, np.int64)
    totals = (np.bincount(words, counts) for words in np.divmod(pairs, 1 << 32))
    return LinkCounts(pairs, counts, *totals)


def _linked_pairs(corpus: LinkedCorpus) -> tuple[Array, Array, Array]:
    """For each link, its source position, its target position and its key. NULL stands at -1."""
    source, target = corpus.source, corpus.target
    lone, lone_targets = np.flatnonzero(source.unlinked), np.flatnonzero(target.unlinked)
    sources = np.concatenate((source.linked, lone, np.full_like(lone_targets, -1)))
    targets = np.concatenate((target.linked, np.full_like(lone, -1), lone_targets))
    words, others = (np.append(side.text.words, NULL).astype(np.int64) for side in (source, target))
    return sources, targets, words[sources] << 32 | others[targets]


def null_column(table: TranslationTable) -> Floats:
    """t(word | NULL) for each word."""
    return table.at(np.arange(table.rows, dtype=np.int32), np.full(table.rows, NULL, np.int32))


def model1_scores(
    table: TranslationTable, from_null: Floats, generated: Ids, given: Ids, boxes: Boxes
) -> Floats:
    """Model 1's log P(generated[start:end] | given[first:last]), NULL included, for each box."""
    scores = np.empty(len(boxes.start), np.float32)
    _model1(*table.arrays, from_null, generated, given, boxes, scores)
    return scores


@kernel
def _model1(
    offsets: Offsets, columns: Ids, probabilities: Floats, from_null: Floats,
    generated: Ids, given: Ids, boxes: Boxes, scores: Floats,
) -> None:  # fmt: skip
    # Neighbouring boxes share most of their word pairs, so the latest look-ups are kept.
    keys, values = np.full(REMEMBERED, -1), np.zeros(REMEMBERED, np.float32)
    for box in range(len(scores)):
        first, last = boxes.first[box], boxes.last[box]
        product = 1.0
        for word in generated[boxes.start[box] : boxes.end[box]]:
            total = FLOOR + (from_null[word] if word < len(from_null) else 0.0)
            for position in range(first, last):
                key = word << 32 | given[position]
                slot = np.uint32(word * 40503 + given[position] * 2477 & REMEMBERED - 1)
                if keys[slot] != key:
                    entry = find(offsets, columns, word, given[position])
                    keys[slot], values[slot] = key, probabilities[entry] if entry >= 0 else 0
                total += values[slot]
            product *= total / (last - first + 1)
        scores[box] = np.log(product)


def likeliest_partners(corpus: LinkedCorpus, table: TranslationTable, positions: Array) -> Ids:
    """For each source position, the target position in its pair with the highest t(source | it)."""
    partners = np.empty(len(positions), np.int32)
    target = corpus.target.text
    words, lines = corpus.source.text.words[positions], corpus.source.lines[positions]
    _likeliest(*table.arrays, words, lines, target.words, target.offsets, partners)
    return partners


@kernel
def _likeliest(
    offsets: Offsets, columns: Ids, probabilities: Floats, words: Ids, lines: Ids,
    target: Ids, target_offsets: Offsets, partners: Ids,
) -> None:  # fmt: skip
    for i in range(len(words)):
        best, partners[i] = 0.0, -1
        for position in range(target_offsets[lines[i]], target_offsets[lines[i] + 1]):
            entry = find(offsets, columns, words[i], target[position])
            if entry >= 0 and probabilities[entry] > best:
                best, partners[i] = probabilities[entry], position
