"""The evidence of words: how much likelier a sentence is under Model 1 than by chance (Moore)."""

import math
from typing import NamedTuple

import numpy as np

from engine.align.documents.band import Band, cell_at, transposed
from engine.align.documents.path import BEADS, LONGEST_BEAD, TASK, row_shards
from engine.align.ibm1 import train_model1
from engine.align.table import TranslationTable
from engine.core.arrays import Array, Doubles, Floats, Ids, Offsets
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.core.shards import run_shards
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.text.languages import unaccented
from engine.corpus.vocabulary import Vocabulary

_STEM_LETTERS = 5
_PASSES = 4
_CUTOFF = 0.01
_LONGEST_TRAINING_SENTENCE = 100
_WEIGHT = 0.35  # of each direction: words are less independent than Model 1 takes them to be


class Evidence(NamedTuple):
    """What one document says of the words of the other. Both share one vocabulary of stems."""

    given_words: Ids
    given_offsets: Offsets
    generated_words: Ids
    generated_offsets: Offsets
    copied: Doubles  # [stem]: the probability that it turns up unchanged on the other side
    trust: Doubles  # [stem]: the share of its occurrences that the other side should explain
    rarity: Doubles  # [stem]: 1 / its probability by chance
    # t(generated | given) by rows of given stems: first for even sentences, then for odd ones.
    offsets: Offsets
    translations: Ids
    probabilities: Floats


def stemmed(source: Sentences, target: Sentences) -> ParallelCorpus:
    """Both sides in one vocabulary of word beginnings, so that look-alikes get one number."""
    sides = [(side, list(map(_stem, side.vocabulary.words))) for side in (source, target)]
    shared = Vocabulary().extended(sides[0][1]).extended(sides[1][1])
    return ParallelCorpus(
        *(
            Sentences(shared.encode(stems)[side.words], side.offsets, shared)
            for side, stems in sides
        )
    )


def _stem(word: str) -> str:
    if word[0].isdigit():
        return "".join(filter(str.isdigit, word))
    return unaccented(word[:_STEM_LETTERS].lower()) or word


def shared_rarities(stems: ParallelCorpus) -> Array:
    """The (source, target) sentences that hold a stem which each document has only once."""
    once = (stems.source.frequencies == 1) & (stems.target.frequencies == 1)
    lines = []
    for side in (stems.source, stems.target):
        places = np.flatnonzero(once[side.words])
        lines.append(np.searchsorted(side.offsets, places[side.words[places].argsort()], "right"))
    return np.column_stack(lines) - 1


def add_word_scores(band: Band, stems: ParallelCorpus, sure: Array, scores: Floats) -> Job[None]:
    """Add both directions' evidence, by look-alikes and a lexicon of the `sure` (i, j) pairs."""
    yield from _add_direction(band, stems, sure, scores, flipped=False)
    yield from _add_direction(band, stems.swapped(), sure[:, ::-1], scores, flipped=True)


def _add_direction(
    band: Band, stems: ParallelCorpus, sure: Array, scores: Floats, flipped: bool
) -> Job[None]:
    given, generated = stems.source, stems.target
    table = yield from _lexicon(given.take(sure[:, 0]), generated.take(sure[:, 1]), sure[:, 0] % 2)
    here, there = given.frequencies, generated.frequencies
    seen = generated.take(sure[:, 1]).frequencies
    evidence = Evidence(
        given.words,
        given.offsets,
        generated.words,
        generated.offsets,
        0.6 * np.minimum(there / (here + 1e-9), 1),
        np.maximum(0.6 * np.minimum(here / (there + 1e-9), 1), 0.85 * seen / (seen + 6)),
        len(generated.words) / np.maximum(there, 1),
        *table.arrays,
    )
    own = transposed(band) if flipped else band
    yield from run_shards(
        TASK, lambda rows: _score(band, own, flipped, *rows, evidence, scores), row_shards(own)
    )


