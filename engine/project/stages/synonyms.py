"""The user's synonyms, in the source side's tokens."""

from engine.decode.synonyms import SynonymFinder
from engine.project.stages.corpus import PreparedCorpus
from engine.project.training.stage import stage


@stage("Synonyms")
def synonym_finder(corpus: PreparedCorpus, synonyms: tuple[str, ...] | None) -> SynonymFinder:
    return SynonymFinder(synonyms or (), corpus.source)
