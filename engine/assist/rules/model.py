"""What a rule is made of. It is only data: words, beginnings, endings and places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.corpus.text.patterns import unescape

START, END = " (start)", " (end)"  # stand for a sentence's edges; no token holds a space
FIXED = " "  # before the spelling of a word that a rule has put into the target language

type Stage = Literal["before", "after"]


def spelling(token: str) -> str:
    """What rules see of a token: no case, no escapes, one apostrophe."""
    return unescape(token).lower().replace("’", "'")


@dataclass(frozen=True, eq=False)
class WordClass:
    glosses: Mapping[str, str] = field(default_factory=dict)  # each listed word, to "" if bare
    endings: tuple[str, ...] = ()
    beginnings: tuple[str, ...] = ()
    shapes: frozenset[str] = frozenset()
    exceptions: frozenset[str] = frozenset()

    def holds(self, word: str, shape: str) -> bool:
        """An ending needs a stem: *ing holds "sing", and not "ing"."""
        if word in self.glosses or shape in self.shapes:
            return word not in self.exceptions
        fits = word[1:].endswith(self.endings) or word[:-1].startswith(self.beginnings)
        return fits and word not in self.exceptions


SHAPES = ("capitalized", "number", "punctuation")
BUILT_IN = {shape: WordClass(shapes=frozenset({shape})) for shape in SHAPES}


def shape_of(token: str) -> str:
    if token[:1].isalpha():
        return "capitalized" if token[0].isupper() else ""
    if token.lstrip("-−")[:1].isdigit():
        return "number"
    return "" if any(map(str.isalnum, unescape(token))) else "punctuation"


class Choice(NamedTuple):
    """What one word of a pattern may be."""

    words: tuple[str, ...] = ()
    classes: tuple[WordClass, ...] = ()
    negated: bool = False  # with no words and no classes: any word

    def gloss(self, word: str) -> str:
        return next(filter(None, (each.glosses.get(word) for each in self.classes)), "")


class Copy(NamedTuple):
    """A matched word, counted from the first that the pattern replaces."""

    place: int
    cut: str = ""  # an ending to take off
    added: str = ""
    glossed: bool = False


class NewWord(NamedTuple):
    text: str
    fixed: bool  # in the target language already


class Pattern(NamedTuple):
    """Words first:last of the match are replaced; the others are its context."""

    choices: tuple[Choice, ...]
    first: int
    last: int
    replacement: tuple[Copy | NewWord, ...]


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    stage: Stage
    summary: str
    patterns: Sequence[Pattern]
    line: int
    text: str  # as written
    shipped: bool = False


class RuleSet(NamedTuple):
    rules: tuple[Rule, ...] = ()
    classes: Mapping[str, WordClass] = BUILT_IN
