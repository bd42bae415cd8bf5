"""Drafts of a document's segments, with their confidence. Call these on a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.assist.documents.tags import untagged
from engine.assist.glossary.terms import Term
from engine.core.jobs import Job, Progress, relabelled
from engine.project.desk.desk import Desk
from engine.project.desk.matches import Match, close_matches
from engine.project.desk.review import Review, review
from engine.project.documents.work import Work
from engine.project.project import Project
from engine.project.translating.translator import Span, Translator
from workbench.pages.translate.drafts import Draft, draft, ordinary_target

BATCH = 50

type Drafted = dict[int, tuple[str, float]]  # by segment: its text and its confidence


class Study(NamedTuple):
    """The segment in the editor, without its tags."""

    draft: Draft
    reviews: list[Review]
    match: Match | None
    reusable: str  # its translation, as ordinary text
    terms: list[tuple[Span, Term]]


def words_of(segment: str) -> str:
    return " ".join(untagged(segment).split())


def draft_in_turn(project: Project, decoder: str, work: Work, numbers: Sequence[int]) -> Job[None]:
    """Each batch is a milestone. Drafts are not stored: later ones will know more corrections."""
    for first in range(0, len(numbers), BATCH):
        job = drafted(project, decoder, work, numbers[first : first + BATCH])
        batch = yield from relabelled(job, task="Drafting", done=first, total=len(numbers))
        yield Progress("Drafting", first + len(batch), len(numbers), batch)


def drafted(project: Project, decoder: str, work: Work, numbers: Sequence[int]) -> Job[Drafted]:
    translator = Translator(project, decoder, raw=True)
    targets = yield from Work(project, work.document, work.path).draft(translator, numbers, False)
    lines = "\n".join(words_of(work.segments[number].source) or "." for number in numbers)
    plain = yield from translator.document(lines, by_line=True)
    reviews = yield from review(Desk(project, raw=True), plain.sentences)
    return {n: (targets[n].text, own.confidence) for n, own in zip(numbers, reviews, strict=True)}


def study(project: Project, decoder: str, segment: str) -> Job[Study]:
    desk, text = Desk(project, raw=True), words_of(segment)
    (own,) = yield from draft(project, [decoder], text)
    reviews = yield from review(desk, own.document.sentences)
    match = next(iter((yield from close_matches(desk, text, 1))), None)
    reusable = ordinary_target(project, match.pair, text) if match else ""
    return Study(own, reviews, match, reusable, desk.terms_in(text))
