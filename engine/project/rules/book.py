"""The shipped rules and the user's own, and which of them are on for each decoder."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from engine.assist.rules.entries import Splitter
from engine.assist.rules.model import Rule, RuleSet, Stage
from engine.assist.rules.parsing import parse_rules
from engine.assist.rules.shipped import BESIDE_TERMS, on_by_default, shipped_rules
from engine.core.errors import MotamotError
from engine.project.project import Project

_TEXTS, _SWITCHES = "rules", "rule switches"
_OWN, _UNFINISHED = "own", "unfinished"
_NAME = "Your rules"


class RuleBook:
    """Reads and writes the project's edits at each call, so two programs see each other's."""

    def __init__(self, project: Project) -> None:
        self._edits, corpus = project.edits, project["corpus"]
        self._sides = {"before": corpus.source, "after": corpus.target}
        self._languages: tuple[str, str] = corpus.source.language, corpus.target.language

    @property
    def text(self) -> str:
        """The user's own rules, as written."""
        return str(self._edits.all(_TEXTS).get(_OWN, ""))

    @property
    def unfinished_text(self) -> str | None:
        """A later version that has a mistake, and so is not in force."""
        text: str | None = self._edits.all(_TEXTS).get(_UNFINISHED)
        return text

    def write(self, text: str, name: str = _NAME) -> None:
        """Replace the user's own rules. A mistake raises a RuleError, and changes nothing."""
        _parsed(text, self._languages, name, self._split)
        self._edits.change(_TEXTS, {_OWN: text}, remove=[_UNFINISHED])

    def keep_unfinished(self, text: str) -> None:
        self._edits.change(_TEXTS, {_UNFINISHED: text})

    def rules(self, text: str | None = None, name: str = _NAME) -> list[Rule]:
        """All rules in the order of their work, with this text in place of the user's own.

        The user's come first before translation and last after it. One that has the name of a
        shipped rule takes its place.
        """
        if text is None:
            own = _own_rules(self.text, self._languages)
        else:
            own = _parsed(text, self._languages, name, self._split).rules
        new = {rule.name: rule for rule in own}
        middle = [new.pop(rule.name, rule) for rule in shipped_rules(*self._languages).rules]
        first, last = ([r for r in new.values() if r.stage == s] for s in ("before", "after"))
        return sorted([*first, *middle, *last], key=lambda rule: rule.stage == "after")

    def switched_on(
        self, decoder: str, rules: Sequence[Rule] | None = None, beside_terms: bool = False
    ) -> list[Rule]:
        """The user's own are on, and those shipped that help this decoder, unless switched."""
        usual = {*on_by_default(*self._languages, decoder), *BESIDE_TERMS * beside_terms}
        switches = self._edits.all(_SWITCHES)
        return [
            rule
            for rule in (self.rules() if rules is None else rules)
            if switches.get(f"{decoder} {rule.name}", not rule.shipped or rule.name in usual)
        ]

    def switch(self, names: Sequence[str], decoders: Sequence[str], on: bool | None) -> None:
        """On, off, or with None back to the default."""
        keys = [f"{decoder} {name}" for name in names for decoder in decoders]
        self._edits.change(_SWITCHES, None if on is None else dict.fromkeys(keys, on), remove=keys)

    def _split(self, stage: Stage, word: str) -> list[str]:
        side = self._sides[stage]
        return [word] if word in side.vocabulary else list(side.words([word])[0])


def named(rules: Sequence[Rule], names: Sequence[str]) -> list[Rule]:
    known = {rule.name: rule for rule in rules}
    for name in names:
        if name.lower() not in known:
            close = get_close_matches(name.lower(), known, 1)
            remedy = f"Did you mean {close[0]}?" if close else "`motamot rules list` names them."
            raise MotamotError(f"There is no rule called {name}.", remedy)
    return [known[name.lower()] for name in names]


def _parsed(
    text: str, languages: tuple[str, str], name: str = _NAME, split: Splitter | None = None
) -> RuleSet:
    return parse_rules(text, name, shipped_rules(*languages).classes, split)


@lru_cache(4)
def _own_rules(text: str, languages: tuple[str, str]) -> tuple[Rule, ...]:
    return _parsed(text, languages).rules
