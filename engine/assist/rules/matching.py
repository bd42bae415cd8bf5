"""All patterns against a sentence in one sweep, by the shift-and method (Baeza-Yates, Gonnet).

Each word of each pattern is one bit of a long integer. A sweep costs three operations a token,
whatever the patterns are: nothing backtracks.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.assist.rules.model import END, START, Pattern, Rule, WordClass, shape_of, spelling

type Match = tuple[int, Pattern]  # with the place of the first word that it replaces

_REMEMBERED_WORDS = 1 << 16


class Matcher:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._words = defaultdict[str, int](int)
        self._classes = defaultdict[WordClass, int](int)
        self._starts = self._ends = self._negated = self._context = 0
        self._patterns: dict[int, Pattern] = {}  # by the bit of the last word
        self._first_bits = [0]  # by rule
        bit = 0
        for rule in rules:
            for pattern in rule.patterns:
                self._add(pattern, bit)
                bit += len(pattern.choices)
            self._first_bits.append(bit)
        self._bits = lru_cache(_REMEMBERED_WORDS)(self._bits_of)

    def _add(self, pattern: Pattern, first_bit: int) -> None:
        for place, choice in enumerate(pattern.choices):
            bit = 1 << (first_bit + place)
            for word in choice.words:
                self._words[word] |= bit
            for word_class in choice.classes:
                self._classes[word_class] |= bit
            self._negated |= bit * choice.negated
            self._context |= bit * (not pattern.first <= place < pattern.last)
        last_bit = first_bit + len(pattern.choices) - 1
        self._starts |= 1 << first_bit
        self._ends |= 1 << last_bit
        self._patterns[last_bit] = pattern

    def _bits_of(self, token: str) -> int:
        """The places in all patterns where this token may stand."""
        is_edge, word, shape = token in (START, END), spelling(token), shape_of(token)
        bits = self._words.get(word, 0)
        for word_class, own in self._classes.items():
            if word in word_class.glosses if token[0] == " " else word_class.holds(word, shape):
                bits |= own
        return (bits ^ self._negated) & (self._context if is_edge else -1)

    def next_matches(self, tokens: Iterable[str], first_rule: int) -> tuple[int, list[Match]]:
        """The first rule from that one on that matches, with its matches in order of precedence."""
        starts, state, hits, lowest = self._starts, 0, [], 0
        ends = self._ends >> self._first_bits[first_rule] << self._first_bits[first_rule]
        for place, bits in enumerate(map(self._bits, (START, *tokens, END))):
            state = (state << 1 | starts) & bits
            if ended := state & ends:
                hits.append((place, ended))
                lowest |= ended
        if not hits:
            return len(self._first_bits) - 1, []
        rule = bisect_right(self._first_bits, (lowest & -lowest).bit_length() - 1) - 1
        own, matches = (1 << self._first_bits[rule + 1]) - 1, []
        for place, ended in hits:
            ended &= own
            while ended:
                bit = ended.bit_length() - 1
                pattern, ended = self._patterns[bit], ended ^ 1 << bit
                matches.append((place - len(pattern.choices) + pattern.first, bit))
        return rule, [(start, self._patterns[bit]) for start, bit in sorted(matches)]
