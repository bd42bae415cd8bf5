"""What a beam decoder is made of: a table of units and some n-gram models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Doubles, Flags, Floats, Ids
from engine.corpus.vocabulary import Vocabulary
from engine.decode.beam.backoff import Backoff
from engine.decode.beam.features import FEATURES
from engine.decode.figures import with_figures
from engine.lm.classes import ClassModel
from engine.lm.model import EMPTY, END, LanguageModel
from engine.units.table import INSERTED, UnitTable
from engine.units.tuples import TupleModel
from engine.units.unfolded import UnfoldedModel


class Models(NamedTuple):
    """The n-gram models as kernels take them, in the order of their features."""

    tables: tuple[Ids, ...]
    starts: Ids
    present: tuple[bool, ...]
    # [class + 1, class + 1]: how much likelier the second is after the first, as a logarithm.
    # One look-up here foretells much of what all the models will say of two units' meeting.
    affinities: Floats
    tuple_symbols: Ids


class Habits(NamedTuple):
    """Bonuses for the n-grams of a user's corrections, over its own words in lower case."""

    model: LanguageModel
    words: Vocabulary


@dataclass(frozen=True, eq=False)
class System:
    table: UnitTable
    language_model: LanguageModel
    classes: ClassModel | None = None
    unfolded: UnfoldedModel | None = None
    tuples: TupleModel | None = None
    habits: Habits | None = None

    @cached_property
    def features(self) -> tuple[str, ...]:
        return FEATURES + self.table.columns

    @cached_property
    def models(self) -> Models:
        parts = self.classes, self.unfolded, self.habits, self.tuples
        models = [self.language_model, *(part.model if part else None for part in parts)]
        return Models(
            tuple((model or self.language_model).table for model in models),
            np.array([model.start if model else EMPTY for model in models], np.int32),
            tuple(model is not None for model in models),
            self._affinities,
            self.tuples.symbols if self.tuples else np.empty(0, np.int32),
        )

    def with_habits(self, habits: Habits) -> System:
        """A copy that shares all that was worked out for this one."""
        changed = replace(self, habits=habits)
        vars(changed).update(
            backoff=self.backoff, figures=self.figures, _affinities=self._affinities
        )
        return changed

    @property
    def breadth(self) -> int:
        """A factor on the number of options. An inserted word is only worth it in some contexts."""
        return 3 if INSERTED in self.table.columns else 1

    @cached_property
    def backoff(self) -> Backoff:
        return Backoff(self.table)

    @cached_property
    def figures(self) -> Flags:
        return with_figures(self.table.target_words)

    def vector(self, weights: Mapping[str, float]) -> Doubles:
        return np.array([weights.get(name, 0.0) for name in self.features])

    @cached_property
    def _affinities(self) -> Floats:
        if not self.classes:
            return np.zeros((END + 2, END + 2), np.float32)
        model = self.classes.model
        states = [model.walk(np.array([c], np.int32), EMPTY)[1][0] for c in range(model.size)]
        after = np.array([model.distribution(int(state)) for state in states])
        return np.pad((after - model.distribution(EMPTY))[:, :-1], (1, 0))
