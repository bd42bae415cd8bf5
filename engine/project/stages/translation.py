"""The stages behind the word, phrase and tuple decoders: their units, and their weights."""

from engine.align.aligning import Alignment
from engine.align.ibm1 import Model1
from engine.core.arrays import Flags
from engine.core.jobs import Job
from engine.corpus.bitext import Bitext
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.decode.beam.features import Weights
from engine.decode.beam.system import System
from engine.lm.classes import ClassModel
from engine.lm.listing import ListedModel
from engine.lm.model import LanguageModel
from engine.project.stages.corpus import PreparedCorpus
from engine.project.training.stage import stage
from engine.project.training.tuning import Tuning
from engine.units.linked import LinkedCorpus
from engine.units.phrases import phrase_table
from engine.units.table import UnitTable
from engine.units.tuples import TupleModel, tuple_model
from engine.units.unfolded import UnfoldedModel, unfolded_model
from engine.units.words import word_table


@stage("Word translations")
def word_units(model1: Model1, language_text: Sentences) -> Job[UnitTable]:
    return word_table(model1, language_text.frequencies)


@stage("Unfolded tuple model")
def unfolded_tuples(
    training: ParallelCorpus, alignment: Alignment, limit: int
) -> Job[UnfoldedModel]:
    return unfolded_model(LinkedCorpus.of(training, alignment.links), limit)


@stage("Tuples")
def tuples(
    training: ParallelCorpus, alignment: Alignment, model1: Model1, limit: int
) -> Job[TupleModel]:
    return tuple_model(LinkedCorpus.of(training, alignment.links), model1, limit)


@stage("Phrases")
def phrases(
    training: ParallelCorpus, alignment: Alignment, model1: Model1, phrase_length: int, limit: int
) -> Job[UnitTable]:
    return phrase_table(LinkedCorpus.of(training, alignment.links), phrase_length, model1, limit)


@stage("Word decoder")
def word_system(
    word_units: UnitTable, language_model: LanguageModel, class_model: ClassModel
) -> System:
    return System(word_units, language_model, class_model)


@stage("Tuple decoder")
def tuple_system(
    tuples: TupleModel,
    language_model: LanguageModel,
    class_model: ClassModel,
    unfolded_tuples: UnfoldedModel,
) -> System:
    return System(tuples.table, language_model, class_model, unfolded_tuples, tuples)


@stage("Phrase decoder")
def phrase_system(
    phrases: UnitTable,
    language_model: LanguageModel,
    class_model: ClassModel,
    unfolded_tuples: UnfoldedModel,
) -> System:
    return System(phrases, language_model, class_model, unfolded_tuples)


@stage("Pairs to tune on")
def tuning(
    corpus: PreparedCorpus,
    left_out: dict[str, Flags],
    language_text: Sentences,
    imported_lm: ListedModel | None,
    dev: Bitext | None,
    tuner: str,
    distortion_limit: int,
    limit: int,
) -> Tuning:
    return Tuning(
        corpus, left_out, language_text, bool(imported_lm), dev, tuner, distortion_limit, limit
    )


@stage("Tuning the word decoder")
def word_weights(word_system: System, tuning: Tuning) -> Job[Weights]:
    def retrained() -> Job[System]:
        model1 = yield from tuning.model1()
        table = yield from word_table(model1, tuning.language_text.frequencies)
        return System(table, *(yield from tuning.language_models(word_system)))

    return tuning.weights("word", word_system, retrained)


@stage("Tuning the tuple decoder")
def tuple_weights(tuple_system: System, alignment: Alignment, tuning: Tuning) -> Job[Weights]:
    def retrained() -> Job[System]:
        corpus = tuning.linked(alignment.links)
        found = yield from tuple_model(corpus, (yield from tuning.model1()), tuning.limit)
        models = yield from tuning.language_models(tuple_system)
        return System(
            found.table, *models, (yield from unfolded_model(corpus, tuning.limit)), found
        )

    return tuning.weights("tuple", tuple_system, retrained)


@stage("Tuning the phrase decoder")
def phrase_weights(
    phrase_system: System, alignment: Alignment, tuning: Tuning, phrase_length: int
) -> Job[Weights]:
    def retrained() -> Job[System]:
        corpus = tuning.linked(alignment.links)
        table = yield from phrase_table(
            corpus, phrase_length, (yield from tuning.model1()), tuning.limit
        )
        models = yield from tuning.language_models(phrase_system)
        return System(table, *models, (yield from unfolded_model(corpus, tuning.limit)))

    return tuning.weights("phrase", phrase_system, retrained)
