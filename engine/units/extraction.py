"""Finding phrase pairs and tuples in word links."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.align.links import Link, Links
from engine.core.arrays import Ids
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus
from engine.units.linked import NOWHERE, Boxes, LinkedCorpus, Reach


def phrase_boxes(corpus: LinkedCorpus, longest: int) -> Boxes:
    """Every box of at most `longest` words a side that holds a link, and that no link leaves."""
    source, target = corpus.source.reach, corpus.target.reach
    count = _consistent(source, target, longest, np.empty((4, 0), np.int32))
    boxes = np.empty((4, count), np.int32)
    _consistent(source, target, longest, boxes)
    return Boxes(*boxes)


@kernel
def _consistent(source: Reach, target: Reach, longest: int, boxes: Ids) -> int:
    """Count the consistent boxes, and write as many as there is room for."""
    count = 0
    for line in range(len(source.offsets) - 1):
        for start in range(source.offsets[line], source.offsets[line + 1]):
            low, high = NOWHERE, 0
            for end in range(start + 1, min(start + longest, source.offsets[line + 1]) + 1):
                low, high = min(low, source.low[end - 1]), max(high, source.high[end - 1])
                if high - low > longest:
                    break
                closed = high > 0
                for position in range(low, high):
                    closed &= start <= target.low[position] and target.high[position] <= end
                if not closed:
                    continue
                # Unlinked words on either edge of the target may join it.
                for first in range(low, max(high - longest, target.offsets[line]) - 1, -1):
                    if first < low and target.high[first]:
                        break
                    for last in range(high, min(first + longest, target.offsets[line + 1]) + 1):
                        if last > high and target.high[last - 1]:
                            break
                        if count < boxes.shape[1]:
                            boxes[0, count], boxes[1, count] = start, end
                            boxes[2, count], boxes[3, count] = first, last
                        count += 1
    return count


def tuple_boxes(corpus: LinkedCorpus) -> Boxes:
    """The unique monotone segmentation into the smallest boxes that no link leaves.

    An unlinked word between two boxes is a tuple with NULL on its other side.
    Where both sides have such words, the source's come first.
    """
    linked = _linked_tuples(corpus)
    source, target = corpus.source, corpus.target
    lone_source = _outside(linked.start, linked.end, len(source.lines))
    lone_target = _outside(linked.first, linked.last, len(target.lines))
    # A lone word's empty side lies at the edge of the neighbouring box, or of the sentence.
    previous_last = np.append(0, linked.last)[np.searchsorted(linked.start, lone_source)]
    after = np.maximum(previous_last, target.text.offsets[source.lines[lone_source]])
    next_start = np.append(linked.start, NOWHERE)[np.searchsorted(linked.first, lone_target)]
    before = np.minimum(next_start, source.text.offsets[target.lines[lone_target] + 1])
    boxes = Boxes.joined(
        [
            linked,
            (lone_source, lone_source + 1, after, after),
            (before, before, lone_target, lone_target + 1),
        ]
    )
    return boxes.take(np.argsort(boxes.start.astype(np.int64) + boxes.first, kind="stable"))


def _linked_tuples(corpus: LinkedCorpus) -> Boxes:
    low, high, _ = corpus.source.reach
    linked = np.flatnonzero(high)
    if not len(linked):
        return Boxes.joined([])
    # A cut lies where all the links before it end before any link after it begins.
    reached = np.maximum.accumulate(high[linked])
    to_come = np.minimum.accumulate(low[linked][::-1])[::-1]
    cuts = np.flatnonzero(reached[:-1] <= to_come[1:])
    opening, closing = np.append(0, cuts + 1), np.append(cuts, len(linked) - 1)
    return Boxes.joined(
        [(linked[opening], linked[closing] + 1, to_come[opening], reached[closing])]
    )


def _outside(starts: Ids, ends: Ids, size: int) -> Ids:
    depth = np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1)
    return np.flatnonzero(np.cumsum(depth)[:size] == 0).astype(np.int32)


class Box(NamedTuple):
    """Source words start:end of one pair, beside its target words first:last."""

    start: int
    end: int
    first: int
    last: int


def phrases_of_pair(
    source_length: int, target_length: int, links: Iterable[Link], longest: int | None = None
) -> list[Box]:
    """The phrase pairs that these links give, of any length unless `longest` is set."""
    pair = _one_pair(source_length, target_length, links)
    return _listed(phrase_boxes(pair, longest or max(source_length, target_length)))


def tuples_of_pair(source_length: int, target_length: int, links: Iterable[Link]) -> list[Box]:
    """The tuples that these links give, in order. A NULL side is empty."""
    return _listed(tuple_boxes(_one_pair(source_length, target_length, links)))


def _one_pair(source_length: int, target_length: int, links: Iterable[Link]) -> LinkedCorpus:
    corpus = ParallelCorpus.from_strings([("_ " * source_length, "_ " * target_length)])
    return LinkedCorpus.of(corpus, Links.from_lists([links]))


def _listed(boxes: Boxes) -> list[Box]:
    return list(map(Box, *(column.tolist() for column in boxes), strict=True))
