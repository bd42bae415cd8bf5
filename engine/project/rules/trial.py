"""Do the rules help? A test set translated with and without each of them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.assist.rules.model import Rule
from engine.core.errors import MotamotError
from engine.core.jobs import Job, relabelled
from engine.corpus.bitext import Bitext
from engine.decode.translation import Decoder, Source, Translation
from engine.evaluate.evaluation import Evaluation, Output, TestSet, evaluate_outputs
from engine.evaluate.significance import FEW_SENTENCES, Difference
from engine.project.evaluating.evaluation import (
    chosen_test_set,
    scoring_for,
    translate,
    wants_tokens,
)
from engine.project.project import Project
from engine.project.rules.book import RuleBook
from engine.project.translating.translator import Translator

type Choice = tuple[Rule, ...]
type Memory = dict[object, Translation]


class Affected(NamedTuple):
    line: int  # of the test set, from 0
    source: str
    without_rule: str
    with_rule: str
    reference: str
    change: float  # in the sentence's own score


class Effect(NamedTuple):
    rule: Rule | None  # None for all that are on, against no rules
    on: bool
    without_rule: float
    with_rule: float
    difference: Difference
    affected: Sequence[Affected]

    @property
    def name(self) -> str:
        return self.rule.name if self.rule else "all that are on"

    @property
    def verdict(self) -> str:
        gap = self.difference
        if not self.affected:
            return "changes nothing"
        if not gap.significant:
            return "too few sentences" if gap.sentences < FEW_SENTENCES else "may be luck"
        return "helps" if (gap.difference > 0) != gap.metric.lower_is_better else "hurts"


class Trial(NamedTuple):
    decoder: str
    test: TestSet
    together: Effect
    effects: Sequence[Effect]


def try_rules(
    project: Project,
    test: TestSet | Bitext | None = None,
    decoder: str | None = None,
    *,
    rules: Sequence[Rule] | None = None,
    on: Sequence[Rule] | None = None,
    metric: str = "bleu",
    memory: Memory | None = None,
) -> Job[Trial]:
    """Each rule is tried beside the others that are on. No memory or glossary takes part.

    `memory` carries one decoder's work from one trial to the next.
    """
    book, test = RuleBook(project), chosen_test_set(project, test)
    decoder, memory = decoder or project.best_decoder, {} if memory is None else memory
    rules = book.rules() if rules is None else rules
    rules = [rule for rule in rules if not (rule.shipped and wants_tokens(project, test))]
    if not rules:
        raise MotamotError(
            "There is no rule to test.",
            "Write one. The shipped rules are for ordinary Spanish or French text into English.",
        )
    chosen = set(book.switched_on(decoder, rules) if on is None else on)
    pairs: dict[Rule | None, tuple[Choice, Choice]] = {
        rule: (
            tuple(each for each in rules if each in chosen and each is not rule),
            tuple(each for each in rules if each in chosen or each is rule),
        )
        for rule in rules
    }
    pairs[None] = (), tuple(rule for rule in rules if rule in chosen)
    choices = list(dict.fromkeys(choice for pair in pairs.values() for choice in pair))
    outputs = []
    for number, choice in enumerate(choices):
        job = translate(project, decoder, test, _Remembering(project, decoder, choice, memory))
        lines = yield from relabelled(job, task="Testing rules", done=number, total=len(choices))
        outputs.append(Output(str(number), str(number), lines))
    scoring = scoring_for(project, test)
    evaluation = yield from evaluate_outputs(test, outputs, scoring, metrics=[metric])
    *effects, together = (
        _effect(rule, not rule or rule in chosen, evaluation, metric, *map(choices.index, pair))
        for rule, pair in pairs.items()
    )
    return Trial(decoder, test, together, effects)


def _effect(
    rule: Rule | None, on: bool, evaluation: Evaluation, metric: str, without: int, with_: int
) -> Effect:
    old, new = evaluation.systems[str(without)], evaluation.systems[str(with_)]
    changes = (new.scores.by_sentence(metric) - old.scores.by_sentence(metric)).tolist()
    test = evaluation.test
    rows = zip(test.source or (), old.lines, new.lines, test.references[0], changes, strict=True)
    affected = [Affected(line, *row) for line, row in enumerate(rows) if row[1] != row[2]]
    difference = evaluation.difference(str(with_), str(without), metric)
    return Effect(rule, on, old.scores[metric], new.scores[metric], difference, affected)


class _Remembering(Translator):
    """A rule leaves most sentences as they are, and those are decoded only once."""

    def __init__(self, project: Project, decoder: str, rules: Choice, memory: Memory) -> None:
        super().__init__(project, decoder, assisted=False, rules=rules)
        self._memory = memory

    def _search(self, decoder: Decoder, sources: Sequence[Source]) -> Job[list[Translation]]:
        keys = [(tuple(each.tokens), tuple(each.offers), tuple(each.detours)) for each in sources]
        pairs = zip(keys, sources, strict=True)
        if new := {key: source for key, source in pairs if key not in self._memory}:
            translations = yield from decoder.translate(list(new.values()))
            self._memory.update(zip(new, translations, strict=True))
        return [self._memory[key] for key in keys]
