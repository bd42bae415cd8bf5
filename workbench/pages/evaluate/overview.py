"""Each system's scores, whether the best is really best, and the spread over the sentences."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.evaluate.evaluation import Evaluation
from engine.evaluate.metrics.registry import METRICS
from engine.evaluate.views import charts, sheets, summary
from engine.evaluate.views.blocks import Chart, Sheet
from workbench.pages.evaluate.chart_card import ChartCard
from workbench.pages.evaluate.columns import columns_of
from workbench.pages.evaluate.panel import Panel
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, label, row, tooltip
from workbench.widgets.table import Table
from workbench.window.state import State


class Overview(Panel):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = Table("Scores", state.jobs)
        self.table.verticalHeader().setDefaultSectionSize(27)
        self.verdict = label(wrap=True)
        self.card = Card("Scores", (self.table, 1), self.verdict, tools=(self.table.save_button(),))
        self.card.body.setSpacing(4)
        self.histogram = ChartCard("Sentences by score", "Click a bar for its sentences")
        self.histogram.bar_clicked.connect(self._pick)
        self.setLayout(row((self.card, 13), (self.histogram, 8), gap=GAP))

    def work_out(self, evaluation: Evaluation, metric: str) -> Callable[[], Any]:
        def work() -> tuple[Sheet, list[list[str]], Chart]:
            fields = sheets.scores_sheet(evaluation).fields
            shown = [f for f in fields if "margin" not in f.key or f.key == f"{metric}_margin"]
            # BLEU always has a say, as the F-score alone rewards repeating common words.
            verdicts = [summary.verdicts(evaluation, [m]) for m in dict.fromkeys([metric, "bleu"])]
            return Sheet(shown), verdicts, charts.histogram(evaluation, metric)

        return work

    def present(self, result: tuple[Sheet, list[list[str]], Chart]) -> None:
        sheet, verdicts, histogram = result
        metrics = self.table.fontMetrics()
        widths = [
            22 + max(map(metrics.horizontalAdvance, [f.title, *map(f.text, range(len(f.values)))]))
            for f in sheet.fields[1:]
        ]
        self.table.set_columns(columns_of(sheet, [None, *widths]))
        leaders = "\n".join(own[0] for own in verdicts if own)
        self.verdict.setText(leaders or "Add a second system, to see which is better.")
        self.verdict.setToolTip(tooltip("\n".join(line for own in verdicts for line in own)))
        signature = self.evaluation.first.scores.signature(self.measure)
        self.card.note.setText(f"± is half of the 95% interval  ·  {signature}")
        self.card.note.setToolTip(tooltip("\n".join(summary.settings_lines(self.evaluation))))
        self.histogram.show_chart(histogram)

    def _pick(self, rank: int, tenth: int) -> None:
        system, metric = list(self.evaluation.systems.values())[rank], METRICS[self.measure]
        low, high = (metric.top * edge / charts.TENTHS for edge in (tenth, tenth + 1))
        span = f"{low:g} to {high:g}" if high < metric.top else f"{low:g} or more"
        lines = np.flatnonzero(charts.tenths(system, self.measure) == tenth)
        self.picked.emit(f"{system.title}: {metric.title} {span}", lines)
