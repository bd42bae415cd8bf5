"""The Model 3 decoder: sentences in, `Translation`s out."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.align.aligners.ibm3 import Model3
from engine.core.arrays import Doubles, offsets_of
from engine.core.jobs import Job
from engine.core.shards import cut_shards, run_shards
from engine.corpus.sentences import Sentences
from engine.corpus.vocabulary import UNKNOWN, Vocabulary
from engine.decode.figures import invents, with_figures
from engine.decode.ibm3.climb import climb
from engine.decode.ibm3.hypothesis import FEATURES, WORD, Cepts, Piece, add_features
from engine.decode.ibm3.pieces import Position, cut_pieces, with_offers
from engine.decode.ibm3.tables import IMPOSSIBLE, Layout, Tables, layout_of, tables_of
from engine.decode.translation import Alternative, Decoder, Offer, Segment, Source, Translation
from engine.lm.model import END, LanguageModel

OFFERS = "Offers"
_SHARD_WORDS = 1_000


class Climbed(NamedTuple):
    """The best hypothesis found for one piece of a sentence."""

    positions: list[Position]
    piece: Piece
    cepts: Cepts
    features: Doubles
    state: int  # the language model's, after it
    tables: Tables

    @property
    def bonus(self) -> float:
        return sum(position.bonus for position in self.positions)

    @property
    def score(self) -> float:
        return float(self.features.sum()) + self.bonus

    def span(self, sources: int) -> tuple[int, int]:
        """The tokens behind the last unbroken run of these positions, so that no spans overlap."""
        last = sources.bit_length()
        first = (~sources & ((1 << last) - 1)).bit_length()
        return self.positions[first].start, self.positions[last - 1].end


class Model3Decoder(Decoder):
    name = "ibm3"
    title = "Model 3"
    summary = "Starts word for word, then changes, moves, adds and drops words while that helps."
    merit = 4
    position = 4

    def __init__(
        self,
        model3: Model3,
        language_model: LanguageModel,
        language_text: Sentences,
        language_words: Vocabulary,
    ) -> None:
        self._source_words, self._target_words = model3.source_words, language_words
        self._start = language_model.start
        self._way = model3.way("forward")
        self._layouts: dict[int, Layout] = {}
        self.tables = tables_of(model3.way("forward"), language_model, language_text.frequencies)
        self._tables_by_numerals: dict[frozenset[str] | None, Tables] = {None: self.tables}

    def translate(self, sentences: Sequence[Source]) -> Job[list[Translation]]:
        lengths = np.array([len(sentence.tokens) + 5 for sentence in sentences])
        shards = [sentences[first:last] for first, last in cut_shards(lengths, _SHARD_WORDS)]
        translated = yield from run_shards(
            "Translating", lambda shard: list(map(self._translate, shard)), shards
        )
        return list(chain.from_iterable(translated))

    def search(self, sentence: Source) -> list[Climbed]:
        """The hypothesis of each piece, with its whole alignment."""
        ids = self._source_words.encode(sentence.tokens)
        tables = self._tables_for(sentence.numerals)
        ids[tables.candidates[ids, 0] == 0] = UNKNOWN
        positions = [
            Position(at, at + 1, word, *(((token,), True) if word == UNKNOWN else ()))
            for at, (token, word) in enumerate(zip(sentence.tokens, ids.tolist(), strict=True))
        ]
        positions = with_offers(positions, [offer for offer in sentence.offers if offer.forced])
        competing: dict[int, list[Offer]] = {}
        for offer in sentence.offers:
            if not offer.forced:
                competing.setdefault(offer.start, []).append(offer)

        pieces, state = [], self._start
        for part in cut_pieces(positions, sentence.tokens) if positions else ():
            closes = part[-1].end == len(sentence.tokens)
            best = self._climb(tables, part, state, closes)
            for offer in chain.from_iterable(competing.get(place.start, ()) for place in part):
                rival = self._climb(tables, with_offers(best.positions, [offer]), state, closes)
                best = rival if rival.score > best.score else best
            pieces.append(best)
            state = best.state
        return pieces

    def _tables_for(self, numerals: frozenset[str] | None) -> Tables:
        """Without the candidates that would write a number which the source lacks."""
        if numerals is not None and numerals not in self._tables_by_numerals:
            sources, targets = self._source_words.words, self._target_words.words
            candidates = self.tables.candidates.copy()
            for row, rank in np.argwhere(with_figures(self._target_words)[candidates]).tolist():
                if invents([sources[row]], [targets[candidates[row, rank]]], numerals):
                    candidates[row, rank] = 0
            zeros_last = np.argsort(candidates == 0, kind="stable")
            candidates = np.take_along_axis(candidates, zeros_last, axis=1)
            self._tables_by_numerals[numerals] = self.tables._replace(candidates=candidates)
        return self._tables_by_numerals[numerals]

    def _climb(
        self, tables: Tables, positions: list[Position], state: int, closes: bool
    ) -> Climbed:
        known = self._target_words.ids
        fixed = [[known.get(token, UNKNOWN) for token in place.fixed] for place in positions]
        anchors = sum(
            1 << j for j, place in enumerate(positions) if place.unknown or UNKNOWN in fixed[j]
        )
        fixed.append([END] * closes)
        if len(positions) not in self._layouts:
            self._layouts[len(positions)] = layout_of(self._way, len(positions))
        piece = Piece(
            np.array([position.word for position in positions], np.int32),
            self._layouts[len(positions)],
            offsets_of(list(map(len, fixed))),
            np.fromiter(chain.from_iterable(fixed), np.int32),
            anchors,
            state,
        )
        cepts, features = climb(tables, piece), np.zeros(len(FEATURES))
        state = add_features(self.tables, piece, cepts, features)
        return Climbed(positions, piece, cepts, features, state, tables)

    def _translate(self, sentence: Source) -> Translation:
        pieces = self.search(sentence)
        tokens: list[str] = []
        spans: list[tuple[int, int]] = []
        unknown: list[bool] = []
        span = 0, 0
        for piece in pieces:
            for word, sources in piece.cepts[1:-1].tolist():
                span = piece.span(sources) if sources else (span[1], span[1])
                place = piece.positions[-1 - word] if word < 0 else None
                written = place.fixed if place else (self._target_words.words[word],)
                tokens += written
                spans += [span] * len(written)
                unknown += [bool(place and place.unknown)] * len(written)
        totals = sum((piece.features for piece in pieces), np.zeros(len(FEATURES)))
        features = dict(zip(FEATURES, totals.tolist(), strict=True))
        if bonus := sum(piece.bonus for piece in pieces):
            features[OFFERS] = bonus
        return Translation(
            sentence.tokens,
            tokens,
            np.array(spans, np.int32).reshape(-1, 2),
            np.array(unknown, bool),
            sum(features.values()),
            features,
            partial(self._alternatives, pieces, features),
        )

    def _alternatives(
        self, pieces: list[Climbed], features: dict[str, float], segment: Segment
    ) -> list[Alternative]:
        """Each is scored as the whole sentence would be with that one word changed."""
        alternatives = []
        for piece in pieces:
            for row, (word, sources) in enumerate(piece.cepts.tolist()):
                if word > 0 and sources and piece.span(sources) == segment[:2]:
                    generated = [p.word for j, p in enumerate(piece.positions) if sources >> j & 1]
                    for new in {word, *piece.tables.candidates[generated].ravel().tolist()} - {0}:
                        alternatives.append(self._alternative(piece, row, new, features))
        possible = (each for each in alternatives if each.score > IMPOSSIBLE)
        return sorted(possible, key=lambda each: (-each.score, each.tokens))

    def _alternative(
        self, piece: Climbed, row: int, word: int, features: dict[str, float]
    ) -> Alternative:
        cepts, changes = piece.cepts.copy(), -piece.features
        cepts[row, WORD] = word
        add_features(self.tables, piece.piece, cepts, changes)
        changed = dict(features)
        for name, change in zip(FEATURES, changes.tolist(), strict=True):
            changed[name] += change
        return Alternative((self._target_words.words[word],), sum(changed.values()), changed)
