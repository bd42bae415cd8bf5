"""A text's translations with their marks and scores, and which words answer to which."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from engine.core.jobs import Job, Progress
from engine.corpus.text.preparer import Preparer
from engine.decode.translation import Offer, Segment, Translation
from engine.project.desk.desk import Desk
from engine.project.desk.pairs import Pair
from engine.project.desk.review import review
from engine.project.project import Project
from engine.project.translating.inquiry import Inquiry
from engine.project.translating.translator import Span, TranslatedDocument, TranslatedSentence
from workbench.window.requests import SOURCE

type Pick = tuple[int, Offer]  # the user's choice for a span of the sentence with this number


class Spot(NamedTuple):
    """A segment of a translated sentence."""

    number: int
    sentence: TranslatedSentence
    segment: Segment

    @property
    def source_words(self) -> list[str]:
        tokens = self.sentence.source_tokens[self.segment.start : self.segment.end]
        return [token.text for token in tokens]

    @property
    def words(self) -> Sequence[str]:
        return self.sentence.translation.tokens[self.segment.first : self.segment.last]

    def span(self, side: int) -> Span:
        """Where it lies in the source text or in the translation; empty for an inserted word."""
        segment = self.segment
        if side == SOURCE:
            tokens = self.sentence.source_tokens[segment.start : segment.end]
            return (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
        spans = self.sentence.token_spans
        return spans[segment.first][0], spans[segment.last - 1][1]


@dataclass(frozen=True)
class Draft:
    """One decoder's translation of the whole text."""

    decoder: str
    document: TranslatedDocument
    unknown: Sequence[Spot]
    differences: Sequence[Span]  # from the draft that it is compared with

    def spots(self, number: int) -> list[Spot]:
        return _spots(number, self.document.sentences[number])

    def numbers_in(self, side: int, start: int, end: int) -> range:
        """The sentences over a stretch; between two sentences, the one before."""
        first, last = (
            bisect_right(
                self.document.sentences, at, key=lambda s: (s.source_span, s.span)[side][0]
            )
            for at in (start, end)
        )
        return range(max(first - 1, 0), last)

    def pair(self, number: int) -> tuple[str, str]:
        document, sentence = self.document, self.document.sentences[number]
        return document.source[slice(*sentence.source_span)], document.text[slice(*sentence.span)]

    def spots_in(self, side: int, start: int, end: int) -> list[Spot]:
        """The segments over a stretch of one sentence. A word such as "du" may have two."""
        spots = [spot for n in self.numbers_in(side, start, start) for spot in self.spots(n)]
        return [spot for spot in spots if spot.span(side)[0] < end and start < spot.span(side)[1]]


def draft(
    project: Project,
    decoders: Sequence[str],
    text: str,
    picks: Sequence[Pick] = (),
    preferred: Sequence[Translation] = (),
) -> Job[list[Draft]]:
    """With one decoder, or with two to compare. The user's choices are for the first."""
    documents: list[TranslatedDocument] = []
    for name in decoders:
        translator = Inquiry(project, name, () if documents else preferred)
        documents.append((yield from translator.document(text, () if documents else picks)))
    drafts = []
    for name, own, other in zip(decoders, documents, reversed(documents), strict=True):
        unknown: list[Spot] = []
        differences: list[Span] = []
        for number, (sentence, rival) in enumerate(
            zip(own.sentences, other.sentences, strict=True)
        ):
            if sentence.translation.unknown.any():
                unknown += [spot for spot in _spots(number, sentence) if spot.segment.unknown]
            if rival is not sentence:
                differences += _differences(sentence, own.text, rival, other.text)
            yield Progress("Translating")
        drafts.append(Draft(name, own, unknown, differences))
    return drafts


def rehearse(project: Project, decoder: str) -> Job[None]:
    """Load the models and kernels before the first key is pressed."""
    document = yield from Inquiry(project, decoder).document("a")
    yield from review(Desk(project, raw=True), document.sentences)


def ordinary_target(project: Project, pair: Pair, like: str) -> str:
    """A match's translation, cased and spaced even if its corpus came as tokens."""
    if not project.settings.tokenized or (pair.correction and pair.correction.raw):
        return pair.target
    target: Preparer = project["corpus"].target
    return target.restore(pair.target.split(), like, True)[0]


def _spots(number: int, sentence: TranslatedSentence) -> list[Spot]:
    return [Spot(number, sentence, segment) for segment in sentence.translation.segments]


def _differences(
    sentence: TranslatedSentence, text: str, rival: TranslatedSentence, rival_text: str
) -> list[Span]:
    """By the words as they are shown: "i" and "I" both become "I"."""
    spans = sentence.token_spans
    words = [text[start:end] for start, end in spans]
    edits = SequenceMatcher(None, words, [rival_text[a:b] for a, b in rival.token_spans])
    return [
        (spans[first][0], spans[last - 1][1])
        for kind, first, last, _, _ in edits.get_opcodes()
        if kind != "equal" and last > first
    ]