def _lexicon(given: Sentences, generated: Sentences, parities: Array) -> Job[TranslationTable]:
    """Two lexicons in one table. Odd sentences train the one for even sentences, and the reverse.

    A lexicon that had seen a wrong pair would vouch for it ever after.
    """
    size = len(given.vocabulary)
    if not len(given):
        return TranslationTable(
            np.zeros(2 * size + 1, np.int64), np.empty(0, np.int32), np.empty(0, np.float32)
        )
    words = given.words + np.repeat(size * (1 - parities), given.lengths).astype(np.int32)
    doubled = Sentences(words, given.offsets, Vocabulary(given.vocabulary.words * 2))
    corpus = ParallelCorpus(generated, doubled)
    overlong = np.maximum(given.lengths, generated.lengths) > _LONGEST_TRAINING_SENTENCE
    model = yield from train_model1(
        corpus.blanked(overlong), direction="forward", iterations=_PASSES
    )
    return model.table().pruned(_CUTOFF).transposed(2 * size)


@kernel(fastmath=True)
def _score(
    band: Band, own: Band, flipped: bool, first: int, stop: int, by: Evidence, scores: Floats
) -> None:
    """Each generated word f adds log(1 - trust + trust · Σ_e t(f | e) / (l · P(f))).

    `own` is the band with the given side as its rows.
    """
    mass = np.zeros((len(by.trust), LONGEST_BEAD))  # Σ_e t(f | e) in each of the last sentences
    sums = np.zeros((len(by.generated_offsets), LONGEST_BEAD))  # running, over generated sentences
    shares = np.zeros(LONGEST_BEAD)  # 1 / l
    for line in range(max(first - LONGEST_BEAD, 0), first - 1):
        _spread(by, line, mass, 1)
    for i in range(max(first, 1), stop):
        if i - 1 - LONGEST_BEAD >= max(first - LONGEST_BEAD, 0):
            _spread(by, i - 1 - LONGEST_BEAD, mass, 0)
        _spread(by, i - 1, mass, 1)
        for a in range(LONGEST_BEAD):
            shares[a] = 1 / max(by.given_offsets[i] - by.given_offsets[max(i - 1 - a, 0)], 1)
        for j in range(max(own.low[i] - LONGEST_BEAD, 0), own.high[i] - 1):
            for a in range(LONGEST_BEAD):
                sums[j + 1, a] = sums[j, a] + _log_ratio(by, j, mass, i, a + 1, shares[a])
        for j in range(own.low[i], own.high[i]):
            cell = cell_at(band, j, i) if flipped else cell_at(band, i, j)
            for kind in range(len(BEADS)):
                a, b = BEADS[kind, int(flipped)], BEADS[kind, 1 - int(flipped)]
                if a and 0 < b <= j:
                    scores[cell, kind] += _WEIGHT * (sums[j, a - 1] - sums[j - b, a - 1])


@kernel
def _spread(by: Evidence, line: int, mass: Doubles, keep: int) -> None:
    """Add a given sentence's translations to its column of `mass`, or with keep = 0 clear them."""
    column = line % LONGEST_BEAD
    for place in range(by.given_offsets[line], by.given_offsets[line + 1]):
        e = by.given_words[place]
        mass[e, column] = keep * (mass[e, column] + by.copied[e])
        row = e + line % 2 * len(by.trust)
        for entry in range(by.offsets[row], by.offsets[row + 1]):
            f = by.translations[entry]
            mass[f, column] = keep * (mass[f, column] + by.probabilities[entry])


@kernel(fastmath=True, forceinline=True)
def _log_ratio(by: Evidence, line: int, mass: Doubles, i: int, count: int, share: float) -> float:
    """Of one generated sentence, given the `count` sentences before sentence i."""
    last, second, third = (i + 2) % 3, (i + 1) % 3, i % 3
    total, product = 0.0, 1.0
    for place in range(by.generated_offsets[line], by.generated_offsets[line + 1]):
        f = by.generated_words[place]
        t = mass[f, last] + (count > 1) * mass[f, second] + (count > 2) * mass[f, third]
        product *= 1 - by.trust[f] + by.trust[f] * t * share * by.rarity[f]
        if not 1e-100 < product < 1e100:
            total, product = total + math.log(product), 1.0
    return total + math.log(product)
