"""Counting the n-grams of integer sequences, order by order, with no hashing or sorting.

The places where an n-gram occurs lie together. Splitting them by the word that follows
gives the places of the n-grams one word longer. Under a limit, the rarest n-grams of each order
are dropped before the next is counted.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.core.arrays import PIECE, Array, Ids, Offsets, offsets_of, pieces, tally
from engine.core.jobs import Job, Progress
from engine.core.kernels import kernel
from engine.core.stepwise import piling
from engine.lm.model import END

BATCH = 500_000  # items to a kernel call, which then lasts some tens of milliseconds at most
TASK = "Counting n-grams"
MOST_NGRAMS = 400_000_000  # so that 32 bits number the cells of the model's table


class NGrams(NamedTuple):
    """The n-grams of one order. Contexts and suffixes are numbers of the order below.

    The unigrams have one context, and are END, every word, and last the unknown word.
    """

    offsets: Offsets  # the n-grams that follow each context
    words: Ids  # the last word
    suffixes: Ids  # the n-gram without its first word


class Counted(NamedTuple):
    ngrams: NGrams
    counts: Ids
    dropped: Array  # [count]: how many n-grams were dropped with a count of 0 to 4


def unigrams(size: int) -> NGrams:
    words = np.arange(size + 1, dtype=np.int32)
    return NGrams(offsets_of([size + 1]), words, np.zeros_like(words))


def batches(offsets: Offsets) -> list[tuple[int, int]]:
    """Runs of rows that hold about BATCH items each."""
    cuts = np.searchsorted(offsets, np.arange(BATCH, offsets[-1], BATCH))
    return list(pairwise([0, *cuts.tolist(), len(offsets) - 1]))


def bounded(words: Ids, offsets: Offsets) -> Iterator[Ids]:
    """In pieces: the sentences that are not empty as one text, with END around and between them."""
    starts = offsets[:-1][offsets[1:] > offsets[:-1]]
    cuts = np.searchsorted(starts, np.arange(0, len(words) + PIECE, PIECE))
    for number, piece in enumerate(pieces(words)):
        yield np.insert(piece, starts[cuts[number] : cuts[number + 1]] - number * PIECE, END)
    yield np.array([END], np.int32)


def count_ngrams(
    words: Ids, offsets: Offsets, size: int, order: int, limit: int | None = None
) -> Job[list[Counted]]:
    """The n-grams of each order from 1, and at most `limit` above that. Words are 1 to size - 1."""
    if order < 1 or (len(words) and not END < words.min() <= words.max() < size):
        raise ValueError("The order must be at least 1, and words must be from 1 to size - 1.")
    text = yield from piling(TASK, bounded(words, offsets), np.int32)
    counts = tally(text[:-1], size + 1).astype(np.int32)
    orders = [Counted(unigrams(size), counts, np.zeros(5, np.int64))]
    # An n-gram's place is that of its last word. `numbers` tells which n-gram ends at each.
    places = yield from piling(TASK, map(np.zeros_like, pieces(text)), np.int32)
    numbers = yield from piling(TASK, pieces(text), np.int32)
    cursors = offsets_of(counts)
    starts = cursors[:-1].astype(np.int32)  # of each n-gram's places
    for first in range(0, len(text), BATCH):
        _group_places(text, first, min(first + BATCH, len(text) - 1), cursors, places)
        yield Progress(TASK)
    scratch = np.empty(size, np.int32), np.empty(counts.max(initial=1), np.int32)
    room, least, renumbered = min(limit or MOST_NGRAMS, MOST_NGRAMS), 1, None
    while len(orders) < order:
        contexts = _Found(orders[-1].ngrams, orders[-1].counts, starts)
        groups = offsets_of(contexts.counts)
        rows = np.zeros(len(groups), np.int64)
        lasts, suffixes, counts, starts = (np.empty(groups[-1], np.int32) for _ in range(4))
        found = _Found(NGrams(rows, lasts, suffixes), counts, starts)
        scratch[0].fill(-1)
        for first, last in batches(groups):
            _extend(text, len(orders) == 1, contexts, places, numbers, first, last, found, *scratch)
            yield (reached := Progress(TASK, len(orders) - 1 + last / len(groups), order - 1))
        del found
        counts = counts[: rows[-1]]

        # An n-gram's parts are at least as common as it is, so they stay if `least` never falls.
        having = tally(counts, int(counts.max(initial=4)) + 1)
        allowed = room // (order - len(orders))
        least = max(least, int((np.cumsum(having[::-1]) > allowed).sum()))
        yield reached
        kept = np.flatnonzero(counts >= least) if least > 1 else slice(len(counts))
        yield reached
        lasts, suffixes, counts, starts = (a[kept] for a in (lasts, suffixes, counts, starts))
        yield reached
        if renumbered is not None:
            suffixes = renumbered[suffixes]
        if not isinstance(kept, slice):
            renumbered = np.empty(rows[-1], np.int32)
            renumbered[kept], rows = np.arange(len(kept)), np.searchsorted(kept, rows)
        having[least:] = 0
        orders.append(Counted(NGrams(rows, lasts, suffixes), counts, having[:5].copy()))
        room -= len(counts)
    return orders


class _Found(NamedTuple):
    ngrams: NGrams
    counts: Ids
    starts: Ids


@kernel
def _group_places(text: Ids, first: int, stop: int, cursors: Offsets, places: Ids) -> None:
    for place in range(first, stop):
        places[cursors[text[place]]] = place
        cursors[text[place]] += 1


@kernel
def _extend(
    text: Ids, from_unigrams: bool, contexts: _Found, places: Ids, numbers: Ids,
    first: int, last: int, found: _Found, latest: Ids, own: Ids,
) -> None:  # fmt: skip
    """Find what follows contexts first:last. `latest` is each word's most recent n-gram."""
    (rows, words, suffixes), counts, starts = found
    total = rows[first]
    for context in range(first, last):
        if from_unigrams or contexts.ngrams.words[context] != END:  # none spans two sentences
            filled, times = contexts.starts[context], contexts.counts[context]
            for index in range(times):
                place = own[index] = places[filled + index] + 1
                word = text[place]
                if latest[word] < rows[context]:
                    latest[word] = total
                    words[total], suffixes[total], counts[total] = word, numbers[place], 0
                    total += 1
                counts[latest[word]] += 1
                numbers[place] = latest[word]
            for ngram in range(rows[context], total):
                filled += counts[ngram]
                starts[ngram] = filled
            for index in range(times - 1, -1, -1):
                ngram = numbers[own[index]]
                starts[ngram] -= 1
                places[starts[ngram]] = own[index]
        rows[context + 1] = total
