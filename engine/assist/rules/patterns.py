"""A rule's line, `old -> new`, to its patterns."""

import re
from collections.abc import Iterator
from itertools import product

from engine.assist.rules.entries import (
    ARROW,
    LONGEST_PATTERN,
    MOST_OPTIONAL,
    MOST_PATTERNS,
    EntryReader,
)
from engine.assist.rules.model import (
    END,
    START,
    Choice,
    Copy,
    NewWord,
    Pattern,
    Stage,
    spelling,
)

_ITEM = re.compile(r"(?:\\.|[^\s\[\]\\])+|[\[\]\\]")
_OUTPUT = re.compile(r'["“]([^\s"“”][^"“”]*)["”]|(\S+)')
_COPY = re.compile(r"([$@])(\d{1,3})(?:-([^+]+))?(?:\+(.+))?")


def read_patterns(reader: EntryReader, text: str, stage: Stage) -> Iterator[Pattern]:
    """One for each way to keep or leave out the optional words, the longest first."""
    sides = ARROW.split(text)
    if len(sides) != 2:
        raise reader.mistake("a pattern needs one arrow", "Write it as: old -> new.")
    items, first, last = _focus(reader, _ITEM.findall(sides[0]))
    optional = [bool(re.search(r"[^\\|!]\?$", item)) for item in items]
    if sum(optional) > MOST_OPTIONAL or all(optional[first:last]):
        raise reader.mistake(
            "too many words are optional",
            f"Mark at most {MOST_OPTIONAL} with ?, and not all of those to be replaced.",
        )
    reader.count("patterns", 2 ** sum(optional), MOST_PATTERNS)
    bare = (item[:-1] if may else item for item, may in zip(items, optional, strict=True))
    choices = [_choice(reader, item, stage) for item in bare]
    outputs = list(_outputs(reader, sides[1], choices[first:last], stage))
    for present in product(*((True, False) if may else (True,) for may in optional)):
        replacement = (
            o._replace(place=sum(present[first : first + o.place])) if isinstance(o, Copy) else o
            for o in outputs
            if isinstance(o, NewWord) or present[first + o.place]
        )
        kept = tuple(choice for choice, stays in zip(choices, present, strict=True) if stays)
        yield Pattern(kept, sum(present[:first]), sum(present[:last]), tuple(replacement))


def _focus(reader: EntryReader, items: list[str]) -> tuple[list[str], int, int]:
    """The words of a pattern, and which of them are replaced."""
    brackets = [item for item in items if item in "[]"]
    if brackets not in ([], ["[", "]"]):
        raise reader.mistake("the brackets do not match", "Put one [ ] round what is replaced.")
    words = [item for item in items if item not in "[]"]
    first, last = (items.index("["), items.index("]") - 1) if brackets else (0, len(words))
    first += words[first : first + 1] == ["^"]
    last -= words[last - 1 : last] == ["$"]
    if first >= last:
        raise reader.mistake("there is no word to replace", "Name one before the arrow.")
    if len(words) > LONGEST_PATTERN:
        raise reader.mistake(f"a pattern has more than {LONGEST_PATTERN} words", "Shorten it.")
    return words, first, last


def _choice(reader: EntryReader, item: str, stage: Stage) -> Choice:
    if item == "*":
        return Choice((START, END), negated=True)
    negated = item[0] == "!" and item[1:2] not in ("", "|")
    words, classes = [], []
    for entry in re.split(r"(?<!\\)\|", item[negated:]):
        if not entry:
            raise reader.mistake(f"{item} lacks a word beside its |", "Write a|b, with no spaces.")
        if found := reader.named(entry) or reader.affix(entry):
            classes.append(found)
            continue
        words.append(word := {"^": START, "$": END}.get(entry) or reader.word(entry))
        if reader.split and word[0] != " " and len(parts := reader.split(stage, word)) > 1:
            raise reader.mistake(
                f"{entry} is {len(parts)} words for this project", f"Write: {' '.join(parts)}"
            )
    return Choice(tuple(words), tuple(classes), negated)


def _outputs(
    reader: EntryReader, text: str, focus: list[Choice], stage: Stage
) -> Iterator[Copy | NewWord]:
    items = [(q, word) for q, bare in _OUTPUT.findall(text) for word in (q or bare).split()]
    if len(items) > LONGEST_PATTERN:
        raise reader.mistake(f"more than {LONGEST_PATTERN} words follow the arrow", "Use fewer.")
    for quoted, item in items:
        if not quoted and (found := _COPY.fullmatch(item)):
            yield _copy(reader, found, focus)
        elif not quoted and len(item) > 1 and (item[0] in '"“<$@' or item[-1] in '"”'):
            raise reader.mistake(
                f"{item} cannot follow the arrow",
                'Write words, "words in the target language", or $1 for the first one matched.',
            )
        else:
            yield NewWord(reader.plain(item), fixed=bool(quoted) and stage == "before")


def _copy(reader: EntryReader, found: re.Match[str], focus: list[Choice]) -> Copy:
    place, glossed = int(found[2]) - 1, found[1] == "@"
    if not 0 <= place < len(focus):
        raise reader.mistake(
            f"{found[0]} names no word, as the pattern replaces {len(focus)}",
            "Count from 1, inside the brackets if there are any.",
        )
    if glossed and not any(any(each.glosses.values()) for each in focus[place].classes):
        raise reader.mistake(
            f"{found[0]} needs a class whose words have glosses", "List them as word:gloss."
        )
    return Copy(
        place, spelling(reader.plain(found[3] or "")), reader.plain(found[4] or ""), glossed
    )
