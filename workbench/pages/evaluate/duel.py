"""Two systems head to head: who wins, on which sentences, and with which n-grams."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from engine.evaluate.breakdowns import Advantage, advantages
from engine.evaluate.evaluation import Evaluation, System
from engine.evaluate.metrics.registry import METRICS
from engine.evaluate.views import sheets
from workbench.pages.evaluate.columns import columns_of
from workbench.pages.evaluate.panel import Panel
from workbench.pages.evaluate.scatter import HINT, Scatter
from workbench.pages.evaluate.system_choice import SystemChoice
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, STRETCH, label, row
from workbench.widgets.table import Table
from workbench.window.state import State

LISTED = 200

type Found = tuple[System, System, str, tuple[list[Advantage], list[Advantage]]]


class Duel(Panel):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.choices = SystemChoice("First system", 0), SystemChoice("Second system", 1)
        self.verdict = label(wrap=True)
        self.tables = [
            Table(f"N-grams of the {s} system", state.jobs, "None") for s in ("first", "second")
        ]
        heading = row(self.choices[0], label("against", "muted"), self.choices[1], STRETCH)
        heading.insertWidget(3, self.verdict, 100)
        self.verdict.setContentsMargins(8, 0, 0, 0)
        words = Card("", heading, (row(*self.tables, gap=16), 1))
        words.body.setSpacing(2)
        self.scatter = Scatter()
        tools = (self.scatter.save_button(),)
        self.card = Card("Sentence scores", (self.scatter, 1), tools=tools)
        self.card.note.setText(HINT)
        self.scatter.hinted.connect(self.card.note.setText)
        self.card.body.setSpacing(0)
        self.scatter.layout().setContentsMargins(0, 0, 0, 0)  # type: ignore[union-attr]
        self.setLayout(row((words, 13), (self.card, 8), gap=GAP))
        self._found: Found
        self.scatter.selected.connect(partial(self.picked.emit, "Selected in the scatter"))
        for side, (choice, table) in enumerate(zip(self.choices, self.tables, strict=True)):
            choice.activated.connect(self.redo)
            table.verticalHeader().setDefaultSectionSize(27)
            table.row_selected.connect(partial(self._pick, side))

    def work_out(self, evaluation: Evaluation, metric: str) -> Callable[[], Any]:
        first, second = (choice.among(evaluation) for choice in self.choices)

        def work() -> Found:
            one, other = evaluation.systems[first], evaluation.systems[second]
            verdict = "Choose two different systems."
            if first != second:
                verdict = str(evaluation.difference(first, second, metric))
            return one, other, verdict, advantages(one, other, LISTED)

        return work

    def present(self, result: Found) -> None:
        self._found = one, other, verdict, found = result
        self.verdict.setText(verdict)
        pairs = (one, other), (other, one)
        for table, pair, own in zip(self.tables, pairs, found, strict=True):
            columns = columns_of(sheets.advantages_sheet(*pair, own))
            columns[1].title, columns[2].title = "Matches", "Other’s"
            table.set_columns(columns)
        lines = np.flatnonzero(one.scores.counted & other.scores.counted)
        x, y = (system.scores.by_sentence(self.measure)[lines] for system in (one, other))
        self.scatter.show_scores(x, y, lines, METRICS[self.measure].top)
        self.scatter.set_titles(one.title, other.title)
        self.card.title.setText(f"{METRICS[self.measure].title} by sentence")

    def _pick(self, side: int, place: int) -> None:
        one, other, _, found = self._found
        ngram, _, _, lines = found[side][place]
        self.picked.emit(f"{(one, other)[side].title} has “{ngram}”", lines)
