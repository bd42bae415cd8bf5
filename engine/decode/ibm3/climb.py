"""The search: at each place in turn take the move that gains most, until none gains."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Doubles, Offsets
from engine.core.kernels import kernel
from engine.corpus.vocabulary import NULL
from engine.decode.ibm3.hypothesis import (
    SOURCES,
    WORD,
    Cepts,
    Piece,
    distortion,
    fluency,
    generation,
)
from engine.decode.ibm3.moves import (
    CEPTS,
    COUNT,
    FIRST,
    LAST,
    MOST_MOVES,
    MOVE_SIZE,
    SPURIOUS,
    apply_move,
    list_moves,
)
from engine.decode.ibm3.tables import IMPOSSIBLE, Tables
from engine.lm.model import query

# A round for each. Large gains come first, as a small one may stand in their way.
LEAST_GAINS = (3.0, 1e-4)


class _Sums(NamedTuple):
    """Running totals over a hypothesis's rows, so that a move is scored by what it touches."""

    states: Offsets  # [row]: the language model's state before it
    fluency: Doubles  # [row]: of the rows before it
    generation: Doubles
    heads: Doubles  # [growth + 1, row]: the distortion of the rows before it, if l grows so
    tails: Doubles  # likewise of this row and those after, which the growth also shifts


@kernel
def climb(tables: Tables, piece: Piece) -> Cepts:
    positions = len(piece.words)
    room = piece.layout.longest + 3
    cepts, changed = np.empty((room, 2), np.int64), np.empty((room, 2), np.int64)
    moves = np.empty((MOST_MOVES, MOVE_SIZE), np.int64)
    totals = np.empty((8, room + 1))
    sums = _Sums(np.empty(room + 1, np.int64), totals[0], totals[1], totals[2:5], totals[5:])

    rows = positions + 2
    cepts[0, WORD], cepts[0, SOURCES] = NULL, 0
    for j in range(positions + 1):  # word for word, then what closes the piece
        free = j < positions and piece.words[j] >= 0
        cepts[j + 1, WORD] = tables.candidates[piece.words[j], 0] if free else -1 - j
        cepts[j + 1, SOURCES] = 1 << j if j < positions else 0
    _sum_up(tables, piece, cepts[:rows], sums)

    for least in LEAST_GAINS:
        place, quiet = 1, 0
        while quiet < rows - 1:
            best, chosen = least, -1
            for index in range(list_moves(tables, piece, cepts[:rows], place, moves)):
                gain = _gain(tables, piece, cepts[:rows], sums, moves[index], best)
                if gain > best:
                    new_rows = apply_move(moves[index], cepts[:rows], changed)
                    if new_rows < room and _anchors_hold(piece, changed[:new_rows]):
                        best, chosen = gain, index
            if chosen < 0:
                place, quiet = place % (rows - 1) + 1, quiet + 1
            else:
                rows = apply_move(moves[chosen], cepts[:rows], changed)
                cepts, changed, quiet = changed, cepts, 0
                _sum_up(tables, piece, cepts[:rows], sums)
    return cepts[:rows]


@query
def _sum_up(tables: Tables, piece: Piece, cepts: Cepts, sums: _Sums) -> None:
    end = len(cepts) - 1
    sums.states[1], sums.fluency[1], sums.generation[0] = piece.state, 0, 0
    for row in range(end):
        translation, fertility = generation(tables, piece, cepts[row, WORD], cepts[row, SOURCES])
        sums.generation[row + 1] = sums.generation[row] + translation + fertility
        score, sums.states[row + 2] = fluency(
            tables, piece, sums.states[row + 1], cepts[row + 1, WORD]
        )
        sums.fluency[row + 2] = sums.fluency[row + 1] + score
    for growth in range(-1, 2):
        heads, tails, length = sums.heads[growth + 1], sums.tails[growth + 1], end - 1 + growth
        heads[1] = tails[end] = 0
        for row in range(1, min(end, length + 1)):
            heads[row + 1] = heads[row] + distortion(piece, cepts[row, SOURCES], row, length)
            back = end - row
            moved = distortion(piece, cepts[back, SOURCES], back + growth, length)
            tails[back] = tails[back + 1] + moved


@query
def _gain(
    tables: Tables, piece: Piece, cepts: Cepts, sums: _Sums, move: Offsets, to_beat: float
) -> float:
    """What the move adds to the score, or IMPOSSIBLE once it is too far behind to win."""
    first, last, count = move[FIRST], move[LAST], move[COUNT]
    growth = count - (last - first)
    length = len(cepts) - 2 + growth
    gain = sums.heads[growth + 1, first] + sums.tails[growth + 1, last] - sums.tails[1, 1]
    gain -= sums.generation[last] - sums.generation[first]
    gain -= sums.fluency[last] - sums.fluency[first]
    if move[SPURIOUS] != cepts[0, SOURCES]:
        translation, binomial = generation(tables, piece, cepts[0, WORD], move[SPURIOUS])
        gain += translation + binomial - sums.generation[1]
    # The most that the next word can gain. Those after it seldom gain enough to matter.
    hope = sums.fluency[last] - sums.fluency[last + 1]
    for index in range(count):
        word, sources = move[CEPTS + 2 * index], move[CEPTS + 2 * index + 1]
        translation, fertility = generation(tables, piece, word, sources)
        gain += translation + fertility + distortion(piece, sources, first + index, length)
    state = sums.states[first]
    for index in range(count):
        if gain + hope <= to_beat:
            return IMPOSSIBLE
        score, state = fluency(tables, piece, state, move[CEPTS + 2 * index])
        gain += score
    for row in range(last, len(cepts)):
        if state == sums.states[row]:  # from here on, nothing changes
            break
        old = sums.fluency[row + 1] - sums.fluency[row]
        if gain - old <= to_beat:
            return IMPOSSIBLE
        score, state = fluency(tables, piece, state, cepts[row, WORD])
        gain += score - old
    return float(gain)


@query
def _anchors_hold(piece: Piece, cepts: Cepts) -> bool:
    """Whether each anchor follows exactly the source words that it follows in the source."""
    done = 0
    for row in range(1, len(cepts)):
        sources = cepts[row, SOURCES]
        if sources & piece.anchors and done != (sources - 1) & ~cepts[0, SOURCES]:
            return False
        done |= sources
    return True
