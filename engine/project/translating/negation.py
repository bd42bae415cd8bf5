"""A draft must not say the opposite of its source.

French negates with two words, and units exist that leave each to the other: "ne mange" as "eats",
and "pas ." as ".". No feature of the search sees that both were used.
"""

import re
from collections.abc import Sequence

from engine.corpus.text.language import Language
from engine.decode.beam.decoder import BeamDecoder
from engine.decode.beam.explanation import best_derivations
from engine.decode.translation import Decoder, Source, Translation

CANDIDATES = 100
LONGEST = 100  # tokens


def with_negation(
    decoder: Decoder, source: Source, found: Translation, languages: tuple[Language, Language]
) -> Translation:
    """What was found, or if that lost a negation, the search's best translation that has one."""
    negated, negative = languages[0].negated, languages[1].negative
    is_negated = negated and len(source.tokens) <= LONGEST and _has(negated, source.tokens)
    if not (is_negated and negative and isinstance(decoder, BeamDecoder)):
        return found
    if _has(negative, found.tokens):
        return found
    others = (each.translation for each in best_derivations(decoder, source, CANDIDATES))
    return next((other for other in others if _has(negative, other.tokens)), found)


def _has(pattern: str, tokens: Sequence[str]) -> bool:
    text = " ".join(tokens).lower().replace("&apos;", "'").replace("’", "'")
    return bool(re.search(pattern, text))
