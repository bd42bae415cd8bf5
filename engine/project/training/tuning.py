"""What the beam decoders are tuned on: the dev set, or else pairs held out of the corpus.

Held-out pairs are missing only from a stand-in system, which is built to find the weights.
The project's own models have seen every pair. Of a large corpus, the stand-in sees only a sample.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.align.ibm1 import Model1, train_model1
from engine.align.links import Links
from engine.core.arrays import Array, Flags
from engine.core.jobs import Job, relabelled
from engine.corpus.bitext import Bitext
from engine.corpus.sentences import Sentences
from engine.corpus.text.protected import protected
from engine.decode.beam.decoder import limits_for
from engine.decode.beam.features import UNTUNED, Weights
from engine.decode.beam.system import System
from engine.decode.translation import Detour, Offer, Source
from engine.decode.tuning.loop import tune
from engine.lm.classes import ClassModel
from engine.lm.estimate import kneser_ney
from engine.lm.model import LanguageModel
from engine.project.stages.corpus import PreparedCorpus
from engine.units.linked import LinkedCorpus

MOST_WORDS = 30_000  # of the source side; more would cost time and change little
STAND_IN_WORDS = 4_000_000
LEAST_ROOM = 0.25
HELD_OUT_SHARE = 0.1
FEWEST_HELD_OUT = 30
RUN = 20  # pairs are held out in runs, as a sentence's neighbours would give its words away


@dataclass(eq=False)
class Tuning:
    corpus: PreparedCorpus
    left_out: dict[str, Flags]
    all_language_text: Sentences
    imported_language_model: bool
    dev: Bitext | None
    tuner: str
    distortion_limit: int
    whole_limit: int
    _model1: Model1 | None = None

    def weights(
        self, decoder: str, system: System, retrained: Callable[[], Job[System]]
    ) -> Job[Weights]:
        """`retrained` builds the system again without the held-out pairs."""
        untuned = UNTUNED[decoder]
        if self.tuner == "none" or not self._pairs:
            return Weights({name: untuned.get(name, 0.0) for name in system.features})
        if not self.dev:
            system = yield from relabelled(retrained(), milestone=None)  # its passes are not shown
        sources = [self._source(tokens) for tokens, _ in self._pairs]
        references = [tokens for _, tokens in self._pairs]
        limits = limits_for(distortion_limit=self.distortion_limit)
        return (yield from tune(system, untuned, limits, sources, references, self.tuner))

    @cached_property
    def held_out(self) -> Flags:
        """Runs of pairs from all through the corpus. A corpus too small to spare any has none."""
        held = np.zeros(len(self._fit), np.bool_)
        lines = np.flatnonzero(self._fit)
        words = int(self.corpus.pairs.source.lengths[lines].sum())
        share = min(HELD_OUT_SHARE, MOST_WORDS / max(words, 1))
        if not self.dev and share * len(lines) >= FEWEST_HELD_OUT:
            period = RUN / share
            held[lines[(np.arange(len(lines)) + period / 2) % period < RUN]] = True
        return held

    @cached_property
    def language_text(self) -> Sentences:
        text = self.all_language_text
        held_out = np.pad(self.held_out, (0, len(text) - len(self.held_out)))
        return text.blanked(held_out | ~self._sampled(len(text)))

    @property
    def limit(self) -> int:
        """A sample gets less room, so that it loses its rare entries as the whole does."""
        return int(self.whole_limit * max(self._share, LEAST_ROOM))

    def linked(self, links: Links) -> LinkedCorpus:
        return LinkedCorpus.of(self.corpus.pairs.take(self._kept), links.take(self._kept))

    def model1(self) -> Job[Model1]:
        self._model1 = self._model1 or (yield from train_model1(self.corpus.pairs.take(self._kept)))
        return self._model1

    def language_models(self, system: System) -> Job[tuple[LanguageModel, ClassModel | None]]:
        """The system's, counted again. Words keep their classes."""
        text, words, classes = self.language_text, system.language_model, system.classes
        if not self.imported_language_model:
            words = yield from kneser_ney(
                text.words, text.offsets, words.size, words.order, self.limit
            )
        if classes:
            symbols, old = classes.classes[text.words], classes.model
            model = yield from kneser_ney(symbols, text.offsets, old.size, old.order, self.limit)
            classes = replace(classes, model=model)
        return words, classes

    @cached_property
    def _fit(self) -> Flags:
        fit: Flags = ~np.logical_or.reduce(list(self.left_out.values()))
        return fit

    @cached_property
    def _kept(self) -> Array:
        return np.flatnonzero(self._fit & ~self.held_out & self._sampled(len(self._fit)))

    def _sampled(self, lines: int) -> Flags:
        sampled: Flags = np.arange(lines) * self._share % 1 < self._share
        return sampled

    @property
    def _share(self) -> float:
        return min(STAND_IN_WORDS / max(len(self.corpus.pairs.source.words), 1), 1)

    @cached_property
    def _pairs(self) -> list[tuple[list[str], list[str]]]:
        if not self.dev:
            source, target = self.corpus.pairs.source, self.corpus.pairs.target
            lines = np.flatnonzero(self.held_out).tolist()
            return [(source.tokens(line), target.tokens(line)) for line in lines]
        sides = self.corpus.pairs.source.lengths
        step = max(1, round(len(self.dev) * sides.sum() / max(len(sides), 1) / MOST_WORDS))
        sources = self.corpus.source.words(self.dev.source[::step])
        targets = self.corpus.target.words(self.dev.target[::step])
        return [pair for pair in zip(sources, targets, strict=True) if all(pair)]

    def _source(self, tokens: list[str]) -> Source:
        source, target = self.corpus.source, self.corpus.target
        offers = [Offer(*span) for span in protected(tokens, source.language, target.language)]
        return Source(tokens, offers, [Detour(*reading) for reading in source.readings(tokens)])
