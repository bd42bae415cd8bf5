"""What VDD and NCD share: each source word becomes one target word, in its place."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import Model1
from engine.core.arrays import Array, Ids, Offsets, offsets_of
from engine.core.jobs import Job
from engine.core.shards import cut_shards, run_shards
from engine.corpus.vocabulary import NULL, UNKNOWN
from engine.decode.translation import Alternative, Decoder, Segment, Source, Translation

MOST_ALTERNATIVES = 12
_SHARD_WORDS = 10_000

type Scores = dict[str, Array]  # a log probability for each word, by feature


class _Slots(NamedTuple):
    """The places of the output, each with the token that stands there if none is chosen."""

    tokens: Sequence[str]
    spans: Ids
    forced: list[int]


class WordForWordDecoder(Decoder):
    """Of equally good words, the one that the corpus shows first is chosen."""

    word_for_word = True

    def __init__(self, model1: Model1) -> None:
        self._source_words, self._target_words = model1.source_words, model1.target_words

    @abstractmethod
    def choose(self, words: Ids, passed: Ids, offsets: Offsets) -> tuple[Ids, Scores]:
        """The best translation of each source word, or UNKNOWN: then `passed` stands there."""

    @abstractmethod
    def candidates(self, word: int, previous: int) -> tuple[Ids, Scores]:
        """All translations of a word in ascending order. The first word comes after NULL."""

    def translate(self, sentences: Sequence[Source]) -> Job[list[Translation]]:
        lengths = np.array([len(sentence.tokens) + 5 for sentence in sentences])
        shards = [sentences[first:last] for first, last in cut_shards(lengths, _SHARD_WORDS)]
        translated = yield from run_shards("Translating", self._translate, shards)
        return list(chain.from_iterable(translated))

    def _translate(self, sentences: Sequence[Source]) -> list[Translation]:
        longest = max(len(sentence.tokens) for sentence in sentences)
        own_places = np.arange(longest, dtype=np.int32)[:, None] + np.array([0, 1], np.int32)
        rows = [_slots(sentence, own_places) for sentence in sentences]
        offsets = offsets_of([len(row.tokens) for row in rows])
        tokens = list(chain.from_iterable(row.tokens for row in rows))
        forced = [at + slot for at, row in zip(offsets, rows, strict=False) for slot in row.forced]
        words, passed = self._source_words.encode(tokens), self._target_words.encode(tokens)
        words[forced] = UNKNOWN

        chosen, scores = self.choose(words, passed, offsets)
        unknown = chosen == UNKNOWN
        output = self._target_words.decode(chosen)
        for place in np.flatnonzero(unknown).tolist():
            output[place] = tokens[place]
        unknown[forced] = False

        owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
        sums = np.stack([np.bincount(owners, part, len(rows)) for part in scores.values()], axis=1)
        return [
            Translation(
                sentence.tokens,
                written := output[first:last],
                row.spans,
                unknown[first:last],
                sum(parts),
                dict(zip(scores, parts, strict=True)),
                partial(self._alternatives, sentence.tokens, written),
            )
            for sentence, row, (first, last), parts in zip(
                sentences, rows, pairwise(offsets.tolist()), sums.tolist(), strict=True
            )
        ]

    def _alternatives(
        self, source: Sequence[str], output: Sequence[str], segment: Segment
    ) -> list[Alternative]:
        if segment.end - segment.start != 1:
            return []
        word = self._source_words.ids.get(source[segment.start], UNKNOWN)
        before = self._target_words.encode(output[: segment.first])
        words, scores = self.candidates(word, before[-1] if len(before) else NULL)
        totals = np.add.reduce(list(scores.values()))
        return [
            Alternative(
                (self._target_words.words[words[rank]],),
                float(totals[rank]),
                {name: float(part[rank]) for name, part in scores.items()},
            )
            for rank in np.argsort(-totals, kind="stable")[:MOST_ALTERNATIVES]
        ]


def _slots(sentence: Source, own_places: Ids) -> _Slots:
    offers = {offer.start: offer for offer in reversed(sentence.offers) if offer.forced}
    if not offers:
        return _Slots(sentence.tokens, own_places[: len(sentence.tokens)], [])
    tokens: list[str] = []
    spans: list[tuple[int, int]] = []
    forced: list[int] = []
    start = 0
    while start < len(sentence.tokens):
        offer = offers.get(start)
        end, written = (offer.end, offer.tokens) if offer else (start + 1, [sentence.tokens[start]])
        if offer:
            forced += range(len(tokens), len(tokens) + len(written))
        tokens += written
        spans += [(start, end)] * len(written)
        start = end
    return _Slots(tokens, np.array(spans, np.int32).reshape(-1, 2), forced)
