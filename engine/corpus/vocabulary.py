"""Words and their numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from engine.core.arrays import Array, Ids
from engine.core.checks import require

NULL = 0  # the empty word of alignment models; no token of a text has this number
UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Numbers words from 1. `words[NULL]` is only a label: a text may hold the token NULL too."""

    words: tuple[str, ...] = ("NULL",)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words[1:], 1)}  # lets the GIL go

    def __getstate__(self) -> dict[str, object]:
        return {"words": self.words}  # `ids` is sooner made again than sent to a cluster

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.ids

    def encode(self, tokens: Iterable[str]) -> Ids:
        """The tokens' numbers, with UNKNOWN for those never seen."""
        return np.fromiter(map(self.ids.get, tokens, repeat(UNKNOWN)), np.int32)

    def decode(self, ids: Array) -> list[str]:
        return list(map(self.words.__getitem__, ids.tolist()))

    def extended(self, tokens: Sequence[str]) -> Vocabulary:
        """This vocabulary with the new tokens added at its end, so that old numbers hold."""
        new = [word for word in dict.fromkeys(tokens) if word not in self.ids]
        return Vocabulary((*self.words, *new)) if new else self

    def check(self) -> None:
        require(self.words, "an empty vocabulary")
