"""Two n-grams of pairs propose pronunciations, and choose among them with the context model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.core.arrays import Array, Doubles, Floats, Ids
from engine.core.checks import check_range, require
from engine.core.jobs import Job, Progress, relabelled, timed, within
from engine.core.records import flatten, rebuild
from engine.corpus.sentences import ParallelCorpus
from engine.pronounce.alphabet import Alphabet
from engine.pronounce.lexicon import Entry, Lexicon
from engine.pronounce.model import Epoch, Pronouncer, Pronunciation, Stored, TrainingOptions
from engine.pronounce.ngram.context import ContextModel
from engine.pronounce.ngram.pairing import number_pairs, phone_shares
from engine.pronounce.ngram.reading import Reading
from engine.pronounce.ngram.search import Sound
from engine.pronounce.using import evaluate_pronouncer

EPOCHS = 8
RATE = 0.08  # of the context model's first epoch; it falls in a line to nothing
GUESSES = 5  # from each n-gram
WEIGHT = 0.35  # of each of the three log probabilities
MOST_DEV_ENTRIES = 1_000  # are scored after an epoch: they only draw the curve


@dataclass(frozen=True, eq=False)
class Parts:
    forward: Reading
    backward: Reading
    context: ContextModel


class PairNgram(Pronouncer):
    kind = "ngram"

    def __init__(self, alphabet: Alphabet, parts: Parts) -> None:
        self.alphabet, self.parts = alphabet, parts

    @classmethod
    def train(
        cls, lexicon: Lexicon, dev: Lexicon, options: TrainingOptions, resume: Self | None = None
    ) -> Job[Self]:
        """To resume is to begin again, which takes seconds and ends in the same model."""
        alphabet = Alphabet.of(lexicon)
        yield Progress("Aligning letters with phones")
        corpus = alphabet.encode(lexicon)
        (parts, text), seconds = yield from timed(_count(corpus))
        dev = Lexicon(dev.entries[:: 1 + len(dev) // MOST_DEV_ENTRIES])
        random, epochs = np.random.default_rng(options.seed), options.epochs or EPOCHS
        history: tuple[Epoch, ...] = ()
        for done in range(epochs):
            step = Progress("Training the pair n-gram", done, epochs)
            order, rate = random.permutation(len(text)), RATE * (1 - done / epochs)
            learning = parts.context.improved(corpus.source, text, order, rate)
            (context, loss), learnt = yield from timed(within(learning, step))
            model = cls(alphabet, replace(parts, context=context))
            step = replace(step, done=done + 1)
            scoring = relabelled(evaluate_pronouncer(model, dev), **vars(step))
            scores, scored = yield from timed(scoring)
            parts, seconds = model.parts, seconds + learnt + scored
            history += (Epoch(done + 1, seconds, loss / len(corpus.target.words), scores.accuracy),)
            model.history, model.finished = history, done + 1 == epochs
            yield replace(step, milestone=model)
        return model

    def pronounce(
        self, words: Sequence[str], count: int = 1, attention: bool = False
    ) -> list[list[Pronunciation]]:
        answers = []
        for letters in map(self._letters, words):
            ranked = sorted(self._weigh(letters, count).items(), key=lambda item: -item[1])
            answers.append(
                [
                    Pronunciation(
                        tuple(self.alphabet.phones.words[phone] for phone in sound),
                        score,
                        self._alignment(letters, sound) if attention else None,
                    )
                    for sound, score in ranked[:count]
                ]
            )
        return answers

    def log_probabilities(self, entries: Sequence[Entry]) -> Doubles:
        scores = np.empty(len(entries))
        for number, (word, phones) in enumerate(entries):
            sound = tuple(self.alphabet.phones.encode(phones).tolist())
            scores[number] = self._weigh(self._letters(word), 1, sound).get(sound, -np.inf)
        return scores

    def stored(self) -> Stored:
        arrays: dict[str, Array] = {}

        def keep(array: Array) -> int:
            arrays[str(len(arrays))] = array
            return len(arrays) - 1

        return Stored(flatten(self.parts, Parts, keep), arrays)

    @classmethod
    def restored(cls, alphabet: Alphabet, stored: Stored) -> Self:
        parts = rebuild(stored.outline, Parts, lambda number, _: stored.arrays[str(number)].copy())
        for pairs in parts.forward.pairs, parts.backward.pairs:
            check_range(pairs.phones, 1, len(alphabet.phones))
            require(np.array_equal(pairs.of_letter, parts.context.of_letter), "other pairs")
            require(len(pairs.of_letter) == len(alphabet.letters) + 1, "other letters")
        return cls(alphabet, parts)

    def _letters(self, word: str) -> Ids:
        return self.alphabet.letters.encode(self.alphabet.spell(word))

    def _weigh(self, letters: Ids, count: int, *others: Sound) -> dict[Sound, float]:
        """The log probability of each guess and each of the `others`, which share all of it."""
        forward, backward = self.parts.forward, self.parts.backward
        if not len(letters):
            return {(): 0.0}
        most = max(count, GUESSES)
        sounds = [*forward.guesses(letters)[:most], *backward.guesses(letters)[:most], *others]
        around = self.parts.context.log_probabilities(letters)
        scores = {}
        for sound in dict.fromkeys(sounds):
            found = [reading.paths(letters, sound) for reading in (forward, backward)]
            # On a long word one beam may lose every path, and the other then speaks for both.
            if found := [(paths, by_path) for paths, by_path in found if len(paths)]:
                ngrams = _log_sum(found[0][1]) + _log_sum(found[-1][1])
                context = _log_sum(around[np.arange(len(letters)), found[0][0]].sum(axis=1))
                scores[sound] = WEIGHT * (ngrams + context)
        if not scores:  # both did, for every guess
            return {sounds[0]: 0.0}
        if scores.keys() != {()} and () not in others:
            scores.pop((), None)  # every letter may be silent, but a word is not
        total = _log_sum(np.array(list(scores.values())))
        return {sound: score - total for sound, score in scores.items()}

    def _alignment(self, letters: Ids, sound: Sound) -> Floats:
        """[phone, letter]: the probability that this letter gives this phone."""
        matrix = np.zeros((len(sound), len(letters)), np.float32)
        paths, scores = self.parts.forward.paths(letters, sound)
        shares = np.diff(self.parts.forward.pairs.offsets)
        for path, score in zip(paths if sound else (), scores, strict=False):
            givers = np.repeat(np.arange(len(letters)), shares[path])
            matrix[np.arange(len(sound)), givers] += np.exp(score - _log_sum(scores))
        return matrix.clip(max=1)


def _count(corpus: ParallelCorpus) -> Job[tuple[Parts, Ids]]:
    """The n-grams with a context model that knows nothing yet, and the corpus as pairs."""
    aligning = relabelled(phone_shares(corpus), task="Aligning letters with phones", milestone=None)
    pairs, text = yield from number_pairs(corpus, (yield from aligning))
    forward = yield from Reading.train(pairs, text, corpus.source.offsets, backward=False)
    backward = yield from Reading.train(pairs, text, corpus.source.offsets, backward=True)
    context = yield from ContextModel.blank(corpus.source, pairs.of_letter)
    return Parts(forward, backward, context), text


def _log_sum(scores: Doubles) -> float:
    return float(np.logaddexp.reduce(scores))
