"""A corpus as the joint model reads it: its word pairs, their spellings and their stems."""

from typing import NamedTuple

from engine.align.grid import WordPairs
from engine.align.joint.look_alike import look_alikes
from engine.align.joint.stems import Side
from engine.core.arrays import Array, Ids
from engine.core.jobs import Job, Progress


class Text(NamedTuple):
    pairs: WordPairs  # rows by source word
    likeness: Array  # of each word pair, up to look_alike.SAME
    stems: tuple[list[Ids], list[Ids]]  # [source or target][stem length][word] -> the model's stem


def read_text(pairs: WordPairs, source: Side, target: Side) -> Job[Text]:
    likeness = yield from look_alikes(pairs)
    source_stems = source.encode(pairs.generated.vocabulary)
    yield Progress("Finding stems")
    return Text(pairs, likeness, (source_stems, target.encode(pairs.given.vocabulary)))
