"""IBM Model 1: each generated word comes from any given word, or from NULL, alike.

P(f | e) = 1/100 · Π_j 1/(l + 1) · Σ_i t(f_j | e_i)
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from engine.align.directed import WAYS, OneWay, TwoWays
from engine.align.em import Improved, run_em, without_empty_sides
from engine.align.model import Direction, TableChange
from engine.align.sheet import Sheet, normalize_rows, scale_null
from engine.align.table import TranslationTable
from engine.align.word_index import Occurrences, WordIndex
from engine.core.arrays import (
    Array,
    Doubles,
    Floats,
    Ids,
    Offsets,
    pieces,
)
from engine.core.jobs import Job, Progress, finish
from engine.core.kernels import kernel
from engine.core.shards import spread
from engine.core.stepwise import full
from engine.corpus.sentences import ParallelCorpus
from engine.corpus.vocabulary import NULL

NAME = "Model 1"
M_STEP = "Estimating the table"
LENGTH_PROBABILITY = 1 / 100
SMALLEST = 1e-30  # keeps a fading probability clear of float32's slow subnormal range

type Start = Literal["uniform", "ones"]


@kernel(fastmath=True)
def expect(
    index: Occurrences,
    first: int,
    stop: int,
    null: bool,
    offsets: Offsets,
    given: Array,
    probabilities: Floats,
    counts: Floats,  # of just these words' rows
) -> float:
    """E-step, for a run of generated words f: c(f, e) += t(f | e) / Σ_i t(f | e_i)."""
    t = np.zeros(index.given_types, np.float32)  # the row t(f | ·), spread out
    shares = np.zeros(index.given_types)  # c(f, ·) / t(f | ·)
    log_likelihood, start = 0.0, np.uint64(offsets[first])
    for f in range(first, stop):
        row = range(np.uint64(offsets[f]), np.uint64(offsets[f + 1]))
        for entry in row:
            t[given[entry]], shares[given[entry]] = probabilities[entry], 0
        times, end = 0, index.offsets[f + 1]
        for occurrence in range(index.offsets[f], end):
            line, times = index.lines[occurrence], times + 1
            if occurrence + 1 < end and index.lines[occurrence + 1] == line:
                continue  # a word that a sentence repeats is counted for all its times at once
            sentence = index.given_words[index.given_offsets[line] : index.given_offsets[line + 1]]
            total = t[NULL] + np.float32(SMALLEST)
            for e in sentence:
                total += t[e]
            shares[NULL] += times / total
            for e in sentence:
                shares[e] += times / total
            log_likelihood += times * math.log(total / np.float32(len(sentence) + null))
            times = 0
        for entry in row:
            counts[entry - start] = probabilities[entry] * shares[given[entry]]
            t[given[entry]] = 0
    return log_likelihood


def maximize(given: Ids, counts: Floats, given_types: int) -> Job[None]:
    """M-step, in place: t(f | e) = c(f, e) / Σ_f c(f, e)."""
    parts, totals = list(zip(pieces(given), pieces(counts), strict=True)), np.zeros(given_types)
    for part in parts:
        _add_up(*part, totals)
        yield Progress(M_STEP)
    inverses = 1 / (totals + SMALLEST)
    for part in parts:
        _scale(*part, inverses)
        yield Progress(M_STEP)


@kernel
def _add_up(given: Ids, counts: Floats, totals: Doubles) -> None:
    for entry in range(len(counts)):
        totals[np.uint32(given[entry])] += counts[entry]


@kernel
def _scale(given: Ids, counts: Floats, factors: Doubles) -> None:
    for entry in range(len(counts)):
        counts[entry] = max(counts[entry] * factors[np.uint32(given[entry])], SMALLEST)


@dataclass(frozen=True, eq=False)
class Model1(TwoWays):
    forward: TranslationTable | None  # t(source | target)
    reverse: TranslationTable | None  # t(target | source)
    null: bool
    whole: bool = True  # it has every pair of words of its corpus, and so can train on

    symmetrization = "grow-diag"

    def one_way(self, direction: Direction) -> OneWay:
        return _AnyPosition(self.way(direction), self.null)

    def pruned(self, cutoff: float) -> Self:
        return finish(self.with_tables(lambda table: table.pruning(cutoff)))

    def with_tables(self, change: TableChange) -> Job[Self]:
        changed: dict[str, Any] = {}
        for way in WAYS:
            if (table := getattr(self, way)) and (new := (yield from change(table))) is not table:
                changed[way] = new
        return replace(self, **changed, whole=False) if changed else self


@dataclass(frozen=True, eq=False)
class _AnyPosition(OneWay):
    """Model 1 pair by pair, for its posteriors."""

    null: bool

    def expect(self, sheet: Sheet) -> Doubles:
        if not self.null:
            scale_null(sheet, 1e-12)  # not 0: beside an empty side, NULL is all there is
        return normalize_rows(sheet)


def train_model1(
    corpus: ParallelCorpus,
    *,
    direction: Direction = "both",
    null: bool = True,
    start: Start = "uniform",
    iterations: int | None = None,
    threshold: float = 1e-3,
    resume: Model1 | None = None,
) -> Job[Model1]:
    """Train for `iterations` passes, or else until the log-likelihood moves by under `threshold`.

    With `resume`, an earlier result on this corpus, go on from there with its own settings.
    """
    corpus = without_empty_sides(corpus)
    sides = {"forward": (corpus.source, corpus.target), "reverse": (corpus.target, corpus.source)}
    vocabularies = corpus.source.vocabulary, corpus.target.vocabulary
    model = resume or Model1(*vocabularies, (), None, None, null)
    indexes = {}
    for way, (generated, given) in sides.items():
        if resume and getattr(resume, way) is not None:
            getattr(resume, way).check_fit(generated.vocabulary, given.vocabulary)
            indexes[way] = yield from WordIndex.of(generated, given)
        elif not resume and direction in (way, "both"):
            indexes[way] = yield from WordIndex.of(generated, given)
            model = replace(model, **{way: (yield from first_table(indexes[way], null, start))})  # type: ignore[arg-type]
    pairs = np.count_nonzero(corpus.source.lengths)

    def improve(model: Model1) -> Job[Improved[Model1]]:
        likelihoods = {}
        for way, index in indexes.items():
            table, log_likelihood = yield from _one_pass(index, getattr(model, way), model.null)
            if model.history or start == "uniform":  # a table of ones holds no probabilities
                likelihoods[way] = log_likelihood + pairs * math.log(LENGTH_PROBABILITY)
            model = replace(model, **{way: table})  # type: ignore[arg-type]
        return model, likelihoods.get("forward"), likelihoods.get("reverse")

    training = run_em(NAME, model, improve, corpus, iterations, threshold)
    del model  # the first tables would stay to the end
    return (yield from training)


def first_table(index: WordIndex, null: bool, start: Start = "uniform") -> Job[TranslationTable]:
    offsets, given = yield from index.seen_together(null)
    probabilities = yield from full(M_STEP, len(given), 1, np.float32)
    if start == "uniform":
        yield from maximize(given, probabilities, index.occurrences.given_types)
    return TranslationTable(offsets, given, probabilities)


def _one_pass(
    index: WordIndex, table: TranslationTable, null: bool
) -> Job[tuple[TranslationTable, float]]:
    occurrences, shards = index.occurrences, index.shards

    def count(words: tuple[int, int]) -> tuple[slice, Floats, float]:
        first, stop = words
        entries = slice(table.offsets[first], table.offsets[stop])
        own = np.empty_like(table.probabilities[entries])
        rows = table.offsets, table.given.view(np.uint32), table.probabilities
        return entries, own, expect(occurrences, first, stop, null, *rows, own)

    counts, log_likelihood = np.empty_like(table.probabilities), 0.0
    for done, (entries, own, likelihood) in enumerate(spread(count, shards), 1):
        counts[entries] = own
        log_likelihood += likelihood
        yield Progress("E-step", done, len(shards))
    yield from maximize(table.given, counts, occurrences.given_types)
    return replace(table, probabilities=counts), log_likelihood
