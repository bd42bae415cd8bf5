"""The controls of training, beside the curves and the chosen model's answers."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from engine.pronounce.file import ENDING
from engine.pronounce.registry import PRONOUNCERS
from workbench.pages.page import Page
from workbench.pages.pronounce.data import DataCard
from workbench.pages.pronounce.model_form import ModelForm
from workbench.pages.pronounce.results import Results
from workbench.pages.pronounce.run_list import RunList
from workbench.pages.pronounce.runs import Runs
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.controls import GAP, button, column, panel, row
from workbench.window.chores import Chore, rehearse
from workbench.window.requests import Files
from workbench.window.state import State

SIDEBAR_WIDTH = 300
FRAME_MILLISECONDS = 100


class PronouncePage(Page):
    takes_files = True

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.runs = Runs(state, self)
        self.words, self.form, self.run_list = DataCard(state), ModelForm(), RunList(self.runs)
        self.start = button("Train", self._start, icon="play-fill", kind="primary")
        self.resume = button("Resume", self._resume, icon="play")
        self.pause = button("Pause", self._pause, icon="pause")
        self.cancel = button("Cancel", lambda: state.jobs.cancel(self.runs), icon="stop")
        self._welcome = EmptyState(
            "speaker-high",
            "Letters into sounds",
            "Pronouncing a word is translating its letters into phones. Learn it from the words on"
            " the left, or from a lexicon in any language.",
            ("Train a model", self._start),
            ("Open my lexicon…", lambda: self.words.ask("train")),
        )
        self._body = QStackedWidget()
        self._body.addWidget(Card("", self._welcome))
        self.results = Results(state, self.runs, self.words)
        self._body.addWidget(self.results)
        sidebar = panel(column(self.words, self.form, (self.run_list, 1), gap=GAP))
        sidebar.setFixedWidth(SIDEBAR_WIDTH)
        tools = self.results.curves.axis, self.cancel, self.pause, self.resume, self.start
        self.lay_out("Pronounce", (row(sidebar, (self._body, 1), gap=GAP), 1), tools=tools)
        self._frame = QTimer(self, singleShot=True, interval=FRAME_MILLISECONDS)
        self._frame.timeout.connect(self.outdate)
        self.runs.advanced.connect(lambda: self._frame.isActive() or self._frame.start())
        for change in self.runs.changed, self.words.changed, self.form.choice.currentIndexChanged:
            change.connect(self.outdate)
        self._built = self._recalled = False
        state.chores.do([self.words.use_starter, *self.results.chores(), self._begin])

    def refresh(self) -> None:
        self._offer_controls()
        begun = self._built and bool(self.runs.all)
        self._body.setCurrentIndex(int(begun))
        self.results.curves.axis.setVisible(begun)
        if self._built:
            self.results.refresh()
        if not self._recalled:  # only now that the page is in sight: it may start torch
            self._recalled = True
            if path := self.state.voice.last_file:
                self.runs.open(path)

    def chores(self) -> list[Chore]:
        return [partial(rehearse, self.results), *super().chores()]

    def receive(self, request: object) -> None:
        if isinstance(request, Files):
            models = [path for path in request.paths if ENDING in path.name.lower().split(".")[1:]]
            for path in models:
                self.runs.open(path)
            if lexicons := [path for path in request.paths if path not in models]:
                self.words.open(lexicons)

    def find_text(self) -> None:
        if self.results.isVisible():
            self.results.focus_box()

    def _begin(self) -> None:
        self._built = True
        self.outdate()

    def _start(self) -> None:
        if data := self.words.data:
            self.runs.start(self.form.kind, data, self.form.seed.value(), self.form.epochs)

    def _pause(self) -> None:
        if task := self.runs.task:
            task.pause()

    def _resume(self) -> None:
        if task := self.runs.task:
            task.resume()
        elif self.runs.chosen and self.words.data:
            self.runs.resume(self.runs.chosen, self.words.data)

    def _offer_controls(self) -> None:
        task, chosen = self.runs.task, self.runs.chosen
        stopped = bool(chosen and chosen.model and not chosen.model.finished)
        ready = bool(not task and self.words.data and PRONOUNCERS[self.form.kind].available)
        for start in self.start, self._welcome.buttons[0]:
            start.setEnabled(ready)
        self.cancel.setVisible(bool(task))
        self.pause.setVisible(bool(task and not task.paused))
        self.resume.setVisible(task.paused if task else stopped)
        run = self.runs.learning
        epoch = run.model.history[-1] if run and run.model and run.model.history else None
        self.subtitle.setText(
            f"{epoch.member or run.name}  ·  epoch {epoch.number}  ·  dev accuracy"
            f" {epoch.dev_accuracy:.1%}"
            if run and epoch
            else ""
        )
