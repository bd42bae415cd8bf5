"""Two HMMs, one in each direction, that share a lexicon."""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.align.grid import build_grid
from engine.align.ibm1 import maximize
from engine.align.joint.confidence import weigh_links
from engine.align.joint.jumps import Jumps
from engine.align.joint.lexicon import Affinities, Lexicon
from engine.align.joint.text import Text, read_text
from engine.align.model import AlignmentModel, Beliefs, Direction, Reader, TableChange
from engine.align.sheet import Shard, Sheet, matrix_of, normalize_rows, turned_blank
from engine.align.table import TranslationTable
from engine.core.arrays import Doubles, Floats, Ids
from engine.core.checks import require
from engine.core.jobs import Job, finish
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus

# NULL's affinity for any word, where chance is 1.
NULL_AFFINITY = 0.07


class Expectation(NamedTuple):
    sheet: Sheet  # of posteriors
    log_likelihood: float  # over that of the word frequencies alone
    jump_counts: Doubles | float


class BothWays(NamedTuple):
    """What the E-step needs of a model and a text, but for the affinities of word pairs."""

    jumps: tuple[Jumps, Jumps] | None  # Model 1 has none
    thrifts: tuple[Floats, Floats]
    lowered: tuple[Ids, Ids]

    def expect(self, sheet: Sheet, counting: bool = False) -> tuple[Expectation, Expectation]:
        """Each direction's own E-step, from a sheet of affinities that becomes the forward one."""
        turned = turned_blank(sheet)
        _emissions(sheet, turned, *self.thrifts, bool(self.jumps), NULL_AFFINITY)

        def one(sheet: Sheet, side: int) -> Expectation:
            if not self.jumps:
                return Expectation(sheet, normalize_rows(sheet).sum(), 0)
            log_likelihoods, counts = self.jumps[side].expect(sheet, self.lowered[side], counting)
            return Expectation(sheet, log_likelihoods.sum(), counts)

        return one(sheet, 0), one(turned, 1)


@dataclass(frozen=True, eq=False)
class JointModel(AlignmentModel):
    lexicon: Lexicon
    forward: Jumps
    reverse: Jumps
    positional: bool  # False while it is still Model 1

    threshold = 0.5
    worth_storing = 1e-30  # all pairs that were ever linked

    def table(self, direction: Direction = "forward") -> TranslationTable:
        """The relative frequencies of the links."""
        return self._reverse_table if direction == "reverse" else self._forward_table

    def jumps(self, direction: Direction = "forward") -> Floats | None:
        jumps = self.reverse if direction == "reverse" else self.forward
        return jumps.overall if self.positional else None

    def reader(self, corpus: ParallelCorpus, direction: Direction) -> Job[Reader]:
        grid = yield from build_grid(corpus.source, corpus.target)
        text = yield from read_text(grid, self.lexicon.source, self.lexicon.target)
        affinities = yield from self.lexicon.affinities(text)
        both, rarities = self.both_ways(text, affinities), self.lexicon.rarities(text)

        def read(shard: Shard) -> tuple[Beliefs | None, Beliefs | None]:
            sheet = grid.sheet(affinities.pairs, shard)
            confidence = sheet._replace(values=sheet.values.copy())
            forward, reverse = (each.sheet for each in both.expect(sheet))
            if direction != "both":
                return (
                    (Beliefs(forward), None) if direction == "forward" else (None, Beliefs(reverse))
                )
            weigh_links(confidence, forward, reverse, *rarities)
            return Beliefs(forward, confidence=confidence), Beliefs(reverse)

        return read

    def both_ways(self, text: Text, affinities: Affinities) -> BothWays:
        return BothWays(
            (self.forward, self.reverse) if self.positional else None,
            (affinities.source_thrift, affinities.target_thrift),
            (text.stems[0][0], text.stems[1][0]),
        )

    def with_tables(self, change: TableChange) -> Job[Self]:
        shares = yield from change(self.lexicon.shares)
        return replace(self, lexicon=replace(self.lexicon, shares=shares))

    @cached_property
    def _forward_table(self) -> TranslationTable:
        shares = self.lexicon.shares
        table = replace(shares, probabilities=shares.probabilities.copy())
        finish(maximize(table.given, table.probabilities, len(self.target_words)))
        return table

    @cached_property
    def _reverse_table(self) -> TranslationTable:
        table = self.lexicon.shares.transposed(len(self.target_words))
        finish(maximize(table.given, table.probabilities, len(self.source_words)))
        return table

    def check(self) -> None:
        self.lexicon.shares.check_fit(self.source_words, self.target_words)
        for jumps, side in (self.forward, self.lexicon.source), (self.reverse, self.lexicon.target):
            require(len(jumps.class_of) == len(side.stems[0].vocabulary), "jumps of other words")


@kernel(fastmath=True)
def _emissions(
    forward: Sheet,
    reverse: Sheet,
    source_thrift: Floats,
    target_thrift: Floats,
    positional: bool,
    null: float,
) -> None:
    """From the affinities in the forward sheet, fill both sheets."""
    for pair in range(len(forward.starts) - 1):
        by_source, m, l = matrix_of(forward, pair)
        by_target = matrix_of(reverse, pair)[0]
        source = forward.generated[forward.generated_offsets[pair] :]
        target = forward.given[forward.given_offsets[pair] :]
        thrifts = np.zeros(by_source.shape[1], np.float32)
        for i in range(l):
            thrifts[i + 1] = target_thrift[target[i]] / (1 if positional else l)
            by_target[i, 0] = null
        for j in range(m):
            thrift = np.float32(source_thrift[source[j]] / (1 if positional else m))
            for i in range(l):
                by_target[i, j + 1] = by_source[j, i + 1] * thrift
            for i in range(len(thrifts)):
                by_source[j, i] *= thrifts[i]
            by_source[j, 0] = null
