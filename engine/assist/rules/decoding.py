"""Rules round a decoder. The translation that comes out is linked to the source as it was given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from engine.assist.rules.model import Rule
from engine.assist.rules.rewriting import NEW, Rewriter, Step, Word
from engine.core.jobs import Job, Progress, finish
from engine.corpus.text.preparer import Preparer
from engine.decode.translation import Alternative, Detour, Offer, Segment, Source, Translation

type Decode = Callable[[Sequence[Source]], Job[list[Translation]]]

_BETWEEN_RECORDS = 20  # sentences


@dataclass(frozen=True, eq=False)
class RuledTranslation(Translation):
    steps: Sequence[Step] = ()


class Rewriting:
    """These rules, with their new words spelled as the project's corpus spells them."""

    def __init__(self, rules: Sequence[Rule], source: Preparer, target: Preparer, raw: bool):
        def speller(side: Preparer) -> Callable[[str], Sequence[str]]:
            return lru_cache(1 << 14)(lambda text: side.words([text], raw)[0])

        self._target_tokens = speller(target)
        self._before = Rewriter([r for r in rules if r.stage == "before"], speller(source))
        self._after = Rewriter([r for r in rules if r.stage == "after"], self._target_tokens)

    def translate(self, sources: Sequence[Source], decode: Decode) -> Job[list[Translation]]:
        steps, rewritten = [], []
        for source in sources:
            as_words = partial(_source_words, source)
            steps.append(own := [] if source.graph else self._before.steps(source.tokens, as_words))
            rewritten.append(self._source(source, own[-1].after) if own else source)
            if not len(steps) % _BETWEEN_RECORDS:
                yield Progress("Translating")
        translations = []
        decoded = yield from decode(rewritten)
        for source, own, inner in zip(sources, steps, decoded, strict=True):
            as_words = partial(_target_words, source, own[-1].after if own else None, inner)
            repairs = self._after.steps(inner.tokens, as_words)
            if own or repairs:
                words = repairs[-1].after if repairs else as_words()
                inner = _translation(source, inner, words, own + repairs, decode)
            translations.append(inner)
            if not len(translations) % _BETWEEN_RECORDS:
                yield Progress("Translating")
        return translations

    def _source(self, source: Source, words: Sequence[Word]) -> Source:
        fixed = [
            Offer(at, at + 1, tuple(self._target_tokens(word.text[1:])) or (word.text[1:],))
            for at, word in enumerate(words)
            if word.fixed
        ]
        tokens = [word.text.lstrip() for word in words]
        offers, detours = _moved(source.offers, words) + fixed, _moved(source.detours, words)
        return Source(tokens, offers, detours, numerals=source.numerals)


def _moved[Stretch: (Offer, Detour)](
    stretches: Sequence[Stretch], words: Sequence[Word]
) -> list[Stretch]:
    """Those whose tokens still stand together, at their new places."""
    places, moved = [word.place for word in words], []
    for stretch in stretches:
        start = places.index(stretch.start) if stretch.start in places else len(places)
        end = start + stretch.end - stretch.start
        if places[start:end] == list(range(stretch.start, stretch.end)):
            moved.append(stretch._replace(start=start, end=end))
    return moved


def _source_words(source: Source) -> list[Word]:
    words = [Word(token, at, at + 1, at) for at, token in enumerate(source.tokens)]
    for offer in source.offers:
        for at in range(offer.start, offer.end) if offer.forced else ():
            words[at] = words[at]._replace(kept=True, glued=words[at].glued or at > offer.start)
    return words


def _target_words(source: Source, seen: Sequence[Word] | None, inner: Translation) -> list[Word]:
    """The decoder's output. `seen` is what it translated, if that is not the source itself."""
    terms = {(offer.start, offer.end) for offer in source.offers if offer.forced}
    words: list[Word] = []
    for place, (token, (start, end)) in enumerate(
        zip(inner.tokens, inner.spans.tolist(), strict=True)
    ):
        kept = (start, end) in terms
        if seen is not None:
            kept = start < end and all(word.kept for word in seen[start:end])
            start, end = _span_behind(seen[start:end])
        glued = kept and place > 0 and words[-1][1:3] == (start, end)
        words.append(Word(token, start, end, place, kept, glued))
    return words


def _span_behind(words: Sequence[Word]) -> tuple[int, int]:
    if len(words) == 1:
        return words[0].start, words[0].end
    linked = [word for word in words if word.start < word.end]
    return min((w.start for w in linked), default=0), max((w.end for w in linked), default=0)


def _translation(
    source: Source, inner: Translation, words: Sequence[Word], steps: list[Step], decode: Decode
) -> Translation:
    def alternatives(segment: Segment) -> list[Alternative]:
        """The decoder's own; or, where a rule chose the words, those that it has without rules."""
        places = {word.place for word in words[segment.first : segment.last]}
        own = [each for each in inner.segments if places == set(range(each.first, each.last))]
        if own and inner.source[own[0].start : own[0].end] == source.tokens[slice(*segment[:2])]:
            return inner.alternatives(own[0])
        (plain,) = finish(decode([source]))
        same = [each for each in plain.segments if each[:2] == segment[:2]]
        return plain.alternatives(same[0]) if same and segment.start < segment.end else []

    unknown = inner.unknown.tolist()
    return RuledTranslation(
        source.tokens,
        [word.text for word in words],
        np.array([word[1:3] for word in words], np.int32).reshape(-1, 2),
        np.array([word.place != NEW and unknown[word.place] for word in words], np.bool_),
        inner.score,
        inner.features,
        alternatives,
        steps,
    )
