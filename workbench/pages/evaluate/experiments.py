"""The experiments: one click each, plotted as they run."""

from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from engine.core.jobs import Progress
from engine.evaluate.evaluation import TestSet
from engine.project.experiments.experiment import Findings
from engine.project.experiments.registry import EXPERIMENTS, kept_findings, run_experiment
from workbench.pages.evaluate.chart_card import ChartCard
from workbench.pages.evaluate.columns import columns_of
from workbench.widgets.cards import Card
from workbench.widgets.controls import GAP, button, column, label, row
from workbench.widgets.segmented import Segmented
from workbench.widgets.table import Table
from workbench.window.chores import Chore
from workbench.window.state import State


class Experiments(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._test: TestSet | None = None
        self._max_length: int | None = None
        self.findings: dict[str, Findings] = {}
        self._running = ""
        self.choice = Segmented("Experiment", {n: each.title for n, each in EXPERIMENTS.items()})
        self.summary = label(kind="muted", wrap=True)
        self.run = button("Run", self._run, icon="play-fill", kind="primary")
        self.cancel = button("Cancel", partial(state.jobs.cancel, self), icon="stop")
        self.charts = [
            ChartCard(f"{place} chart of the experiment") for place in ("First", "Second", "Third")
        ]
        self.table = Table("Measurements", state.jobs, "Press Run to measure.")
        self.card = Card("Measurements", (self.table, 1), tools=(self.table.save_button(),))
        controls = Card("", row(self.choice, (self.summary, 1), self.run, self.cancel, gap=GAP))
        charts = row(*((chart, 1) for chart in self.charts), gap=GAP)
        self.setLayout(column(controls, (charts, 3), (self.card, 2), gap=GAP))
        self.choice.chosen.connect(self._show)

    def chores(self) -> list[Chore]:
        return [partial(getattr, chart, "plot") for chart in self.charts]

    def show_test_set(self, test: TestSet, max_length: int | None) -> None:
        def take(kept: dict[str, Findings]) -> None:
            self.findings = kept | {n: f for n, f in self.findings.items() if n == self._running}
            self._show()

        self._test, self._max_length = test, max_length
        if project := self._state.project:
            self._state.jobs.start((self, "kept"), lambda: kept_findings(project), take)
        self._show()

    def _run(self) -> None:
        def take(findings: Findings) -> None:
            self.findings[name] = findings
            self._show()

        def watch(progress: Progress) -> None:
            if isinstance(progress.milestone, Findings):
                take(progress.milestone)

        def ended() -> None:
            if not task.active:
                self._running = ""
                self._show()

        project, name = self._state.project, self.choice.value
        assert project
        work = partial(
            run_experiment, project, name, self._test, max_length=self._max_length, keep=True
        )
        title = EXPERIMENTS[name].title
        task = self._state.jobs.start(self, work, take, title=title, progressed=watch)
        task.changed.connect(ended)
        self._running = name
        take(Findings(EXPERIMENTS[name], "Running…"))

    def _show(self) -> None:
        name = self.choice.value
        findings = self.findings.get(name) or Findings(EXPERIMENTS[name], "")
        self.summary.setText(EXPERIMENTS[name].summary)
        self.run.setVisible(not self._running)
        self.cancel.setVisible(bool(self._running))
        for card, chart in zip_longest(self.charts, findings.charts()):
            card.setVisible(chart is not None)
            if chart:
                card.show_chart(chart)
        self.table.set_columns(columns_of(findings.wide_sheet()))
        self.card.note.setText(findings.caption if findings.points or self._running else "")
