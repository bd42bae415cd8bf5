"""What must hold between the results of stages, checked when each is first used.

A record checks its own arrays. But kernels index one record by another's numbers, and a file
could hold records that were never made together. Parameters name stages, as a stage's do.
"""

from collections.abc import Callable

import numpy as np

from engine.align.aligners.ibm3 import Model3
from engine.align.aligning import Alignment
from engine.align.ibm1 import Model1
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import Vocabulary
from engine.decode.beam.system import System
from engine.lm.classes import ClassModel
from engine.lm.model import LanguageModel
from engine.project.stages.corpus import PreparedCorpus
from engine.units.table import UnitTable
from engine.units.tuples import TupleModel


def _corpus(value: PreparedCorpus) -> bool:
    sides = (value.source, value.pairs.source), (value.target, value.pairs.target)
    return all(preparer.vocabulary.words == text.vocabulary.words for preparer, text in sides)


def _has_the_words(value: Model1 | Model3 | UnitTable, corpus: PreparedCorpus) -> bool:
    same_source = value.source_words.words == corpus.source.vocabulary.words
    return same_source and value.target_words.words == corpus.target.vocabulary.words


def _tuples(value: TupleModel, corpus: PreparedCorpus) -> bool:
    return _has_the_words(value.table, corpus)


def _alignment(value: Alignment, corpus: PreparedCorpus) -> bool:
    links, pairs = value.links, corpus.pairs
    if len(links) != len(pairs):
        return False
    linked = np.flatnonzero(np.diff(links.offsets))
    return all(
        (np.maximum.reduceat(positions, links.offsets[linked]) < text.lengths[linked]).all()
        for positions, text in ((links.source, pairs.source), (links.target, pairs.target))
    )


def _language_text(value: Sentences, corpus: PreparedCorpus) -> bool:
    known = corpus.target.vocabulary.words
    return value.vocabulary.words[: len(known)] == known and len(value) >= len(corpus.pairs)


def _bigram(value: LanguageModel, language_text: Sentences) -> bool:
    return value.size == len(language_text.vocabulary)


def _language_model(value: LanguageModel, language_words: Vocabulary) -> bool:
    return value.size == len(language_words)


def _class_model(value: ClassModel, language_text: Sentences) -> bool:
    return len(value.classes) == len(language_text.vocabulary)


def _system(value: System) -> bool:
    return not value.unfolded or len(value.unfolded.symbols) == len(value.table.text)


FITS: dict[str, Callable[..., bool]] = {
    "corpus": _corpus,
    "model1": _has_the_words,
    "model3": _has_the_words,
    "word_units": _has_the_words,
    "phrases": _has_the_words,
    "tuples": _tuples,
    "alignment": _alignment,
    "language_text": _language_text,
    "bigram": _bigram,
    "language_model": _language_model,
    "class_model": _class_model,
    "phrase_system": _system,
    "tuple_system": _system,
}
