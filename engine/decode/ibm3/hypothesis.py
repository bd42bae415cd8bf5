"""A whole translation with its alignment, and its score by Model 3 (Brown and others 1993):

    P(f, a | e) = C(m - φ0, φ0) p0^(m - 2 φ0) p1^φ0 · Π_i φi! n(φi | ei)
                  · Π_j t(fj | e_aj) · Π_j d(j | aj, l, m)

A hypothesis is an array of cepts: rows of (target word, the source positions that it generates,
as bits). Row 0 is NULL's, rows 1 to l are the translation, and the last row ends the sentence.
"""

from typing import NamedTuple

import numpy as np

from engine.align.table import find
from engine.core.arrays import Doubles, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL
from engine.decode.ibm3.tables import IMPOSSIBLE, Layout, Tables
from engine.lm.model import advance, query

WORD, SOURCES = 0, 1
FEATURES = ("Language model", "Translation model", "Fertility", "Distortion", "Words from NULL")

Cepts = Offsets


class Piece(NamedTuple):
    """At most 62 source positions. One with a fixed translation has the word -1.

    In a cept, the word -1 - j stands for the fixed translation of position j.
    """

    words: Ids
    layout: Layout
    fixed_offsets: Offsets  # a row for each position, then one for what closes the piece
    fixed_words: Ids
    anchors: int  # the positions, as bits, that no word may cross
    state: int  # the language model's, before the piece


@query
def first_position(sources: int) -> int:
    """The lowest bit's number: the exponent of that bit as a float."""
    return int(np.float64(sources & -sources).view(np.int64) >> 52) - 1023


@query
def fluency(tables: Tables, piece: Piece, state: int, word: int) -> tuple[float, int]:
    """The language model's log probability of a cept's words, and its state after them."""
    first, last = (
        (0, 1) if word >= 0 else (piece.fixed_offsets[-1 - word], piece.fixed_offsets[-word])
    )
    total = 0.0
    for index in range(first, last):
        score, reached = advance(
            tables.language, state, word if word >= 0 else piece.fixed_words[index]
        )
        total, state = total + float(score), int(reached)
    return total, state


@query
def generation(tables: Tables, piece: Piece, word: int, sources: int) -> tuple[float, float]:
    """A cept's log Π t(f | e), and its log φ! n(φ | e) or, for NULL, the binomial term."""
    if word < 0:
        return 0.0 if sources == 1 << (-1 - word) else IMPOSSIBLE, 0.0
    translation, count = 0.0, 0
    while sources:
        entry = find(tables.offsets, tables.targets, piece.words[first_position(sources)], word)
        translation += tables.log_t[entry] if entry >= 0 else IMPOSSIBLE
        sources &= sources - 1
        count += 1
    if word == NULL:
        return translation, piece.layout.spurious[count]
    known = count < tables.fertility.shape[1]
    return translation, tables.fertility[word, count] if known else IMPOSSIBLE


@query
def distortion(piece: Piece, sources: int, place: int, length: int) -> float:
    """log Π d(j | i, l, m) for the cept in row i of a translation of l words."""
    total, row = 0.0, length * (length - 1) // 2 + place - 1
    while sources:
        total += piece.layout.distortion[row, first_position(sources)]
        sources &= sources - 1
    return total


@kernel(_nrt=False)
def add_features(tables: Tables, piece: Piece, cepts: Cepts, features: Doubles) -> int:
    """Add the hypothesis's log probabilities. Returns the language model's state after it."""
    state, length = piece.state, len(cepts) - 2
    for place in range(len(cepts)):
        word, sources = cepts[place, WORD], cepts[place, SOURCES]
        if place <= length:
            translation, fertility = generation(tables, piece, word, sources)
            features[1] += translation
            features[2 if place else 4] += fertility
        if place:
            score, state = fluency(tables, piece, state, word)
            features[0] += score
            features[3] += distortion(piece, sources, place, length)
    return state
