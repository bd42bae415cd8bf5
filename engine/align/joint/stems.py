"""Words grouped by their first letters, so that rare forms share what is known of each other."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Array, Doubles, Floats, Ids, Offsets, offsets_of
from engine.core.checks import check_array, check_range, require
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import NULL, Vocabulary

WHOLE = 0  # as a stem's length: the word itself, in lower case
STEM_LENGTHS = (WHOLE, 3, 5)

_ACCENTS = re.compile("[\u0300-\u036f]")


def plain(word: str) -> str:
    """In lower case and without accents."""
    return (
        word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
    ).lower()


@dataclass(frozen=True, eq=False)
class Stems:
    """The stems of one length. Number 0 is NULL's, and that of any stem never seen."""

    vocabulary: Vocabulary
    of_word: Ids

    @cached_property
    def members(self) -> tuple[Offsets, Array]:
        """The words of each stem, as sparse rows."""
        sizes = np.bincount(self.of_word, minlength=len(self.vocabulary))
        return offsets_of(sizes), np.argsort(self.of_word, kind="stable")

    def totals(self, by_word: Array) -> Doubles:
        return np.bincount(self.of_word, by_word, len(self.vocabulary)).astype(float)

    def check(self) -> None:
        check_array(self.of_word, np.int32)
        check_range(self.of_word, 0, len(self.vocabulary))


@dataclass(frozen=True, eq=False)
class Side:
    """One language of the training corpus."""

    frequencies: Doubles  # by word
    stems: tuple[Stems, ...]  # for each of STEM_LENGTHS

    @classmethod
    def of(cls, sentences: Sentences) -> Side:
        levels = []
        for stems in _stems_of(sentences.vocabulary):
            vocabulary = Vocabulary().extended(stems)
            levels.append(Stems(vocabulary, _numbered(stems, vocabulary)))
        return cls(sentences.frequencies.astype(float), tuple(levels))

    def encode(self, words: Vocabulary) -> list[Ids]:
        """The stems of each word of any vocabulary."""
        levels = zip(_stems_of(words), self.stems, strict=True)
        return [_numbered(stems, known.vocabulary) for stems, known in levels]

    @cached_property
    def rarities(self) -> list[Floats]:
        """1 / frequency of each stem; 0 for one never seen."""
        totals = (stems.totals(self.frequencies) for stems in self.stems)
        return [((total > 0) / np.maximum(total, 1)).astype(np.float32) for total in totals]

    @cached_property
    def by_chance(self) -> float:
        """The log-likelihood under word frequencies alone, which affinities are relative to."""
        seen = self.frequencies[self.frequencies > 0]
        return float((seen * np.log(seen / seen.sum())).sum())

    def check(self) -> None:
        check_array(self.frequencies, float)
        check_range(self.frequencies, 0, np.inf)
        sizes = [len(stems.of_word) for stems in self.stems]
        require(sizes == [len(self.frequencies)] * len(STEM_LENGTHS), "stems of other words")


def _stems_of(vocabulary: Vocabulary) -> list[list[str]]:
    words = vocabulary.words[1:]
    plains = list(map(plain, words))
    return [
        list(map(str.lower, words)) if length == WHOLE else [word[:length] for word in plains]
        for length in STEM_LENGTHS
    ]


def _numbered(stems: list[str], vocabulary: Vocabulary) -> Ids:
    return np.insert(np.maximum(vocabulary.encode(stems), NULL), 0, NULL)
