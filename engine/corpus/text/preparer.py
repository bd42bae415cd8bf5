"""One side of a project: its way from text to the model's tokens, and back."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, chain

from engine.core.checks import require
from engine.corpus.text.casing import is_capitalized, is_shouted, sentence_starts
from engine.corpus.text.conventions import Conventions
from engine.corpus.text.detokenizer import Detokenizer
from engine.corpus.text.fitting import Fitter
from engine.corpus.text.language import language
from engine.corpus.text.patterns import is_verbatim
from engine.corpus.text.readings import Reader
from engine.corpus.text.token import Rewrite, Token
from engine.corpus.vocabulary import Vocabulary
lazy from engine.corpus.text.splitter import sentence_spans
lazy from engine.corpus.text.tokenizer import Tokenizer, tokenizer

__all__ = ["Preparer", "Token"]

_CHUNK = re.compile(r"\S+")
_QUOTING = frozenset({":", '"', "«", "“", "&quot;", "(", "-", "–", "—", "...", "…"})
_REMEMBERED_CHUNKS = 1 << 17


@dataclass(frozen=True, eq=False)
class Preparer:
    """A tokenized project splits at spaces and changes nothing, unless a call says `raw`."""

    language: str = ""  # a code such as "fr"; empty if unknown
    tokenized: bool = False
    vocabulary: Vocabulary = field(default_factory=Vocabulary)  # that of the corpus side
    capitals: tuple[str, ...] = ()  # words that keep their capital at the start of a sentence
    conventions: Conventions = field(default_factory=Conventions)

    def tokens(self, text: str, raw: bool = False) -> list[Token]:
        """The model's tokens, each with its place in the text as given."""
        if self.tokenized and not raw:
            return [Token(chunk[0], *chunk.span()) for chunk in _CHUNK.finditer(text)]
        tokens = [
            Token(word, chunk.start() + start, chunk.start() + end)
            for chunk in _CHUNK.finditer(self._tokenizer.bind(text))
            for word, start, end in self._chunk_tokens(chunk[0])
        ]
        words = self._truecased([token.text for token in tokens], text)
        return [
            Token(part, start, end)
            for word, (_, start, end) in zip(words, tokens, strict=True)
            for part in self._fit(word)
        ]

    def words(self, lines: Iterable[str], raw: bool = False) -> list[list[str]]:
        """The same tokens as `tokens` gives for each line, without their places."""
        if self.tokenized and not raw:
            return [line.split() for line in lines]
        rows = []
        for line in lines:
            chunks = map(self._chunk_words, self._tokenizer.bind(line).split())
            words = self._truecased(list(chain.from_iterable(chunks)), line)
            rows.append(list(chain.from_iterable(map(self._fit, words))))
        return rows

    def restore(
        self, tokens: Sequence[str], like: str = "", raw: bool = False
    ) -> tuple[str, list[tuple[int, int]]]:
        """Ordinary text, and where each token lies in it. Its case follows the sentence `like`."""
        if self.tokenized and not raw:
            ends = accumulate(len(token) + 1 for token in tokens)
            spans = [(end - 1 - len(t), end - 1) for t, end in zip(tokens, ends, strict=True)]
            return " ".join(tokens), spans
        return self._detokenizer.restore(tokens, like)

    def sentences(self, text: str) -> list[tuple[int, int]]:
        """Where the sentences of a document lie. None crosses a line end."""
        return sentence_spans(text, self.language)

    def readings(self, tokens: Sequence[str]) -> list[Rewrite]:
        """Other segmentations and spellings of spans of these tokens, in known words only."""
        return self._reader.readings(tokens)

    def check(self) -> None:
        short_forms = language(self.language).long_forms.keys()
        require(short_forms >= set(self.conventions.spelled_out), "an unknown contraction")

    def _truecased(self, words: list[str], text: str) -> list[str]:
        shouted = is_shouted(text)
        for place in range(len(words)) if shouted else sentence_starts(words):
            if not words[place].islower():
                words[place] = self._usual_case(words[place], shouted)
        if not _QUOTING.isdisjoint(words):  # a quotation may start with a capital, or with a name
            for place in range(1, len(words)):
                if words[place - 1] in _QUOTING and words[place] not in self.vocabulary.ids:
                    words[place] = self._usual_case(words[place], shouted)
        return words

    def _usual_case(self, word: str, shouted: bool) -> str:
        if word in self._capitals or is_verbatim(word):
            return word
        if shouted and word.capitalize() in self._capitals:
            return word.capitalize()
        small = word.lower()
        if shouted or is_capitalized(word) or word not in self.vocabulary:
            known = all(part in self.vocabulary for part in self._fit(small))
            return small if known else word
        return word

    def _split(self, chunk: str) -> Sequence[Token]:
        # Text that is tokenized like the corpus stays so: "aujourd' hui", "l&apos; eau".
        if self.conventions.pretokenized and chunk in self.vocabulary and chunk[-1] != ".":
            return (Token(chunk, 0, len(chunk)),)
        return self._tokenizer.split(chunk)

    @cached_property
    def _chunk_tokens(self) -> Callable[[str], Sequence[Token]]:
        return lru_cache(_REMEMBERED_CHUNKS)(self._split)

    @cached_property
    def _chunk_words(self) -> Callable[[str], list[str]]:
        return lru_cache(_REMEMBERED_CHUNKS)(lambda chunk: [t.text for t in self._split(chunk)])

    @cached_property
    def _fit(self) -> Callable[[str], Sequence[str]]:
        return lru_cache(_REMEMBERED_CHUNKS)(self._fitter.fit)

    @cached_property
    def _capitals(self) -> frozenset[str]:
        return frozenset(self.capitals)

    @cached_property
    def _fitter(self) -> Fitter:
        return Fitter(self.vocabulary, language(self.language), self.conventions)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._fitter)

    @cached_property
    def _detokenizer(self) -> Detokenizer:
        return Detokenizer(language(self.language), self.conventions)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return tokenizer(self.language)
