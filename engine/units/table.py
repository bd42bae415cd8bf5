"""The table of translation units, whether they are phrase pairs, tuples or words."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Array, Ids, Offsets, offsets_of
from engine.core.checks import check_array, check_offsets, check_range, require
from engine.core.scratch import Paged
from engine.corpus.vocabulary import Vocabulary
from engine.units.orientation import ORIENTATIONS
from engine.units.trie import Trie

# The columns that tables may have. Probabilities are natural logarithms.
DIRECT = "p(target | source)"
INVERSE = "p(source | target)"
LEXICAL_DIRECT = "Lexical weight (target | source)"
LEXICAL_INVERSE = "Lexical weight (source | target)"
MODEL1_DIRECT = "Model 1 (target | source)"
MODEL1_INVERSE = "Model 1 (source | target)"
RARITY = "Rare units"
UNLINKED_SOURCE = "Unlinked source words"
UNLINKED_TARGET = "Unlinked target words"
EMBEDDED = "Embedded words"
TUPLES = "Tuples"  # in a unit of the tuple decoder
DROPPED = "Dropped words"
INSERTED = "Inserted words"
PROBABILITIES = (DIRECT, INVERSE, LEXICAL_DIRECT, LEXICAL_INVERSE, MODEL1_DIRECT, MODEL1_INVERSE)


@dataclass(frozen=True, eq=False)
class UnitTable:
    """The units of each source phrase lie together, the most promising first."""

    source_words: Vocabulary
    target_words: Vocabulary
    sources: Trie
    offsets: Offsets  # [source phrase + 1]
    text: Paged[Ids]  # target words; a unit's are a stretch of them
    firsts: Ids  # [unit]
    lengths: Array  # [unit], uint8
    counts: Ids  # [unit]: how often it was extracted
    columns: tuple[str, ...]
    scores: Array  # [unit, column]; float16, as it is most of a project file
    orientations: Array  # [unit, 2 * orientation], float16; no columns without a reordering model

    def __len__(self) -> int:
        return len(self.firsts)

    def target(self, unit: int) -> list[str]:
        first = int(self.firsts[unit])
        return self.target_words.decode(self.text[first : first + int(self.lengths[unit])])

    def places(self, units: Array | slice) -> tuple[Offsets, Offsets]:
        """Where in `text` the words of these units lie, and the offsets of each unit's."""
        lengths = self.lengths[units]
        offsets = offsets_of(lengths)
        return np.repeat(self.firsts[units] - offsets[:-1], lengths) + np.arange(
            offsets[-1]
        ), offsets

    def source(self, unit: int) -> list[str]:
        phrase = int(np.searchsorted(self.offsets, unit, side="right")) - 1
        return [self.source_words.words[word] for word in self.sources.spell(phrase)]

    def check(self) -> None:
        check_array(self.text, np.int32)
        check_range(self.text, 1, len(self.target_words))
        check_range(self.sources.keys & 0xFFFFFFFF, 0, len(self.source_words))
        check_offsets(self.offsets, len(self), len(self.sources))
        for array, dtype in (
            (self.firsts, np.int32),
            (self.lengths, np.uint8),
            (self.counts, np.int32),
        ):
            check_array(array, dtype, len(self))
        check_range(self.firsts, 0, len(self.text) + 1)
        check_range(self.firsts + self.lengths, 0, len(self.text) + 1)
        width = 2 * len(ORIENTATIONS) if self.orientations.size else 0
        for matrix, columns in (self.scores, len(self.columns)), (self.orientations, width):
            require(matrix.dtype == np.float16, "scores of the wrong type")
            require(
                matrix.shape == (len(self), columns) or not len(self), "scores of the wrong size"
            )
            # Read as bits, which is far quicker: the highest exponent marks infinity and NaN.
            bits = matrix.view(np.uint16)
            require(bits.max(initial=0) < 0xFC00, "a score that is no number")
            require(bits.view(np.int16).max(initial=0) < 0x7C00, "a score that is no number")


def by_promise(rows: Array, promise: Array) -> Array:
    """The order that sorts by row, and within a row from the highest promise down."""
    steps = np.clip(2.0**31 - promise.astype(np.float64) * 2**16, 0, 2**32 - 1).astype(np.int64)
    return np.argsort(rows.astype(np.int64) << 32 | steps, kind="stable")
