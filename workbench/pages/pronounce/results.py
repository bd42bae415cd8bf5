"""The curves of all runs, above what the chosen one makes of some words."""

import time

from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.pages.pronounce.curves import Curves
from workbench.pages.pronounce.data import DataCard
from workbench.pages.pronounce.errors import Errors
from workbench.pages.pronounce.runs import Run, Runs
from workbench.pages.pronounce.trial import Trial
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.controls import GAP, ElidedLabel, column, row, split
from workbench.widgets.segmented import Segmented
from workbench.window.chores import Chore
from workbench.window.state import State

ANSWER_SECONDS = 5  # in training, between two answers: each takes the processor from it
SAMPLE_WORDS = 3
VIEWS = {"trial": "Try words", "dev": "Dev errors", "test": "Test errors"}


class Results(QWidget):
    def __init__(self, state: State, runs: Runs, words: DataCard) -> None:
        super().__init__()
        self._state, self._runs, self._words = state, runs, words
        self._answered: tuple[Run | None, float] = None, 0.0
        self._sample = ""
        self.curves, self._card = Curves(state.chores), Card("")
        self.errors: dict[str, Errors] = {}
        self.setLayout(column(split("pronounce", (self.curves, 2), (self._card, 3), vertical=True)))

    def chores(self) -> list[Chore]:
        """What must be built before the first `refresh`."""
        return [self.curves.add_loss, self.curves.add_accuracy, self._add_views]

    def _add_views(self) -> None:
        self.trial, self.view = Trial(self._state), Segmented("View", VIEWS)
        self._about = ElidedLabel(kind="caption")
        self._no_test = EmptyState(
            "target",
            "No test words",
            "They tell how well a model says words that it has never met.",
            ("Open test words…", lambda: self._words.ask("test")),
        )
        self._views = QStackedWidget()
        self._views.addWidget(self.trial)
        self._views.addWidget(self._no_test)
        self._card.body.addLayout(row(self.view, (self._about, 1), gap=GAP))
        self._card.body.addWidget(self._views, 1)
        self._card.body.setSpacing(GAP)
        self.view.chosen.connect(self._answer)

    def refresh(self) -> None:
        self._state.chores.do([self._answer_if_due])
        self.curves.show_runs(self._runs.all)

    def _answer_if_due(self) -> None:
        runs, (run, when) = self._runs, self._answered
        running = bool(runs.task and not runs.task.paused and runs.learning is run is runs.chosen)
        busy = self.trial.busy or any(errors.busy for errors in self.errors.values())
        if not (running and (busy or time.monotonic() < when + ANSWER_SECONDS)):
            self._answer()

    def focus_box(self) -> None:
        errors = self.errors.get(self.view.value)
        (errors.search if errors else self.trial.box).setFocus()

    def _answer(self) -> None:
        run, data, view = self._runs.chosen, self._words.data, self.view.value
        model = run.model if run else None
        if run is not self._answered[0]:  # the last run's answers must not pass for this one's
            self.trial.show_model(None)
        self._answered = run if model else None, time.monotonic()
        words = data.used.get(view) if data else None
        about = f"{run.name}{'' if model and model.finished else ', unfinished'}" if run else ""
        self._about.setText(f"{about}  ·  {words.name}" if words else about)
        if view == "trial":
            self._suggest_words()
            self.trial.show_model(model)
            self._views.setCurrentWidget(self.trial)
        elif words:
            self._errors(view).show_model(model, words.lexicon, run.learnt if run else None)
            self._views.setCurrentWidget(self.errors[view])
        else:
            self._views.setCurrentWidget(self._no_test)

    def _errors(self, role: str) -> Errors:
        if role not in self.errors:
            self.errors[role] = Errors(self._state, role)
            self.errors[role].word_chosen.connect(self._try)
            self._views.addWidget(self.errors[role])
        return self.errors[role]

    def _try(self, word: str) -> None:
        self.trial.box.setText(word)
        self.view.buttons["trial"].click()

    def _suggest_words(self) -> None:
        """Some dev words, until the user types others."""
        run = self._runs.chosen
        data = run.data if run and run.data else self._words.data
        if data and self.trial.box.text() == self._sample:
            entries = data.used["dev"].lexicon.entries
            spread = entries[:: max(1, len(entries) // (SAMPLE_WORDS + 1))][-SAMPLE_WORDS:]
            self._sample = " ".join(entry.word for entry in spread)
            self.trial.box.setText(self._sample)
