"""What is shown of a model after one pass. Call these on a worker."""

from typing import NamedTuple

import numpy as np

from engine.align.model import AlignmentModel
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.project.project import Project
from workbench.pages.alignments import best_translations, posterior_matrix
from workbench.pages.train.watched_words import TRANSLATIONS, WORDS
from workbench.widgets.heatmap_painter import Matrix
from workbench.window.requests import Word

SAMPLE_LENGTH = 8
SAMPLES = 100


class Snapshot(NamedTuple):
    model: AlignmentModel
    words: list[str]
    translations: list[list[tuple[str, float]]]
    line: int | None
    matrix: Matrix | None


def sample_line(pairs: ParallelCorpus, turn: int) -> int:
    """A pair that is short enough to read at a glance, and made of everyday words."""
    frequencies = pairs.target.frequencies

    def oddness(line: int) -> tuple[int, int]:
        names = sum(not word.islower() for word in pairs.target.tokens(line)[:-1])
        return names, -int(frequencies[pairs.target[line]].min())

    source, target = pairs.source.lengths, pairs.target.lengths
    misfit = abs(source - SAMPLE_LENGTH) + abs(target - SAMPLE_LENGTH)
    lines = np.flatnonzero(source * target)
    short: list[int] = lines[np.argsort(misfit[lines], kind="stable")[:SAMPLES]].tolist()
    return sorted(short, key=oddness)[turn % len(short)]


def take_snapshot(
    project: Project, model: AlignmentModel, words: list[str] | None, turn: int
) -> Snapshot:
    pairs, preparer = project["corpus"].pairs, project["corpus"].source
    words = words or words_worth_watching(pairs.source)
    known = (w if w in preparer.vocabulary else w.lower() for w in words)
    translations = [best_translations(model, Word(word), TRANSLATIONS) for word in known]
    if not len(pairs):  # the table was imported
        return Snapshot(model, words, translations, None, None)
    line = sample_line(pairs, turn)
    source, target = pairs.source.tokens(line), pairs.target.tokens(line)
    matrix = posterior_matrix(model, source, target, "forward")
    return Snapshot(model, words, translations, line, matrix)


def words_worth_watching(side: Sentences) -> list[str]:
    """Frequent, but past the articles and pronouns that head the list."""
    ranked = side.vocabulary.decode(np.argsort(-side.frequencies[1:], kind="stable")[:400] + 1)
    words = [word for word in ranked[60:] if word.isalpha()]
    long_words = [word for word in words if len(word) > 5]
    return list(dict.fromkeys([*long_words[::3], *words, *ranked]))[:WORDS]
