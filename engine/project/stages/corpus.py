"""From the user's text to the integer corpus that every model trains on."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Flags
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.cleaning import unfit_pairs
from engine.corpus.sentences import ParallelCorpus
from engine.corpus.text.prepare import prepare
from engine.corpus.text.preparer import Preparer
from engine.project.training.stage import stage


@dataclass(frozen=True, eq=False)
class PreparedCorpus:
    """Every pair as tokens, and the one way in which each side's text becomes tokens."""

    pairs: ParallelCorpus
    source: Preparer
    target: Preparer


@stage("Tokenizing")
def corpus(
    bitext: Bitext, source_language: str | None, target_language: str | None, tokenized: bool
) -> Job[PreparedCorpus]:
    source_language = source_language or bitext.source_language
    target_language = target_language or bitext.target_language
    sources, source = yield from prepare(bitext.source, source_language, tokenized)
    targets, target = yield from prepare(bitext.target, target_language, tokenized)
    return PreparedCorpus(ParallelCorpus(sources, targets), source, target)


@stage("Pairs left out")
def left_out(
    bitext: Bitext | None, corpus: PreparedCorpus, max_length: int, leave_out: tuple[str, ...]
) -> dict[str, Flags]:
    return unfit_pairs(bitext, corpus.pairs, max_length, leave_out)


@stage("Training pairs")
def training(corpus: PreparedCorpus, left_out: dict[str, Flags]) -> ParallelCorpus:
    unfit = np.logical_or.reduce(list(left_out.values()))
    if unfit.all():
        raise MotamotError(
            "No pair is left to train on: each is empty, too long or otherwise left out.",
            "Give a corpus with one sentence and its translation on each line.",
        )
    return corpus.pairs.blanked(unfit)


@stage("Size limit")
def limit(size_limit: float) -> int:
    """The most entries of a table or an n-gram model."""
    return round(size_limit * 1_000_000)
