"""Jumps and fertilities as counted in links, which any aligner has."""

from collections.abc import Iterator
from itertools import starmap

import numpy as np

from engine.align.links import Links
from engine.align.neighbourhood import MOST_FERTILITY
from engine.align.trellis import LEAP, REACH
from engine.core.arrays import Array, Doubles
from engine.corpus.sentences import ParallelCorpus


def counted_jumps(links: Links, reverse: bool = False) -> Doubles:
    """Laid out as a model's `jumps`: from each linked word's first link to that of the next."""
    counts = np.zeros(LEAP + 1)
    for part in starmap(links.part, links.runs()):
        generated, given = (part.target, part.source) if reverse else (part.source, part.target)
        words, firsts = np.unique(part.lines << 32 | generated, return_index=True)
        steps = np.diff(given[firsts])[np.diff(words >> 32) == 0]
        counts += np.bincount(np.where(abs(steps) > REACH, LEAP, steps + REACH), minlength=LEAP + 1)
    counts /= max(counts.sum(), 1)
    return counts


def mean_fertilities(corpus: ParallelCorpus, links: Links, of_target: bool = True) -> Array:
    """By word number: its links for each occurrence."""
    side = corpus.target if of_target else corpus.source
    counts = np.zeros(len(side.vocabulary))
    for words, fertilities in _fertilities(corpus, links, of_target):
        counts += np.bincount(words, fertilities, len(counts))
    counts /= np.maximum(side.frequencies, 1)
    return counts


def fertility(corpus: ParallelCorpus, links: Links, word: str, of_target: bool = True) -> Doubles:
    """The share of a word's occurrences with 0, 1, 2, … links. All 0 for a word never seen."""
    number = (corpus.target if of_target else corpus.source).vocabulary.encode([word])[0]
    counts = np.zeros(MOST_FERTILITY + 1)
    for words, fertilities in _fertilities(corpus, links, of_target):
        own = np.minimum(fertilities[words == number], MOST_FERTILITY)
        counts += np.bincount(own, minlength=len(counts))
    counts /= max(counts.sum(), 1)
    return counts


def _fertilities(
    corpus: ParallelCorpus, links: Links, of_target: bool
) -> Iterator[tuple[Array, Array]]:
    """One side's words and the number of links of each, part by part."""
    for run in links.runs():
        part = corpus.part(*run)
        words = (part.target if of_target else part.source).words
        yield words, np.bincount(links.part(*run).places(part)[of_target], minlength=len(words))
