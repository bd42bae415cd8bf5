"""A project with no parallel text: a translation table from elsewhere, and target-language text."""

from collections.abc import Sequence
from dataclasses import replace

from engine.align.ttable import read_ttable
from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.text.prepare import prepare
from engine.decode.registry import DECODERS
from engine.project.project import Project
from engine.project.settings import Settings
from engine.project.stages.corpus import PreparedCorpus
from engine.project.training.pipeline import stages_behind
from engine.project.training.stage import parameters


def import_ttable(
    table: Sequence[str],
    text: Sequence[str],
    settings: Settings | None = None,
    name: str = "the table",
) -> Job[Project]:
    """A project trained for every decoder that needs no pairs. Both arguments are lines."""
    settings = settings or Settings()
    sentences, target = yield from prepare(text, settings.target_language, settings.tokenized)
    if not len(sentences.words):
        raise MotamotError("The text holds no word.", "Give sentences in the target language.")
    model = yield from read_ttable(table, sentences, name)
    # The source's spelling conventions can be learned from its words alone.
    _, source = yield from prepare(model.source_words.words[1:], settings.source_language, True)
    source = replace(source, tokenized=settings.tokenized, vocabulary=model.source_words)
    target = replace(target, vocabulary=model.target_words)
    no_pairs = ParallelCorpus(*(Sentences.from_tokens([], s.vocabulary) for s in (source, target)))
    project = Project(settings).changed(
        corpus=PreparedCorpus(no_pairs, source, target),
        model1=model,
        language_text=replace(sentences, vocabulary=model.target_words),
    )
    yield from project.train([decoder for decoder in DECODERS if not _needs_pairs(decoder)])
    return project


def _needs_pairs(decoder: str) -> bool:
    stages = stages_behind(parameters(DECODERS[decoder]), ["corpus", "model1", "language_text"])
    return any(stage.name == "training" for stage in stages)
