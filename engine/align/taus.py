"""A translation table read by words, as nested mappings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.align.table import TranslationTable
from engine.core.arrays import Array, Floats
from engine.corpus.vocabulary import NULL, Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Taus(Mapping[str | None, "Translations"]):
    """A table read by words: `taus[given][generated]`, with NULL under the key None."""

    table: TranslationTable
    generated: Vocabulary
    given: Vocabulary

    @cached_property
    def _by_given(self) -> TranslationTable:
        return self.table.transposed(len(self.given))

    @cached_property
    def _known(self) -> Array:
        return np.flatnonzero(np.diff(self._by_given.offsets))

    def __getitem__(self, word: str | None) -> Translations:
        words, probabilities = self._by_given.row(NULL if word is None else self.given.ids[word])
        if not len(words):
            raise KeyError(word)
        return Translations(words, probabilities, self.generated)

    def __iter__(self) -> Iterator[str | None]:
        return (None if word == NULL else self.given.words[word] for word in self._known.tolist())

    def __len__(self) -> int:
        return len(self._known)

    def __repr__(self) -> str:
        return f"<t(generated | given) for {len(self.table):,} pairs of words>"

    def best(self, word: str | None, count: int = 5) -> list[tuple[str, float]]:
        """A word's likeliest translations, or none. Spares a changing table its transposing."""
        number = NULL if word is None else self.given.ids.get(word, -1)
        entries = np.flatnonzero(self.table.given == number)
        words = np.searchsorted(self.table.offsets, entries, side="right") - 1
        return Translations(words, self.table.probabilities[entries], self.generated).best(count)


@dataclass(frozen=True, eq=False, repr=False)
class Translations(Mapping[str, float]):
    """The words that one given word generates, and the probability of each."""

    words: Array
    probabilities: Floats
    vocabulary: Vocabulary

    def __getitem__(self, word: str) -> float:
        number = self.vocabulary.ids[word]
        place = np.searchsorted(self.words, number)
        if place == len(self.words) or self.words[place] != number:
            raise KeyError(word)
        return float(self.probabilities[place])

    def __iter__(self) -> Iterator[str]:
        return iter(self.vocabulary.decode(self.words))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<{len(self):,} translations, the best being {dict(self.best())}>"

    def best(self, count: int = 5) -> list[tuple[str, float]]:
        order = np.argsort(-self.probabilities, kind="stable")[:count]
        words = self.vocabulary.decode(self.words[order])
        return list(zip(words, self.probabilities[order].tolist(), strict=True))
