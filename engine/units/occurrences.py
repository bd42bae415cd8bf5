"""Each place where a unit was found, as a record of all that only its own pair can tell."""

from collections.abc import Callable

import numpy as np

from engine.align.table import TranslationTable
from engine.core.arrays import Array, Ids
from engine.units.embedded import embedded_words
from engine.units.lexical import LinkCounts
from engine.units.linked import Boxes, LinkedCorpus, sums_over
from engine.units.orientation import orientations

# For a shard: the boxes of its units, and those of pairs that are only embedded in them.
type Extraction = Callable[[LinkedCorpus], tuple[Boxes, Boxes]]

# The last two kinds stand in for a word that has nothing better in all the corpus.
REGULAR, INNER, LINKED_WORD, LONE_WORD = range(4)

OCCURRENCE = np.dtype(
    [
        ("start", np.int32),  # in the source side of the whole corpus
        ("first", np.int32),  # and in the target side
        ("direct", np.float32),  # the lexical weights
        ("inverse", np.float32),
        ("source_length", np.uint8),
        ("target_length", np.uint8),
        ("unlinked_source", np.uint8),
        ("unlinked_target", np.uint8),
        ("orientations", np.uint8, 2),
        ("kind", np.uint16),
    ]
)


def occurrences(
    shard: LinkedCorpus, extraction: Extraction, links: LinkCounts, model1: TranslationTable | None
) -> Array:
    own = extraction(shard)
    kinds = *own, *embedded_words(shard, Boxes.joined(own), model1)
    start, end, first, last = boxes = Boxes.joined(kinds)
    direct, inverse = links.weights(shard)
    found = np.empty(len(start), OCCURRENCE)
    found["start"], found["first"] = start + shard.origin[0], first + shard.origin[1]
    found["source_length"], found["target_length"] = end - start, last - first
    found["direct"] = sums_over(direct, first, last)
    found["inverse"] = sums_over(inverse, start, end)
    found["unlinked_source"] = sums_over(shard.source.unlinked, start, end)
    found["unlinked_target"] = sums_over(shard.target.unlinked, first, last)
    found["orientations"] = orientations(shard, boxes)
    found["kind"] = np.repeat(range(len(kinds)), [len(kind.start) for kind in kinds])
    return found


def fit_of(found: Array) -> Array:
    """How well the links fit. Any regular occurrence fits better than an embedded one."""
    fit: Array = found["direct"] + found["inverse"] - np.float32(200) * (found["kind"] != REGULAR)
    return fit


def without_needless_words(found: Array, source: Ids) -> Array:
    """A shard cannot know that another has a better unit for a word. `found` is from them all."""
    single = np.flatnonzero((found["source_length"] == 1) & (found["target_length"] > 0))
    words, kinds = source[found["start"][single]], found["kind"][single]
    best = np.full(words.max(initial=0) + 1, LONE_WORD, kinds.dtype)
    np.minimum.at(best, words, kinds)
    needed = np.ones(len(found), np.bool_)
    needed[single] = kinds <= np.maximum(best[words], INNER)
    return found.compress(needed)
