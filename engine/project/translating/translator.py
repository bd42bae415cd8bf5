"""Text in, text out: the one path from what a user writes to a decoder, and back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, pairwise

from engine.assist.glossary.terms import TermFinder
from engine.assist.rules.model import Rule
from engine.core.jobs import Job, Progress, relabelled
from engine.core.shards import cluster_map
from engine.corpus.text.language import language
from engine.corpus.text.markers import past_marker
from engine.corpus.text.preparer import Preparer, Token
from engine.corpus.text.protected import protected
from engine.decode.batches import BatchDecoder
from engine.decode.synonyms import SynonymFinder
from engine.decode.translation import Decoder, Detour, Offer, Source, Translation
from engine.decode.word_graph import Edge, graph_of_edges
from engine.project.desk.corrections import Correction
from engine.project.desk.desk import Desk
from engine.project.desk.learned import Learned
from engine.project.project import Project
from engine.project.rules.applying import AppliedRules
from engine.project.translating.negation import with_negation

type Span = tuple[int, int]

_BATCH_LINES = 2_500  # the cores fall idle between two batches
_CLUSTER_BATCH_LINES = 20_000
_LINE = re.compile(r"\S(?:.*\S)?")


@dataclass(frozen=True)
class TranslatedSentence:
    """All places count characters from the start of the document, or of its translation."""

    source_span: Span
    source_tokens: Sequence[Token]
    translation: Translation
    span: Span
    token_spans: Sequence[Span]
    fixed: Sequence[Offer] = ()  # picks, terms and numbers, which the decoder had to write
    correction: Correction | None = None  # where it came from the memory, not from the decoder


@dataclass(frozen=True)
class TranslatedDocument:
    source: str
    text: str
    sentences: Sequence[TranslatedSentence]


class Translator:
    """A tokenized project translates tokens to tokens, unless `raw` asks for ordinary text.

    It follows the project's memory, glossary, corrections and rules as they are at each call.
    With `assisted=False` it is the decoder alone, as an evaluation needs it.
    `rules` switches the rules alone, or lists those to apply.
    """

    def __init__(
        self,
        project: Project,
        decoder: str | None = None,
        raw: bool = False,
        assisted: bool = True,
        rules: bool | Sequence[Rule] | None = None,
    ) -> None:
        self.decoder = project.decoder(decoder)
        self.source: Preparer = project["corpus"].source
        self.target: Preparer = project["corpus"].target
        self._synonyms: SynonymFinder = project["synonym_finder"]
        self._languages = language(self.source.language), language(self.target.language)
        self._numerals = self._languages[0].numerals | self._languages[0].recounted
        self.raw = raw or not project.settings.tokenized
        self._drafting = assisted and self.raw
        self._rules = AppliedRules(project, self.decoder, assisted if rules is None else rules, raw)
        self._desk = Desk(project, raw) if assisted else None
        self._learned = Learned()
        self._batch_decoder = lru_cache(1)(BatchDecoder)
        self._terms: TermFinder | None = None

    def sentence(
        self, tokens: Sequence[str], picks: Sequence[Offer] = (), text: str | None = None
    ) -> Source:
        """The decoder's input for a text's tokens. Picks win over terms, and terms over numbers."""
        offers = _added(picks, self._terms.offers(tokens, text)) if self._terms else picks
        if self.decoder.word_for_word:
            return Source(tokens, offers)
        kept = protected(tokens, self.source.language, self.target.language)
        offers = _added(offers, [Offer(*span) for span in kept])
        if self._drafting:
            offers = _added(offers, self._names(tokens))
        detours = [Detour(*reading) for reading in self.source.readings(tokens)]
        detours += self._synonyms.detours(tokens)
        return Source(tokens, offers, detours, numerals=self._numerals)

    def graphs(self, graphs: Iterable[Sequence[Edge]]) -> Job[list[str]]:
        """A line of translation for each word graph, whose words are tokens already."""
        yield from self._catch_up()
        sentences = [
            self.sentence(tokens)._replace(detours=(), graph=graph)
            for tokens, graph in map(graph_of_edges, graphs)
        ]
        translations = yield from self._translate(sentences, [""] * len(sentences))
        return [
            self.target.restore(t.tokens, " ".join(t.source), self.raw)[0] for t in translations
        ]

    def lines(self, lines: Sequence[str]) -> Job[list[str]]:
        """A line of translation for each line."""
        yield from self._catch_up()
        translated: list[str] = []
        step = _CLUSTER_BATCH_LINES if cluster_map.get() else _BATCH_LINES
        for first in range(0, len(lines), step):
            batch = self._lines(lines[first : first + step])
            translated += yield from relabelled(batch, done=first, total=len(lines))
            yield Progress("Translating", len(translated), len(lines))
        return translated

    def _lines(self, lines: Sequence[str]) -> Job[list[str]]:
        spans = [self._sentence_spans(line) if self.raw else [(0, len(line))] for line in lines]
        texts = [
            line[start:end] for line, own in zip(lines, spans, strict=True) for start, end in own
        ]
        recalled = list(map(self._learned.recall, texts))
        new = [text for text, known in zip(texts, recalled, strict=True) if not known]
        rows = zip(self.source.words(new, self.raw), new, strict=True)
        sources = [self.sentence(words, (), text) for words, text in rows]
        translations = yield from self._translate(sources, new)
        drafts = (
            self.target.restore(t.tokens, text, raw=True)[0] if self.raw else " ".join(t.tokens)
            for t, text in zip(translations, new, strict=True)
        )
        written = (known.target if known else next(drafts) for known in recalled)
        return [
            (line[: own[0][0]].lstrip() if own else "")
            + self._space.join(filter(None, islice(written, len(own))))
            for line, own in zip(lines, spans, strict=True)
        ]

    def document(
        self, text: str, picks: Sequence[tuple[int, Offer]] = (), by_line: bool = False
    ) -> Job[TranslatedDocument]:
        """The text in the same paragraphs. A pick is an offer for the sentence of that number.

        `by_line` takes each line that is not blank for one sentence.
        """
        yield from self._catch_up()
        spans = (
            [line.span() for line in _LINE.finditer(text)]
            if by_line
            else self._sentence_spans(text)
        )
        tokens, sources = [], {}
        for number, (start, end) in enumerate(spans):
            found = self.source.tokens(text[start:end], self.raw)
            tokens.append([Token(t.text, start + t.start, start + t.end) for t in found])
            own = [pick for at, pick in picks if at == number]
            if own or not self._learned.recall(text[start:end]):
                sources[number] = self.sentence([t.text for t in found], own, text[start:end])
            yield Progress("Tokenizing", len(tokens), len(spans))
        texts = [text[slice(*spans[number])] for number in sources]
        translations = iter((yield from self._translate(list(sources.values()), texts)))
        sentences: list[TranslatedSentence] = []
        pieces, read, length = [], 0, 0
        for number, ((start, end), row) in enumerate(zip(spans, tokens, strict=True)):
            gap = text[read:start]
            if sentences and not gap.strip(" \t\xa0\u202f\u3000"):
                gap = self._space
            known = None if number in sources else self._learned.recall(text[start:end])
            if known:
                written, found = known.target, self.target.tokens(known.target, self.raw)
                translation = self._learned.translation(known, row, found)
                places = [(token.start, token.end) for token in found]
            else:
                translation = next(translations)
                written, places = self.target.restore(translation.tokens, text[start:end], self.raw)
            at = length + len(gap)
            read, length = end, at + len(written)
            places = [(at + first, at + last) for first, last in places]
            fixed = () if known else sources[number].offers
            sentences.append(
                TranslatedSentence(
                    (start, end), row, translation, (at, length), places, fixed, known
                )
            )
            pieces += [gap, written]
        return TranslatedDocument(text, "".join(pieces) + text[read:], sentences)

    def _catch_up(self) -> Job[None]:
        if self._desk:
            self._terms = self._desk.term_finder()
            self._learned = yield from self._desk.learned()

    def _translate(self, sources: list[Source], texts: list[str]) -> Job[list[Translation]]:
        decoder = self.decoder
        if adviser := self._learned.adviser:
            sources = yield from adviser.advised(sources, decoder)
            decoder = yield from adviser.accustomed(decoder)
        search = partial(self._search, decoder)
        return (yield from self._rules.translate(sources, texts, self.raw, search))

    def _search(self, decoder: Decoder, sources: Sequence[Source]) -> Job[list[Translation]]:
        found = yield from self._batch_decoder(decoder).translate(sources)
        for number, source in enumerate(sources if self._drafting else ()):
            checked = with_negation(decoder, source, found[number], self._languages)
            if checked is not found[number]:
                found[number] = checked
                yield Progress("Translating", number, len(sources))
        return found

    def _names(self, tokens: Sequence[str]) -> list[Offer]:
        """Mme Petit is not little."""
        return [
            Offer(at, at + 1, (word,))
            for at, (before, word) in enumerate(pairwise(tokens), 1)
            if before in self._languages[0].titles
            and word.istitle()
            and word not in self.source.vocabulary
        ]

    def _sentence_spans(self, text: str) -> list[Span]:
        """Sentences that were confirmed together stay together."""
        spans = self.source.sentences(text)
        spans = self._learned.joined(text, spans) if self._learned.lines else spans
        return [(self._opening(text, *span), span[1]) for span in spans] if self.raw else spans

    def _opening(self, text: str, start: int, end: int) -> int:
        """Past a list's marker, unless the sentence was confirmed with it."""
        past = past_marker(text, start, end)
        return start if past > start and self._learned.recall(text[start:end]) else past

    @property
    def _space(self) -> str:
        return "" if self.target.language in ("zh", "ja") else " "


def _added(offers: Sequence[Offer], others: Sequence[Offer]) -> list[Offer]:
    """With those of the others that overlap none of them."""
    free = (
        new for new in others if not any(new.start < o.end and o.start < new.end for o in offers)
    )
    return [*offers, *free]
