"""The outer loop: decode the dev set, add its n best to the pool, find better weights, repeat."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Doubles, Flags, Ids, offsets_of, take_rows
from engine.core.jobs import Job, Progress, relabelled
from engine.corpus.vocabulary import NULL, Vocabulary
from engine.decode.beam.chart import Batch
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.derivations import Derivations
from engine.decode.beam.features import MODELS, OFFERS, Weights
from engine.decode.beam.stacks import Limits
from engine.decode.beam.system import System
from engine.decode.translation import Source
from engine.decode.tuning.mira import mira
from engine.decode.tuning.pool import Pool, chained, merged
from engine.decode.tuning.risk import risk
from engine.decode.tuning.simplex import simplex
from engine.decode.tuning.spsa import spsa
from engine.evaluate.metrics.bleu import bleu_statistics
from engine.evaluate.text import Rows

# Given the pool, the weights to start from, the untuned ones, and which may change.
TUNERS: Mapping[str, Callable[[Pool, Doubles, Doubles, Flags], Job[Doubles]]] = {
    "risk": risk,
    "mira": mira,
    "simplex": simplex,
    "spsa": spsa,
}
ROUNDS = 4
CANDIDATES = 60  # for a sentence, in each round
PRIOR_WORDS = 1_000  # a dev set of this many words counts for as much as the untuned weights


@dataclass(frozen=True)
class TuningRound:
    """The milestone after each decoding of the dev set. Round 0 has the untuned weights."""

    number: int
    bleu: float
    weights: Mapping[str, float]


def tune(
    system: System,
    untuned: Mapping[str, float],
    limits: Limits,
    sources: Sequence[Source],
    references: Sequence[Sequence[str]],
    tuner: str = "risk",
) -> Job[Weights]:
    """The weights of the round with the highest BLEU."""
    scorer = _Scorer(system.table.target_words, references)
    trust = len(scorer.references) / (len(scorer.references) + PRIOR_WORDS)
    prior = found = weights = system.vector(untuned)
    pool: Pool | None = None
    rounds: list[TuningRound] = []
    for number in range(ROUNDS + 1):
        named = dict(zip(system.features, weights.tolist(), strict=True))
        count = CANDIDATES if number < ROUNDS else 1
        decoding = BeamDecoder(system, named, limits).decode(sources, count, scorer.pool)
        latest = chained((yield from _as_round(decoding, number)))
        rounds.append(TuningRound(number, latest.bleu_of(latest.offsets[:-1]), named))
        yield Progress("Tuning", number + 1, ROUNDS + 1, rounds[-1])
        if number < ROUNDS:
            pool = merged(pool, latest) if pool else latest
            free = pool.features.any(axis=0) & (np.array(system.features) != OFFERS)
            found = yield from _as_round(TUNERS[tuner](pool, found, prior, free), number + 1)
            weights = trust * _normalized(found, prior, free) + (1 - trust) * prior
    best = max(rounds, key=lambda tried: tried.bleu)
    return Weights(dict(best.weights), tuple(tried.bleu for tried in rounds))


def _as_round[Result](job: Job[Result], number: int) -> Job[Result]:
    return relabelled(job, task="Tuning", done=number, total=ROUNDS + 1)


def _normalized(weights: Doubles, prior: Doubles, free: Flags) -> Doubles:
    scale = float(np.abs(weights[: len(MODELS)]).sum())
    return np.where(free, weights / scale, prior) if scale else prior


class _Scorer:
    """Turns derivations into candidates."""

    def __init__(self, known: Vocabulary, references: Sequence[Sequence[str]]) -> None:
        tokens = [token for reference in references for token in reference]
        self.vocabulary = known.extended(tokens)
        self.references = self.vocabulary.encode(tokens)
        self.offsets = offsets_of(list(map(len, references)))

    def pool(self, batch: Batch, derivations: Derivations, first: int) -> Pool:
        words: Ids = derivations.words.copy()
        new = np.flatnonzero(words < 0)
        words[new] = self.vocabulary.encode(batch.new_words).clip(NULL)[-1 - words[new]]
        groups = derivations.found.offsets
        lines = (
            np.repeat(np.arange(len(groups) - 1), np.diff(groups)) + batch.first_sentence + first
        )
        places, offsets = take_rows(self.offsets, lines)
        statistics = bleu_statistics(
            Rows(words, derivations.word_offsets), [Rows(self.references[places], offsets)]
        )
        return Pool(groups, derivations.features.astype(np.float32), statistics.astype(np.float32))
