"""Formatting inside a segment, shown as numbered tags: `Un <1>petit</1> chat<2/>`."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.corpus.text.patterns import VERBATIM

TAG = re.compile(r"<(?P<closing>/)?(?P<number>\d{1,3})>|<(?P<br>br)?(?P<alone>\d{1,3})/>")
MOST_TAGS = 999
DEEPEST = 100

# What a program fills in or reads, beyond the tokenizer's own list.
_CODE = (
    r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,[^\n]{1,2000}\}"
    r"|\{\{[^{}\n]{1,80}\}\}|%#@\w{1,60}@|%\{\w{1,60}\}"
    r"|%(?:\d+\$|\(\w{1,60}\))?[-+#0']{0,3}(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[zjtL])?"
    r"(?:[sdiuxXofFeEgGcpr@]|<PRI\w+>)|%[A-Za-z](?![a-z])"
    r"|\$[A-Za-z_]\w*|\$\d(?![\d.,])|(?<![\w-])--[a-z][\w=-]*|&(?:[A-Za-z]{2,8}|#\d{2,5});"
)
PLACEHOLDER = re.compile(rf"(?!<(?:/|br)?\d{{1,3}}/?>)(?:{_CODE}|{VERBATIM})")


class Inline(NamedTuple):
    """Anything in a text but its words: formatting round `children`, or a thing that is alone."""

    value: Any  # whatever its format needs to write it again
    children: Sequence[Piece] | None = None
    breaks: bool = False  # it parts words, as a line break does
    key: Hashable = None  # the same in a file's source and in its translation


type Piece = str | Inline


class Edge(NamedTuple):
    """An opening or closing code, for formats that write their pairs flat: <i>, then </i>."""

    inline: Inline
    name: Hashable
    closing: bool


class Ends(NamedTuple):
    """The value of a pair that was made of two edges."""

    opening: Any
    closing: Any


def paired(flat: Iterable[Piece | Edge]) -> list[Piece]:
    """The edges that match as pairs round their text, and the others alone."""
    pieces: list[Piece] = []
    opened: list[tuple[Edge, int]] = []
    for item in flat:
        if not isinstance(item, Edge):
            pieces.append(item)
        elif item.closing and item.name in (names := [edge.name for edge, _ in opened]):
            depth = len(names) - 1 - names[::-1].index(item.name)
            (edge, start), opened = opened[depth], opened[:depth]
            ends = Ends(edge.inline.value, item.inline.value)
            pieces[start:] = [Inline(ends, pieces[start + 1 :], key=edge.inline.key)]
        else:
            if not item.closing and len(opened) < DEEPEST:
                opened.append((item, len(pieces)))
            pieces.append(item.inline)
    return pieces


def words_of(pieces: Iterable[Piece]) -> str:
    return "".join(
        piece if isinstance(piece, str) else " " * piece.breaks + words_of(piece.children or ())
        for piece in pieces
    )


def untagged(text: str) -> str:
    """A segment's words alone, as a memory or a model should see them."""
    return re.sub("  +", " ", TAG.sub(lambda tag: " " if tag["br"] else "", text)).strip()


def problems(source: str, translation: str) -> list[str]:
    """The tags and placeholders that a translation lacks, or has too many of."""
    wanted, found = (
        Counter(m[0] for pattern in (TAG, PLACEHOLDER) for m in pattern.finditer(text))
        for text in (source, translation)
    )
    return [f"{code} is missing." for code in wanted - found] + [
        f"{code} is {'there too often' if code in wanted else 'not in the source'}."
        for code in found - wanted
    ]


class Tags:
    """The numbers of one segment's inlines, from its pieces to its text and back."""

    def __init__(self, source: Sequence[Piece]) -> None:
        self._inlines: list[Inline] = []
        self.source = self._text(source, [])
        self._required = len(self._inlines)

    def text(self, translation: Sequence[Piece]) -> str:
        """A translation that the file holds already, with the source's numbers."""
        return self._text(translation, list(range(self._required)))

    def _text(self, pieces: Sequence[Piece], free: list[int]) -> str:
        parts = []
        for piece in _look_alikes_apart(pieces):
            if isinstance(piece, str):
                parts.append(piece)
                continue
            number = self._number(piece, free)
            if piece.children is None:
                parts.append(f"<{'br' * piece.breaks}{number}/>")
            else:
                parts.append(f"<{number}>{self._text(piece.children, free)}</{number}>")
        return "".join(parts)

    def _number(self, inline: Inline, free: list[int]) -> int:
        for place in free:
            known = self._inlines[place]
            if known.key == inline.key and (known.children is None) == (inline.children is None):
                free.remove(place)
                return place + 1
        self._inlines.append(inline)
        return len(self._inlines)

    @property
    def too_many(self) -> bool:
        return len(self._inlines) > MOST_TAGS

    def pieces(self, text: str) -> list[Piece]:
        """Whatever was typed, each inline comes out once: those left out come last."""
        levels: list[tuple[int, list[Piece]]] = [(0, [])]
        used: set[int] = set()

        def close() -> None:
            number, children = levels.pop()
            levels[-1][1].append(self._inlines[number - 1]._replace(children=children))

        read = 0
        for tag in TAG.finditer(text):
            number = int(tag["number"] or tag["alone"])
            if not 0 < number <= len(self._inlines):
                continue  # text that only looks like a tag
            levels[-1][1].append(text[read : tag.start()])
            read, inline = tag.end(), self._inlines[number - 1]
            if tag["closing"]:
                while number in dict(levels):
                    close()
            elif number not in used:
                used.add(number)
                if inline.children is None:
                    levels[-1][1].append(inline)
                elif tag["alone"] or len(levels) > DEEPEST:
                    levels[-1][1].append(inline._replace(children=[]))
                else:
                    levels.append((number, []))
        levels[-1][1].append(text[read:])
        while len(levels) > 1:
            close()
        left_out = (i for n, i in enumerate(self._inlines[: self._required], 1) if n not in used)
        rest = [i if i.children is None else i._replace(children=[]) for i in left_out]
        return _look_alikes_back([*levels[0][1], *rest])


class _LookAlike(str):
    """The document's own text, which would be mistaken for a tag."""


def _look_alikes_apart(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for piece in merged(pieces):
        read = 0
        for tag in TAG.finditer(piece) if isinstance(piece, str) else ():
            yield from (tag.string[read : tag.start()], Inline(_LookAlike(tag[0]), key=tag[0]))
            read = tag.end()
        yield piece[read:] if isinstance(piece, str) else piece


def _look_alikes_back(pieces: Sequence[Piece]) -> list[Piece]:
    def restored(piece: Piece) -> Piece:
        if isinstance(piece, str):
            return piece
        if piece.children:
            return piece._replace(children=_look_alikes_back(piece.children))
        return str(piece.value) if isinstance(piece.value, _LookAlike) else piece

    return merged(map(restored, pieces))


def merged(pieces: Iterable[Piece]) -> list[Piece]:
    """With no empty text, and no two texts in a row."""
    result: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and result and isinstance(result[-1], str):
            result[-1] += piece
        elif piece != "":
            result.append(piece)
    return result
