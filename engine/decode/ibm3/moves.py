"""The small changes that the search tries at one place of a hypothesis.

A move is a row: a head, then the cepts that replace rows FIRST:LAST of the hypothesis.
It makes the translation one word longer or shorter at most. Some moves are impossible,
such as one that hands a source word to a target word that cannot generate it: their score tells.
"""

from typing import NamedTuple

from engine.core.arrays import Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL
from engine.decode.ibm3.hypothesis import SOURCES, WORD, Cepts, Piece, first_position
from engine.decode.ibm3.tables import Tables
from engine.lm.model import query

FIRST, LAST, SPURIOUS, COUNT, CEPTS = range(5)  # SPURIOUS is what NULL generates afterwards
WIDEST_SWAP = 5  # words in both segments together
REACH = 2  # how far from a word's own sources it takes one from NULL
FEW = 3  # translations of each word, in moves that make two changes
MOST_MOVES = 1024
MOVE_SIZE = CEPTS + 2 * WIDEST_SWAP

type Cept = tuple[int, int]
NO_CEPT = (0, 0)


class _Site(NamedTuple):
    candidates: Offsets
    silent: Offsets
    words: Ids
    cepts: Cepts
    at: int
    moves: Offsets


@kernel(_nrt=False)
def list_moves(tables: Tables, piece: Piece, cepts: Cepts, at: int, moves: Offsets) -> int:
    """Fill in the moves at a row from 1 to l + 1. Returns their number."""
    site = _Site(tables.candidates, tables.silent, piece.words, cepts, at, moves)
    count = _insert(site, 0)
    if at < len(cepts) - 1:
        count = _translate_one(site, count)
        count = _split(site, count)
    if at < len(cepts) - 2:
        count = _translate_two(site, count)
        count = _join(site, count)
        count = _swap_segments(site, count)
    return count


@kernel(_nrt=False)
def apply_move(move: Offsets, cepts: Cepts, changed: Cepts) -> int:
    """Write the hypothesis after the move to `changed`. Returns its number of rows."""
    first, count = move[FIRST], move[COUNT]
    growth = count - (move[LAST] - first)
    for row in range(len(cepts) + growth):
        for column in range(2):
            if first <= row < first + count:
                changed[row, column] = move[CEPTS + 2 * (row - first) + column]
            else:
                changed[row, column] = cepts[row if row < first else row - growth, column]
    changed[0, SOURCES] = move[SPURIOUS]
    return int(len(cepts) + growth)


@query
def _insert(site: _Site, count: int) -> int:
    """Insert a word of fertility 0, or take a source word from NULL: for a new word or this one."""
    cepts, at = site.cepts, site.at
    word, sources, null = cepts[at, WORD], cepts[at, SOURCES], cepts[0, SOURCES]
    for silent in site.silent:
        count = _add(site, count, 0, null, (silent, 0), NO_CEPT)
    near = sources if sources else cepts[at - 1, SOURCES] if at > 1 else 1
    for _ in range(REACH):
        near |= near << 1 | near >> 1
    waiting = null & near
    while waiting:
        bit = waiting & -waiting
        waiting ^= bit
        for new in site.candidates[_row(site, bit)]:
            if new:
                count = _add(site, count, 0, null ^ bit, (new, bit), NO_CEPT)
        if at < len(cepts) - 1:
            count = _add(site, count, 1, null ^ bit, (word, sources | bit), NO_CEPT)
    return count


@query
def _translate_one(site: _Site, count: int) -> int:
    """Remove the word or replace it, perhaps with a word of fertility 0 before the new one."""
    word, sources = site.cepts[site.at, WORD], site.cepts[site.at, SOURCES]
    null, width = site.cepts[0, SOURCES], 1
    count = _add(site, count, width, null | sources, NO_CEPT, NO_CEPT)
    for rank, new in enumerate(site.candidates[_row(site, sources)] if sources else site.silent):
        if new and new != word:
            count = _add(site, count, width, null, (new, sources), NO_CEPT)
            for silent in site.silent[: FEW * FEW if rank < FEW and sources else 0]:
                count = _add(site, count, width, null, (silent, 0), (new, sources))
    return count


@query
def _split(site: _Site, count: int) -> int:
    """Give one of several source words to NULL, or to a new word on either side."""
    word, sources = site.cepts[site.at, WORD], site.cepts[site.at, SOURCES]
    null, width = site.cepts[0, SOURCES], 1
    waiting = sources if sources & (sources - 1) else 0
    while waiting:
        bit = waiting & -waiting
        waiting ^= bit
        rest = word, sources ^ bit
        count = _add(site, count, width, null | bit, rest, NO_CEPT)
        for new in site.candidates[_row(site, bit), :FEW]:
            if new:
                count = _add_both_ways(site, count, width, (new, bit), rest)
    return count


@query
def _translate_two(site: _Site, count: int) -> int:
    own, following = site.cepts[site.at, SOURCES], site.cepts[site.at + 1, SOURCES]
    for first in site.candidates[_row(site, own), :FEW]:
        for second in site.candidates[_row(site, following), :FEW]:
            if first and second:
                count = _add_both_ways(site, count, 2, (first, own), (second, following))
    return count


@query
def _join(site: _Site, count: int) -> int:
    """Let one word generate what two did, also across a word between them, as in "ne … pas"."""
    cepts, at = site.cepts, site.at
    for width in range(2, min(3, len(cepts) - 1 - at) + 1):
        both = cepts[at, SOURCES] | cepts[at + width - 1, SOURCES]
        between = (cepts[at + 1, WORD], cepts[at + 1, SOURCES]) if width == 3 else NO_CEPT
        for row in range(at, at + width, width - 1):
            count = _add_both_ways(site, count, width, (cepts[row, WORD], both), between)
            for new in site.candidates[_row(site, cepts[row, SOURCES]), :FEW]:
                if new and new != cepts[row, WORD]:
                    count = _add_both_ways(site, count, width, (new, both), between)
    return count


@query
def _swap_segments(site: _Site, count: int) -> int:
    cepts, at = site.cepts, site.at
    for width in range(2, min(WIDEST_SWAP, len(cepts) - 1 - at) + 1):
        for cut in range(1, width):
            move = site.moves[count]
            count = _add(site, count, width, cepts[0, SOURCES], NO_CEPT, NO_CEPT)
            move[COUNT] = width
            for index in range(width):
                old = at + (cut + index) % width
                move[CEPTS + 2 * index + WORD] = cepts[old, WORD]
                move[CEPTS + 2 * index + SOURCES] = cepts[old, SOURCES]
    return count


@query
def _row(site: _Site, sources: int) -> int:
    """The row of candidates for the first of these source words; else NULL's, all zeros."""
    return max(site.words[first_position(sources)], NULL) if sources else NULL


@query
def _add(site: _Site, count: int, width: int, null: int, first: Cept, second: Cept) -> int:
    """Add a move that puts up to two cepts in place of `width` rows."""
    move = site.moves[count]
    move[FIRST], move[LAST], move[SPURIOUS] = site.at, site.at + width, null
    move[COUNT] = (first[WORD] != 0) + (second[WORD] != 0)
    move[CEPTS], move[CEPTS + 1] = first
    move[CEPTS + 2], move[CEPTS + 3] = second
    return count + 1


@query
def _add_both_ways(site: _Site, count: int, width: int, first: Cept, second: Cept) -> int:
    null = site.cepts[0, SOURCES]
    count = _add(site, count, width, null, first, second)
    return _add(site, count, width, null, second, first) if second[WORD] else count
