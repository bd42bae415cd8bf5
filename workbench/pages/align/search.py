"""Finding pairs by their words. Call these on a worker."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.corpus.sentences import Sentences
from engine.project.project import Project
from workbench.pages.align.choice import Choice
from workbench.pages.alignments import best_translations
from workbench.window.requests import Word

TRANSLATIONS = 5


class Found(NamedTuple):
    side: int
    lines: Array | None  # None for all of them
    translations: Sequence[tuple[str, float]]


def side_of(project: Project, side: int) -> Sentences:
    pairs = project["corpus"].pairs
    sentences: Sentences = (pairs.source, pairs.target)[side]
    return sentences


def words_of(project: Project, query: str, side: int) -> list[str]:
    """As typed if the corpus has them so, or else as it would spell them."""
    corpus, words = project["corpus"], query.split()
    if not all(word in side_of(project, side).vocabulary for word in words):
        words = (corpus.source, corpus.target)[side].words([query], raw=True)[0]
    return words


def lines_with(sentences: Sentences, words: Sequence[str]) -> Array:
    if not words:
        return np.arange(len(sentences))
    return reduce(partial(np.intersect1d, assume_unique=True), map(sentences.lines_with, words))


def search(choice: Choice, query: str, side: int) -> Found:
    """The pairs with all the words of the query: on this side, or else on the other."""
    if not query.strip():
        return Found(side, None, [])
    for tried in (side, 1 - side):
        sentences, words = side_of(choice.project, tried), words_of(choice.project, query, tried)
        if words and all(word in sentences.vocabulary for word in words):
            best = best_translations(choice.models[0].model, Word(words[0], tried), TRANSLATIONS)
            return Found(tried, lines_with(sentences, words), best if len(words) == 1 else [])
    return Found(side, np.arange(0), [])
