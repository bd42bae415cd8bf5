"""The beam search as a `Decoder`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Self

import numpy as np

from engine.core.arrays import Ids
from engine.core.jobs import Job, Progress
from engine.core.shards import cut_shards, map_shards
from engine.corpus.vocabulary import Vocabulary
from engine.decode.beam.alternatives import alternatives
from engine.decode.beam.chart import Batch, prepare
from engine.decode.beam.derivations import Derivations, spelled_out
from engine.decode.beam.features import HABITS
from engine.decode.beam.results import translations
from engine.decode.beam.search import ANYTHING, search
from engine.decode.beam.stacks import Limits, Stacks
from engine.decode.beam.system import Habits, System
from engine.decode.translation import Decoder, Source, Translation
from engine.lm.model import LanguageModel

BATCH_WORDS = 15_000  # share one chart, and so the scoring of common phrases
SHARD_TRIALS = 100_000  # hypotheses scored in one kernel call


def limits_for(beam_size: int = 15, distortion_limit: int = 6) -> Limits:
    """The other limits grow with the beam."""
    return Limits(
        beam=beam_size,
        trials=2 * beam_size,
        threshold=5.0 + float(np.log(beam_size)),
        distortion=distortion_limit,
        options=min(5 + beam_size // 5, 50),
        exact=False,
    )


class BeamDecoder(Decoder):
    def __init__(self, system: System, weights: Mapping[str, float], limits: Limits) -> None:
        self.system = system
        self.weights = system.vector(weights)
        self.limits = limits

    def with_limits(self, limits: Limits) -> Self:
        changed = copy(self)
        changed.limits = limits
        return changed

    def with_habits(self, model: LanguageModel, words: Vocabulary) -> Self:
        """A light copy with one more n-gram model, at weight 1. See `Habits`."""
        changed = copy(self)
        changed.system = self.system.with_habits(Habits(model, words))
        changed.weights = self.weights.copy()
        changed.weights[HABITS] = 1
        return changed

    def translate(self, sentences: Sequence[Source]) -> Job[list[Translation]]:
        shards = yield from self.decode(sentences, 1, self.translations)
        return [translation for shard in shards for translation in shard]

    def decode[Result](
        self,
        sentences: Sequence[Source],
        count: int,
        read: Callable[[Batch, Derivations, int], Result],
    ) -> Job[list[Result]]:
        """Search on all cores. `read` gets each shard's derivations and its first sentence."""
        lengths = np.array([len(source.tokens) + 1 for source in sentences])
        batches = lengths.sum() // BATCH_WORDS + 1
        run = map if len(sentences) < 2 else map_shards  # spares a typed sentence the threads

        def prepared(lines: tuple[int, int]) -> Batch:
            return self.prepare(sentences[slice(*lines)])._replace(first_sentence=lines[0])

        def shards() -> Iterator[tuple[Batch, tuple[int, int]]]:
            for batch in run(prepared, cut_shards(lengths, lengths.sum() / batches + 1)):
                costs = np.diff(batch.chart.node_offsets) * (self.limits.trials + count)
                for shard in cut_shards(costs, SHARD_TRIALS):
                    yield batch, shard

        def work(shard: tuple[Batch, tuple[int, int]]) -> tuple[Result, int]:
            batch, own = shard
            return read(
                batch, self.search(batch, own, count)[0], own[0]
            ), batch.first_sentence + own[1]

        results = []
        for result, done in run(work, shards()):
            results.append(result)
            yield Progress("Translating", done, len(sentences))
        return results

    def prepare(self, sentences: Sequence[Source]) -> Batch:
        return prepare(
            self.system, self.weights, sentences, self.limits.options * self.system.breadth
        )

    def search(
        self,
        batch: Batch,
        sentences: tuple[int, int],
        count: int = 1,
        distinct: bool = True,
        wanted: Ids = ANYTHING,
    ) -> tuple[Derivations, Stacks]:
        chart, models = batch.chart, self.system.models
        found, stacks = search(
            chart, models, self.weights, self.limits, sentences, count, distinct, wanted
        )
        return spelled_out(chart, models, found, sentences[0]), stacks

    def translations(self, batch: Batch, derivations: Derivations, first: int) -> list[Translation]:
        others = partial(alternatives, self.system, self.weights)
        return translations(self.system, self.weights, batch, derivations, first, others)
