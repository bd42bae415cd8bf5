"""Training the models after Model 1, each from the one before it, pair by pair."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from engine.align.blocks import Counts, PairCounter
from engine.align.directed import WAYS, OneWay, TwoWays
from engine.align.em import Improved, run_em, without_empty_sides
from engine.align.grid import WordPairs
from engine.align.ibm1 import Model1, maximize, train_model1
from engine.align.model import Direction
from engine.align.sheet import Sheet
from engine.core.arrays import Doubles, Floats
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus

type Counters = dict[Direction, PairCounter]

PASSES = 5  # of each model, unless the caller says otherwise
LEAST_COUNT = 1e-6  # of one link; fainter ones are not worth a visit to the table


@dataclass(frozen=True, eq=False)
class Trainable(OneWay):
    @abstractmethod
    def count(self, sheet: Sheet) -> tuple[Doubles, Counts]:
        """E-step: `expect`, and what else the model counts."""

    @abstractmethod
    def maximize(self, counts: Counts) -> Self:
        """M-step, for all but the table."""

    def estimate_table(self, counts: Floats, given_types: int) -> Job[None]:
        """M-step for the table, in place."""
        return maximize(self.table.given, counts, given_types)


def start_chain(
    corpus: ParallelCorpus, direction: Direction, passes: int = PASSES
) -> Job[tuple[Model1, Counters]]:
    """Model 1, and what counts the word pairs of its tables."""
    corpus = without_empty_sides(corpus)
    model = yield from train_model1(corpus, direction=direction, iterations=passes)
    counters = {}
    for way, pairs in zip(WAYS, (corpus, corpus.swapped()), strict=True):
        if direction in (way, "both"):
            rows, columns, _ = model.table(way).arrays
            counters[way] = PairCounter(WordPairs(pairs.source, pairs.target, rows, columns))
    return model, counters


def train_next[Model: TwoWays](
    name: str,
    kind: type[Model],
    before: TwoWays,
    ways: Mapping[Direction, Trainable],
    counters: Counters,
    iterations: int,
) -> Job[Model]:
    """Train the next model of a chain. `ways` are its directions at their start."""
    forward, reverse = map(ways.get, WAYS)
    model = kind(before.source_words, before.target_words, before.history, forward, reverse)
    direction, counter = next(iter(counters.items()))
    corpus = ParallelCorpus(counter.pairs.generated, counter.pairs.given)

    def improve(model: Model) -> Job[Improved[Model]]:
        ways, likelihoods = {}, {}
        for direction, counter in counters.items():
            ways[direction], likelihoods[direction] = yield from _one_pass(
                model.way(direction), counter
            )
        model = replace(model, forward=ways.get("forward"), reverse=ways.get("reverse"))
        return model, likelihoods.get("forward"), likelihoods.get("reverse")

    return run_em(
        name, model, improve, corpus.swapped() if direction == "reverse" else corpus, iterations
    )


def _one_pass(way: Trainable, counter: PairCounter) -> Job[tuple[Trainable, float]]:
    def expect(sheet: Sheet, _: int) -> Counts:
        log_likelihoods, counts = way.count(sheet)
        return log_likelihoods.sum(), *counts

    word_counts, sums = yield from counter.count(way.table.probabilities, expect, LEAST_COUNT)
    log_likelihood, *totals = sums or [0.0]
    yield from way.estimate_table(word_counts, len(counter.pairs.given.vocabulary))
    table = replace(way.table, probabilities=word_counts)
    return replace(way.maximize(totals) if totals else way, table=table), log_likelihood
