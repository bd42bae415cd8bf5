"""Dev and test parts that training has never seen, and a check of those made elsewhere."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Flags
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.bitext import Bitext
from engine.corpus.lines import Lines

USUAL_SIZE = 1_000
CHUNK = 1_000
# What is no part of a word. Deleting the ASCII as bytes is many times as fast as by a pattern.
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")
_OTHER_MARKS = re.compile(
    "[¡«»¿\u2010-\u2029。，、！？：；\x85\xa0\u2000-\u200a\u202f\u205f\u3000]"
)


class Split(NamedTuple):
    train: Bitext
    dev: Bitext
    test: Bitext


def split_corpus(
    bitext: Bitext, dev: int | None = None, test: int | None = None, seed: int = 0
) -> Job[Split]:
    """Three parts with no sentence in common, on either side, up to case and punctuation.

    Dev and test get 1,000 pairs each by default, or a twentieth of a smaller corpus.
    """
    usual = min(USUAL_SIZE, max(len(bitext) // 20, 1))
    room = [usual if size is None else size for size in (dev, test)]
    wanted = sum(room)
    families = yield from _families(bitext)
    sizes = np.bincount(families)
    blank = ~np.array([bool(s and t) for s, t in zip(bitext.source, bitext.target, strict=True)])
    # A large family is boilerplate, which would swamp a test and which training needs.
    fit = sizes <= max(min(10, max(room)), np.median(sizes))
    fit[families[blank]] = False
    parts, smallest = np.zeros(len(sizes), np.int8), int(sizes.min(initial=len(families)))
    for family in np.random.default_rng(seed).permutation(np.flatnonzero(fit)):
        if max(room) <= 0:
            break
        part = int(room[1] > room[0])
        if sizes[family] <= max(room[part], smallest):
            parts[family] = part + 1
            room[part] -= int(sizes[family])
    lines = parts[families]
    if sum(room) > wanted / 10 or not np.any((lines == 0) & ~blank):
        raise MotamotError(
            f"{bitext.name} has too few different sentences to set {wanted:,} pairs aside.",
            "Ask for smaller dev and test parts, or add pairs.",
        )
    names = bitext.name, f"{bitext.name}, dev", f"{bitext.name}, test"
    return Split(*(replace(chosen(bitext, lines == n), name=name) for n, name in enumerate(names)))


def chosen(bitext: Bitext, lines: Flags) -> Bitext:
    """Only the flagged pairs."""
    source, target = (Lines.of(compress(s, lines.tolist())) for s in (bitext.source, bitext.target))
    return replace(bitext, source=source, target=target)


def overlap(training: Bitext, test: Bitext) -> Job[Flags]:
    """The test pairs whose source or target sentence is in the training text too."""
    seen = np.zeros(len(test), bool)
    for known, tested in ((training.source, test.source), (training.target, test.target)):
        keys = list(_keys(tested))
        unseen = set(keys) - {""}
        for start in range(0, len(known), CHUNK):
            unseen.difference_update(_keys(known[start : start + CHUNK]))
            yield Progress("Comparing with the training text", start, len(known))
        seen |= np.array([bool(key) and key not in unseen for key in keys], bool)
    return seen


def overlap_warning(training: Bitext, test: Bitext, role: str = "test") -> Job[str | None]:
    count = int((yield from overlap(training, test)).sum())
    if not count:
        return None
    return (
        f"{count:,} of the {len(test):,} {role} pairs ({count / len(test):.1%}) share a sentence "
        "with the training text, so scores on them will be too high."
    )


def _keys(sentences: Sequence[str]) -> Iterable[str]:
    data = "\n".join(sentences).casefold().encode().translate(None, _ASCII_MARKS)
    keys = _OTHER_MARKS.sub("", data.decode()).split("\n")
    return (key or text for key, text in zip(keys, sentences, strict=False))


def _families(bitext: Bitext) -> Job[Array]:
    """A number for each pair, which it shares with all pairs that a sentence links it to."""
    parents = list(range(len(bitext)))

    def root(line: int) -> int:
        while parents[line] != line:
            parents[line] = line = parents[parents[line]]
        return line

    for side in (bitext.source, bitext.target):
        first_lines: dict[str, int] = {}
        for start in range(0, len(side), CHUNK):
            for line, key in enumerate(_keys(side[start : start + CHUNK]), start):
                if key and (first := first_lines.setdefault(key, line)) != line:
                    parents[root(line)] = root(first)
            yield Progress("Finding repeated sentences", start, len(side))
    return np.unique([root(line) for line in range(len(parents))], return_inverse=True)[1]
