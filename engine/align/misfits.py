"""Pairs that a trained table finds unlikely, and the lines where two files slip out of step.

A model learns its own bad pairs by heart, through their rare words. So every word pair first
loses one sentence's worth of its count, and a pair is judged by what the other pairs taught.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.align.table import TranslationTable
from engine.core.arrays import Array, Doubles, Floats, Ids, Offsets
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.shards import map_shards
from engine.corpus.sentences import ParallelCorpus

REACH = 20  # the furthest slip that is looked for, in lines
DISCOUNT = 1.5
TRUST = 0.7  # the table's share in a word's probability; the rest is the word's frequency
LINE_WEIGHT = 6.0  # the most that one line can speak for or against a shift, in nats
SLIP_COST = 30.0
LINES_AT_ONCE = 2_000


class Slip(NamedTuple):
    """From this line on (from 0), the source of target line n is on line n + shift."""

    line: int
    shift: int

    def __str__(self) -> str:
        if not self.shift:
            return f"Near line {self.line + 1:,} the two sides are in step again."
        lines = "1 line" if abs(self.shift) == 1 else f"{abs(self.shift)} lines"
        return (
            f"Near line {self.line + 1:,} the two sides slip out of step: from there on, each "
            f"translation stands {lines} {'above' if self.shift > 0 else 'below'} its source."
        )


class Misfits(NamedTuple):
    fit: Floats  # for each pair, in nats a word: below 0, the translation explains nothing
    slips: tuple[Slip, ...]

    def least_likely(self, count: int) -> Array:
        """Line numbers, the worst first. Pairs with an empty side have no fit."""
        return np.argsort(self.fit, kind="stable")[: min(count, np.isfinite(self.fit).sum())]


def find_misfits(corpus: ParallelCorpus, table: TranslationTable) -> Job[Misfits]:
    """`table` is t(source | target), trained on this corpus."""
    source, target = corpus.source, corpus.target
    gains = _gains(corpus, table)
    known = np.bincount(gains.given, minlength=len(source.vocabulary)) > 0
    unexplained = np.where(known, 1 - TRUST, 1).astype(np.float32)
    ratio = len(source.words) / max(len(target.words), 1)
    fit = np.empty(len(corpus), np.float32)
    path = _ShiftPath(len(corpus))
    sides = source.words, source.offsets, target.words, target.offsets

    def weigh(first: int) -> tuple[slice, Floats]:
        lines = slice(first, min(first + LINES_AT_ONCE, len(corpus)))
        evidence = np.zeros((lines.stop - first, 2 * REACH + 1), np.float32)
        _weigh(*sides, *gains.arrays, unexplained, ratio, first, evidence)
        return lines, evidence

    for lines, evidence in map_shards(weigh, range(0, len(corpus), LINES_AT_ONCE)):
        fit[lines] = evidence[:, REACH]
        path.advance(lines, evidence)
        yield Progress("Looking for unlikely pairs", lines.stop, len(corpus))
    fit /= source.lengths + 5  # the 5 keeps short pairs, which prove little, from the extremes
    fit[(source.lengths == 0) | (target.lengths == 0)] = np.nan
    return Misfits(fit, path.slips())


def _gains(corpus: ParallelCorpus, table: TranslationTable) -> TranslationTable:
    """t(f | e) / p(f) by target word e, for the word pairs that several sentences attest."""
    likely = table.pruned(0.005)
    words = np.repeat(np.arange(likely.rows), np.diff(likely.offsets))
    counts = np.maximum(corpus.target.frequencies[likely.given], 1)
    shares = np.maximum(corpus.source.frequencies[words], 1) / max(len(corpus.source.words), 1)
    gains = ((likely.probabilities - DISCOUNT / counts) / shares).astype(np.float32)
    attested = TranslationTable(likely.offsets, likely.given, gains).pruned(1e-6)
    return attested.transposed(len(corpus.target.vocabulary))


@kernel
def _weigh(
    source: Ids,
    source_offsets: Offsets,
    target: Ids,
    target_offsets: Offsets,
    rows: Offsets,
    words: Ids,
    gains: Floats,
    unexplained: Floats,  # the odds of a source word that no target word speaks for
    ratio: float,
    first: int,
    evidence: Floats,  # [target line - first, shift + REACH]
) -> None:
    """The log-odds that each nearby source line is a target line's, by words and by length."""
    odds = unexplained.copy()
    for line in range(first, first + len(evidence)):
        sentence = target[target_offsets[line] : target_offsets[line + 1]]
        if not len(sentence):
            continue
        for e in sentence:
            for entry in range(rows[e], rows[e + 1]):
                odds[words[entry]] += TRUST * gains[entry] / len(sentence)
        expected = ratio * len(sentence)
        for other in range(max(line - REACH, 0), min(line + REACH + 1, len(source_offsets) - 1)):
            length = source_offsets[other + 1] - source_offsets[other]
            total = 2.0 - 2 * min(abs(length - expected) / math.sqrt(length + expected), 3)
            product = 1.0  # a logarithm for each word would take most of the time
            for f in source[source_offsets[other] : source_offsets[other + 1]]:
                product *= odds[np.uint32(f)]
                if not 1e-200 < product < 1e200:
                    total, product = total + math.log(product), 1.0
            total += math.log(product)
            evidence[line - first, other - line + REACH] = total if length else 0
        for e in sentence:
            for entry in range(rows[e], rows[e + 1]):
                odds[words[entry]] = unexplained[words[entry]]


class _ShiftPath:
    """The likeliest shift of each line (Viterbi), where every change of shift has one price."""

    def __init__(self, lines: int) -> None:
        self.scores = np.where(np.arange(-REACH, REACH + 1) == 0, 0.0, -SLIP_COST)
        self.leaders = np.zeros(lines, np.int64)  # the best shift before each line
        self.changed = np.zeros(lines, np.int64)  # a bit for each shift that came from that one

    def advance(self, lines: slice, evidence: Floats) -> None:
        against_none = np.clip(evidence - evidence[:, [REACH]] - 0.5, -LINE_WEIGHT, LINE_WEIGHT)
        against_none[:, REACH] = 0
        _advance(
            np.ascontiguousarray(against_none),
            self.scores,
            self.leaders[lines],
            self.changed[lines],
        )

    def slips(self) -> tuple[Slip, ...]:
        slips: list[Slip] = []
        state, stop = int(self.scores.argmax()), len(self.leaders)
        while len(changes := np.flatnonzero(self.changed[:stop] >> state & 1)):
            stop = int(changes[-1])
            slips.append(Slip(stop, state - REACH))
            state = int(self.leaders[stop])
        return (*([Slip(0, state - REACH)] if state != REACH else []), *reversed(slips))


@kernel
def _advance(evidence: Floats, scores: Doubles, leaders: Offsets, changed: Offsets) -> None:
    for line in range(len(evidence)):
        for state in range(len(scores)):
            if scores[state] > scores[leaders[line]]:
                leaders[line] = state
        after_change = scores[leaders[line]] - SLIP_COST
        for state in range(len(scores)):
            if scores[state] < after_change:
                scores[state] = after_change
                changed[line] |= 1 << state
            scores[state] += evidence[line, state]
