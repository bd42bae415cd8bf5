"""How strongly two words attract each other, in one number that serves both directions.

The affinity of two words is how much more often they were linked than their frequencies predict:
t(f | e) / p(f), which equals t(e | f) / p(e). It is taken for the whole words and for their stems
of several lengths, and averaged geometrically.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.align.grid import WordPairs
from engine.align.joint.look_alike import SAME
from engine.align.joint.stems import STEM_LENGTHS, Side
from engine.align.joint.text import Text
from engine.align.table import TranslationTable
from engine.core.arrays import (
    Array,
    Doubles,
    Floats,
    Ids,
    Offsets,
    pieces,
)
from engine.core.checks import check_range, require
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.shards import cut_shards, run_shards
from engine.core.stepwise import full
from engine.corpus.sentences import ParallelCorpus

DISCOUNT = 0.8  # of a pair's first link, which may be no more than its own echo
LOOK_ALIKE_LINKS = 1.0  # that the same spelling counts as
LOOK_ALIKE_AFFINITY = 20.0  # that it is worth where nothing else is known
LEAST_AFFINITY = 0.02
THRIFT_POWER = 0.8
SHARD_COST = 500_000  # word pairs
TASK = "Weighing word pairs"


class Affinities(NamedTuple):
    """For one text."""

    pairs: Floats
    # Occurrences over links, by word: one that is seldom linked spends more on each link it has.
    source_thrift: Floats
    target_thrift: Floats


class _Counts(NamedTuple):
    """The lexicon, with its words grouped by the stems of one length."""

    member_offsets: Offsets
    members: Array  # the source words of each stem
    offsets: Offsets
    targets: Ids
    shares: Floats
    target_stems: Ids
    links: np.float32
    source_rarity: Floats  # by stem
    target_rarity: Floats


@dataclass(frozen=True, eq=False)
class Lexicon:
    source: Side
    target: Side
    shares: TranslationTable  # of all links, that each pair of words has; rows by source word
    links: float

    @classmethod
    def empty(cls, corpus: ParallelCorpus) -> Job[Lexicon]:
        sides = []
        for sentences in corpus.source, corpus.target:
            yield Progress("Finding stems")
            sides.append(Side.of(sentences))
        rows = np.zeros(len(corpus.source.vocabulary) + 1, np.int64)
        shares = TranslationTable(rows, np.empty(0, np.int32), np.empty(0, np.float32))
        return cls(sides[0], sides[1], shares, 0.0)

    def counted(self, pairs: WordPairs, counts: Floats, links: float | None = None) -> Job[Self]:
        """Takes over the counts of the training text's word pairs, scaled to so many links."""
        total = float(counts.sum())
        for piece in pieces(counts):
            piece /= total or 1
            yield Progress(TASK)
        shares = TranslationTable(pairs.rows, pairs.columns, counts)
        return replace(self, shares=shares, links=total and (links or total))

    def affinities(self, text: Text) -> Job[Affinities]:
        pairs, power = text.pairs, 1 / len(STEM_LENGTHS)
        product = yield from full(TASK, len(pairs.columns), 1, np.float32)
        if not self.links:
            for piece, likeness in zip(pieces(product), pieces(text.likeness), strict=True):
                piece += np.float32(LOOK_ALIKE_AFFINITY / SAME) * likeness
                yield Progress(TASK)
            ones = (np.ones(len(stems[0]), np.float32) for stems in text.stems)
            return Affinities(product, *ones)
        for level in range(len(STEM_LENGTHS)):
            yield from self._multiply_in(level, text, product)
        source_thrift, target_thrift = (
            np.prod([thrift[ids] for thrift, ids in zip(thrifts, stems, strict=True)], axis=0)
            ** np.float32(THRIFT_POWER * power)
            for thrifts, stems in zip(self._thrifts, text.stems, strict=True)
        )
        yield from run_shards(
            TASK, lambda piece: np.power(piece, np.float32(power), out=piece), list(pieces(product))
        )
        return Affinities(product, source_thrift, target_thrift)

    def rarities(self, text: Text) -> tuple[Floats, Floats]:
        """1 / frequency of each source word and each target word of the text."""
        return self.source.rarities[0][text.stems[0][0]], self.target.rarities[0][text.stems[1][0]]

    def _multiply_in(self, level: int, text: Text, product: Floats) -> Job[object]:
        member_offsets, members = self.source.stems[level].members
        counts = _Counts(
            member_offsets,
            members,
            *self.shares.arrays,
            self.target.stems[level].of_word,
            np.float32(self.links),
            self.source.rarities[level],
            self.target.rarities[level],
        )
        source, target = (stems[level] for stems in text.stems)
        pairs = text.pairs.rows, text.pairs.columns, text.likeness, product
        order = np.argsort(source, kind="stable")
        shards = [order[a:b] for a, b in cut_shards(np.diff(text.pairs.rows)[order], SHARD_COST)]
        return run_shards(
            TASK, lambda words: _multiply(counts, words, source, target, *pairs), shards
        )

    @cached_property
    def _thrifts(self) -> list[list[Floats]]:
        sides = self.source, self.target
        by_source, by_target = (np.zeros(len(side.frequencies)) for side in sides)
        _margins(*self.shares.arrays, by_source, by_target)
        return [
            [
                np.divide(
                    stems.totals(side.frequencies) + 0.1,
                    stems.totals(shares) * self.links + 0.1,
                    dtype=np.float32,
                )
                for stems in side.stems
            ]
            for side, shares in zip(sides, (by_source, by_target), strict=True)
        ]

    def check(self) -> None:
        require(self.shares.rows == len(self.source.frequencies), "a table of another size")
        check_range(self.shares.given, 0, len(self.target.frequencies))
        require(0 <= self.links < np.inf, "no count of links")


