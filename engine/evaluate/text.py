"""The lines that are scored, and their tokens. No trained model has a say in these."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
lazy from sacrebleu.metrics.bleu import BLEU

from engine.core.arrays import Ids, Offsets, offsets_of
from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.core.shards import cut_shards
from engine.corpus.sentences import Sentences
from engine.corpus.text.languages import guess_language
from engine.corpus.vocabulary import Vocabulary
lazy from engine.corpus.text.comparable import comparable_words

TOKENIZERS = ("13a", "none", "intl", "zh", "char")  # sacreBLEU's, by its names

_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_SHARD_CHARACTERS = 60_000

type Splitter = Callable[[str], str]  # sets tokens apart by spaces


@dataclass(frozen=True)
class Scoring:
    tokenizer: str = "13a"
    lowercase: bool = False
    language: str = ""

    @classmethod
    def suited_to(
        cls,
        reference: Sequence[str],
        tokenized: bool = False,
        tokenizer: str | None = None,
        lowercase: bool = False,
    ) -> Scoring:
        """Unless told otherwise: 13a, or zh for text that is written without spaces."""
        sample = "".join(reference[:: 1 + len(reference) // 200])
        usual = "zh" if 3 * len(_UNSPACED.findall(sample)) > len(sample) else "13a"
        return cls(
            tokenizer or ("none" if tokenized else usual), lowercase, guess_language(reference)
        )

    @property
    def ordinary(self) -> bool:
        """The F-score of ordinary text is not misled by capitals, hyphens or apostrophes."""
        return self.tokenizer == "13a"

    def __post_init__(self) -> None:
        if self.tokenizer not in TOKENIZERS:
            raise MotamotError(
                f"There is no tokenizer {self.tokenizer!r}.",
                f"Choose from {', '.join(TOKENIZERS)}.",
            )


class Rows(NamedTuple):
    """A run of sentences as numbers, of words or of characters."""

    items: Ids
    offsets: Offsets

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.offsets)

    @classmethod
    def of(cls, sentences: Sentences, lines: slice = slice(0, None)) -> Rows:
        offsets = sentences.offsets[lines.start : lines.stop and lines.stop + 1]
        return cls(sentences.words[offsets[0] : offsets[-1]], offsets - offsets[0])


@dataclass(frozen=True, eq=False)
class Text:
    """Texts that are compared share one vocabulary."""

    lines: Sequence[str]  # in lower case, if they are scored so
    tokens: Sentences  # for BLEU and the error classes
    words: Sentences  # for the F-score


def shards_of(*texts: Sequence[str]) -> list[slice]:
    """Runs of lines that each hold about the same amount of these texts."""
    sizes = sum(np.fromiter(map(len, text), np.int64, len(text)) for text in texts)
    return [slice(*shard) for shard in cut_shards(np.add(sizes, 4), _SHARD_CHARACTERS)]


def tokenize(texts: Sequence[Sequence[str]], scoring: Scoring) -> Job[list[Text]]:
    if scoring.lowercase:
        texts = [[line.lower() for line in lines] for lines in texts]
    if scoring.tokenizer == "none":
        tokens = words = yield from Numbering().sentences(texts)
    elif scoring.ordinary:  # 13a never looks across a space, so it can take each run by itself
        tokens = yield from Numbering(_sacrebleu_tokenizer("13a")).sentences(texts)
        split = partial(_plain_words, scoring.language)
        words = yield from Numbering(split, fold=True).sentences(texts)
    else:
        by_line = Numbering(split_line=_sacrebleu_tokenizer(scoring.tokenizer))
        tokens = words = yield from by_line.sentences(texts)
    return list(map(Text, texts, tokens, words, strict=True))


class Numbering(dict[str, bytes]):
    """The numbers of the tokens in each run of characters between spaces, worked out once."""

    def __init__(
        self, split_run: Splitter = str, split_line: Splitter = str, fold: bool = False
    ) -> None:
        self._split_run, self._split_line, self._fold = split_run, split_line, fold
        self._ids: dict[str, int] = {}

    def rows(self, lines: Sequence[str]) -> Rows:
        runs = (self._split_line(line.rstrip()).split() for line in lines)
        rows = [b"".join(map(self.__getitem__, row)) for row in runs]
        items = np.frombuffer(bytearray().join(rows), np.int32)
        return Rows(items, offsets_of(list(map(len, rows))) // items.itemsize)

    def sentences(self, texts: Sequence[Sequence[str]]) -> Job[list[Sentences]]:
        numbered = []
        for done, lines in enumerate(texts):
            parts = []
            for shard in shards_of(lines):
                parts.append(self.rows(lines[shard]))
                yield Progress("Tokenizing", done + shard.stop / len(lines), len(texts))
            offsets = offsets_of(np.concatenate([part.lengths for part in parts]))
            numbered.append((np.concatenate([part.items for part in parts]), offsets))
        vocabulary = Vocabulary(("NULL", *self._ids))
        return [Sentences(*arrays, vocabulary) for arrays in numbered]

    def __missing__(self, run: str) -> bytes:
        spaced = run if run.isalpha() else self._split_run(run)
        tokens = (spaced.lower() if self._fold else spaced).split()
        ids = array("i", [self._ids.setdefault(token, len(self._ids) + 1) for token in tokens])
        self[run] = packed = ids.tobytes()
        return packed


def _sacrebleu_tokenizer(name: str) -> Splitter:
    tokenizer: Splitter = BLEU(tokenize=name).tokenizer
    return tokenizer


def _plain_words(language: str, run: str) -> str:
    return " ".join(comparable_words([run], language)[0])
