"""What the translator's desk keeps at hand. Nothing here is stored."""

from engine.assist.suspects.evidence import Witness
from engine.corpus.sentences import Sentences
from engine.project.desk.notebook import Notebook
from engine.project.stages.corpus import PreparedCorpus
from engine.project.training.stage import stage


@stage("Corrections and terms")
def notebook(corpus: PreparedCorpus) -> Notebook:
    return Notebook(corpus)


@stage("Index of the corpus")
def corpus_witness(corpus: PreparedCorpus) -> Witness:
    return Witness.of(corpus.pairs.source, corpus.pairs.target)


@stage("Index of the target-language text")
def witness(corpus: PreparedCorpus, language_text: Sentences) -> Witness:
    return Witness.of(corpus.pairs.source, language_text)
