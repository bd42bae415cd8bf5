"""A whole aligner, as it would stand in engine/align/aligners/."""

from dataclasses import dataclass

from engine.align.aligner import Aligner
from engine.align.aligners.diagonal import DiagonalWay
from engine.align.chain import start_chain, train_next
from engine.align.directed import TwoWays


@dataclass(frozen=True, eq=False)
class NearWay(DiagonalWay):
    def maximize(self, counts):
        return self  # the tension stays as it began


@dataclass(frozen=True, eq=False)
class Near(TwoWays):
    forward: NearWay | None
    reverse: NearWay | None


def train_near(corpus, direction, iterations):
    model1, counters = yield from start_chain(corpus, direction)
    ways = {way: NearWay(model1.table(way), tension=8.0) for way in counters}
    return (yield from train_next("Near", Near, model1, ways, counters, iterations or 3))


ALIGNER = Aligner("Near", "Links held close to the diagonal", Near, train_near)
