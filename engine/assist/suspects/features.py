"""The signs by which a word is judged. Each is an array with a number for each word."""

from collections.abc import Sequence

import numpy as np

from engine.align.model import AlignmentModel
from engine.assist.suspects.evidence import ENOUGH, ORDER, Evidence
from engine.core.arrays import Array
from engine.decode.translation import Translation

type Signs = dict[str, Array]


def text_signs(evidence: Evidence, tokens: Sequence[str]) -> Signs:
    """From target-language text alone."""
    single, pairs, triples = evidence.ngrams.astype(float)
    shares = (single + 0.5) / (evidence.size + 1)
    expected = np.minimum(shares[:-1] * shares[1:] * evidence.size, ENOUGH)
    cohesion = np.log((np.minimum(pairs[:-1], ENOUGH) + 0.5) / (expected + 0.5))
    rarity = -np.log(shares[1:-1])
    return {
        "constant": np.ones(len(tokens)),
        "rarity": rarity,
        "common": np.maximum(6 - rarity, 0),
        "very rare": np.maximum(rarity - 9, 0),
        "unseen": single[1:-1] == 0,
        "no letters": np.array([not any(map(str.isalpha, token)) for token in tokens]),
        "capital": np.array([token[0].isupper() for token in tokens]),
        "cohesion, worse": np.minimum(cohesion[:-1], cohesion[1:]),
        "cohesion, better": np.maximum(cohesion[:-1], cohesion[1:]),
        "triple": np.log1p(triples[:-2]),
        "sentence's triples": np.full(len(tokens), np.mean(triples[:-2] > 0)),
        "length": np.log(len(tokens)) * np.maximum(8 - rarity, 0) / 4,
    }


def own_phrases(evidence: Evidence, translation: Translation) -> Array:
    """[n - 1, start, word]: whether this source n-gram overlaps the words behind the word."""
    starts = np.arange(evidence.sampled.shape[1])[None, :, None]
    ends = starts + np.arange(1, ORDER + 1)[:, None, None]
    first, last = translation.spans.T
    own: Array = (starts < np.maximum(last, first + 1)) & (ends > np.minimum(first, last - 1))
    return own


def model_signs(evidence: Evidence, translation: Translation, lexicon: AlignmentModel) -> Signs:
    """From the pairs that the models were trained on, the lexicon and the decoder."""
    sampled, own = evidence.sampled[:, :, None], own_phrases(evidence, translation)
    support = evidence.holding / (sampled + 1.0)
    best = np.where(own, support, 0).max(axis=1)
    weights = np.where(own, sampled / (sampled + 2.0), 0) * np.array([0.2, 1, 2])[:, None, None]
    mean = ((evidence.holding / np.maximum(sampled, 1)) * weights).sum(axis=(0, 1))
    mean /= weights.sum(axis=(0, 1)) + 0.05
    top = best.max(axis=0)
    beside = np.pad(top, 1, "edge")
    source = set(translation.source)
    generated = lexicon.source_words.encode(translation.source)
    t = lexicon.table("forward").matrix(generated, lexicon.target_words.encode(translation.tokens))
    return {
        "lexicon": np.log(np.where(own[0], t, 0).max(axis=0) + 0.01),
        "lexicon, anywhere": np.sqrt(t.max(axis=0)),
        "support, word": best[0],
        "support, pair": best[1],
        "support, triple": best[2],
        "support, log": np.log(top + 0.02),
        "against, log": np.log(1.01 - top),
        "support, mean": mean,
        "support, anywhere": support[0].max(axis=0),
        "support, beside": (beside[:-2] + beside[2:]) / 2,
        "support, sentence": np.full(len(top), top.mean()),
        "examples": np.log1p(np.where(own[0], sampled[0], 1_000).min(axis=0).clip(0, 60)),
        "examples, pair": np.log1p(np.where(own[1], sampled[1], 0).max(axis=0)),
        "passed through": translation.unknown,
        "copied": np.array([token in source for token in translation.tokens]),
        "copied name": np.array([t in source and not t.islower() for t in translation.tokens]),
    }
