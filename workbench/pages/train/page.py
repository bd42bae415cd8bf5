"""The controls of training, beside views of what has been learned."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from engine.align.em import FinishedPass
from engine.core.jobs import Progress
from engine.project.project import Project
from engine.project.training.stage import StageDone
from workbench.pages.alignments import MODEL_STAGES
from workbench.pages.page import Page
from workbench.pages.train.learned import Learned
from workbench.pages.train.learning import Learning
from workbench.pages.train.lexicon import Lexicon
from workbench.pages.train.sidebar import Sidebar
from workbench.pages.train.tuning import Tuning
from workbench.widgets.cards import Card, EmptyState
from workbench.widgets.controls import GAP, button, row
from workbench.widgets.segmented import Segmented
from workbench.window.chores import Chore
from workbench.window.requests import Start
from workbench.window.state import State
from workbench.wording import counted

MORE_PASSES = 5
FRAME_MILLISECONDS = 100  # passes may come faster than they can be drawn

type View = Learning | Lexicon | Tuning
VIEWS: dict[str, Callable[[State], View]] = {
    "Learning": Learning,
    "Lexicon": Lexicon,
    "Tuning": Tuning,
}


class TrainPage(Page):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._learned = Learned()
        self._stepping = False
        self.views: dict[str, View] = {}
        invitation = EmptyState(
            "chart-line-up",
            "Ready to learn",
            "VDD and NCD can translate within seconds, while the other decoders go on training.",
            ("Train everything", self._start),
            ("One pass at a time", self._step),
        )
        self._invitation_card = Card("", invitation)
        self._stack_of_views = QStackedWidget()
        self._stack_of_views.addWidget(self._invitation_card)
        self._body = row((self._stack_of_views, 1), gap=GAP)
        self.view_choice = Segmented("View", {name: name for name in VIEWS})
        self.stage_choice = Segmented("Model", {n: s.title for n, s in MODEL_STAGES.items()})
        self.start = button("Start", self._start, icon="play-fill", kind="primary")
        self.pause = button("Pause", self._pause, icon="pause")
        self.step = button("Step", self._step, icon="skip-forward", tip="Run one pass, then pause")
        self.cancel = button("Cancel", lambda: state.jobs.cancel("train"), icon="stop")
        self.more = button(f"{MORE_PASSES} more passes", self._train_more, icon="plus")
        self.start.setFixedWidth(122)
        controls = (self.more, self.cancel, self.pause, self.step, self.start)
        self.lay_out(
            "Train",
            (self._body, 1),
            tools=(self.stage_choice, self.view_choice, *controls),
        )
        self._frame = QTimer(self, singleShot=True)
        self._frame.timeout.connect(self._show_view)
        self.view_choice.chosen.connect(self._show_view)
        self.stage_choice.chosen.connect(self._show_view)
        state.training_changed.connect(self._training_changed)
        state.training_progressed.connect(self._follow)

    @cached_property
    def sidebar(self) -> Sidebar:
        sidebar = Sidebar(self.state)
        sidebar.form.edited.connect(self._offer_controls)
        self._body.insertWidget(0, sidebar)
        return sidebar

    def refresh(self) -> None:
        project = self.state.project
        if not self.require(project is not None, "train a translator") or not project:
            return
        self.sidebar.refresh(project)
        self._offer_controls()
        self._read(project)

    def receive(self, request: object) -> None:
        training = self.state.training
        if isinstance(request, Start) and self.state.project and (not training or training.paused):
            self._start()

    def chores(self) -> list[Chore]:
        def prepare_learning() -> None:
            if isinstance(learning := self._view("Learning"), Learning):
                self.state.chores.do_when_idle(learning.chores())

        return [lambda: self.sidebar, prepare_learning, *super().chores()]

    def find_text(self) -> None:
        self.view_choice.buttons["Lexicon"].click()
        if isinstance(lexicon := self.views["Lexicon"], Lexicon):
            lexicon.search.setFocus()

    # The controls

    def _start(self, stepping: bool = False) -> None:
        self._stepping = stepping
        if training := self.state.training:
            training.resume()
            return
        project = self.sidebar.edited_project()
        if _is_trained(project):  # to watch it again
            project = project.changed(**{stage.name: None for stage in project.plan()})
        self._train(project, stepping)

    def _step(self) -> None:
        self._stepping = True
        if training := self.state.training:
            training.step()
        else:
            self._start(stepping=True)

    def _pause(self) -> None:
        self._stepping = False
        if training := self.state.training:
            training.pause()

    def _train_more(self) -> None:
        passes = len(self._learned.models["model1"].history) + MORE_PASSES
        self._train(self.sidebar.edited_project().changed(iterations=passes))

    def _train(self, project: Project, stepping: bool = False) -> None:
        self._learned = self._learned.valid_for(project)
        self.stage_choice.set_value("model1")
        self.state.train(project, stepping=stepping)

    def _offer_controls(self) -> None:
        if not self.state.project:
            return
        training, project = self.state.training, self.sidebar.edited_project()
        model = self._learned.models.get("model1")
        running = bool(training and not training.paused)
        self.start.setText(
            "Resume" if training else "Train again" if _is_trained(project) else "Start"
        )
        self.start.setAccessibleName(self.start.text())
        self.start.setEnabled(not running)
        self.pause.setEnabled(running)
        self.pause.setVisible(bool(training))
        self.cancel.setVisible(bool(training))
        self.more.setVisible(not training and bool(model and model.history))
        self.sidebar.form.setEnabled(not training)
        self.sidebar.stages.show_plan(project)
        self.sidebar.stages.show_progress(training.progress if training else None)

    def _training_changed(self) -> None:
        if self.state.training:
            self._offer_controls()
            self._frame.start(0)
        else:
            self._learned = self._learned.valid_for(self.sidebar.edited_project())
            self.outdate()

    # The views

    def _follow(self, progress: Progress) -> None:
        self.sidebar.stages.show_progress(progress)
        done = progress.milestone.name if isinstance(progress.milestone, StageDone) else None
        if done in MODEL_STAGES and self.state.project:
            self._read(self.state.project)  # its last pass may be far larger than its result
        is_drawn, training = self._learned.note(progress), self.state.training
        if is_drawn and not self._frame.isActive():
            self._frame.start(FRAME_MILLISECONDS)
        is_unseen_pass = isinstance(progress.milestone, FinishedPass) and not is_drawn
        if is_unseen_pass and self._stepping and training and training.paused:
            training.step()  # Model 3 has no curve to stop at

    def _read(self, project: Project) -> None:
        self.state.jobs.start(self, lambda: Learned.stored_in(project), self._take)

    def _take(self, stored: Learned) -> None:
        self._learned = self._learned | stored if self.state.training else stored
        self._offer_controls()
        self._frame.start(0)

    def _view(self, name: str) -> View:
        if name not in self.views:
            self.views[name] = VIEWS[name](self.state)
            self._stack_of_views.addWidget(self.views[name])
        return self.views[name]

    def _show_view(self) -> None:
        if not self.isVisible():
            self.outdate()
            return
        name, models = self.view_choice.value, self._learned.models
        view = self._view(name)
        begun = bool(models or self.state.training)
        self._stack_of_views.setCurrentWidget(view if begun else self._invitation_card)
        self.view_choice.setVisible(begun)
        self.stage_choice.setVisible(len(models) > 1 and name != "Tuning")
        if self.stage_choice.value not in models:
            self.stage_choice.set_value("model1")
        view.show_learned(self._learned, self.stage_choice.value)
        passes = len(model.history) if (model := models.get(self.stage_choice.value)) else 0
        self.subtitle.setText(counted(passes, "pass", "es") if passes else "")


def _is_trained(project: Project) -> bool:
    return all(project.has(stage.name) for stage in project.plan())
