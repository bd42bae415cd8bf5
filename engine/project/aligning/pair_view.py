"""One sentence pair through a project's aligner."""

from engine.align.aligning import align_pairs
from engine.align.model import Direction
from engine.core.jobs import finish
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.evaluate.views.pair import AlignedPair
from engine.project.project import Project


def align_pair(
    project: Project, source: str, target: str, direction: Direction = "both"
) -> AlignedPair:
    """By the project's aligner if that is trained, or else by Model 1."""
    corpus = project["corpus"]
    sides = corpus.source.words([source]), corpus.target.words([target])
    model = project["alignment"].model if project.has("alignment") else project["model1"]
    pair = ParallelCorpus(*map(Sentences.from_tokens, sides))
    links = finish(align_pairs(model, pair, direction=direction)).links[0]
    (source_words,), (target_words,) = sides
    posterior = model.posterior(source_words, target_words, direction).links
    return AlignedPair(source_words, target_words, links, posterior)
