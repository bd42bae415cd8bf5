"""Model 3's generative story of one pair: each choice on the way from one side to the other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.align.aligners.ibm3 import Model3, Model3Way
from engine.align.directed import UNSEEN
from engine.align.model import Direction, known_numbers, one_pair
from engine.align.neighbourhood import IMPOSSIBLE, MOST_FERTILITY
from engine.core.jobs import finish
from engine.corpus.vocabulary import NULL


class Choice(NamedTuple):
    formula: str  # such as "n(2 | not)"
    probability: float
    given: int | None  # the position of the word that chooses; None for NULL
    generated: int | None = None  # the final position of the word that it concerns


class Step(NamedTuple):
    title: str
    words: tuple[str, ...]  # the sentence after this step
    origins: tuple[int | None, ...]  # for each, the position of its given word; None for NULL
    choices: tuple[Choice, ...]
    orders: float = 1.0  # how many ways of making these choices end in the same alignment

    @property
    def log_probability(self) -> float:
        return math.log(self.orders) + sum(math.log(each.probability) for each in self.choices)


class Story(NamedTuple):
    given: tuple[str, ...]
    steps: tuple[Step, ...]  # fertility, spurious words, translation, distortion

    @property
    def log_probability(self) -> float:
        """log P(alignment, generated sentence | given sentence)."""
        return sum(step.log_probability for step in self.steps)


def story_of(
    model: Model3, source: Sequence[str], target: Sequence[str], direction: Direction = "forward"
) -> Story:
    """The story of the best alignment. Forward, the target sentence generates the source."""
    reverse = direction == "reverse"
    direction = "reverse" if reverse else "forward"
    way: Model3Way = model.way(direction)
    beliefs = finish(model.reader(one_pair(source, target), direction))((0, 1))[reverse]
    assert beliefs
    assert beliefs.best is not None
    a = beliefs.best.tolist()
    sides = [(source, model.source_words), (target, model.target_words)]
    (f, generated_words), (e, given_words) = sides[::-1] if reverse else sides
    numbers = known_numbers(e, given_words)
    names, origin = ["NULL", *e], [None, *range(len(e))]

    phi = np.bincount(np.array(a, int), minlength=len(names)).tolist()
    order = sorted(range(len(f)), key=lambda j: a[j] or len(names))  # spurious words come last
    real = order[: len(f) - phi[NULL]]

    def step(title: str, words: list[str], js: Sequence[int], choices: list[Choice]) -> Step:
        return Step(title, tuple(words), tuple(origin[a[j]] for j in js), tuple(choices))

    def n(i: int) -> float:
        row = way.fertility[max(numbers[i], NULL)]
        return float(row[phi[i]]) if phi[i] <= MOST_FERTILITY else IMPOSSIBLE

    def t(j: int) -> float:
        words, probabilities = way.table.row(known_numbers([f[j]], generated_words)[1])
        return max(float(probabilities[words == numbers[a[j]]].sum()), UNSEEN)

    d = way.distortion.matrix(len(e), len(f))
    fertilities = [Choice(f"n({phi[i]} | {names[i]})", n(i), i - 1) for i in range(1, len(names))]
    spurious = Choice(
        f"{phi[NULL]} spurious after {len(real)} words, with p1 = {way.p1:.3f}",
        _binomial(len(real), phi[NULL], way.p1),
        None,
    )
    translations = [Choice(f"t({f[j]} | {names[a[j]]})", t(j), origin[a[j]], j) for j in order]
    distortions = [
        Choice(f"d({j + 1} | {a[j]}, {len(e)}, {len(f)})", float(d[a[j] - 1, j]), a[j] - 1, j)
        for j in real
    ]
    # The φ0! orders of the spurious words cancel the 1/φ0! of placing them in the vacant positions.
    orders = math.prod(float(math.factorial(min(count, MOST_FERTILITY))) for count in phi[1:])
    return Story(
        tuple(e),
        (
            step("Fertility", [names[a[j]] for j in real], real, fertilities),
            step("Spurious words", [names[a[j]] for j in order], order, [spurious]),
            step("Translation", [f[j] for j in order], order, translations)._replace(orders=orders),
            step("Distortion", list(f), range(len(f)), distortions),
        ),
    )


def _binomial(trials: int, successes: int, p: float) -> float:
    if successes > trials:
        return IMPOSSIBLE
    chance = successes * math.log(p) + (trials - successes) * math.log1p(-p)
    return max(math.exp(math.log(math.comb(trials, successes)) + chance), 1e-300)
