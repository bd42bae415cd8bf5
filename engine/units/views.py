"""A table of units in words: for searching and showing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Flags, Ids, offsets_of
from engine.units.table import PROBABILITIES, TUPLES, UnitTable
from engine.units.trie import ROOT


class Unit(NamedTuple):
    source: tuple[str, ...]
    target: tuple[str, ...]
    occurrences: int
    probabilities: dict[str, float]  # by the name of the column


def unit(table: UnitTable, number: int) -> Unit:
    scores = zip(table.columns, np.exp(table.scores[number], dtype=float).tolist(), strict=True)
    return Unit(
        tuple(table.source(number)),
        tuple(table.target(number)),
        int(table.counts[number]),
        {name: score for name, score in scores if name in PROBABILITIES},
    )


def find_units(table: UnitTable, source: Sequence[str] = (), target: Sequence[str] = ()) -> Array:
    """The numbers of the units whose sides hold these runs of tokens.

    Those whose sides are just these tokens come first, then the commonest.
    Of the tuple decoder's units, only the tuples themselves are listed.
    """
    sizes = np.diff(table.offsets)
    holds, inexact = np.ones(len(table), np.bool_), np.zeros(len(table), np.bool_)
    if TUPLES in table.columns:
        holds = table.scores[:, table.columns.index(TUPLES)] == 1
    if source:
        words = table.source_words.encode(source)
        holds &= np.repeat(_phrases_holding(table, words), sizes)
        inexact |= np.repeat(np.arange(len(sizes)) != table.sources.find(words), sizes)
    if target:
        starts = np.ones(max(len(table.text) - len(target) + 1, 0), np.bool_)
        for shift, word in enumerate(table.target_words.encode(target)):
            starts &= table.text[shift:][: len(starts)] == word
        before = offsets_of(starts)
        lasts = (table.firsts + table.lengths - len(target) + 1).clip(0, len(starts))
        holds &= before[lasts] > before[table.firsts.clip(max=len(starts))]
        inexact |= table.lengths != len(target)
    found = np.flatnonzero(holds)
    keys = inexact[found].astype(np.int64) << 32 | np.iinfo(np.int32).max - table.counts[found]
    return found[np.argsort(keys, kind="stable")]


def _phrases_holding(table: UnitTable, words: Ids) -> Flags:
    parents, last_words = np.divmod(table.sources.keys, 1 << 32)
    ending = np.ones(len(parents), np.bool_)
    for word in words:
        ending = ending[parents] & (last_words == word)
    ending[ROOT] = False
    while not np.array_equal(longer := ending | ending[parents], ending):
        ending = longer
    return ending
