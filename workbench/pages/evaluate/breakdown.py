"""Scores by the length of the sentence and by the frequency of the word."""

from collections.abc import Callable
from typing import Any

from engine.evaluate import breakdowns
from engine.evaluate.evaluation import Evaluation
from engine.evaluate.views import charts
from engine.evaluate.views.blocks import Chart
from workbench.pages.evaluate.chart_card import ChartCard
from workbench.pages.evaluate.panel import Panel
from workbench.widgets.controls import GAP, row
from workbench.window.state import State


class Breakdown(Panel):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.lengths = ChartCard("By sentence length", "Click a bar for its sentences")
        self.frequencies = ChartCard("By word frequency", "Click a bar for its sentences")
        self.setLayout(row((self.lengths, 1), (self.frequencies, 1), gap=GAP))
        self._names: list[list[str]] = []
        self.lengths.bar_clicked.connect(self._pick_length)
        self.frequencies.bar_clicked.connect(self._pick_frequency)

    def work_out(self, evaluation: Evaluation, metric: str) -> Callable[[], Any]:
        return lambda: (charts.length_chart(evaluation, metric), charts.frequency_chart(evaluation))

    def present(self, result: tuple[Chart, Chart]) -> None:
        self._names = [list(chart.categories) for chart in result]
        self.lengths.show_chart(result[0])
        self.frequencies.show_chart(result[1])

    def _pick_length(self, _: int, category: int) -> None:
        name = self._names[0][category]
        self.picked.emit(f"{name} tokens", breakdowns.lines_of_length(self.evaluation, name))

    def _pick_frequency(self, _: int, category: int) -> None:
        name = self._names[1][category]
        lines = breakdowns.lines_with_frequency(self.evaluation, name)
        self.picked.emit(f"With a word of frequency {name}", lines)
