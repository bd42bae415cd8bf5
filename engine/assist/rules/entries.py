"""The words and classes that a rule file is written in, its limits, and its mistakes."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from engine.assist.rules.model import (
    FIXED,
    Stage,
    WordClass,
    spelling,
)
from engine.core.errors import MotamotError

# With these, and one pass for each rule, no file can make a sentence take long.
MOST_CHARACTERS = 2_000_000
MOST_RULES = MOST_CLASSES = 200
MOST_CLASS_WORDS = 1_000_000
MOST_AFFIXES = 5_000
MOST_PATTERNS = 5_000
LONGEST_PATTERN = 12
LONGEST_WORD = 60
MOST_OPTIONAL = 3

type Splitter = Callable[[Stage, str], list[str]]  # a word as the tokens of that stage's language

ARROW = re.compile(r"(?<!\\)(?:->|=>|→)")


class RuleError(MotamotError):
    def __init__(self, name: str, line: int, problem: str, remedy: str) -> None:
        super().__init__(f"{name}, line {line:,}: {problem}.", remedy)
        self.line, self.problem = line, problem


class EntryReader:
    """Knows the line that is being read, and the classes defined above it."""

    def __init__(self, name: str, classes: dict[str, WordClass], split: Splitter | None) -> None:
        self.name, self.classes, self.split = name, classes, split
        self.line = 1
        self._counts: dict[str, int] = {}

    def mistake(self, problem: str, remedy: str) -> RuleError:
        return RuleError(self.name, self.line, problem, remedy)

    def count(self, what: str, more: int, most: int) -> None:
        self._counts[what] = self._counts.get(what, 0) + more
        if self._counts[what] > most:
            raise self.mistake(f"there are more than {most:,} {what}", "Use fewer.")

    def named(self, entry: str) -> WordClass | None:
        if entry[0] != "<" or len(entry) == 1:
            return None
        if entry[-1] != ">":
            raise self.mistake(f"{entry} lacks its >", "Write a class as <name>, with no spaces.")
        if (name := entry[1:-1].lower()) not in self.classes:
            close = get_close_matches(name[:LONGEST_WORD], self.classes, 1)
            remedy = f"Did you mean <{close[0]}>?" if close else f"Add “class {name} = …” above."
            raise self.mistake(f"there is no class {entry}", remedy)
        return self.classes[name]

    def affix(self, entry: str) -> WordClass | None:
        if not re.search(r"(?<!\\)\*", entry):
            return None
        if entry.count("*") > 1 or len(entry) == 1 or "*" not in (entry[0], entry[-1]):
            raise self.mistake(f"{entry} has a * out of place", "Write *ending or beginning*.")
        self.count("beginnings and endings", 1, MOST_AFFIXES)
        affix = (self.word(entry.strip("*")),)
        return WordClass(endings=affix) if entry[0] == "*" else WordClass(beginnings=affix)

    def word(self, entry: str) -> str:
        is_fixed = len(entry) > 2 and entry[0] in '"“' and entry[-1] in '"”'
        return FIXED * is_fixed + spelling(self.plain(entry[1:-1] if is_fixed else entry))

    def plain(self, entry: str) -> str:
        if len(entry) > LONGEST_WORD:
            raise self.mistake(f"a word has more than {LONGEST_WORD} letters", "Shorten it.")
        return re.sub(r"\\(.)", r"\1", entry) if "\\" in entry else entry
