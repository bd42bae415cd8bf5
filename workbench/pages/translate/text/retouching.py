"""Following the user's edits of a translation, so that each part keeps its source."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.errors import MotamotError
from engine.project.translating.translator import Span, TranslatedDocument
from workbench.widgets.text_change import change_between


class Part(NamedTuple):
    source: Span
    span: Span
    touched: bool = False


class Retouching:
    """A part is a sentence, until an edit across sentences makes one part of them."""

    def __init__(self, document: TranslatedDocument) -> None:
        self.document, self.text = document, document.text
        self.parts: list[Part] = []
        read = 0
        for each in document.sentences:  # with the bullet or number before it, which both have
            marker = len(document.source[read : each.source_span[0]].lstrip())
            (start, read), (first, last) = each.source_span, each.span
            self.parts.append(Part((start - marker, read), (first - marker, last)))

    def follow(self, text: str, caret: int) -> None:
        parts = self.parts
        start, end, shift = change_between(self.text, text, caret)
        first = max((n for n, part in enumerate(parts) if part.span[0] <= start), default=0)
        if first and start == end and parts[first - 1].span == (start, start):
            first -= 1  # it was emptied, to be written anew
        last = max([first, *(n for n, part in enumerate(parts) if part.span[0] < end)])
        span = min(start, parts[first].span[0]), max(end, parts[last].span[1]) + shift
        joined = Part((parts[first].source[0], parts[last].source[1]), span, True)
        later = [p._replace(span=(p.span[0] + shift, p.span[1] + shift)) for p in parts[last + 1 :]]
        self.text, self.parts = text, [*parts[:first], joined, *later]

    @property
    def touched(self) -> list[Part]:
        return [part for part in self.parts if part.touched]

    def pairs(self) -> Iterator[tuple[str, str]]:
        """What to learn. A part of several paragraphs is paired paragraph by paragraph."""
        for part in self.touched:
            sources = _lines(self.document.source[slice(*part.source)])
            targets = _lines(self.text[slice(*part.span)])
            if not targets:
                raise MotamotError(
                    f"The translation of “{sources[0][:40]}” is empty.", "Write one, or discard."
                )
            if len(sources) == 1:
                yield sources[0], " ".join(targets)
            elif len(sources) == len(targets):
                yield from zip(sources, targets, strict=True)
            else:
                raise MotamotError(
                    f"The edited text has {len(targets)} paragraphs for {len(sources)}.",
                    "Give it one for each paragraph of the source.",
                )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
