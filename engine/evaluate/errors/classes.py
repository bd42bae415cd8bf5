"""The classes of error, and an output's words labelled with them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Ids
from engine.corpus.sentences import Sentences

RIGHT, UNKNOWN, WRONG, FORM, MISSING, EXTRA, MISPLACED = range(7)
UNPAIRED = -1


class ErrorClass(NamedTuple):
    label: int
    name: str
    title: str
    letter: str  # stands beside a marked word, for those who do not see its colour
    summary: str


ERROR_CLASSES = (
    ErrorClass(UNKNOWN, "unknown", "Unknown word", "U", "A source word, left untranslated."),
    ErrorClass(WRONG, "wrong", "Wrong word", "W", "The reference has another word in its place."),
    ErrorClass(FORM, "form", "Wrong form", "F", "The right word, with another ending or case."),
    ErrorClass(MISSING, "missing", "Missing", "M", "A reference word that nothing stands for."),
    ErrorClass(EXTRA, "extra", "Extra", "E", "A word that stands for nothing in the reference."),
    ErrorClass(MISPLACED, "misplaced", "Misplaced", "P", "The right word, in the wrong place."),
)
LABEL_NAMES = ("right", *(each.name for each in ERROR_CLASSES))


class Side(NamedTuple):
    """A label for each token of the output, or of the reference."""

    tokens: Sentences
    labels: Array
    partners: Ids  # the place in the other side's sentence of the token that it is paired with

    def span(self, line: int) -> slice:
        return slice(*self.tokens.offsets[line : line + 2].tolist())

    @property
    def lines(self) -> Array:
        """The line of each token."""
        return np.repeat(np.arange(len(self.tokens)), self.tokens.lengths)


class Relabelling(NamedTuple):
    """A user's own label for a token."""

    line: int
    in_reference: bool
    place: int
    label: int


@dataclass(frozen=True, eq=False)
class Errors:
    """A pair of tokens is one error: it is counted in the output, and shown on both sides."""

    output: Side
    reference: Side
    chosen: Array  # of several references, the one that each line is compared with
    counts: Array  # [line, label]

    @classmethod
    def counted(cls, output: Side, reference: Side, chosen: Array) -> Errors:
        size = len(LABEL_NAMES)
        cells = output.lines * size + output.labels
        counts = np.bincount(cells, minlength=size * len(chosen)).reshape(-1, size)
        lines = reference.lines[reference.labels == MISSING]
        counts[:, MISSING] = np.bincount(lines, minlength=len(chosen))
        return cls(output, reference, chosen, counts)

    def choices(self, line: int, in_reference: bool, place: int) -> list[int]:
        """The labels that this token can be given."""
        side = self.reference if in_reference else self.output
        if in_reference and side.partners[side.span(line)][place] == UNPAIRED:
            return [RIGHT, MISSING]
        return [label for label in range(len(LABEL_NAMES)) if label != MISSING]

    def relabelled(self, changes: list[Relabelling]) -> Errors:
        """A token's partner follows it. That of an extra word is then missing."""
        if not changes:
            return self
        output, reference = (
            side._replace(labels=side.labels.copy()) for side in (self.output, self.reference)
        )
        for line, in_reference, place, label in changes:
            side = reference if in_reference else output
            partner = int(side.partners[side.span(line)][place])
            written, wanted = (partner, place) if in_reference else (place, partner)
            if written != UNPAIRED:
                output.labels[output.span(line)][written] = label
            if wanted != UNPAIRED:
                reference.labels[reference.span(line)][wanted] = (
                    MISSING if label == EXTRA else label
                )
        return self.counted(output, reference, self.chosen)
