"""What texts say for each word of a translation: counts, from which any reason can be checked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.assist.places import Places, frequency
from engine.core.arrays import Array, Ids
from engine.core.kernels import kernel
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import Vocabulary

ORDER = 3
EDGE = 0  # stands before and after a sentence
ENOUGH = 100  # occurrences of an n-gram, at which counting stops
SAMPLE = 60  # pairs that hold a source phrase
MOST_TRIED = 30_000  # occurrences of its rarest word, in which they are looked for

_step = kernel(_nrt=False)


class Witness(NamedTuple):
    """Target text, whose first lines may translate source text."""

    source: Places
    target: Places
    source_words: Vocabulary
    target_words: Vocabulary
    small: bool = False  # it is all in small letters

    @classmethod
    def of(cls, source: Sentences, target: Sentences) -> Witness:
        return cls(Places.of(source), Places.of(target), source.vocabulary, target.vocabulary)


class Evidence(NamedTuple):
    ngrams: Array  # [n - 1, start]: counts, in the translation with an EDGE at each end
    sampled: Array  # [n - 1, start]: pairs looked at that hold this source n-gram
    holding: Array  # [n - 1, start, word]: those whose target has this word of the translation
    size: int  # words of target text


def gather(witnesses: Sequence[Witness], source: Sequence[str], output: Sequence[str]) -> Evidence:
    ngrams = np.zeros((ORDER, len(output) + 2), np.int32)
    sampled = np.zeros((ORDER, len(source)), np.int32)
    holding = np.zeros((ORDER, len(source), len(output)), np.int32)
    for witness in witnesses:
        ours, theirs = (map(str.lower, row) if witness.small else row for row in (source, output))
        words = witness.target_words.encode(theirs)
        _count_ngrams(witness.target, np.pad(words, 1), ngrams)
        asked = witness.source_words.encode(ours)
        last_line = np.zeros(len(witness.target.starts), np.int32)
        _count_pairs(witness.source, witness.target, asked, words, last_line, sampled, holding)
    return Evidence(ngrams, sampled, holding, sum(len(each.target.words) for each in witnesses))


@_step
def _rarest(text: Places, words: Ids, start: int, end: int) -> int:
    best = start + (words[start] == EDGE)
    for at in range(best + 1, end):
        if words[at] != EDGE and frequency(text, words[at]) < frequency(text, words[best]):
            best = at
    return int(best)


@_step
def _stands_at(text: Places, place: int, words: Ids, start: int, end: int, at: int) -> bool:
    """Whether words[start:end] stand around a place that has words[at]."""
    for other in range(start, end):
        there = place + other - at
        if words[other] != EDGE and not (
            0 <= there < len(text.words) and text.words[there] == words[other]
        ):
            return False
    line, first, last = text.lines[place], place + start - at, place + end - at
    begin, stop = text.offsets[line], text.offsets[line + 1]
    opens = first + 1 == begin if words[start] == EDGE else first >= begin
    return bool(opens and (last - 1 == stop if words[end - 1] == EDGE else last <= stop))


@_step
def _count_ngrams(text: Places, words: Ids, counts: Array) -> None:
    for start in range(len(words)):
        is_edge = words[start] == EDGE
        counts[0, start] += len(text.offsets) - 1 if is_edge else frequency(text, words[start])
        for end in range(start + 2, min(start + ORDER, len(words)) + 1):
            at, count = _rarest(text, words, start, end), 0
            for entry in range(frequency(text, words[at])):
                place = text.places[text.starts[words[at]] + entry]
                count += _stands_at(text, place, words, start, end, at)
                if count == ENOUGH:
                    break
            counts[end - start - 1, start] += count
            if not count:
                break


@_step
def _count_pairs(
    source: Places, target: Places, asked: Ids, output: Ids, last_line: Ids,
    sampled: Array, holding: Array,
) -> None:  # fmt: skip
    for start in range(len(asked)):
        for end in range(start + 1, min(start + ORDER, len(asked)) + 1):
            at, count = _rarest(source, asked, start, end), 0
            total = frequency(source, asked[at])
            # Strides of a prime spread the sample through the whole text.
            entry, stride = 0, 1_000_000_007 % max(total, 1)
            for _ in range(min(total, MOST_TRIED)):
                place = source.places[source.starts[asked[at]] + entry]
                entry += stride - total * (entry + stride >= total)
                if not _stands_at(source, place, asked, start, end, at):
                    continue
                line = source.lines[place]
                for other in range(target.offsets[line], target.offsets[line + 1]):
                    last_line[target.words[other]] = line + 1
                for position in range(len(output)):
                    if 0 < output[position] < len(last_line):
                        holding[end - start - 1, start, position] += (
                            last_line[output[position]] == line + 1
                        )
                count += 1
                if count == SAMPLE:
                    break
            sampled[end - start - 1, start] += count
            if not count:
                break
