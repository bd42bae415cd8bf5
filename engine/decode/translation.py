"""What every decoder takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, NamedTuple

from engine.core.arrays import Flags, Ids
from engine.core.jobs import Job
from engine.decode.word_graph import WordGraph


class Offer(NamedTuple):
    """A translation of source tokens start:end from outside the tables.

    It is a glossary term, a number, a learned phrase or the user's pick,
    and may hold words that the model has never seen.
    """

    start: int
    end: int
    tokens: tuple[str, ...]
    forced: bool = True  # no other translation of these tokens is allowed
    bonus: float = 0.0  # added to the score, for an offer that has to compete


class Detour(NamedTuple):
    """Another reading of source tokens start:end: a segmentation, a tokenization, a synonym."""

    start: int
    end: int
    tokens: tuple[str, ...]
    log_probability: float = 0.0


class Source(NamedTuple):
    """A sentence to translate. With its detours it is a word graph, for decoders that take one."""

    tokens: Sequence[str]
    offers: Sequence[Offer] = ()
    detours: Sequence[Detour] = ()
    graph: WordGraph | None = None  # a ready graph whose main path is `tokens`, in their place
    # The source language's words for numbers. With them, no figures are written without cause.
    numerals: frozenset[str] | None = None


class Segment(NamedTuple):
    """Source tokens start:end became output tokens first:last. An inserted word has start = end."""

    start: int
    end: int
    first: int
    last: int
    unknown: bool


class Alternative(NamedTuple):
    """One way to translate a segment. Scores are natural logarithms."""

    tokens: tuple[str, ...]
    score: float
    features: Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Translation:
    source: Sequence[str]
    tokens: Sequence[str]
    spans: Ids  # [token, 2]: the source tokens start:end behind each output token
    unknown: Flags  # [token]: passed through, as the model does not know it
    score: float
    features: Mapping[str, float]  # each feature's share of the score, by its display name
    # Best first. Worked out on request, as few of them are ever looked at.
    alternatives: Callable[[Segment], list[Alternative]] = field(repr=False)

    @property
    def segments(self) -> list[Segment]:
        """The runs of output tokens that share a source span, in the order of the output."""
        segments, first = [], 0
        for (start, end), run in groupby(self.spans.tolist()):
            last = first + len(list(run))
            segments.append(Segment(start, end, first, last, bool(self.unknown[first])))
            first = last
        return segments


class Decoder(ABC):
    """The parameters of a decoder's constructor name the stages and settings that it needs."""

    name: ClassVar[str]  # on the command line
    title: ClassVar[str]  # in the window
    summary: ClassVar[str]
    merit: ClassVar[int] = 0  # of the trained decoders, the highest is the default
    position: ClassVar[int] = 100  # in lists, which go from the simplest on
    word_for_word: ClassVar[bool] = False  # follows its textbook definition: no detours, no help

    @abstractmethod
    def translate(self, sentences: Sequence[Source]) -> Job[list[Translation]]:
        """One translation for each sentence, in order. Safe to call from several threads."""
