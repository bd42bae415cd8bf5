"""A rule file to its rules. docs/formats/rules.md describes the format."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, cast

from engine.assist.rules.entries import (
    ARROW,
    MOST_AFFIXES,
    MOST_CHARACTERS,
    MOST_CLASS_WORDS,
    MOST_CLASSES,
    MOST_RULES,
    EntryReader,
    Splitter,
)
from engine.assist.rules.model import (
    BUILT_IN,
    Pattern,
    Rule,
    RuleSet,
    Stage,
    WordClass,
)
from engine.assist.rules.patterns import read_patterns

_HEADING = re.compile(r"(?i)(before|after)\s+([\w-]+)\s*(?::\s*(.*))?")
_CLASS = re.compile(r"(?i)class\s+<?([\w-]+)>?\s*=(.*)")
_COMMENT = re.compile(r"(?:^|\s)#.*")


class _Line(NamedTuple):
    number: int
    text: str


def parse_rules(
    text: str,
    name: str = "The rules",
    classes: Mapping[str, WordClass] = BUILT_IN,
    split: Splitter | None = None,
    shipped: bool = False,
) -> RuleSet:
    """`classes` are known from the start. With `split`, a word that no token can be is an error."""
    reader, rules = EntryReader(name, dict(classes), split), dict[str, Rule]()
    reader.count("characters", len(text), MOST_CHARACTERS)
    lines = re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", text.lstrip("\ufeff")))
    for heading, *body in _blocks(lines):
        reader.line = heading.number
        if found := _CLASS.fullmatch(heading.text):
            reader.count("classes", 1, MOST_CLASSES)
            reader.classes[found[1].lower()] = _class(reader, [_Line(reader.line, found[2]), *body])
            continue
        stage, name, summary = _heading(reader, heading.text, rules)
        if not body:
            raise reader.mistake(f"{name} has no pattern", "Add a line below it: old -> new.")
        patterns: list[Pattern] = []
        for reader.line, line in body:
            patterns += read_patterns(reader, line, stage)
        written = "\n".join(lines[heading.number - 1 : body[-1].number])
        rules[name] = Rule(name, stage, summary, patterns, heading.number, written, shipped)
    return RuleSet(tuple(rules.values()), reader.classes)


def _blocks(lines: list[str]) -> list[list[_Line]]:
    """Each heading with the lines under it, indented or not."""
    blocks: list[list[_Line]] = []
    for number, written in enumerate(lines, 1):
        if text := _COMMENT.sub("", written).strip():
            has_keyword = text.split()[0].lower() in ("class", "before", "after")
            is_whole = _CLASS.match(text) or re.match(r"\w+\s+[\w-]+\s*:", text)
            is_heading = is_whole or not (written[0].isspace() or ARROW.search(text))
            if not blocks or (has_keyword and is_heading):
                blocks.append([])
            blocks[-1].append(_Line(number, text))
    return blocks


def _heading(reader: EntryReader, text: str, rules: dict[str, Rule]) -> tuple[Stage, str, str]:
    """A rule's stage, name and summary."""
    if not (found := _HEADING.fullmatch(text)):
        raise reader.mistake(
            "this is neither a class nor the heading of a rule",
            "Start with “before NAME:”, “after NAME:” or “class NAME =”, with a one-word name.",
        )
    stage, name, summary = cast(Stage, found[1].lower()), found[2].lower(), found[3] or ""
    reader.count("rules", 1, MOST_RULES)
    if name in rules:
        earlier = rules[name].line
        raise reader.mistake(f"line {earlier} has a rule called {name} too", "Rename one.")
    return stage, name, summary


def _class(reader: EntryReader, lines: list[_Line]) -> WordClass:
    glosses: dict[str, str] = {}
    parts, exceptions = [], set[str]()
    for reader.line, text in lines:
        if ARROW.search(text):
            raise reader.mistake("a class cannot hold a pattern", "Put “before NAME:” above it.")
        for entry in (entry.rstrip(",") or entry for entry in text.split()):
            if entry[0] == "!" and len(entry) > 1:
                excepted = reader.named(entry[1:])
                exceptions |= excepted.glosses.keys() if excepted else {reader.word(entry[1:])}
            elif part := reader.named(entry) or reader.affix(entry):
                parts.append(part)
                reader.count("words in classes", len(part.glosses), MOST_CLASS_WORDS)
                glosses.update((w, g) for w, g in part.glosses.items() if w not in glosses)
            else:
                word, _, gloss = entry.rpartition(":") if ":" in entry[1:] else (entry, "", "")
                glosses[reader.word(word)] = reader.plain(gloss).replace("_", " ")
    # What a part leaves out stays out, unless it is listed by name.
    exceptions |= {word for part in parts for word in part.exceptions} - glosses.keys()
    reader.count("words in classes", len(exceptions), MOST_CLASS_WORDS)
    endings = tuple({ending for part in parts for ending in part.endings})
    beginnings = tuple({beginning for part in parts for beginning in part.beginnings})
    reader.count("beginnings and endings", len(endings) + len(beginnings), MOST_AFFIXES)
    shapes = frozenset(shape for part in parts for shape in part.shapes)
    kept = {word: gloss for word, gloss in glosses.items() if word not in exceptions}
    return WordClass(kept, endings, beginnings, shapes, frozenset(exceptions))
