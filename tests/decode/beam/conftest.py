from dataclasses import replace

import numpy as np
import pytest

from engine.align.links import Links
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.features import UNTUNED
from engine.decode.beam.stacks import Limits
from engine.decode.beam.system import System
from engine.lm.estimate import kneser_ney
from engine.units.linked import LinkedCorpus
from engine.units.phrases import phrase_table
from engine.units.unfolded import unfolded_model

UNPRUNED = Limits(
    beam=3000, trials=20_000, threshold=np.inf, distortion=60, options=500, exact=True
)


def trigrams(text):
    return finish(kneser_ney(text.words, text.offsets, len(text.vocabulary), 3))


def linked(pairs):
    corpus = ParallelCorpus.from_strings(pair[:2] for pair in pairs)
    return LinkedCorpus.of(corpus, Links.from_lists(pair[2] for pair in pairs))


@pytest.fixture(scope="session")
def unpruned():
    return UNPRUNED


@pytest.fixture(scope="session")
def textbook():
    """A decoder with only a trigram model, phrase scores and distortion, and no pruning."""

    def build(pairs, text=(), distortion_limit=60, eta=-1.0):
        corpus = linked(pairs)
        table = finish(phrase_table(corpus, 7))
        table = replace(table, orientations=table.orientations[:, :0])
        lines = [line.split() for line in text or [pair[1] for pair in pairs]]
        model = trigrams(Sentences.from_tokens(lines, table.target_words))
        weights = {"Language model": 1, "p(target | source)": 1, "Distortion": eta}
        limits = UNPRUNED._replace(distortion=distortion_limit)
        return BeamDecoder(System(table, model), weights, limits)

    return build


@pytest.fixture(scope="session")
def animals():
    corpus = linked(
        [
            ("le chat noir dort", "the black cat sleeps", [(0, 0), (1, 2), (2, 1), (3, 3)]),
            ("le chien noir mange", "the black dog eats", [(0, 0), (1, 2), (2, 1), (3, 3)]),
            ("le chat mange", "the cat eats", [(0, 0), (1, 1), (2, 2)]),
            ("le chien dort", "the dog sleeps", [(0, 0), (1, 1), (2, 2)]),
            ("un chat", "a tomcat", [(0, 0), (1, 1)]),
            ("un oiseau chante", "a bird sings", [(0, 0), (1, 1), (2, 2)]),
            ("le 3 mars", "March 3", [(1, 1), (2, 0)]),
            ("5", "6", [(0, 0)]),
        ]
    )
    table, unfolded = finish(phrase_table(corpus, 4)), finish(unfolded_model(corpus))
    system = System(table, trigrams(corpus.target.text), None, unfolded)
    return BeamDecoder(
        system, {**UNTUNED["phrase"], "Word bonus": 0.5}, UNPRUNED._replace(distortion=6)
    )
