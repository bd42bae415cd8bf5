"""Beam search over many words at once."""

from typing import NamedTuple

import torch
from torch import Tensor

from engine.pronounce.neural.network import END, Memory, Network, State


class Hypothesis(NamedTuple):
    word: int
    phones: list[int]  # in the network's direction
    score: float


def beam_search(
    network: Network, memory: Memory, limits: Tensor, width: int, margin: float
) -> list[Hypothesis]:
    """For each word, some pronunciations of one to `limits[word]` phones.

    A word keeps its `width` best hypotheses, less those over `margin` nats below its best.
    Most words soon have one left, so the live hypotheses of all words share one flat batch.
    """
    count, kinds = len(limits), network.shape.phones
    words = torch.arange(count, device=limits.device)  # of each live hypothesis
    ranks = torch.zeros_like(words)  # its place in its word's beam
    scores = memory.vectors.new_zeros(count)
    phones = words.new_full((count, 1), END)
    best_ended = scores - torch.inf
    is_end = torch.arange(kinds, device=limits.device) == END
    state: State = ()
    ended: list[Hypothesis] = []
    while len(words):
        logits, _, state = network.decode(memory.take(words), phones[:, -1:], state)
        written = phones.shape[1] - 1
        barred = (limits[words, None] <= written) & ~is_end if written else is_end
        longer = (scores[:, None] + logits[:, 0].log_softmax(1)).masked_fill(barred, -torch.inf)

        grid = scores.new_full((count, width, kinds), -torch.inf)
        grid[words, ranks] = longer
        rows = words.new_zeros(count, width)
        rows[words, ranks] = torch.arange(len(words), device=words.device)
        best, choices = grid.flatten(1).topk(width)
        floor = best[:, 0].maximum(best_ended) - margin
        words, ranks = (best > floor[:, None]).nonzero(as_tuple=True)
        scores, chosen = best[words, ranks], choices[words, ranks]
        parents, last = rows[words, chosen // kinds], chosen % kinds

        ends = last == END
        found = words[ends].tolist(), phones[parents[ends], 1:].tolist(), scores[ends].tolist()
        ended += map(Hypothesis, *found, strict=True)
        best_ended.scatter_reduce_(0, words[ends], scores[ends], "amax")
        words, ranks, scores, parents, last = (
            each[~ends] for each in (words, ranks, scores, parents, last)
        )
        phones = torch.cat([phones[parents], last[:, None]], dim=1)
        state = tuple(each.index_select(0, parents) for each in state)
    return ended
