"""Precision, recall and AER of the models on show, over all the pairs with gold links."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal

from engine.core.arrays import Array
from engine.core.jobs import Job
from engine.evaluate.alignment_error import AlignmentError, Gold
from workbench.pages.align.choice import Choice
from workbench.widgets.cards import Card
from workbench.widgets.controls import grid, label, tooltip
from workbench.window.state import State
from workbench.wording import counted

MEASURES = {
    "Precision": "The share of the model’s links that are sure or possible",
    "Recall": "The share of the sure links that the model finds",
    "AER": "The alignment error rate, which joins the two. Lower is better",
}


class Scores(NamedTuple):
    pairs: int
    totals: list[AlignmentError]  # for each model
    rates: Array  # the first model's AER by line; not a number where there is no gold


def scores_of(choice: Choice, gold: Gold) -> Job[Scores]:
    corpus, lines = choice.project["corpus"].pairs, np.fromiter(gold, np.int64)
    errors = []
    for shown in choice.models:
        links = (yield from shown.align(corpus.take(lines))).links
        errors.append([AlignmentError.of(links[n], pair) for n, pair in enumerate(gold.values())])
    rates = np.full(len(corpus), np.nan)
    rates[lines] = [error.aer for error in errors[0]]
    return Scores(len(gold), [sum(each, AlignmentError()) for each in errors], rates)


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


class GoldScores(Card):
    scored = Signal(object)  # the rates by line, or None

    def __init__(self, state: State) -> None:
        cells = grid(22, 6)
        super().__init__("Against gold", cells)
        self._state = state
        heads = [label(title, "caption") for title in ("", *MEASURES)]
        self.rows = [[label(kind=kind) for kind in ("", "", "", "heading")] for _ in range(2)]
        for head, tip in zip(heads[1:], MEASURES.values(), strict=True):
            head.setToolTip(tooltip(tip))
        for row, labels in enumerate([heads, *self.rows]):
            for column, cell in enumerate(labels):
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                cells.addWidget(cell, row, column, side)
        cells.setColumnStretch(0, 1)
        self.hide()

    def score(self, choice: Choice | None, gold: Gold) -> None:
        if choice and gold:
            work = partial(scores_of, choice, gold)
            self._state.jobs.start(self, work, partial(self._show, choice))
        else:
            self._state.jobs.cancel(self)
            self.hide()
            self.scored.emit(None)

    def _show(self, choice: Choice, scores: Scores) -> None:
        self.note.setText(counted(scores.pairs, "pair"))
        for cell in self.rows[1]:
            cell.setVisible(len(scores.totals) > 1)
        for shown, total, cells in zip(choice.models, scores.totals, self.rows, strict=False):
            texts = shown.title, *map(percent, (total.precision, total.recall, total.aer))
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
        self.show()
        self.scored.emit(scores.rates)
