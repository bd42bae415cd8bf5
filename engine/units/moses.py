"""A phrase table in Moses' format."""

from collections.abc import Iterator

import numpy as np

from engine.core.arrays import Array
from engine.corpus.spelling import Columns, Texts, spelled_lines
from engine.units.table import DIRECT, INVERSE, LEXICAL_DIRECT, LEXICAL_INVERSE, UnitTable

SCORES = (INVERSE, LEXICAL_INVERSE, DIRECT, LEXICAL_DIRECT)
ESCAPES = str.maketrans({"|": "&#124;", "[": "&#91;", "]": "&#93;"})


def moses_lines(table: UnitTable) -> Iterator[str]:
    """`source ||| target ||| p(s|t) lex(s|t) p(t|s) lex(t|s)`, a source's lines together."""
    source_words, target_words = (
        Texts.of(["", *(f"{word.translate(ESCAPES)} " for word in vocabulary.words[1:])])
        for vocabulary in (table.source_words, table.target_words)
    )

    def scores(units: slice, name: str) -> Texts:
        return Texts.of_numbers(
            np.exp(table.scores[units, table.columns.index(name)], dtype=float), 3
        )

    def columns(units: slice) -> Columns:
        phrases = np.searchsorted(table.offsets, np.arange(units.start, units.stop), "right") - 1
        words = _words_of(table.sources.keys, phrases)
        sources = source_words.take(words.ravel()).joined(
            np.arange(len(words) + 1) * words.shape[1]
        )
        places, runs = table.places(units)
        targets = target_words.take(table.text[places]).joined(runs)
        numbers = [part for name in SCORES for part in (" ", scores(units, name))]
        return sources, "||| ", targets, "|||", *numbers

    return spelled_lines(len(table), columns)


def _words_of(keys: Array, phrases: Array) -> Array:
    """[phrase, place] from the keys of a trie, with NULL before the words of the shorter ones."""
    backwards = []
    while phrases.any():
        backwards.append(keys[phrases] & 0xFFFFFFFF)
        phrases = keys[phrases] >> 32
    return np.column_stack(backwards[::-1])
