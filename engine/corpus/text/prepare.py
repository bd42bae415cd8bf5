"""A whole side of a corpus to integers, and what there is to learn of its conventions."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from engine.core.arrays import Array, offsets_of, pieces, take_rows
from engine.core.jobs import Job, Progress
from engine.core.scratch import Pile, piled
from engine.core.shards import cut_shards
from engine.corpus.sentences import Sentences
from engine.corpus.text import casing
from engine.corpus.text.chunks import TASK, number_chunks
from engine.corpus.text.conventions import learn_conventions, looks_tokenized
from engine.corpus.text.language import language as rules_of
from engine.corpus.text.languages import guess_language, language_code
from engine.corpus.text.preparer import Preparer
from engine.corpus.vocabulary import Vocabulary
lazy from engine.corpus.text.tokenizer import tokenizer

_BATCH_CHUNKS = 300_000


def prepare(
    lines: Sequence[str], language: str | None, tokenized: bool
) -> Job[tuple[Sentences, Preparer]]:
    """Text that is plainly tokenized keeps its tokens, whether or not the caller says so."""
    code = (language_code(language, stated=True) or language) if language else guess_language(lines)
    pretokenized = tokenized or looks_tokenized(lines)
    sentences = yield from (number_chunks(lines) if pretokenized else _tokenized(lines, code))
    starts = yield from casing.corpus_starts(sentences)
    capitals = yield from casing.learn_capitals(sentences, starts)
    if not tokenized:
        sentences = _truecased(sentences, starts, frozenset(capitals))
    conventions = learn_conventions(lines, sentences, rules_of(code), pretokenized)
    return sentences, Preparer(code, tokenized, sentences.vocabulary, capitals, conventions)


def _tokenized(lines: Sequence[str], code: str) -> Job[Sentences]:
    """Split each distinct chunk once, then put its tokens wherever it stands."""
    rules = tokenizer(code)
    chunks = yield from number_chunks(lines, rules.bind)
    ids: dict[str, int] = defaultdict(count(1).__next__)
    parts: list[int] = []
    offsets = [0, 0]
    for chunk in chunks.vocabulary.words[1:]:
        parts += [ids[token.text] for token in rules.split(chunk)]
        offsets.append(len(parts))
        if not len(offsets) % 1000:
            yield Progress(TASK, len(offsets), len(chunks.vocabulary) + 1)
    tokens, rows = np.array(parts, np.int32), np.array(offsets)
    words, lengths = Pile(np.int32), [np.empty(0, np.int64)]
    for first, stop in cut_shards(chunks.lengths, _BATCH_CHUNKS):
        cuts = chunks.offsets[first : stop + 1]
        places, ends = take_rows(rows, chunks.words[cuts[0] : cuts[-1]])
        words.add(tokens[places])
        lengths.append(np.diff(ends[cuts - cuts[0]]))
        yield Progress(TASK, stop, len(chunks))
    vocabulary = Vocabulary((*Vocabulary().words, *ids))
    return Sentences(words.array(), offsets_of(np.concatenate(lengths)), vocabulary)


def _truecased(sentences: Sentences, starts: Array, capitals: frozenset[str]) -> Sentences:
    """The sentences with small first letters, and a vocabulary of the words that remain."""
    firsts, which = np.unique(sentences.words[starts], return_inverse=True)
    usual = [
        word.lower() if casing.is_capitalized(word) and word not in capitals else word
        for word in sentences.vocabulary.decode(firsts)
    ]
    vocabulary = sentences.vocabulary.extended(usual)
    words = piled(pieces(sentences.words), np.int32)
    words[starts] = vocabulary.encode(usual)[which]
    return Sentences(words, sentences.offsets, vocabulary).compacted()
