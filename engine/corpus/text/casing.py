"""Truecasing: a word that starts a sentence takes the case that it has elsewhere."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.core.arrays import Array
from engine.core.jobs import Job, Progress
from engine.corpus.sentences import Sentences

_TASK = "Learning the capitals"
_ENDERS = frozenset({".", "?", "!", "?!", "!!", "!!!"})
_OPENERS = frozenset("¿¡«“„([")
_LINE_OPENERS = _OPENERS | frozenset("\"'-–—•*") | {"&quot;"}


def sentence_starts(tokens: Sequence[str]) -> Iterator[int]:
    """The positions at which a capital says nothing about the word."""
    for place, token in enumerate(tokens):
        if token not in _LINE_OPENERS and not (token[0] == "<" and token[-1] == ">"):
            yield place
            break
    if not _ENDERS.isdisjoint(tokens[:-1]):
        waiting = False
        for place, token in enumerate(tokens):
            if waiting and token not in _OPENERS:
                yield place
            waiting = token in _ENDERS or (waiting and token in _OPENERS)


def corpus_starts(sentences: Sentences) -> Job[Array]:
    """The places in `sentences.words` of all sentence starts. Most lines have just their first."""
    words, offsets, vocabulary = sentences.words, sentences.offsets, sentences.vocabulary
    lines = np.flatnonzero(sentences.lengths)
    tags = [word for word in vocabulary.words if word[0] == "<"]
    unusual = np.isin(words[offsets[lines]], vocabulary.encode([*_LINE_OPENERS, *tags]))
    ends = sentences.places_of(vocabulary.encode(_ENDERS))
    ended = np.searchsorted(offsets[lines], ends, "right") - 1
    unusual[ended[ends + 1 < offsets[lines[ended] + 1]]] = True  # an end inside its line
    starts: list[int] = []
    for done, line in enumerate(lines[unusual].tolist()):
        starts += [offsets[line] + place for place in sentence_starts(sentences.tokens(line))]
        if done % 5000 == 4999:
            yield Progress(_TASK, line, len(sentences))
    return np.concatenate((offsets[lines[~unusual]], np.array(starts, np.int64)))


def capitalize(word: str) -> str:
    return word[:1].title() + word[1:]


def is_capitalized(word: str) -> bool:
    """Whether only the first letter is a capital: "Paris", not "NATO" or "McKay"."""
    return word[:1].isupper() and word[1:] == word[1:].lower()


def is_shouted(text: str) -> bool:
    """Whether a text is all in capitals, and more than an acronym."""
    return text.isupper() and (len(text.split()) > 1 or len(text) > 5) and _letters(text) > 3


def _letters(text: str) -> int:
    return sum(map(str.isupper, text))


def learn_capitals(sentences: Sentences, starts: Array) -> Job[tuple[str, ...]]:
    """The words that, inside a sentence, have a capital more often than not."""
    vocabulary = sentences.vocabulary
    at_start = np.bincount(sentences.words[starts], minlength=len(vocabulary))
    inside = (sentences.frequencies - at_start).tolist()
    capitals = []
    for number, word in enumerate(vocabulary.words):
        if word[0].isupper() and inside[number] > inside[vocabulary.ids.get(word.lower(), 0)]:
            capitals.append(word)
        if number % 100_000 == 99_999:
            yield Progress(_TASK, number, len(vocabulary))
    return tuple(capitals)
