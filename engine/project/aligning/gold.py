"""Gold links that a project keeps among its edits.

They are filed under their pair's words, not its line. So they follow the pair when the corpus
changes, wait unseen while it is absent, and never land on another.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from engine.core.arrays import PIECE, Array, offsets_of
from engine.core.errors import MotamotError
from engine.core.shards import cut_shards
from engine.corpus.read import Source
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.text.conventions import looks_tokenized
from engine.evaluate.alignment_error import Gold, GoldPair, fitted
from engine.evaluate.gold_links import read_gold
from engine.project.project import Project
from engine.project.storage.edits import Edits

KIND = "gold"


def key_of(source: Sequence[str], target: Sequence[str], copy: int = 0) -> str:
    """`copy` tells equal pairs apart. Case is left out, as truecasing varies with the corpus."""
    return f"{' '.join(source)}\t{' '.join(target)}\t{copy}".casefold()


class PairKeys:
    """From the lines of a corpus to their keys, and back."""

    def __init__(self, corpus: ParallelCorpus) -> None:
        self._corpus = corpus
        self._sums = _hash_sums(corpus.source) + _hash_sums(corpus.target)

    def of_lines(self, lines: Collection[int]) -> dict[int, str]:
        found = self._with_sums(self._sums[list(lines)])
        return {line: found[line] for line in lines}

    def lines_of(self, keys: Collection[str]) -> dict[str, int]:
        """Of those keys whose pair is in the corpus."""
        sums = [np.array([*map(hash, key.split()[:-1])], np.int64).sum() for key in keys]
        found = self._with_sums(np.array(sums, np.int64))
        return {key: line for line, key in found.items() if key in keys}

    def _with_sums(self, sums: Array) -> dict[int, str]:
        """Equal pairs have equal sums, so that only a few lines need be spelled out."""
        copies: dict[str, int] = defaultdict(int)
        keys = {}
        for line in np.flatnonzero(np.isin(self._sums, sums)).tolist():
            tokens = self._corpus.source.tokens(line), self._corpus.target.tokens(line)
            first = key_of(*tokens)
            keys[line] = key_of(*tokens, copies[first])
            copies[first] += 1
        return keys


def _hash_sums(side: Sentences) -> Array:
    hashes = np.array([hash(word.casefold()) for word in side.vocabulary.words], np.int64)
    sums = np.zeros(len(side), np.int64)
    for first, stop in cut_shards(side.lengths, PIECE):
        part = side.part(first, stop)
        sums[first:stop] = np.diff(offsets_of(hashes[part.words])[part.offsets])
    return sums


def read_labels(edits: Edits) -> dict[str, GoldPair]:
    return {
        key: GoldPair(*(frozenset((i, j) for i, j in links) for links in pair))
        for key, pair in edits.all(KIND).items()
    }


def write_labels(edits: Edits, changes: Mapping[str, GoldPair | None]) -> None:
    """None forgets a pair's links."""
    put = {key: [*map(sorted, pair)] for key, pair in changes.items() if pair is not None}
    edits.change(KIND, put, changes.keys() - put.keys())


def by_line(labels: Mapping[str, GoldPair], lines: Mapping[str, int]) -> Gold:
    """A pair that has no link yet is not labelled, as in a file."""
    return {lines[key]: pair for key, pair in labels.items() if key in lines and any(pair)}


def stored_gold(project: Project) -> Gold:
    """The project's gold links, by the lines of its present corpus."""
    labels = read_labels(project.edits)
    return by_line(labels, PairKeys(project["corpus"].pairs).lines_of(labels)) if labels else {}


def gold_for(project: Project, path: Source) -> Gold:
    """The links of a file, checked against the project's tokens."""
    gold, pairs = read_gold(path), project["corpus"].pairs
    if not project.settings.tokenized and project["bitext"] and max(gold) < len(pairs):
        _check_tokens(project, gold)
    return fitted(gold, pairs)


def _check_tokens(project: Project, lines: Iterable[int]) -> None:
    """Links made for tokenized text would slip, unnoticed, where the project splits it again."""
    bitext, pairs, lines = project["bitext"], project["corpus"].pairs, list(lines)
    for texts, side in (bitext.source, pairs.source), (bitext.target, pairs.target):
        slipped = [line for line in lines if len(texts[line].split()) != len(side[line])]
        if slipped and looks_tokenized([texts[line] for line in lines]):
            raise MotamotError(
                f"The labelled pairs are already tokenized, but the project splits pair"
                f" {slipped[0] + 1:,} again, so the links would join the wrong words.",
                "Tokenize the rest of the corpus alike, or set it all as tokenized.",
            )
