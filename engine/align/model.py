"""What every alignment model is, and what it says about a pair."""
# ruff: noqa: E741  (l and m are the sentence lengths, as in the papers)

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

import numpy as np

from engine.align.sheet import Shard, Sheet
from engine.align.table import TranslationTable
from engine.align.taus import Taus
from engine.core.arrays import Floats, Ids
from engine.core.errors import MotamotError
from engine.core.jobs import Job, finish
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.vocabulary import NULL, Vocabulary

# Forward is the noisy channel's direction: target words generate source words, t(source | target).
type Direction = Literal["forward", "reverse", "both"]

LONGEST_SENTENCE = 2_000  # tokens: a pair's time and memory grow with the square of its length


class Likelihood(NamedTuple):
    log_likelihood: float  # natural logarithm, of all the generated sentences
    perplexity: float  # for one generated word


class PassScore(NamedTuple):
    """How well the model that went into an EM pass explained the corpus."""

    model: str
    number: int  # from 1 in each model of a chain
    forward: Likelihood | None  # None if not trained, or not yet a probability
    reverse: Likelihood | None


class Posterior(NamedTuple):
    """The probability of each link of a pair, and of each word's being left to NULL."""

    links: Floats  # [source position, target position]
    source_null: Floats | None  # None in a direction that does not generate this side
    target_null: Floats | None


class Beliefs(NamedTuple):
    """What one direction makes of a run of pairs."""

    sheet: Sheet  # of posteriors
    best: Ids | None = None  # each word's column in the best alignment, if not its likeliest
    confidence: Sheet | None = None  # in each link, if the model joins its directions itself


type Reader = Callable[[Shard], tuple[Beliefs | None, Beliefs | None]]  # forward, reverse
type TableChange = Callable[[TranslationTable], Job[TranslationTable]]


@dataclass(frozen=True, eq=False)
class AlignmentModel(ABC):
    source_words: Vocabulary
    target_words: Vocabulary
    history: tuple[PassScore, ...]  # of the models that it started from too

    symmetrization: ClassVar[str] = "posterior"  # what joins its two directions best
    threshold: ClassVar[float] = 0.4  # on the posterior
    worth_storing: ClassVar[float] = 1e-7  # of an entry of its tables

    @abstractmethod
    def table(self, direction: Direction = "forward") -> TranslationTable:
        """t(source | target), or in reverse t(target | source)."""

    @abstractmethod
    def reader(self, corpus: ParallelCorpus, direction: Direction) -> Job[Reader]:
        """Prepare to read any corpus, whatever its vocabulary, in one direction or both."""

    def posterior(
        self, source: Sequence[str], target: Sequence[str], direction: Direction = "forward"
    ) -> Posterior:
        """For any pair of token lists. Both directions give the geometric mean of the two,
        or the model's own confidence in each link.
        """
        m, l = len(source), len(target)
        forward, reverse = finish(self.reader(one_pair(source, target), direction))((0, 1))
        by_source = None if not forward else forward.sheet.values.reshape(m, -1 if m else l + 1)
        by_target = None if not reverse else reverse.sheet.values.reshape(l, -1 if l else m + 1)
        links = [] if by_source is None else [by_source[:, 1 : l + 1]]
        links += [] if by_target is None else [by_target[:, 1 : m + 1].T]
        if forward and forward.confidence:
            links = [forward.confidence.values.reshape(m, -1 if m else l + 1)[:, 1 : l + 1]]
        return Posterior(
            np.sqrt(links[0] * links[-1]),
            None if by_source is None else by_source[:, 0],
            None if by_target is None else by_target[:, 0],
        )

    def jumps(self, direction: Direction = "forward") -> Floats | None:
        """For an HMM: the probabilities of steps of -7 to 7 positions, then of a leap anywhere."""
        return None

    def compacting(self) -> Job[Self]:
        """Without what is too unlikely to be worth storing."""
        return self.with_tables(lambda table: table.pruning(self.worth_storing))

    def trimming(self, limit: int) -> Job[Self]:
        """With no more than about `limit` pairs of words in a table."""
        return self.with_tables(lambda table: table.trimming(limit))

    @abstractmethod
    def with_tables(self, change: TableChange) -> Job[Self]:
        """The model with each of its tables changed."""

    def taus(self, direction: Direction = "forward") -> Taus:
        """`taus[target word][source word]`, or in reverse `taus[source word][target word]`."""
        if direction == "reverse":
            return Taus(self.table(direction), self.target_words, self.source_words)
        return Taus(self.table(direction), self.source_words, self.target_words)


def untrained(direction: str) -> MotamotError:
    return MotamotError(
        f"This model was not trained in the {direction} direction.", "Train it in both directions."
    )


def one_pair(source: Sequence[str], target: Sequence[str]) -> ParallelCorpus:
    if max(len(source), len(target)) > LONGEST_SENTENCE:
        raise MotamotError(
            f"This pair has over {LONGEST_SENTENCE:,} tokens on a side.", "Split it into sentences."
        )
    return ParallelCorpus(Sentences.from_tokens([source]), Sentences.from_tokens([target]))


def known_numbers(words: Sequence[str], known: Vocabulary) -> Ids:
    """NULL, then each word's number: as it is written, or in lower case, or else UNKNOWN."""
    numbers = known.encode(word if word in known else word.lower() for word in words)
    return np.insert(numbers, 0, NULL)


def renumbered(words: Vocabulary, known: Vocabulary) -> Ids:
    """For each number in one vocabulary, that of the same word in the known one."""
    return known_numbers(words.words[1:], known)
