"""A user's synonyms as detours, so that a word the model knows can stand in for one it does not.

voiture, auto, bagnole     each may be read as any other
toubib => médecin          one way only
# a comment
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from engine.core.errors import MotamotError
from engine.core.jobs import Job
from engine.corpus.read import Source, read_text
from engine.corpus.text.preparer import Preparer
from engine.decode.translation import Detour

LOG_PROBABILITY = -1.0  # so that the words as written win where they translate as well

_ARROW = re.compile(r"=>|->|→")
_SEPARATOR = re.compile(r"[,;\t|=，、；]")

type Phrase = tuple[str, ...]


class SynonymFinder:
    def __init__(self, lines: Iterable[str], preparer: Preparer) -> None:
        self._readings: dict[Phrase, list[list[Phrase]]] = defaultdict(list)
        for written, readings in parse_synonyms(lines):
            known = [
                tuple(words)
                for words in preparer.words(readings, raw=True)
                if all(word in preparer.vocabulary for word in words)
            ]
            # A tokenized project is given tokens as they are, or raw text on request.
            forms = preparer.words(written) + preparer.words(written, raw=True)
            for phrase in set(map(_folded, forms)):
                self._readings[phrase].append(known)
        self._lengths = sorted(set(map(len, self._readings)))

    def detours(self, tokens: Sequence[str]) -> list[Detour]:
        """Each other reading of each span, whatever its letter case, in known words only."""
        folded = _folded(tokens) if self._lengths else ()
        found = (
            Detour(start, start + length, reading, LOG_PROBABILITY)
            for length in self._lengths
            for start in range(len(tokens) - length + 1)
            for group in self._readings.get(folded[start : start + length], ())
            for reading in group
            if reading != tuple(tokens[start : start + length])
        )
        return list(dict.fromkeys(found))


def read_synonyms(*paths: Source, encoding: str | None = None) -> Job[tuple[str, ...]]:
    """The files' lines, checked, so that a mistake shows now and not at the first translation."""
    lines = tuple((yield from read_text(*paths, encoding=encoding)))
    list(parse_synonyms(lines))
    return lines


def parse_synonyms(lines: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
    """For each rule, the phrases that it applies to and those that they may be read as."""
    begun, title = False, None
    for number, line in enumerate(lines, 1):
        sides = [_cells(side) for side in _ARROW.split(line)]
        if not any(sides) or line.lstrip('" \t').startswith("#"):
            continue
        if len(sides) <= 2 and all(sides) and sum(map(len, sides)) > 1:
            begun = True
            yield sides[0], sides[-1]
        elif begun or len(sides) > 1:
            raise _no_rule(number, line)
        else:
            title = title or _no_rule(number, line)
    if title and not begun:
        raise title


def _cells(text: str) -> list[str]:
    cells = (cell.strip().strip('"').strip() for cell in _SEPARATOR.split(text))
    return list(filter(None, cells))


def _folded(tokens: Iterable[str]) -> Phrase:
    return tuple(map(str.casefold, tokens))


def _no_rule(number: int, line: str) -> MotamotError:
    return MotamotError(
        f"Line {number:,} of the synonyms, {line.strip()[:40]!r}, gives no synonym.",
        "Write “auto, voiture” for both ways, or “auto => voiture” for one.",
    )
