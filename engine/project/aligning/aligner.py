"""Aligning text: by an aligner trained on it, or by a project's with no training."""

from collections.abc import Sequence
from typing import Any

from engine.align.aligning import align_pairs, train_alignment
from engine.align.links import Link
from engine.align.model import LONGEST_SENTENCE
from engine.align.registry import DEFAULT_ALIGNER
from engine.core.jobs import Job, finish
from engine.corpus.bitext import Bitext
from engine.corpus.read import bitext_of
from engine.corpus.sentences import ParallelCorpus, Sentences
from engine.corpus.text.extending import extended
from engine.corpus.text.prepare import prepare
from engine.project.project import Project
from engine.project.settings import Settings
from engine.project.training.footprint import Size, require_room


def tokenized_pairs(
    bitext: Bitext,
    tokenized: bool = False,
    project: Project | None = None,
    aligner: str | None = None,
) -> Job[ParallelCorpus]:
    """The tokens that links count: as the project would make them, or else as training would.

    Pairs are refused on which the aligner could not be trained in this machine's memory.
    """
    if not project:
        settings = Settings(max_length=LONGEST_SENTENCE, aligner=aligner or DEFAULT_ALIGNER)
        require_room(Size.of(bitext, settings), ["corpus", "alignment"])
    if project and not (tokenized or project.settings.tokenized):
        sides, nothing = project["corpus"], Sentences.from_tokens([])
        source = yield from extended(nothing, bitext.source, sides.source)
        target = yield from extended(nothing, bitext.target, sides.target)
    else:
        as_is = tokenized or bool(project)
        source, _ = yield from prepare(bitext.source, bitext.source_language, as_is)
        target, _ = yield from prepare(bitext.target, bitext.target_language, as_is)
    return ParallelCorpus(source, target)


def align_words(
    pairs: Any, project: Project | None = None, tokenized: bool = False, **options: Any
) -> list[list[Link]]:
    """The links of each pair of strings or token lists, as (source position, target position).

    `options` are those of `train_alignment`, or with a project those of `align_pairs`.
    """
    pairs = pairs if isinstance(pairs, Bitext | dict) else list(pairs)
    listed = isinstance(pairs, list) and not all(map(_is_text, pairs))
    as_is, aligner = tokenized or listed, options.get("aligner")
    corpus = finish(tokenized_pairs(bitext_of(pairs), as_is, project, aligner))
    if project:
        return list(finish(align_pairs(project["alignment"].model, corpus, **options)).links)
    return list(finish(train_alignment(corpus, **options)).links)


def _is_text(pair: Any) -> bool:
    return isinstance(pair, Sequence) and all(isinstance(side, str) for side in pair)
