"""What one edit did to a text."""

from itertools import takewhile
from operator import eq
from typing import NamedTuple


class Change(NamedTuple):
    start: int
    end: int  # of the stretch that is gone, in the old text
    shift: int  # of what follows it


def change_between(old: str, new: str, caret: int) -> Change:
    """Of a space typed beside a space, only the caret can tell which one is new."""
    shift = len(new) - len(old)
    start, end = caret - max(shift, 0), caret - shift
    if start < 0 or old[:start] != new[:start] or old[end:] != new[caret:]:
        start = _shared(old, new)
        end = len(old) - _shared(old[start:][::-1], new[start:][::-1])
    return Change(start, end, shift)


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other, strict=False)))
