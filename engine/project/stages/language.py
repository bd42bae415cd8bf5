"""The stages that learn what the target language looks like."""

from engine.core.jobs import Job
from engine.corpus.lines import Lines
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.text.extending import extended
from engine.corpus.vocabulary import Vocabulary
from engine.lm.classes import ClassModel, train_class_model
from engine.lm.estimate import dirichlet, kneser_ney
from engine.lm.listing import ListedModel, pack_listed
from engine.lm.model import LanguageModel
from engine.project.stages.corpus import PreparedCorpus
from engine.project.training.stage import stage


@stage("Target-language text")
def language_text(
    corpus: PreparedCorpus, training: ParallelCorpus, extra_text: Lines | None
) -> Job[Sentences]:
    """The training pairs' targets under their own line numbers, then the extra text."""
    return extended(training.target, extra_text or (), corpus.target)


@stage("Target-language words")
def language_words(language_text: Sentences, imported_lm: ListedModel | None) -> Vocabulary:
    """The words of `language_model`. The corpus's come first, under the same numbers."""
    return language_text.vocabulary.extended(
        imported_lm.vocabulary.words[1:] if imported_lm else ()
    )


@stage("Bigram model")
def bigram(language_text: Sentences, beta: float) -> Job[LanguageModel]:
    text = language_text
    return dirichlet(text.words, text.offsets, len(text.vocabulary), 2, beta)


@stage("Language model")
def language_model(
    language_text: Sentences,
    language_words: Vocabulary,
    imported_lm: ListedModel | None,
    lm_order: int,
    limit: int,
) -> Job[LanguageModel]:
    if imported_lm:
        return pack_listed(imported_lm, language_words)
    text = language_text
    return kneser_ney(text.words, text.offsets, len(language_words), lm_order, limit)


@stage("Word classes")
def class_model(language_text: Sentences, limit: int) -> Job[ClassModel]:
    text = language_text
    return train_class_model(text.words, text.offsets, len(text.vocabulary), limit=limit)
