"""The ARPA format, in which KenLM, SRILM and Moses exchange backoff models."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, islice

import numpy as np

from engine.core.errors import MotamotError
from engine.core.jobs import Job, Progress
from engine.corpus.spelling import Columns, Texts, spelled_lines
from engine.corpus.vocabulary import Vocabulary
from engine.lm.listing import ListedModel, Listing, list_ngrams
from engine.lm.model import END, LanguageModel

START_MARK, END_MARK, UNKNOWN_MARK = MARKS = "<s>", "</s>", "<unk>"
LN_10 = math.log(10)
NEVER = -99.0  # the format's logarithm of zero
LINES_AT_ONCE = 5_000
_START, _END, _UNKNOWN = range(-3, 0)  # the marks, while a file is being read
_COUNT = re.compile(r"ngram\s+\d+\s*=\s*(\d+)")
_FIELD = re.compile(r"[^ \t\r\n]+")  # other spaces may be part of a word
_REMEDY = "Give a whole ARPA file, as KenLM or SRILM writes it."


def arpa_lines(model: LanguageModel, vocabulary: Vocabulary) -> Iterator[str]:
    """The file's lines, without line ends."""
    listings = list_ngrams(model)
    names = Texts.of([END_MARK, *_spellings(vocabulary), UNKNOWN_MARK, START_MARK])
    yield "\\data\\"
    for order, listing in enumerate(listings, 1):
        yield f"ngram {order}={len(listing.scores) + (order == 1)}"
    for order, listing in enumerate(listings, 1):
        yield from ("", f"\\{order}-grams:")
        if order == 1:  # our END is both marks: one has its probability, the other its backoff
            backoff = listing.backoffs[END] / LN_10
            yield f"{NEVER:g}\t{START_MARK}" + (f"\t{backoff:.7g}" if backoff else "")
            listing.backoffs[END] = 0
        yield from spelled_lines(len(listing.scores), partial(_columns, listing, names))
    yield from ("", "\\end\\")


def _columns(listing: Listing, names: Texts, ngrams: slice) -> Columns:
    words, scores, backoffs = (array[ngrams] for array in listing)
    first, *later = words.T
    if later:
        first = np.where(first == END, len(names.offsets) - 2, first)  # START_MARK is the last
    return (
        Texts.of_numbers(np.minimum(scores / LN_10, 0), 7),
        "\t",
        names.take(first),
        *(part for column in later for part in (" ", names.take(column))),
        Texts.of(["", "\t"]).take(np.where(backoffs, 1, 0)),
        Texts.of_numbers(np.where(backoffs, backoffs / LN_10, np.nan), 7),
    )


def _spellings(vocabulary: Vocabulary) -> Iterator[str]:
    """The words, respelled with underscores where they would be taken for the format's syntax."""
    taken = {*MARKS, *vocabulary.words[1:]}
    for word in vocabulary.words[1:]:
        if word in MARKS or not _FIELD.fullmatch(word):
            word = "_".join(_FIELD.findall(word)) or "_"
            while word in taken:
                word += "_"
            taken.add(word)
        yield word


def read_arpa(lines: Iterable[str], name: str = "The file") -> Job[ListedModel]:
    """Unknown words count as unigrams only: longer n-grams that hold <unk> are left out."""
    stripped = (line.strip(" \t\r\n") for line in lines)
    if "\\data\\" not in stripped:  # skips any text above it
        raise MotamotError(f"{name} has no \\data\\ line, so it is no ARPA model.", _REMEDY)
    runs = groupby(filter(None, stripped), lambda line: line[0] == "\\")
    sections = (run for is_heading, run in runs if not is_heading)
    promised = [int(found[1]) for line in next(sections, ()) if (found := _COUNT.match(line))]

    ids: dict[str, int] = {START_MARK: _START, END_MARK: _END, UNKNOWN_MARK: _UNKNOWN}
    listings, done = [], 0
    for order, count in enumerate(promised, 1):
        parts = [_parse([], order, ids, name)]
        section = next(sections, iter(())) if count else iter(())
        while chunk := list(islice(section, LINES_AT_ONCE)):
            parts.append(_parse(chunk, order, ids, name))
            done += len(chunk)
            yield Progress("Reading the language model", done, sum(promised))
        listing = Listing(*map(np.concatenate, zip(*parts, strict=True)))
        if len(listing.scores) != count:
            cause = f"{name} announces {count:,} {order}-grams but holds {len(listing.scores):,}."
            raise MotamotError(cause, _REMEDY)
        listings.append(listing)
    if len(ids) == len(MARKS):
        raise MotamotError(f"{name} lists no words.", _REMEDY)
    vocabulary = Vocabulary().extended(list(ids)[len(MARKS) :])
    unigrams = _dense(listings[0], len(vocabulary))
    return ListedModel(vocabulary, (unigrams, *map(_reachable, listings[1:])))


def _parse(lines: list[str], order: int, ids: dict[str, int], name: str) -> Listing:
    words: list[int] = []
    weights: list[float] = []
    for line in lines:
        fields = _FIELD.findall(line)
        try:
            score, backoff = map(float, [fields[0], *(fields[order + 1 :] or "0")])
            if len(fields) <= order or not (score < 0.01 and backoff < -NEVER):
                raise ValueError
            if order == 1:
                ids.setdefault(fields[1], len(ids) - len(MARKS) + 1)
            words += map(ids.__getitem__, fields[1 : order + 1])
        except ValueError, KeyError:
            cause = f"{name} has a faulty line among its {order}-grams: {line[:60]!r}."
            raise MotamotError(cause, _REMEDY) from None
        weights += score, backoff
    scores, backoffs = (np.maximum(weights, NEVER) * LN_10).astype(np.float32).reshape(-1, 2).T
    return Listing(np.array(words, np.int32).reshape(-1, order), scores, backoffs)


def _dense(unigrams: Listing, size: int) -> Listing:
    """One unigram for END, for each word, and for the unknown word."""
    # The marks' negative numbers count from the end.
    scores = np.full(size + len(MARKS), NEVER * LN_10, np.float32)
    backoffs = np.zeros_like(scores)
    scores[unigrams.words[:, 0]] = unigrams.scores
    backoffs[unigrams.words[:, 0]] = unigrams.backoffs
    scores[END], scores[size] = scores[_END], scores[_UNKNOWN]
    backoffs[END], backoffs[size] = backoffs[_START], 0
    words = np.arange(size + 1, dtype=np.int32)[:, None]
    return Listing(words, scores[: size + 1], backoffs[: size + 1])


def _reachable(listing: Listing) -> Listing:
    """The n-grams that a sentence can hold, with END for both its marks."""
    words, scores, backoffs = listing
    opens, closes = words[:, 0] == _START, words[:, -1] == _END
    kept = (words < 0).sum(axis=1) == opens.astype(int) + closes
    return Listing(np.maximum(words[kept], END), scores[kept], (backoffs * ~closes)[kept])
