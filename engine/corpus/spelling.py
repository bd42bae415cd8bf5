"""Arrays to lines of text with no Python loop, for formats that run to millions of lines."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from engine.core.arrays import Array, Offsets, offsets_of
from engine.core.kernels import kernel
from engine.core.shards import map_shards

LINES_AT_ONCE = 20_000
_ZERO, _POINT, _MINUS, _PLUS, _E = b"0.-+e"


class Texts(NamedTuple):
    """Strings in UTF-8, end to end."""

    data: Array
    offsets: Offsets

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode(errors="surrogatepass") for string in strings]
        data = np.frombuffer(bytearray().join(encoded), np.uint8)
        return cls(data, offsets_of(list(map(len, encoded))))

    @classmethod
    def of_numbers(cls, numbers: Array, digits: int) -> Self:
        """As the format `g` writes finite numbers. NaN becomes an empty string."""
        sizes = np.nan_to_num(np.abs(numbers, dtype=float))
        exponents = np.floor(np.log10(np.where(sizes, sizes, 1))).astype(np.int64)
        shifts = digits - 1 - exponents  # in two halves, as one power could overflow
        mantissas = np.rint(sizes * 10.0 ** (shifts // 2) * 10.0 ** (shifts - shifts // 2))
        carried = mantissas == 10**digits
        mantissas[carried] /= 10
        mantissas[np.isnan(numbers)] = -1
        data = np.empty(len(numbers) * (digits + 8), np.uint8)
        texts = cls(data, np.zeros(len(numbers) + 1, np.int64))
        _write_numbers(numbers < 0, mantissas.astype(np.int64), exponents + carried, digits, *texts)
        return texts

    def take(self, numbers: Array) -> Texts:
        starts = self.offsets[numbers]
        offsets = offsets_of(self.offsets[numbers + 1] - starts)
        data = np.empty(offsets[-1], np.uint8)
        _copy(self.data, starts, data, offsets[:-1].copy(), np.diff(offsets))
        return Texts(data, offsets)

    def joined(self, runs: Offsets) -> Texts:
        """Each run of strings as one."""
        return Texts(self.data, self.offsets[runs])


type Columns = tuple[Texts | str, ...]  # a plain string stands in every line


def spelled_lines(count: int, columns: Callable[[slice], Columns]) -> Iterator[str]:
    """`columns` gives the parts of any run of the lines."""
    runs = (slice(at, min(at + LINES_AT_ONCE, count)) for at in range(0, count, LINES_AT_ONCE))
    return chain.from_iterable(
        map_shards(lambda run: _lines(run.stop - run.start, columns(run)), runs)
    )


def _lines(count: int, parts: Columns) -> list[str]:
    every_row = np.zeros(count, np.int64)
    columns = []
    for column in *parts, "\n":
        data, offsets = Texts.of([column]) if isinstance(column, str) else column
        columns.append((data, every_row + offsets[:-1], every_row + np.diff(offsets)))
    ends = offsets_of(sum(lengths for *_, lengths in columns))
    text, places = np.empty(ends[-1], np.uint8), ends[:-1].copy()
    for data, starts, lengths in columns:
        _copy(data, starts, text, places, lengths)
        places += lengths
    return str(text.data, "utf-8", "surrogatepass").split("\n")[:-1]


@kernel
def _copy(data: Array, starts: Offsets, into: Array, places: Offsets, lengths: Offsets) -> None:
    for row in range(len(starts)):
        for index in range(lengths[row]):
            into[np.uint64(places[row] + index)] = data[np.uint64(starts[row] + index)]


@kernel
def _write_numbers(
    negative: Array, mantissas: Offsets, exponents: Offsets, digits: int,
    data: Array, offsets: Offsets,
) -> None:  # fmt: skip
    at = 0
    for row in range(len(mantissas)):
        mantissa, exponent = mantissas[row], exponents[row]
        if negative[row]:
            data[at], at = _MINUS, at + 1
        if mantissa >= 0:
            scientific = not -4 <= exponent < digits
            decimals = digits - 1 - (0 if scientific else exponent)
            while decimals and mantissa % 10 == 0:
                mantissa, decimals = mantissa // 10, decimals - 1
            whole = exponent + 1 if exponent > 0 and not scientific else 1
            at = _write_digits(mantissa, whole, decimals, data, at)
            if scientific:
                data[at], data[at + 1] = _E, _MINUS if exponent < 0 else _PLUS
                at = _write_digits(abs(exponent), 2 + (abs(exponent) > 99), 0, data, at + 2)
        offsets[row + 1] = at


@kernel(_nrt=False, forceinline=True)
def _write_digits(number: int, whole: int, decimals: int, data: Array, at: int) -> int:
    """With so many digits before and after the point. Returns where they end."""
    end = at + whole + decimals + (decimals > 0)
    for place in range(end - 1, at - 1, -1):
        if place == at + whole:
            data[place] = _POINT
        else:
            data[place], number = _ZERO + number % 10, number // 10
    return end
