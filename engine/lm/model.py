"""An n-gram model as an automaton on integers: state in, word, state out.

The whole model is one table of cells (key, weight, next state). A state is the cell that
heads a context's row, and the words seen after that context are hashed into the cells
right behind it. So a search that tries many words from one state stays in the cache.

    head   key = HEAD - buckets   weight = log backoff       next = the shorter context
    word   key = the word         weight = log probability   next = the state after it
    free   key = FREE

The empty context comes first. It has a cell for each word in order, then one for unknown words.
"""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats, Ids
from engine.core.checks import check_array, check_range, require
from engine.core.kernels import inline, kernel

END = 0  # the word that ends a sentence; as a context, it is the start of the next
EMPTY = 0  # the state that remembers nothing

KEY, WEIGHT, NEXT = range(3)
FREE, HEAD = -1, -2

# A helper that LLVM writes out in place, with no reference counting on its arrays.
query = kernel(_nrt=False, forceinline=True)


@dataclass(frozen=True, eq=False)
class LanguageModel:
    table: Ids  # [cell, 3]; a weight is the bits of a float32
    order: int

    @property
    def size(self) -> int:
        """Words are 1 to size - 1. Any other number but END is an unknown word."""
        return HEAD - int(self.table[EMPTY, KEY])

    @property
    def start(self) -> int:
        """The state at the start of a sentence."""
        return int(self.table[1 + END, NEXT])

    def walk(self, words: Ids, state: int) -> tuple[Floats, Ids]:
        """The log probability of each word in turn, and the state after each."""
        scores, states = np.empty(len(words), np.float32), np.empty(len(words), np.int32)
        _walk(self.table, state, np.asarray(words, np.int32), scores, states)
        return scores, states

    def sentence_score(self, words: Ids) -> float:
        """The log probability of a whole sentence, its end included."""
        return float(self.walk(np.append(words, END), self.start)[0].sum(dtype=np.float64))

    def distribution(self, state: int) -> Floats:
        """The log probability of END, of each word and, last, of an unknown word."""
        scores = np.empty(self.size + 1, np.float32)
        _try_each(self.table, state, scores)
        return scores

    def check(self) -> None:
        check_array(self.table, np.int32, None, 3)
        cells = len(self.table)
        require(cells and self.order > 0 and 0 < self.size < cells - 2, "an empty language model")
        require(self.order < 1000, "an order out of range")
        keys, following = self.table[:, KEY], self.table[:, NEXT]
        is_head = keys <= HEAD
        heads = np.flatnonzero(is_head)
        check_range(keys, HEAD - cells, self.size + 1)
        check_range(following, 0, cells)
        require(keys[-1] == FREE and (heads + (HEAD - keys[heads]) < cells).all(), "an open row")
        require(heads[-1] < cells - 1 and is_head[following].all(), "a state that does not exist")
        require((following[heads[1:]] < heads[1:]).all(), "contexts that back off in a circle")
        require(np.isfinite(self.table[:, WEIGHT].view(np.float32)).all(), "an endless weight")


@inline
def home(state: int, buckets: int, word: int) -> int:
    """The cell where the search for a word in a state's row begins (Fibonacci hashing)."""
    return state + 1 + (((word * 2654435761) & 0xFFFFFFFF) * buckets >> 32)


@query
def find_cell(table: Ids, state: int, word: int) -> int:
    """The word's cell in the row of a state other than EMPTY, or 0 if it has none."""
    # Unsigned, to spare numba's handling of negative indices.
    cell = np.uint32(home(state, HEAD - table[np.uint32(state), KEY], word))
    while table[cell, KEY] > FREE:
        if table[cell, KEY] == word:
            return int(cell)
        cell = np.uint32(cell + 1)
    return 0


@query
def advance(table: Ids, state: int, word: int) -> tuple[np.float32, np.int32]:
    """log P(word | state), and the shortest state that still decides all later scores."""
    backoff = np.float32(0)
    row = np.uint32(state)
    while row != EMPTY:
        cell = np.uint32(find_cell(table, int(row), word))
        if cell:
            break
        backoff += np.int32(table[row, WEIGHT]).view(np.float32)
        row = np.uint32(table[row, NEXT])
    else:
        size = HEAD - table[EMPTY, KEY]
        cell = np.uint32(1 + (word if 0 <= word < size else size))
    return backoff + np.int32(table[cell, WEIGHT]).view(np.float32), table[cell, NEXT]


@kernel
def _walk(table: Ids, state: int, words: Ids, scores: Floats, states: Ids) -> None:
    for place in range(len(words)):
        scores[place], states[place] = advance(table, state, words[place])
        state = states[place]


@kernel
def _try_each(table: Ids, state: int, scores: Floats) -> None:
    for word in range(len(scores)):
        scores[word] = advance(table, state, word)[0]
