"""A bilingual dictionary from a corpus's links."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.align.links import Links
from engine.core.arrays import Array
from engine.core.jobs import finish
from engine.core.stepwise import census
from engine.corpus.sentences import ParallelCorpus

LEAST_PROBABILITY = 0.05


class Entry(NamedTuple):
    source: str
    target: str
    links: int
    target_given_source: float
    source_given_target: float


def dictionary(
    corpus: ParallelCorpus, links: Links, least: float = LEAST_PROBABILITY
) -> Iterator[Entry]:
    """Pairs of words that hold at least this share of each word's links.

    Frequent source words come first, and under each its likeliest translation.
    """
    parts = (_word_pairs(corpus.part(*run), links.part(*run)) for run in links.runs())
    keys, counts = finish(census("Counting links", parts, np.int64))
    source, target = keys >> 32, keys & 0xFFFFFFFF
    of_source, of_target = np.bincount(source, counts)[source], np.bincount(target, counts)[target]
    order = np.lexsort((-counts, source, -of_source))
    order = order[(counts >= least * np.maximum(of_source, of_target))[order]]
    return map(
        Entry,
        corpus.source.vocabulary.decode(source[order]),
        corpus.target.vocabulary.decode(target[order]),
        counts[order].tolist(),
        (counts / of_source)[order].tolist(),
        (counts / of_target)[order].tolist(),
        strict=True,
    )


def _word_pairs(corpus: ParallelCorpus, links: Links) -> Array:
    source, target = links.places(corpus)
    keys: Array = corpus.source.words[source].astype(np.int64) << 32 | corpus.target.words[target]
    return keys
