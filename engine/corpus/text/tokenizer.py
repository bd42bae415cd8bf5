"""Raw text to tokens, by the rules of a language alone.

Only `bind` looks at context. After it, each run between spaces (a chunk) is split by itself,
so a corpus costs one split for each distinct chunk.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

import regex
lazy import rjieba

from engine.corpus.text.language import language
from engine.corpus.text.patterns import (
    BOUND_PERIOD,
    BOUND_SPACE,
    HAN,
    TAG,
    UNSPACED,
    VERBATIM,
    any_of,
)
from engine.corpus.text.token import Token

_LETTER = rf"[[\w\u00ad]--[{UNSPACED}]]"
_APOSTROPHE = "(?:['’ʼ]|&apos;|&#39;)"
_JOINER = rf"[-‐‑·&]|{_APOSTROPHE}|{BOUND_PERIOD}-?|(?<=\d)[.,:/␣](?=\d)|\.(?=[a-z])"
_WORD = rf"(?:(?<![\w.,])[-−](?=\d)|[#@](?=[A-Za-z]))?{_LETTER}+(?:(?:{_JOINER}){_LETTER}+)*"
_TOKEN = regex.compile(
    rf"(?P<verbatim>{VERBATIM})|(?P<han>[{HAN}]+)|&(?:[a-z]{{2,8}}|#\d{{2,5}});"
    rf"|(?P<word>{_WORD}(?:{BOUND_PERIOD}|\+\+|(?<=\b[CF])#)?)"
    r"|\p{Hiragana}+|[\p{Katakana}ー]+"
    r"|\.{2,}|-{2,}|…+|—+|[?!]+|(?![\p{Cf}\p{Cc}])\X",
    regex.V1,
)
_SPELLING = str.maketrans(
    {"’": "'", "ʼ": "'", "‘": "'", "‐": "-", "‑": "-", BOUND_PERIOD: ".", "\u00ad": None}
) | {code + 0xFEE0: code for code in range(128) if chr(code).isalnum()}  # and full-width forms
_MISTYPED_APOSTROPHE = re.compile(r"(?<=[^\W\d_])[`´](?=[^\W\d_])")
_plain_word = re.compile(r"([A-Za-zÀ-ÖØ-öø-ÿ]+)[.,;:?!)]?").fullmatch
_may_hold_spaces = re.compile(r"[0-9<{](?:(?<![0-9])|\s\d)").search


class Tokenizer:
    def __init__(self, code: str) -> None:
        rules = language(code)
        self._chinese = code == "zh"
        self._compounds = rules.compounds
        self._final_abbreviations = tuple(f"{word}." for word in rules.final_abbreviations)
        spaces = "\u00a0\u202f\u2009" + ("" if rules.group_mark == "," else " ")
        self._spaced = regex.compile(
            rf"(?<![\w.,:/])\d{{1,3}}(?:[{spaces}]\d{{3}})+(?!\d)|{TAG}|\{{\{{ [\w.]{{1,60}} \}}\}}"
        )
        self._abbreviated = regex.compile(
            rf"\.(?:(?<=\b{any_of(rules.abbreviations)}\.)(?=\s*[\w,])"
            rf"|(?<=\b{any_of(rules.before_numbers)}\.)(?=\s*\d)"
            rf"|(?<=\b{any_of(rules.final_abbreviations)}\.)"
            r"|(?<=(?<![\w'’°])\p{Lu}\.)(?<!\p{Ll} I\.)(?=-?\s*\p{Lu})"  # an initial
            r"|(?<=\b\p{L}\.)(?=\p{L}\.|-\p{L})|(?<=\b\p{L}\.\p{L}\.))(?!\.)"  # U.S., c.-à-d.
        )
        elision = rf"{any_of(rules.elisions)}{_APOSTROPHE}"
        self._elided = regex.compile(elision, regex.I)
        self._lone_elision = regex.compile(rf"\W*{elision}", regex.I)
        clitics = any_of(rules.clitics).replace("'", _APOSTROPHE).replace(r"\-", "[-‐‑]")
        self._clitic = regex.compile(rf"{clitics}$", regex.I)

    def bind(self, text: str) -> str:
        """The text, at the same length, with the spaces and periods inside tokens marked."""
        if "`" in text or "´" in text:
            text = _MISTYPED_APOSTROPHE.sub("'", text)
        line = text.rstrip()
        if "." in line[:-1] or line.endswith(self._final_abbreviations):
            text = self._abbreviated.sub(BOUND_PERIOD, text)
        if _may_hold_spaces(text):
            text = self._spaced.sub(lambda match: regex.sub(r"\s", BOUND_SPACE, match[0]), text)
        return text

    def split(self, chunk: str) -> list[Token]:
        """The tokens of one chunk of bound text."""
        if plain := _plain_word(chunk):  # most chunks
            word, end = Token(plain[1], 0, plain.end(1)), len(chunk)
            return [word] if word.end == end else [word, Token(chunk[-1], word.end, end)]
        tokens = (Token(_spelling(chunk[a:b]), a, b) for a, b in self._spans(chunk))
        return [token for token in tokens if token.text]

    def _spans(self, chunk: str) -> Iterator[tuple[int, int]]:
        if self._clitic.match(chunk):  # already set apart
            yield 0, len(chunk)
            return
        for match in _TOKEN.finditer(chunk):
            start, end = match.span()
            if match.lastgroup == "han":
                yield from self._han_spans(match[0], start)
            elif match.lastgroup != "word":
                yield start, end
            elif self._lone_elision.fullmatch(chunk):
                yield start, len(chunk)
                return
            else:
                yield from self._word_spans(chunk, start, end)

    def _word_spans(self, chunk: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        while (elided := self._elided.match(chunk, start, end)) and elided.end() < end:
            yield elided.span()
            start = elided.end()
        clitics: list[tuple[int, int]] = []
        while len(clitics) < 3 and _spelling(chunk[start:end]).lower() not in self._compounds:
            if not (clitic := self._clitic.search(chunk, start + 1, end)):
                break
            clitics.insert(0, clitic.span())
            end = clitic.start()
        yield start, end
        yield from clitics

    def _han_spans(self, run: str, start: int) -> Iterator[tuple[int, int]]:
        words: Iterable[str] = run  # elsewhere, each character is a word
        if self._chinese:
            words = rjieba.cut(run, False)
        for word in words:
            yield start, start + len(word)
            start += len(word)


def _spelling(token: str) -> str:
    """One spelling for what reads the same: composed accents, plain apostrophes and hyphens."""
    if "&" in token and not token.startswith("<"):
        token = token.replace("&apos;", "'").replace("&#39;", "'").replace("&quot;", '"')
    return token if token.isascii() else unicodedata.normalize("NFC", token.translate(_SPELLING))


@cache
def tokenizer(code: str) -> Tokenizer:
    return Tokenizer(code)
