"""Close matches: the lines of a text that few word edits turn into a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
lazy from rapidfuzz.distance.Levenshtein import normalized_similarity, opcodes

from engine.core.arrays import Floats, Ids, Offsets
from engine.core.kernels import kernel
from engine.corpus.sentences import Sentences
from engine.corpus.text.token import Token

type Span = tuple[int, int]


class Difference(NamedTuple):
    """Characters that differ. Where one text has nothing in their place, its span is empty."""

    asked: Span
    found: Span


def closest_lines(
    text: Sentences, tokens: Sequence[str], count: int, least: float
) -> list[tuple[float, int]]:
    """(similarity, line), best first, and of equals the later first.

    Similarity is 1 - edits / the longer length, where an edit adds, drops or changes one token.
    """
    words = text.vocabulary.encode(tokens)
    # Slot 0 serves every word that the sentence lacks.
    distinct, repeats = np.unique(words[words > 0], return_counts=True)
    slots = np.zeros(len(text.vocabulary), np.int32)
    slots[distinct] = np.arange(1, len(distinct) + 1)
    ceilings = np.zeros(len(text), np.float32)
    wanted = np.append(0, repeats).astype(np.int32)
    _bound(text.words, text.offsets, slots, wanted, len(words), least, ceilings)

    lines = np.flatnonzero(ceilings)[::-1]
    best: list[tuple[float, int]] = []
    asked = words.tolist()
    for line in lines[np.argsort(-ceilings[lines], kind="stable")].tolist():
        if len(best) == count and (ceilings[line], line) < (np.float32(best[-1][0]), best[-1][1]):
            break
        similarity = normalized_similarity(asked, text[line].tolist())
        if similarity >= least - 1e-9:
            best = sorted([*best, (similarity, line)], reverse=True)[:count]
    return best


@kernel
def _bound(
    words: Ids, offsets: Offsets, slots: Ids, wanted: Ids, length: int, least: float,
    ceilings: Floats,
) -> None:  # fmt: skip
    """No line is more similar than its share of common words, whatever their order."""
    left = wanted.copy()
    for line in range(len(ceilings)):
        own = offsets[line + 1] - offsets[line]
        needed = least * max(own, length) - 1e-6
        if min(own, length) >= needed and own:
            common = 0
            for place in range(offsets[line], offsets[line + 1]):
                slot = slots[words[place]]
                common += left[slot] > 0
                left[slot] -= 1
            for slot in range(len(left)):
                left[slot] = wanted[slot]
            if common >= needed:
                ceilings[line] = common / max(own, length)


def differences(
    asked: str, asked_tokens: Sequence[Token], found: str, found_tokens: Sequence[Token]
) -> list[Difference]:
    """Word by word as written, so that a capital or an accent shows too."""
    ours, theirs = (sorted({token[1:] for token in row}) for row in (asked_tokens, found_tokens))
    edits = opcodes([asked[a:b] for a, b in ours], [found[a:b] for a, b in theirs])
    return [
        Difference(_joined(ours, e.src_start, e.src_end), _joined(theirs, e.dest_start, e.dest_end))
        for e in edits
        if e.tag != "equal"
    ]


def _joined(spans: Sequence[Span], first: int, last: int) -> Span:
    if first < last:
        return spans[first][0], spans[last - 1][1]
    at = spans[first - 1][1] if first else 0
    return at, at
