"""The project's corpus: its sizes and lengths, what is wrong with it, and its pairs."""

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine.align.misfits import Misfits
from engine.core.arrays import Array
from engine.core.jobs import Job
from engine.project.project import Project
from engine.project.survey import Survey, misfits_of, survey_of
from workbench.pages.corpus.checks import Checks
from workbench.pages.corpus.lengths import Lengths, Spread, spread_of
from workbench.pages.corpus.pair_table import PairTable
from workbench.pages.corpus.parts import Parts
from workbench.pages.corpus.sizes import Sizes
from workbench.widgets.controls import GAP, column, row, scrolling
from workbench.window.state import State

SIDEBAR = 330
ANALYSIS_MILLISECONDS = 60  # the page is painted first, as a busy worker would slow that
LEAST_LIKELY = 200


def _surveyed(project: Project) -> Job[tuple[Survey, Spread, dict[str, Array]]]:
    survey = yield from survey_of(project)
    return survey, spread_of(survey), {why: np.flatnonzero(f) for why, f in survey.unfit.items()}


def _fitted(project: Project) -> Job[tuple[Misfits, Array]]:
    misfits = yield from misfits_of(project)
    return misfits, misfits.least_likely(LEAST_LIKELY)


class Overview(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._asked: dict[str, object] = {}
        self._analysis_due = QTimer(self, singleShot=True, interval=ANALYSIS_MILLISECONDS)
        self._analysis_due.timeout.connect(self._analyse)
        self.sizes, self.lengths = Sizes(), Lengths(state.chores)
        self.checks, self.parts, self.pairs = Checks(state), Parts(state), PairTable(state)
        sidebar = scrolling(column(self.sizes, (self.checks, 1), self.parts, gap=GAP))
        sidebar.setFixedWidth(SIDEBAR)
        self.setLayout(
            row(sidebar, (column((self.lengths, 3), (self.pairs, 5), gap=GAP), 1), gap=GAP)
        )
        self.checks.chosen.connect(self.pairs.show_only)
        self.checks.line_chosen.connect(self.pairs.go_to)
        state.training_changed.connect(lambda: self.refresh() if self.isVisible() else None)

    def refresh(self) -> None:
        state, project = self._state, self._state.project
        if not project or not project.has("bitext"):
            return
        if self._is_news("pairs", project.fingerprint("bitext"), state.languages):
            state.jobs.cancel((self, "survey"))
            state.jobs.cancel((self, "misfits"))
            self.checks.show_misfits(None, None)
            self.sizes.show_survey(None, state.languages)
            self.lengths.clear()
            self.checks.show_unfit({})
            self.pairs.load(project)
            self._asked = {"pairs": self._asked["pairs"]}
        self.parts.refresh(project)
        self.checks.show_settings(project.settings)
        if not self._analysis_due.isActive():
            self._analysis_due.start()

    def _analyse(self) -> None:
        state, project = self._state, self._state.project
        if not project or self._asked["pairs"] != (project.fingerprint("bitext"), state.languages):
            return  # another corpus has come since
        tokenizing = state.training and not project.has("corpus")  # no need to do it twice
        corpus = project.fingerprint("corpus"), project.settings.max_length
        if not tokenizing and self._is_news("survey", corpus):
            task = state.jobs.start(
                (self, "survey"), lambda: _surveyed(project), self._take_survey, title="Counting"
            )
            task.cancelled.connect(lambda: self._forget("survey", corpus))
        if self._is_news("misfits", project.has("model1") and project.fingerprint("model1")):
            state.jobs.cancel((self, "misfits"))
            self._take_misfits((None, None))
            if project.has("model1"):
                state.jobs.start((self, "misfits"), lambda: _fitted(project), self._take_misfits)

    def _is_news(self, topic: str, *about: object) -> bool:
        known, self._asked[topic] = self._asked.get(topic), about
        return known != about

    def _forget(self, topic: str, *about: object) -> None:
        if self._asked.get(topic) == about:
            del self._asked[topic]

    def _take_survey(self, found: tuple[Survey, Spread, dict[str, Array]]) -> None:
        survey, spread, unfit = found
        self.sizes.show_survey(survey, self._state.languages)
        self.lengths.show_spread(spread, self._state.languages)
        self.checks.show_unfit(unfit)
        self._state.changed.emit()  # the corpus is now tokenized

    def _take_misfits(self, found: tuple[Misfits, Array] | tuple[None, None]) -> None:
        misfits, least_likely = found
        self.checks.show_misfits(misfits, least_likely)
        self.pairs.show_fit(misfits.fit if misfits else None)
