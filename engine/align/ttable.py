"""t(f | e) as "e f probability" lines. A table that is read is turned round by Bayes' rule."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.align.ibm1 import SMALLEST, Model1
from engine.align.table import TranslationTable
from engine.core.arrays import Array, offsets_of
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.sentences import Sentences
from engine.corpus.spelling import Columns, Texts, spelled_lines
from engine.corpus.vocabulary import NULL, Vocabulary

LINES_AT_ONCE = 10_000
UNSEEN_COUNT = 0.1  # for a target word that the text lacks
_LIKE_NULL = re.compile("NULL_*")
_REMEDY = "Write each line as: target word (or NULL), source word, probability."


class _Entries(NamedTuple):
    targets: Array
    sources: Array
    probabilities: Array


def ttable_lines(model: Model1, cutoff: float = 0) -> Iterator[str]:
    """The lines of each target word together."""
    table = model.table().pruned(cutoff).transposed()
    targets = Texts.of(_spelled(model.target_words))
    sources = Texts.of(model.source_words.words)

    def columns(entries: slice) -> Columns:
        rows = np.searchsorted(table.offsets, np.arange(entries.start, entries.stop), "right") - 1
        probabilities = Texts.of_numbers(table.probabilities[entries], 7)
        return targets.take(rows), " ", sources.take(table.given[entries]), " ", probabilities

    return spelled_lines(len(table), columns)


def read_ttable(lines: Sequence[str], text: Sentences, name: str = "the table") -> Job[Model1]:
    """The model, whose target words begin with those of `text`. Its P(e) comes from that text."""
    sources: dict[str, int] = {}
    targets = {word: number for number, word in enumerate(_spelled(text.vocabulary))}
    start = _after_title(lines)
    parts = []
    for first in range(start, len(lines), LINES_AT_ONCE):
        given, generated, probabilities = _columns(
            lines[first : first + LINES_AT_ONCE], first, name
        )
        target_ids = [targets.setdefault(word, len(targets)) for word in given]
        source_ids = [sources.setdefault(word, len(sources) + 1) for word in generated]
        parts.append(
            (np.array(target_ids, np.int32), np.array(source_ids, np.int32), probabilities)
        )
        yield Progress("Reading the table", first, len(lines))
    if not parts:
        raise MotamotError(f"There is no “e f probability” line in {name}.", _REMEDY)
    entries = _Entries(*map(np.concatenate, zip(*parts, strict=True)))
    source_words = Vocabulary().extended(list(sources))
    target_words = text.vocabulary.extended(
        [word[:-1] if _LIKE_NULL.fullmatch(word) else word for word in list(targets)[1:]]
    )

    counts = np.bincount(text.words, minlength=len(target_words))
    as_targets = counts[np.unique(entries.targets)].sum()
    as_sources = counts[text.vocabulary.encode(filter(text.vocabulary.__contains__, sources))].sum()
    if as_sources > 1.5 * as_targets or not as_targets:
        raise MotamotError(
            f"The text is not in the language of the first column of {name}.",
            "Give target-language text, and a table with the target word first.",
        )
    forward = _by_source(entries, len(source_words), len(target_words))
    yield Progress("Turning the table round")
    reverse = _turned_round(forward, counts + UNSEEN_COUNT)
    return Model1(source_words, target_words, (), forward, reverse, NULL in entries.targets)


def _spelled(words: Vocabulary) -> list[str]:
    """NULL is the empty word, so a real word that is spelled like it gets an underscore."""
    return ["NULL", *(f"{w}_" if _LIKE_NULL.fullmatch(w) else w for w in words.words[1:])]


def _after_title(lines: Sequence[str]) -> int:
    """The first line that ends in a number. What comes above it is a title or a header."""
    for number, line in enumerate(lines):
        if len(fields := line.split()) > 2 and fields[-1].lstrip("-.")[:1].isdigit():
            return number
    return len(lines)


def _columns(lines: Sequence[str], first: int, name: str) -> tuple[list[str], list[str], Array]:
    rows = list(filter(None, map(str.split, lines)))
    try:
        probabilities = np.array([float(number) for _, _, number in rows], np.float32)
        if ((probabilities >= 0) & (probabilities <= 1.0001)).all():
            return [row[0] for row in rows], [row[1] for row in rows], probabilities
    except ValueError:
        pass
    for offset, line in enumerate(lines if len(lines) > 1 else ()):
        _columns([line], first + offset, name)  # fails at the faulty one
    cause = f"Line {first + 1:,} of {name}, {lines[0][:60]!r}, is not “e f probability”."
    raise MotamotError(cause, _REMEDY)


def _by_source(entries: _Entries, source_count: int, target_count: int) -> TranslationTable:
    """Of a pair that is listed twice, the first line counts."""
    pairs = entries.sources.astype(np.int64) * target_count + entries.targets
    _, order = np.unique(pairs, return_index=True)
    return TranslationTable(
        offsets_of(np.bincount(entries.sources[order], minlength=source_count)),
        entries.targets[order],
        np.maximum(entries.probabilities[order], np.float32(SMALLEST)),
    )


def _turned_round(forward: TranslationTable, counts: Array) -> TranslationTable:
    """t(e | f) = t(f | e) P(e) / Σ_e t(f | e) P(e) over the real words, and t(e | NULL) = P(e)."""
    # NULL's row, which is empty so far, gets t(NULL | e) = 1 for every e.
    offsets = np.append(0, forward.offsets[1:] + len(counts))
    targets = np.append(np.arange(len(counts), dtype=np.int32), forward.given)
    joint = np.append(np.ones(len(counts)), forward.probabilities) * counts[targets]
    joint[targets == NULL] = 0
    rows = np.repeat(np.arange(forward.rows), np.diff(offsets))
    posteriors = joint / np.maximum(np.bincount(rows, joint), SMALLEST)[rows]
    table = TranslationTable(offsets, targets, posteriors.astype(np.float32))
    return table.pruned(SMALLEST).transposed(len(counts))
