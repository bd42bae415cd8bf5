"""Links against gold links: precision, recall and the alignment error rate of Och and Ney."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.align.aligning import align_pairs
from engine.align.links import Link, Links
from engine.align.model import AlignmentModel, Direction
from engine.core.arrays import Array
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus


class GoldPair(NamedTuple):
    sure: frozenset[Link] = frozenset()
    possible: frozenset[Link] = frozenset()  # besides the sure ones

    def wrong(self, links: Iterable[Link]) -> set[Link]:
        return set(links) - self.sure - self.possible

    def missed(self, links: Iterable[Link]) -> set[Link]:
        return set(self.sure).difference(links)


type Gold = dict[int, GoldPair]  # by line, from 0; a line that nobody labelled is absent


@dataclass(frozen=True)
class AlignmentError:
    """Counts of links, which add up over pairs. The ratios run from 0 to 1."""

    proposed: int = 0
    sure: int = 0
    sure_found: int = 0
    allowed_found: int = 0  # sure or possible

    @classmethod
    def of(cls, links: Iterable[Link], gold: GoldPair) -> AlignmentError:
        links = set(links)
        allowed = len(links) - len(gold.wrong(links))
        return cls(len(links), len(gold.sure), len(links & gold.sure), allowed)

    def __add__(self, other: AlignmentError) -> AlignmentError:
        return AlignmentError(
            self.proposed + other.proposed,
            self.sure + other.sure,
            self.sure_found + other.sure_found,
            self.allowed_found + other.allowed_found,
        )

    @property
    def precision(self) -> float:
        return self.allowed_found / self.proposed if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return self.sure_found / self.sure if self.sure else 1.0

    @property
    def aer(self) -> float:
        links = self.proposed + self.sure
        return 1 - (self.sure_found + self.allowed_found) / links if links else 0.0

    def __str__(self) -> str:
        return (
            f"AER {100 * self.aer:.2f}  precision {100 * self.precision:.2f}"
            f"  recall {100 * self.recall:.2f}"
        )


def alignment_error(links: Links, gold: Gold) -> AlignmentError:
    """The error of a corpus's links, on its labelled lines."""
    _check_lines(gold, len(links))
    return sum((AlignmentError.of(links[n], pair) for n, pair in gold.items()), AlignmentError())


def model_error(
    model: AlignmentModel, corpus: ParallelCorpus, gold: Gold, direction: Direction = "both"
) -> Job[AlignmentError]:
    """Align only the labelled lines: quick enough to run on the model of each `FinishedPass`."""
    _check_lines(gold, len(corpus))
    lines: Array = np.fromiter(gold, np.int64)
    aligned = yield from align_pairs(model, corpus.take(lines), direction)
    return alignment_error(aligned.links, dict(enumerate(gold.values())))


def fitted(gold: Gold, corpus: ParallelCorpus) -> Gold:
    """The gold links, turned round if they fit the corpus only with the target position first."""
    _check_lines(gold, len(corpus))
    if (line := _first_misfit(gold, corpus)) is None:
        return gold
    if _first_misfit(gold, corpus.swapped()) is None:
        return {
            line: GoldPair(*(frozenset((j, i) for i, j in links) for links in pair))
            for line, pair in gold.items()
        }
    raise MotamotError(
        f"The gold links of pair {line + 1:,} point past its {len(corpus.source[line])} source and"
        f" {len(corpus.target[line])} target tokens.",
        "Put the labelled pairs first, tokenized as they were for the labelling (--tokenized).",
    )


def _first_misfit(gold: Gold, corpus: ParallelCorpus) -> int | None:
    for line, pair in gold.items():
        m, n = len(corpus.source[line]), len(corpus.target[line])
        if any(i >= m or j >= n for links in pair for i, j in links):
            return line
    return None


def _check_lines(gold: Gold, pairs: int) -> None:
    if (needed := max(gold, default=-1) + 1) > pairs:
        raise MotamotError(
            f"The gold links reach pair {needed:,}, but the corpus has {pairs:,}.",
            "Give the corpus that they were made for, with the labelled pairs first.",
        )