@kernel
def _margins(
    offsets: Offsets, columns: Ids, values: Floats, by_row: Doubles, by_column: Doubles
) -> None:
    for row in range(len(by_row)):
        total = 0.0
        for entry in range(offsets[row], offsets[row + 1]):
            total += values[entry]
            by_column[columns[entry]] += values[entry]
        by_row[row] = total


@kernel(fastmath=True)
def _multiply(
    known: _Counts,
    words: Array,
    source_stems: Ids,
    target_stems: Ids,
    rows: Offsets,
    columns: Ids,
    likeness: Array,
    product: Floats,
) -> None:
    """Multiply each pair of these source words, which come stem by stem, by its stems' affinity."""
    links = np.zeros(len(known.target_rarity), np.float32)  # of this stem, with each target stem
    one, stem = np.float32(1), -1
    for word in words:
        if source_stems[word] != stem:
            _spread(known, max(stem, 0), np.float32(0), links)
            stem = source_stems[word]
            _spread(known, stem, one, links)
        scale = known.links * known.source_rarity[stem]
        for entry in range(np.uint64(rows[word]), np.uint64(rows[word + 1])):
            other = np.uint32(target_stems[np.uint32(columns[entry])])
            alike = np.float32(likeness[entry]) * np.float32(1 / SAME)
            count = links[other] - np.float32(DISCOUNT) * min(links[other], one)
            over_chance = scale * known.target_rarity[other]
            if over_chance:
                count += np.float32(LOOK_ALIKE_LINKS) * alike
                product[entry] *= count * over_chance + np.float32(LEAST_AFFINITY)
            else:
                product[entry] *= one + np.float32(LOOK_ALIKE_AFFINITY) * alike


@kernel(fastmath=True, forceinline=True)
def _spread(known: _Counts, stem: int, keep: np.float32, links: Floats) -> None:
    """Add up a source stem's links by target stem; with `keep` at 0, wipe them again."""
    for word in known.members[known.member_offsets[stem] : known.member_offsets[stem + 1]]:
        for entry in range(np.uint64(known.offsets[word]), np.uint64(known.offsets[word + 1])):
            other = np.uint32(known.target_stems[np.uint32(known.targets[entry])])
            links[other] = (links[other] + known.shares[entry] * known.links) * keep
