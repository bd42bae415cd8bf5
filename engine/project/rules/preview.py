"""What rules do to a text, step by step."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from engine.assist.rules.model import Rule
from engine.assist.rules.rewriting import Step, Word
from engine.core.jobs import Job
from engine.project.project import Project
from engine.project.translating.translator import Span, Translator


class Change(NamedTuple):
    rule: Rule
    before: str  # tokens; a word that a rule has translated is in quotes
    after: str
    changed: Sequence[Span]  # characters of `after`


class Previewed(NamedTuple):
    source: str
    changes: Sequence[Change]
    without_rules: str
    with_rules: str


def preview_rules(
    project: Project,
    text: str,
    decoder: str | None = None,
    rules: Sequence[Rule] | None = None,
    raw: bool = True,
) -> Job[list[Previewed]]:
    """Each sentence through the decoder alone, with these rules or with those that are on."""
    documents = []
    for chosen in (False, True if rules is None else rules):
        translator = Translator(project, decoder, raw, assisted=False, rules=chosen)
        documents.append((yield from translator.document(text)))
    plain, ruled = documents
    return [
        Previewed(
            text[slice(*own.source_span)],
            list(map(_change, getattr(own.translation, "steps", ()))),
            plain.text[slice(*other.span)],
            ruled.text[slice(*own.span)],
        )
        for own, other in zip(ruled.sentences, plain.sentences, strict=True)
    ]


def changed_spans(before: str, after: str) -> list[Span]:
    """The characters of the words of `after` that are new or have moved."""
    words, spans = after.split(" "), []
    for kind, _, _, first, last in SequenceMatcher(None, before.split(" "), words).get_opcodes():
        if kind != "equal" and first < last:
            start = sum(len(word) + 1 for word in words[:first])
            spans.append((start, start + len(" ".join(words[first:last]))))
    return spans


def _change(step: Step) -> Change:
    before, after = _shown(step.before), _shown(step.after)
    return Change(step.rule, before, after, changed_spans(before, after))


def _shown(words: Sequence[Word]) -> str:
    return " ".join(f"“{word.text[1:]}”" if word.fixed else word.text for word in words)
