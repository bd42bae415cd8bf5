"""From the boxes found in a corpus to a table of distinct units with their scores."""

from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import Model1
from engine.core.arrays import Array, Ids, offsets_of
from engine.core.jobs import Job, Progress
from engine.core.shards import run_shards
from engine.core.stepwise import by_range, full
from engine.lm.estimate import discounts
from engine.units import table as columns
from engine.units.counting import Counted, count_units
from engine.units.lexical import model1_scores, null_column
from engine.units.linked import Boxes, LinkedCorpus
from engine.units.occurrences import REGULAR, Extraction, fit_of
from engine.units.orientation import ORIENTATIONS
from engine.units.table import UnitTable, by_promise
from engine.units.trie import Trie, number_phrases

TASK = "Scoring units"
MODEL1_TASK = "Scoring with Model 1"
SHARD_UNITS = 50_000

_FROM_EXAMPLES = {
    columns.LEXICAL_DIRECT: "direct",
    columns.LEXICAL_INVERSE: "inverse",
    columns.UNLINKED_SOURCE: "unlinked_source",
    columns.UNLINKED_TARGET: "unlinked_target",
}


class Tabulated(NamedTuple):
    table: UnitTable
    starts: Ids  # [unit]: where in the source side the occurrence that stands for it lies
    lengths: Array


def tabulate(
    corpus: LinkedCorpus,
    extraction: Extraction,
    model1: Model1 | None,
    limit: int | None,
    blank: tuple[str, ...] = (),
) -> Job[Tabulated]:
    """Count and score the units that `extraction` finds, and keep about `limit` at most.

    The `blank` columns come last, for the caller to fill.
    """
    source, target = corpus.pairs.source, corpus.pairs.target
    parts, by_target, having, variety = yield from count_units(corpus, extraction, model1, limit)
    trie, phrases = yield from _source_phrases(source.words, parts)
    sizes = yield from full(TASK, len(trie), 0, np.int64)
    for own in phrases:
        np.add.at(sizes, own, 1)
        yield Progress(TASK)
    offsets = offsets_of(sizes)
    both_ways = model1 if model1 and model1.forward and model1.reverse else None
    by_model1 = (columns.MODEL1_DIRECT, columns.MODEL1_INVERSE) if both_ways else ()
    names = columns.DIRECT, columns.INVERSE, *_FROM_EXAMPLES, *by_model1
    names = *names, columns.RARITY, columns.EMBEDDED, *blank
    size, taken = len(by_target), discounts(having)
    table = UnitTable(
        source_words=source.vocabulary,
        target_words=target.vocabulary,
        sources=trie,
        offsets=offsets,
        text=target.words,
        firsts=(yield from full(TASK, size, 0, np.int32)),
        lengths=np.empty(size, np.uint8),
        counts=(yield from full(TASK, size, 0, np.int32)),
        columns=names,
        scores=(yield from full(TASK, (size, len(names)), 0, np.float16)),
        orientations=(yield from full(TASK, (size, 2 * len(ORIENTATIONS)), 0, np.float16)),
    )
    found = Tabulated(table, np.empty(size, np.int32), np.empty(size, np.uint8))
    bounds = offsets_of([len(part.counts) for part in parts])

    def score(number: int) -> None:
        (examples, counts, _, reordering, own), phrase = parts[number], phrases[number]
        margins = own, by_target[bounds[number] : bounds[number + 1]]
        direct = _smoothed(counts, taken, *margins, variety)
        inverse = _smoothed(counts, taken, *margins[::-1], variety)
        order = by_promise(phrase, 2 * direct + inverse + fit_of(examples) / 2)
        rows, ordered = np.empty_like(order), phrase[order]
        rows[order] = offsets[ordered] + np.arange(len(order)) - np.searchsorted(ordered, ordered)
        listed = [direct, inverse, *(examples[field] for field in _FROM_EXAMPLES.values())]
        listed += [counts * 0] * len(by_model1) + [1 / counts, examples["kind"] != REGULAR]
        listed += [counts * 0] * len(blank)
        scores = np.stack(listed, 1, dtype=np.float32).astype(np.float16)
        _whole_rows(table.scores)[rows] = _whole_rows(scores)
        _whole_rows(table.orientations)[rows] = _whole_rows(reordering)
        table.counts[rows] = counts
        table.firsts[rows], table.lengths[rows] = examples["first"], examples["target_length"]
        found.starts[rows], found.lengths[rows] = examples["start"], examples["source_length"]

    yield from run_shards(TASK, score, range(len(parts)))
    parts.clear()
    if both_ways:
        yield from _score_by_model1(found, source.words, both_ways)
    return found


def _whole_rows(matrix: Array) -> Array:
    """A view with each row as one item, which numpy moves several times as fast."""
    return matrix.view(f"V{matrix.shape[1] * matrix.itemsize}")[:, 0]


def _source_phrases(words: Ids, parts: list[Counted]) -> Job[tuple[Trie, list[Ids]]]:
    """The trie, and for each bucket the phrase of each unit."""
    starts, lengths = [], []
    for part in parts:
        size = part.sources.max(initial=-1) + 1
        starts.append(np.zeros(size, np.int32))
        lengths.append(np.zeros(size, np.uint8))
        starts[-1][part.sources] = part.examples["start"]
        lengths[-1][part.sources] = part.examples["source_length"]
        yield Progress(TASK)
    trie, numbers = yield from number_phrases(
        words, np.concatenate(starts), np.concatenate(lengths)
    )
    own = np.split(numbers, np.cumsum(list(map(len, starts))))
    return trie, [phrases[part.sources] for phrases, part in zip(own, parts, strict=False)]


def _smoothed(counts: Ids, taken: Array, given: Ids, generated: Ids, units: int) -> Array:
    """log p(generated | given), by Kneser-Ney (Foster, Kuhn and Johnson 2006), from margins."""
    spared = taken[1] * given[:, 1] + taken[2] * given[:, 2] + taken[3] * given[:, 3]
    variety = generated[:, 1] + generated[:, 2] + generated[:, 3]
    kept = counts - taken[np.minimum(counts, 3)]
    scores: Array = np.log((kept + spared * variety / units) / given[:, 0])
    return scores


def _score_by_model1(found: Tabulated, source: Ids, model1: Model1) -> Job[None]:
    """In the order of the corpus, as neighbouring units share most of their pairs of words."""
    table, starts, lengths = found
    buckets = yield from by_range(MODEL1_TASK, starts, SHARD_UNITS)
    forward, reverse = ((t, null_column(t)) for t in (model1.table(), model1.table("reverse")))
    direct = table.columns.index(columns.MODEL1_DIRECT)

    def score(bucket: Array) -> None:
        units = np.sort(starts[bucket].astype(np.int64) << 32 | bucket) & 0xFFFFFFFF
        own = starts[units], starts[units] + lengths[units]
        other = table.firsts[units], table.firsts[units] + table.lengths[units]
        table.scores[units, direct : direct + 2] = np.column_stack(
            (
                model1_scores(*reverse, table.text, source, Boxes(*other, *own)),
                model1_scores(*forward, source, table.text, Boxes(*own, *other)),
            )
        )

    yield from run_shards(MODEL1_TASK, score, buckets)
