"""An evaluation on show: a panel of charts above its sentences, the experiments, or the runs."""

from collections.abc import Sequence
from functools import cached_property, partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QStackedWidget, QWidget

from engine.core.jobs import Job
from engine.evaluate.errors.classes import Relabelling
from engine.evaluate.evaluation import Evaluation
from engine.evaluate.metrics.registry import METRICS
from engine.evaluate.views.sheets import COMPARED
from engine.project.evaluating.error_labels import correct_label, with_corrected_labels
from engine.project.evaluating.report import SHORT_OUTPUT
from engine.project.evaluating.runs import Run
from engine.project.storage.edits import Edits
from workbench.pages.evaluate.breakdown import Breakdown
from workbench.pages.evaluate.duel import Duel
from workbench.pages.evaluate.errors import ErrorsPanel
from workbench.pages.evaluate.experiments import Experiments
from workbench.pages.evaluate.overview import Overview
from workbench.pages.evaluate.panel import Panel
from workbench.pages.evaluate.runs import Runs
from workbench.pages.evaluate.sentences import Listing, Sentences, listing_of
from workbench.widgets.controls import GAP, STRETCH, column, label, named, row, split
from workbench.widgets.segmented import Segmented
from workbench.window.chores import Chore, rehearse
from workbench.window.state import State

PANELS = {"Scores": Overview, "Errors": ErrorsPanel, "Breakdown": Breakdown, "Head to head": Duel}
WHOLE_VIEWS = ("Experiments", "Runs")  # these need a project, and take the sentences' room too
PAINTING_MILLISECONDS = 150  # for the first scores, which a busy worker would slow


class Results(QWidget):
    """Views are built one at a time, as building all at once would stall the window."""

    run_wanted = Signal(object)
    run_forgotten = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.evaluation: Evaluation | None = None
        self.kept_runs: Sequence[Run] = ()
        self._labels = Edits()  # corrections go here while there is no project
        self.panels: dict[str, Panel] = {}
        self.view = Segmented("View", {name: name for name in (*PANELS, *WHOLE_VIEWS)})
        titles = {name: METRICS[name].title for name in COMPARED}
        self.measure = Segmented("Metric", titles, {name: METRICS[name].summary for name in titles})
        self.limited = named(QCheckBox("Outputs of at most"), "Limit the length of outputs")
        self.limit = named(QSpinBox(minimum=1, maximum=999, suffix=" tokens"), "Length limit")
        self.limit.setValue(SHORT_OUTPUT)
        self.limit.setEnabled(False)
        self.notes = label(kind="warning", wrap=True)
        self._panels, self._body = QStackedWidget(), QStackedWidget()
        self._analysis = split("evaluation", (self._panels, 5), vertical=True)
        self._body.addWidget(self._analysis)
        controls = row(self.view, STRETCH, self.limited, self.limit, self.measure)
        self.setLayout(column(controls, self.notes, (self._body, 1), gap=GAP))
        self._rest_due = QTimer(self, singleShot=True, interval=PAINTING_MILLISECONDS)
        self._rest_due.timeout.connect(self._measure_the_rest)
        self.view.chosen.connect(self.show_view)
        self.measure.chosen.connect(lambda: self._revise())
        self.limited.toggled.connect(self.limit.setEnabled)
        self.limited.toggled.connect(lambda: self._revise())
        self.limit.valueChanged.connect(lambda: self._revise())

    @cached_property
    def sentences(self) -> Sentences:
        sentences = Sentences(self._state)
        sentences.detail.relabelled.connect(self._relabel)
        self._analysis.addWidget(sentences)
        self._analysis.setSizes([5_000, 7_000])
        return sentences

    @cached_property
    def experiments(self) -> Experiments:
        experiments = Experiments(self._state)
        self._body.addWidget(experiments)
        return experiments

    @cached_property
    def runs(self) -> Runs:
        runs = Runs(self._state)
        runs.wanted.connect(self.run_wanted)
        runs.forgotten.connect(self.run_forgotten)
        self._body.addWidget(runs)
        return runs

    @property
    def max_length(self) -> int | None:
        return self.limit.value() if self.limited.isChecked() else None

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self.evaluation = evaluation
        self._state.jobs.cancel(self)
        trained = bool(self._state.project and self._state.project.decoders)
        if evaluation:
            for name in WHOLE_VIEWS:
                self.view.buttons[name].setEnabled(trained and evaluation.test.source is not None)
            if not self.view.buttons[self.view.value].isEnabled():
                self.view.set_value("Scores")
            self.notes.setText(" ".join(evaluation.notes))
            self.notes.setVisible(bool(evaluation.notes))
            self._revise()

    def show_view(self, name: str) -> None:
        self.view.set_value(name)
        self.measure.setEnabled(name in PANELS)
        evaluation, metric = self.evaluation, self.measure.value
        view: QWidget = self._analysis
        if evaluation and name == "Experiments":
            view = self.experiments
            self.experiments.show_test_set(evaluation.test, self.max_length)
        elif name == "Runs":
            view = self.runs
            self.runs.show_runs(self.kept_runs)
        elif evaluation and metric in evaluation.metrics:
            self._panels.setCurrentWidget(self._panel(name))
            self._panel(name).show_evaluation(evaluation, metric)
        self._body.setCurrentWidget(view)

    def chores(self) -> list[Chore]:
        return [
            lambda: self.sentences,
            *(partial(self._panel, name) for name in PANELS),
            lambda: self.experiments,
            lambda: self._state.chores.do_when_idle(self.experiments.chores()),
            partial(rehearse, self),
        ]

    def _panel(self, name: str) -> Panel:
        if name not in self.panels:
            self.panels[name] = PANELS[name](self._state)
            self.panels[name].picked.connect(self.sentences.show_only)
            self._panels.addWidget(self.panels[name])
        return self.panels[name]

    @property
    def _edits(self) -> Edits:
        return self._state.project.edits if self._state.project else self._labels

    def _revise(self, behind: bool = False) -> None:
        """Bring the evaluation in line with the controls. chrF and TER then fill in behind."""
        if not (evaluation := self.evaluation):
            return
        metric, limit, edits = self.measure.value, self.max_length, self._edits
        missing = [
            name for name in (COMPARED if behind else [metric]) if name not in evaluation.metrics
        ]
        known = self.sentences.table.contents.columns

        def revise(evaluation: Evaluation) -> Job[Listing]:
            if missing or evaluation.first.scores.max_length != limit:
                evaluation = yield from evaluation.measured(missing, limit)
            return (yield from listing_of(with_corrected_labels(edits, evaluation), metric, known))

        title = "Measuring" if missing else None
        self._state.jobs.start(self, partial(revise, evaluation), self._take, title=title)

    def _take(self, listing: Listing) -> None:
        self.evaluation = listing.evaluation
        self.sentences.show_listing(listing)
        self.show_view(self.view.value)
        if not {*COMPARED} <= {*listing.evaluation.metrics}:
            self._rest_due.start()

    def _measure_the_rest(self) -> None:
        if not self._state.jobs.find(self):  # else that job's end comes back here
            self._revise(behind=True)

    def _relabel(self, system: str, change: Relabelling) -> None:
        if evaluation := self.evaluation:
            correct = partial(correct_label, self._edits, evaluation, system, change)
            self._state.jobs.start(object(), correct, lambda _: self._revise())
