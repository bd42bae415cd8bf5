"""What the classic models share: each direction has its own tables, and trains alone."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from engine.align.grid import build_grid
from engine.align.model import (
    AlignmentModel,
    Beliefs,
    Direction,
    Reader,
    TableChange,
    renumbered,
    untrained,
)
from engine.align.sheet import Shard, Sheet
from engine.align.table import TranslationTable
from engine.core.arrays import Doubles
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus
from engine.corpus.vocabulary import NULL

WAYS: tuple[Direction, Direction] = ("forward", "reverse")
UNSEEN = 1e-12  # t of a pair of words that the table lacks


@dataclass(frozen=True, eq=False)
class OneWay(ABC):
    """The parameters of one direction."""

    table: TranslationTable

    @abstractmethod
    def expect(self, sheet: Sheet) -> Doubles:
        """Turn t into posteriors. Returns each pair's log-likelihood."""

    def beliefs(self, sheet: Sheet) -> Beliefs:
        self.expect(sheet)
        return Beliefs(sheet)


@dataclass(frozen=True, eq=False)
class TwoWays(AlignmentModel):
    """A subclass annotates the two fields with its own kind of `OneWay`."""

    forward: Any
    reverse: Any

    def way(self, direction: Direction) -> Any:
        way = self.reverse if direction == "reverse" else self.forward
        if way is None:
            raise untrained(direction)
        return way

    def one_way(self, direction: Direction) -> OneWay:
        way: OneWay = self.way(direction)
        return way

    def table(self, direction: Direction = "forward") -> TranslationTable:
        return self.one_way(direction).table

    def with_tables(self, change: TableChange) -> Job[Self]:
        ways: dict[str, Any] = {}
        for name in WAYS:
            if way := getattr(self, name):
                ways[name] = replace(way, table=(yield from change(way.table)))
        return replace(self, **ways)

    def reader(self, corpus: ParallelCorpus, direction: Direction) -> Job[Reader]:
        source = renumbered(corpus.source.vocabulary, self.source_words)
        target = renumbered(corpus.target.vocabulary, self.target_words)
        sides = {"forward": (source, target), "reverse": (target, source)}
        ways = {name: self.one_way(name) for name in WAYS if direction in (name, "both")}
        grids, tables = {}, {}
        for name in ways:
            pairs = corpus if name == "forward" else corpus.swapped()
            grid = grids[name] = yield from build_grid(pairs.source, pairs.target)
            tables[name] = yield from ways[name].table.values_at(
                grid.rows, grid.columns, *sides[name], UNSEEN
            )

        def read(name: Direction, shard: Shard) -> Beliefs | None:
            if name not in ways:
                return None
            sheet = grids[name].sheet(tables[name], shard)
            given = np.maximum(sides[name][1][sheet.given], NULL)  # an unknown word is 0
            return ways[name].beliefs(sheet._replace(given=given))

        return lambda shard: (read("forward", shard), read("reverse", shard))

    def check(self) -> None:
        if self.forward is not None:
            self.table("forward").check_fit(self.source_words, self.target_words)
        if self.reverse is not None:
            self.table("reverse").check_fit(self.target_words, self.source_words)
