"""A translated text with its suspect words, and a confidence for each sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.assist.memory import Span
from engine.assist.suspects.evidence import Witness
from engine.assist.suspects.review import Judge
from engine.core.arrays import Doubles
from engine.core.jobs import Job, Progress
from engine.core.shards import run_shards
from engine.decode.translation import Offer, Segment, Translation
from engine.project.desk.desk import Desk
from engine.project.desk.linking import lexicon
from engine.project.translating.translator import TranslatedSentence


class Suspect(NamedTuple):
    word: int  # among the translation's tokens
    span: Span  # in the translated document
    doubt: float
    reasons: list[str]
    segment: Segment  # that it belongs to


class Review(NamedTuple):
    confidence: float  # the share of its words that a translator is expected to keep
    doubts: Doubles  # [word]: the probability that a translator's version lacks it
    suspects: list[Suspect]


class Choice(NamedTuple):
    text: str
    pick: Offer  # for `Translator.document`


def judge_of(desk: Desk, text_alone: bool = False) -> Job[Judge]:
    project = desk.project
    witnesses = [project["witness" if project.has("witness") else "corpus_witness"]]
    yield Progress("Checking the translation")
    if (learned := (yield from desk.learned())).corrections:
        lessons = learned.lessons
        words = lessons.source.text.vocabulary, lessons.target.text.vocabulary
        witnesses.append(Witness(*lessons.places, *words, small=True))
    return Judge(witnesses, None if text_alone else lexicon(project))


def review(
    desk: Desk, sentences: Sequence[TranslatedSentence], text_alone: bool = False
) -> Job[list[Review]]:
    """A review of each sentence. A confirmed one, and the user's own words, are beyond doubt."""
    judge = yield from judge_of(desk, text_alone)
    adviser = (yield from desk.learned()).adviser

    def reviewed(sentence: TranslatedSentence) -> Review:
        translation = sentence.translation
        if sentence.correction:
            return Review(1.0, np.zeros(len(translation.tokens)), [])
        taught = adviser.insisted(translation.source) if adviser else []
        settled = _settled(translation, [*sentence.fixed, *taught])
        doubts, reasons = judge.judge(translation, settled)
        segments = [s for s in translation.segments for _ in range(s.first, s.last)]
        suspects = [
            Suspect(word, sentence.token_spans[word], float(doubts[word]), why, segments[word])
            for word, why in reasons.items()
        ]
        return Review(1 - float(doubts.mean()) if len(doubts) else 0.0, doubts, suspects)

    return (yield from run_shards("Checking the translation", reviewed, sentences))


def least_confident_first(reviews: Sequence[Review]) -> list[int]:
    """The sentences' numbers, in the order in which to check them."""
    return sorted(range(len(reviews)), key=lambda number: reviews[number].confidence)


def alternatives(
    desk: Desk, sentence: TranslatedSentence, suspect: Suspect, count: int = 5
) -> list[Choice]:
    """The decoder's next best ways to write the suspect's segment without that word."""
    translation, segment = sentence.translation, suspect.segment
    word, target = translation.tokens[suspect.word], desk.project["corpus"].target
    others = (each.tokens for each in translation.alternatives(segment) if word not in each.tokens)
    return [
        Choice(target.restore(tokens, "x", desk.raw)[0], Offer(segment.start, segment.end, tokens))
        for tokens in list(dict.fromkeys(others))[:count]
    ]


def _settled(translation: Translation, offers: Sequence[Offer]) -> list[int]:
    return [
        word
        for word, (start, end) in enumerate(translation.spans.tolist())
        for offer in offers
        if start < offer.end and offer.start < end and translation.tokens[word] in offer.tokens
    ]
