"""Words with their pronunciations."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

type Phones = tuple[str, ...]  # a phone may be several code points: ɑ̃, t͡ʃ


class Entry(NamedTuple):
    word: str
    phones: Phones


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A word with several pronunciations has an entry for each."""

    entries: tuple[Entry, ...]

    @classmethod
    def from_strings(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        """A lexicon from pairs such as ("chat", "ʃ a")."""
        return cls(tuple(Entry(word, tuple(phones.split())) for word, phones in pairs))

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} entries>"

    @cached_property
    def pronunciations(self) -> dict[str, list[Phones]]:
        found: dict[str, list[Phones]] = {}
        for word, phones in self.entries:
            found.setdefault(word, []).append(phones)
        return found

    @property
    def words(self) -> list[str]:
        """Each word once, in order."""
        return list(self.pronunciations)
