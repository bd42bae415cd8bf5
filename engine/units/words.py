"""The units of the word decoder: Model 1's translations, with dropped and inserted words."""

from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import Model1
from engine.align.table import TranslationTable
from engine.core.arrays import Array, Ids, offsets_of
from engine.core.jobs import Job, Progress
from engine.core.shards import run_shards
from engine.corpus.vocabulary import NULL
from engine.units import table as columns
from engine.units.lexical import FLOOR, null_column
from engine.units.table import UnitTable, by_promise
from engine.units.trie import Trie

TRANSLATIONS = 8  # of each source word
HOSTS = 2  # its best translations, which may have a word inserted before them
INSERTABLE = 10
LEAST_LIKELY = 1e-3
SHARD_ENTRIES = 200_000
COLUMNS = (columns.MODEL1_DIRECT, columns.MODEL1_INVERSE, columns.INSERTED, columns.DROPPED)
TASK = "Choosing translations of words"


class _Units(NamedTuple):
    """Those of some source words, in the table's order."""

    sources: Array
    written: Ids  # [unit, 2]: the inserted word and the translation, each NULL if there is none
    scores: Array


def word_table(model1: Model1, frequencies: Array) -> Job[UnitTable]:
    """`frequencies` are the target words'. They stand in for a missing t(target | source)."""
    forward, size = model1.table("forward"), len(model1.source_words)
    frequencies = frequencies[: len(model1.target_words)] + 0.5
    frequencies[NULL] = frequencies.mean()
    insertion: Array = frequencies / frequencies.sum()
    if model1.reverse and model1.null:
        insertion = null_column(model1.reverse)
    insertion[NULL] = 0
    insertable = np.argsort(-insertion, kind="stable")[:INSERTABLE]
    insertable = insertable[insertion[insertable] > 0]

    def units_of(words: tuple[int, int]) -> _Units:
        table = forward.part(*words).pruned(FLOOR)
        rows = np.repeat(np.arange(table.rows, dtype=np.int32), np.diff(table.offsets))
        if model1.reverse:
            direct = model1.reverse.at(table.given, rows + words[0])
        else:
            # Bayes' rule, with a little held back so that rare words claim no more than they earn.
            joint = table.probabilities * frequencies[table.given] * (table.given != NULL)
            direct = joint / (np.bincount(rows, joint)[rows] + FLOOR)
        units = _units(table, rows, direct, insertion, insertable)
        return units._replace(sources=units.sources + words[0])

    parts = yield from run_shards(TASK, units_of, forward.runs(SHARD_ENTRIES))
    sources, written, scores = map(np.concatenate, zip(*parts, strict=True))
    yield Progress(TASK)
    lengths = np.count_nonzero(written, axis=1).astype(np.uint8)
    return UnitTable(
        source_words=model1.source_words,
        target_words=model1.target_words,
        sources=Trie(np.arange(size, dtype=np.int64)),
        offsets=offsets_of(np.bincount(sources, minlength=size)),
        text=written[written != NULL],
        firsts=offsets_of(lengths)[:-1].astype(np.int32),
        lengths=lengths,
        counts=np.zeros(len(lengths), np.int32),
        columns=COLUMNS,
        scores=scores,
        orientations=np.empty((len(lengths), 0), np.float16),
    )


def _units(
    table: TranslationTable, rows: Ids, direct: Array, insertion: Array, insertable: Array
) -> _Units:
    """`rows` and `direct`, which is t(target | source), are those of each entry of the table."""
    promise = np.log(direct + FLOOR) + np.log(table.probabilities + FLOOR)
    candidates = np.flatnonzero(table.given != NULL)
    best = candidates[by_promise(rows[candidates], promise[candidates])]
    ranks = np.arange(len(best)) - np.searchsorted(rows[best], rows[best])
    kept = (ranks == 0) | ((ranks < TRANSLATIONS) & (direct[best] > LEAST_LIKELY))
    plain, hosts = best[kept], best[kept & (ranks < HOSTS)]
    entries = np.concatenate((plain, np.repeat(hosts, len(insertable))))
    inserted = np.concatenate((np.full(len(plain), NULL), np.tile(insertable, len(hosts))))
    droppable = np.unique(rows[plain])

    scores = np.zeros((len(entries) + len(droppable), len(COLUMNS)))
    forth, back, inserts, drops = scores.T
    writing = slice(len(entries))
    forth[writing] = np.log((direct[entries] + FLOOR) * np.where(inserted, insertion[inserted], 1))
    back[:] = np.log(np.append(table.probabilities[entries], null_column(table)[droppable]) + FLOOR)
    inserts[writing], drops[len(entries) :] = inserted != NULL, 1
    written = np.full((len(scores), 2), NULL, np.int32)
    written[writing, 0], written[writing, 1] = inserted, table.given[entries]
    sources = np.append(rows[entries], droppable)
    order = by_promise(sources, forth + back)
    return _Units(sources[order], written[order], scores[order].astype(np.float16))
