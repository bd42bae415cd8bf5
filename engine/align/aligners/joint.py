"""Training the two HMMs to agree (Liang, Taskar and Klein 2006).

A link counts as the product of its posteriors in the two directions, so a word cannot hoard
links that the other direction would not return.
"""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from dataclasses import replace
from functools import partial

import numpy as np

from engine.align.aligner import Aligner
from engine.align.blocks import Counts, PairCounter
from engine.align.em import Improved, run_em, without_empty_sides
from engine.align.grid import find_word_pairs, pair_shards
from engine.align.joint.jumps import Jumps
from engine.align.joint.lexicon import Lexicon
from engine.align.joint.model import JointModel
from engine.align.joint.text import Text, read_text
from engine.align.model import Direction
from engine.align.sheet import Sheet, matrix_of
from engine.core.jobs import Job
from engine.core.kernels import kernel
from engine.corpus.sentences import ParallelCorpus

WORD_PASSES = 3  # of Model 1, which ignores positions
HMM_PASSES = 3
LEAST_COUNT = 1e-4  # of one link in an HMM pass; fainter ones are not worth a visit to the table
JUMP_SHARDS = 25  # are enough to count jumps in: about half a million words


def train_joint(
    corpus: ParallelCorpus, direction: Direction = "both", iterations: int | None = None
) -> Job[JointModel]:
    """Whichever direction is wanted, it takes both to agree."""
    corpus = without_empty_sides(corpus)
    lexicon = yield from Lexicon.empty(corpus)
    sides = lexicon.source, lexicon.target
    forward, reverse = (Jumps.first(side.stems[0].totals(side.frequencies)) for side in sides)
    vocabularies = corpus.source.vocabulary, corpus.target.vocabulary
    model = JointModel(*vocabularies, (), lexicon, forward, reverse, positional=False)
    pairs = yield from find_word_pairs(corpus.source, corpus.target)
    improve = partial(_one_pass, (yield from read_text(pairs, *sides)), PairCounter(pairs))
    model = yield from run_em("Joint Model 1", model, improve, corpus, WORD_PASSES)
    training = run_em(
        "Joint HMM", replace(model, positional=True), improve, corpus, iterations or HMM_PASSES
    )
    del model  # Model 1's table would stay to the end
    return (yield from training)


def _one_pass(text: Text, counter: PairCounter, model: JointModel) -> Job[Improved[JointModel]]:
    pairs, lexicon = text.pairs, model.lexicon
    affinities = yield from lexicon.affinities(text)
    both = model.both_ways(text, affinities)
    stride = 1 + len(pair_shards(pairs.generated, pairs.given)) // JUMP_SHARDS

    def expect(sheet: Sheet, number: int) -> Counts:
        forward, reverse = both.expect(sheet, counting=number % stride == 0)
        _agree(forward.sheet, reverse.sheet)
        return (
            forward.log_likelihood,
            forward.jump_counts,
            reverse.log_likelihood,
            reverse.jump_counts,
        )

    least = LEAST_COUNT if model.positional else -1
    counts, sums = yield from counter.count(affinities.pairs, expect, least)
    nothing = 0.0, np.zeros(model.forward.factors.shape), 0.0, np.zeros(model.reverse.factors.shape)
    likelihoods, jumps = (sums or nothing)[::2], (sums or nothing)[1::2]
    if model.positional:
        forward, reverse = model.forward.maximize(jumps[0]), model.reverse.maximize(jumps[1])
        lexicon = yield from lexicon.counted(pairs, counts)
        model = replace(model, lexicon=lexicon, forward=forward, reverse=reverse)
        model = yield from model.compacting()
    else:  # Model 1's directions agree only faintly, so their counts are scaled to a link a word
        words = (len(pairs.generated.words) + len(pairs.given.words)) / 2
        model = replace(model, lexicon=(yield from lexicon.counted(pairs, counts, words)))
    by_chance = lexicon.source.by_chance, lexicon.target.by_chance
    return model, by_chance[0] + likelihoods[0], by_chance[1] + likelihoods[1]


@kernel(fastmath=True)
def _agree(forward: Sheet, reverse: Sheet) -> None:
    """Multiply each link's posterior in the forward sheet by that in the reverse one."""
    for pair in range(len(forward.starts) - 1):
        by_source, m, l = matrix_of(forward, pair)
        by_target = matrix_of(reverse, pair)[0]
        for j in range(m):
            by_source[j, 0] = 0  # NULL has no counts
            for i in range(l):
                by_source[j, i + 1] *= by_target[i, j + 1]


ALIGNER = Aligner(
    "Joint HMM", "Two HMMs that agree; the most accurate", JointModel, train_joint, position=6
)
