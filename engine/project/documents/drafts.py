"""Segments through a translator, with each tag round the words that its own words became."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from engine.align.directed import TwoWays
from engine.assist.documents.retagging import NOWHERE, Bare
from engine.assist.documents.tags import untagged
from engine.core.jobs import Job, Progress, relabelled
from engine.project.desk.desk import Desk
from engine.project.desk.linking import lexicon
from engine.project.project import Project
from engine.project.translating.translator import TranslatedDocument, TranslatedSentence, Translator

_BATCH = 200


def draft_segments(
    translator: Translator, project: Project, sources: Sequence[str]
) -> Job[list[str]]:
    learned, drafts = (yield from Desk(project).learned()), list[str]()
    for first in range(0, len(sources), _BATCH):
        batch = [
            Bare(source, whole=learned.recall(untagged(source)) is not None)
            for source in sources[first : first + _BATCH]
        ]
        job = translator.document("\n".join(bare.text for bare in batch))
        document = yield from relabelled(job, task="Translating", done=first, total=len(sources))
        drafts += _retagged(batch, document, lexicon(project))
        yield Progress("Translating", len(drafts), len(sources))
    return drafts


def _retagged(
    batch: list[Bare], document: TranslatedDocument, model: TwoWays | None
) -> Iterator[str]:
    lines = iter(document.text.split("\n"))
    starts = [sentence.source_span[0] for sentence in document.sentences]
    read = written = 0
    for bare in batch:
        text = "\n".join(next(lines) for _ in bare.text.split("\n"))
        origins = [NOWHERE] * len(text)
        own = slice(bisect_left(starts, read), bisect_left(starts, read + len(bare.text)))
        for sentence in document.sentences[own] if bare.has_tags else ():
            for (start, end), (first, last) in _links(sentence, model):
                # A word that is carried over keeps its inner formatting, as in m².
                is_copy = document.source[start:end].lower() == document.text[first:last].lower()
                for offset in range(last - first):
                    origin = start + offset if is_copy else (start + end - 1) // 2
                    origins[first - written + offset] = min(origin, end - 1) - read
        yield bare.retagged(text, origins)
        read, written = read + len(bare.text) + 1, written + len(text) + 1


def _links(
    sentence: TranslatedSentence, model: TwoWays | None
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The characters of a source token and of an output token, for each output token."""
    source, output = [token.text for token in sentence.source_tokens], sentence.translation.tokens
    likelihood = np.equal.outer(output, source).astype(np.float32)
    if model and model.reverse:  # which word of a translated phrase stands for which
        words = model.target_words.encode(output), model.source_words.encode(source)
        likelihood += model.table("reverse").matrix(*words)
    for place, (start, end) in enumerate(sentence.translation.spans.tolist()):
        if start < end:
            token = sentence.source_tokens[start + int(likelihood[place, start:end].argmax())]
            yield (token.start, token.end), sentence.token_spans[place]
