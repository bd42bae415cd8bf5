"""A corpus to its links: with a trained model, or training one first."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.align.blocks import pair_blocks
from engine.align.grid import pair_shards
from engine.align.links import LinkPile, Links
from engine.align.model import LONGEST_SENTENCE, AlignmentModel, Direction
from engine.align.registry import DEFAULT_ALIGNER, StoredModel, aligner_named
from engine.align.symmetrize import SYMMETRIZATIONS, symmetrized
from engine.core.arrays import Flags, Floats
from engine.core.checks import check_array
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.core.scratch import Pile, piled
from engine.core.shards import run_shards, spread_jobs
from engine.corpus.sentences import ParallelCorpus

TASK = "Aligning"


class Aligned(NamedTuple):
    links: Links
    scores: Floats  # by pair, from 0 to 1: how surely its words are linked, on average


@dataclass(frozen=True, eq=False)
class Alignment:
    """A trained model, and what it makes of its corpus."""

    stored: StoredModel
    links: Links
    scores: Floats

    @property
    def aligner(self) -> str:
        return str(self.stored.aligner)

    @property
    def model(self) -> AlignmentModel:
        model: AlignmentModel = self.stored.model
        return model

    def check(self) -> None:
        check_array(self.scores, np.float32, len(self.links))


def train_alignment(
    corpus: ParallelCorpus,
    aligner: str = DEFAULT_ALIGNER,
    *,
    direction: Direction = "both",
    iterations: int | None = None,
    symmetrization: str | None = None,
    threshold: float | None = None,
    left_out: Flags | None = None,
    limit: int | None = None,
) -> Job[Alignment]:
    """Train an aligner and align the corpus. Pairs `left_out` are aligned but not trained on.

    The model that is kept has about `limit` pairs of words in a table, at most.
    """
    _check_symmetrization(symmetrization)
    unfit = too_long(corpus) if left_out is None else too_long(corpus) | left_out
    model = yield from aligner_named(aligner).train(corpus.blanked(unfit), direction, iterations)
    model = yield from model.compacting()
    aligned = yield from align_pairs(model, corpus, direction, symmetrization, threshold)
    model = (yield from model.trimming(limit)) if limit else model
    return Alignment(StoredModel(**{aligner: model}), *aligned)


def align_pairs(
    model: AlignmentModel,
    corpus: ParallelCorpus,
    direction: Direction = "both",
    symmetrization: str | None = None,
    threshold: float | None = None,
) -> Job[Aligned]:
    """Align any pairs, unknown words included. A pair that is `too_long` gets no links.

    By default two directions are joined in the model's own way, and one gives its best links.
    A threshold on the posterior implies the method "posterior".
    """
    _check_symmetrization(symmetrization)
    own = model.symmetrization if direction == "both" else "union"
    method = symmetrization or (own if threshold is None else "posterior")
    least = float(model.threshold if threshold is None else threshold)

    def align(block: ParallelCorpus) -> Job[Aligned]:
        block = block.blanked(too_long(block))
        block = ParallelCorpus(block.source.compacted(), block.target.compacted())
        read = yield from model.reader(block, direction)
        parts = yield from run_shards(
            TASK,
            lambda shard: Aligned(*symmetrized(*read(shard), method, least)),
            pair_shards(block.source, block.target),
        )
        scores = piled((part.scores for part in parts), np.float32)
        return Aligned(Links.joined(part.links for part in parts), scores)

    links, scores = LinkPile(), Pile(np.float32)

    def take(block: Aligned) -> None:
        links.add(block.links)
        scores.add(block.scores)

    blocks = [corpus.part(*run) for run in pair_blocks(corpus.source, corpus.target)]
    yield from spread_jobs(TASK, align, blocks, take)
    return Aligned(links.links(), scores.array())


def too_long(corpus: ParallelCorpus) -> Flags:
    return np.maximum(corpus.source.lengths, corpus.target.lengths) > LONGEST_SENTENCE


def _check_symmetrization(name: str | None) -> None:
    if name not in (None, *SYMMETRIZATIONS):
        raise MotamotError(
            f"There is no symmetrization {name!r}.", f"Choose from {', '.join(SYMMETRIZATIONS)}."
        )
