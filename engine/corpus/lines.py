"""Lines of text packed as UTF-8. As strings, they would take twice the room, all of it memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import batched, chain
from operator import eq
from typing import overload

import numpy as np

from engine.core.arrays import PIECE, Array, Offsets, pieces
from engine.core.checks import check_array, require
from engine.core.scratch import Paged, Pile, piled
from engine.core.shards import cut_shards

_END = ord("\n")
_AT_ONCE = 4_000  # lines joined or split in one call, which holds the GIL


@dataclass(frozen=True, eq=False, repr=False)
class Lines(Sequence[str]):
    """Reads like a tuple of strings."""

    data: Paged[Array]  # each line with its end

    @classmethod
    def of(cls, lines: Iterable[str]) -> Lines:
        if isinstance(lines, Lines):
            return lines
        if isinstance(lines, str):
            raise TypeError("Give a list of lines, not one string.")
        pile = LinePile()
        for batch in batched(lines, _AT_ONCE, strict=False):
            pile.add(batch)
        return pile.lines()

    @classmethod
    def joined(cls, parts: Iterable[Sequence[str]]) -> Lines:
        packed = [cls.of(part) for part in parts if part]
        if len(packed) == 1:
            return packed[0]
        return cls(piled(chain.from_iterable(pieces(part.data) for part in packed), np.uint8))

    def part(self, first: int, stop: int | None = None) -> Lines:
        """A run of lines, without a copy."""
        first, stop, _ = slice(first, stop).indices(len(self))
        if stop - first == len(self):
            return self
        return Lines(self.data[self._offsets[first] : self._offsets[stop]])

    def batches(self, size: int) -> Iterator[list[str]]:
        """Runs of lines with about `size` bytes each, where a line counts for 20 more."""
        for first, stop in cut_shards(np.diff(self._offsets) + 20, size):
            yield self._run(first, stop)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        chosen = range(len(self))[index]
        if not isinstance(chosen, range):
            return self._run(chosen, chosen + 1)[0]
        if chosen and chosen.step == 1:
            return tuple(self._run(chosen.start, chosen.stop))
        return tuple(map(self.__getitem__, chosen))

    def __iter__(self) -> Iterator[str]:
        firsts = range(0, len(self), _AT_ONCE)
        return chain.from_iterable(self[first : first + _AT_ONCE] for first in firsts)

    def __add__(self, other: Sequence[str]) -> Lines:
        return self.joined([self, other])

    def __radd__(self, other: Sequence[str]) -> Lines:
        return self.joined([other, self])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lines | tuple | list):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other, strict=True))

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"Lines({', '.join([*map(repr, self[:3]), *'…' * (len(self) > 3)])})"

    def check(self) -> None:
        check_array(self.data, np.uint8)
        require(not len(self.data) or self.data[-1] == _END, "a line without an end")

    def _run(self, first: int, stop: int) -> list[str]:
        data = self.data[self._offsets[first] : self._offsets[stop] - 1]
        return str(data.data, "utf-8", "replace").split("\n")

    @cached_property
    def _offsets(self) -> Offsets:
        ends = (
            np.flatnonzero(piece == _END) + number * PIECE + 1
            for number, piece in enumerate(pieces(self.data))
        )
        return np.concatenate([[0], *ends])


class LinePile:
    """`Lines` in the making. A line end inside a line becomes a space."""

    def __init__(self) -> None:
        self._data = Pile(np.uint8)

    def add(self, lines: Sequence[str]) -> None:
        text = "\n".join([*lines, ""])
        if text.count("\n") > len(lines):
            text = "".join(line.replace("\n", " ") + "\n" for line in lines)
        self._data.add(np.frombuffer(text.encode(errors="replace"), np.uint8))

    def lines(self) -> Lines:
        return Lines(self._data.array())
