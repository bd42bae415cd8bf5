"""Which pairs are unfit for training, and why."""

from collections.abc import Collection

import numpy as np

from engine.core.arrays import Flags
from engine.core.errors import MotamotError
from engine.corpus.bitext import Bitext
from engine.corpus.sentences import ParallelCorpus

WILD_RATIO = 3
REASONS = {
    "empty": "One side has no text.",
    "too long": "One side has more tokens than the length limit.",
    "length ratio": f"One side is over {WILD_RATIO} times as long as is usual beside the other.",
    "untranslated": "Both sides have the same text.",
}
ALWAYS = ("empty", "too long")  # the others may be sound pairs, so the user decides
OPTIONAL = tuple(reason for reason in REASONS if reason not in ALWAYS)


def unfit_pairs(
    bitext: Bitext | None,
    corpus: ParallelCorpus,
    max_length: int,
    further: Collection[str] = OPTIONAL,
) -> dict[str, Flags]:
    """The lines for each reason that always holds, and for each further one. No line has two."""
    for reason in set(further) - REASONS.keys():
        raise MotamotError(
            f"{reason!r} is no reason to leave a pair out.", f"Choose from {', '.join(OPTIONAL)}."
        )
    source, target = corpus.source.lengths, corpus.target.lengths
    found = {"empty": (source == 0) | (target == 0)}
    found["too long"] = np.maximum(source, target) > max_length
    if "length ratio" in further:
        ratios = np.log((source + 2) / (target + 2))  # the 2 spares "Oui ." its wordy rendering
        usual = np.median(ratios[~found["empty"]]) if not found["empty"].all() else 0
        found["length ratio"] = np.abs(ratios - usual) > np.log(WILD_RATIO)
    if "untranslated" in further and bitext:
        found["untranslated"] = np.array(
            list(map(_is_copy, bitext.source, bitext.target, strict=True))
        )
    taken = np.zeros(len(corpus), bool)
    for reason, lines in found.items():
        found[reason], taken = lines & ~taken, taken | lines
    return found


def _is_copy(source: str, target: str) -> bool:
    """Numbers and signs alone need no translation."""
    same = len(source) == len(target) and source.lower() == target.lower()
    return same and any(map(str.isalpha, source))
