"""How often each system makes each class of error, and the commonest confusions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtWidgets import QComboBox

from engine.evaluate.breakdowns import CONFUSED, Confusion, confusions
from engine.evaluate.errors.classes import ERROR_CLASSES
from engine.evaluate.evaluation import Evaluation
from engine.evaluate.views import charts, sheets
from engine.evaluate.views.blocks import Chart
from workbench.pages.evaluate.chart_card import ChartCard
from workbench.pages.evaluate.columns import columns_of
from workbench.pages.evaluate.panel import Panel
from workbench.pages.evaluate.system_choice import SystemChoice
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, STRETCH, label, named, row
from workbench.widgets.table import Table
from workbench.window.state import State

LISTED = 200


class ErrorsPanel(Panel):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.chart = ChartCard("Errors by class", "Click a bar for its sentences")
        self.system = SystemChoice("Whose confusions", 0)
        self.table = Table("Confusions", state.jobs, "No errors")
        self.table.verticalHeader().setDefaultSectionSize(27)
        self.kind = named(QComboBox(), "Which errors")
        self.kind.addItem("Confusions", CONFUSED)
        for each in ERROR_CLASSES:
            self.kind.addItem(each.title, (each.label,))
        heading = row(
            self.kind, label("of", "muted"), self.system, STRETCH, self.table.save_button()
        )
        card = Card("", heading, (self.table, 1))
        card.body.setSpacing(2)
        self.setLayout(row((self.chart, 13), (card, 8), gap=GAP))
        self._confusions: list[Confusion] = []
        self.chart.bar_clicked.connect(self._pick_class)
        self.table.row_selected.connect(self._pick_confusion)
        self.system.activated.connect(self.redo)
        self.kind.activated.connect(self.redo)

    def work_out(self, evaluation: Evaluation, metric: str) -> Callable[[], Any]:
        system = evaluation.systems[self.system.among(evaluation)]
        classes = self.kind.currentData()
        return lambda: (charts.errors_chart(evaluation), confusions(system, LISTED, classes))

    def present(self, result: tuple[Chart, list[Confusion]]) -> None:
        chart, self._confusions = result
        self.chart.show_chart(chart)
        self.table.set_columns(
            columns_of(sheets.confusions_sheet(self._confusions), [None, None, 116])
        )

    def _pick_class(self, rank: int, category: int) -> None:
        system, kind = list(self.evaluation.systems.values())[rank], ERROR_CLASSES[category]
        lines = np.flatnonzero(system.error_counts[:, kind.label])
        self.picked.emit(f"{system.title}: {kind.title.lower()}", lines)
        self.kind.setCurrentIndex(1 + category)
        self.system.choose(system.output.name)
        self.redo()

    def _pick_confusion(self, place: int) -> None:
        written, wanted, kind, _, lines = self._confusions[place]
        words = " for ".join(f"“{word}”" for word in dict.fromkeys((written, wanted)) if word)
        self.picked.emit(f"{self.system.currentText()}: {kind.title.lower()}, {words}", lines)
