"""What the pages share: the project, its training, the job runner and the way to other pages."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.core.jobs import Job, Progress
from engine.project.project import Project
from engine.project.training.checkpoints import Checkpoint, Resumed
from engine.project.training.stage import StageDone
from workbench.widgets.fonts import missing_font
from workbench.window.chores import Chores
from workbench.window.jobs import JobRunner, Task
from workbench.window.overview import Overview, overview_of
from workbench.window.project_files import ProjectFiles
from workbench.window.requests import Line, Pair, Word
from workbench.window.voice import Voice


class State(QObject):
    """The GUI thread may ask the project what it has, but reads it only through `jobs`."""

    changed = Signal()  # another project, other settings or inputs, a stage done, a save
    opened = Signal()  # a project from elsewhere has taken the place of this one
    training_changed = Signal()  # started, paused, resumed or ended
    training_progressed = Signal(object)
    settling = Signal()  # the project is about to be saved or dropped: write what is pending
    navigated = Signal(str, object)
    reported = Signal(object)
    notified = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.window = parent
        self.jobs = JobRunner(self)
        self.jobs.failed.connect(self.reported)
        self.chores = Chores(self.jobs)
        self.files = ProjectFiles(self, parent)
        self.voice = Voice(self.jobs, self)
        self.project: Project | None = None
        self._fallback: Project | None = None  # the project as it was before this training
        self.overview = Overview()
        self._stages_done = QTimer(self, singleShot=True)  # quick ones count as one change
        self._stages_done.timeout.connect(self.changed)

    @property
    def languages(self) -> tuple[str, str]:
        return self.overview.languages

    def has(self, name: str) -> bool:
        """Whether there is a project, and this input or stage of it is ready."""
        return bool(self.project and self.project.has(name))

    def set_project(self, project: Project) -> None:
        """Take another project, or a changed copy of this one. Any training stops."""
        self.project = project
        self.jobs.cancel("train")
        self.jobs.start("overview", lambda: overview_of(project), self._take_overview)
        self.changed.emit()

    def change(self, **changes: object) -> None:
        """Give the project other inputs or settings. Training, if under way, goes on with them."""
        assert self.project
        training = self.training
        paused = bool(training and training.paused)
        self.set_project(self.project.changed(None, **changes))
        if training:
            self.train(stepping=paused)

    # Training

    @property
    def training(self) -> Task | None:
        return self.jobs.find("train")

    def train(self, changed: Project | None = None, *, stepping: bool = False) -> Task:
        """Run the stages that are not up to date, of the project or of a changed copy of it.

        Pages hear of each stage through `changed`. If the copy's training ends early,
        with fewer decoders than there were, the project goes back to what it was.
        """
        self.jobs.cancel("train")
        before = self.project
        project = changed or before
        assert project

        def keep_what_worked() -> None:
            earlier = self._fallback
            if self.project is project and earlier and {*earlier.decoders} - {*project.decoders}:
                self.set_project(earlier)
                self.notify("The earlier model is kept")

        self._fallback = before
        if project is not before:
            self.set_project(project)

        def training() -> Job[None]:
            checkpoint = Checkpoint(project)
            try:
                yield from checkpoint.train()
            finally:  # it is for a kill alone: here the finished stages are still at hand
                checkpoint.discard()

        task = self.jobs.start(
            "train", training, title="Training", progressed=self._relay, stepping=stepping
        )
        task.changed.connect(self.training_changed)
        task.finished.connect(lambda: self.notify("Training is finished"))
        task.cancelled.connect(keep_what_worked)
        task.failed.connect(keep_what_worked)
        for ending in (task.finished, task.cancelled, task.failed):
            ending.connect(self.forget_fallback)
        self.training_changed.emit()
        return task

    def forget_fallback(self) -> None:
        self._fallback = None

    # Leading somewhere

    def go(self, page: str, request: object = None) -> None:
        self.navigated.emit(page, request)

    def show(self, request: Word | Pair | Line) -> None:
        """A word's translations and examples, or a sentence's heatmap."""
        self.go("Align", request)

    def report(self, error: BaseException) -> None:
        self.reported.emit(error)

    def notify(self, notice: str) -> None:
        self.notified.emit(notice)

    def _relay(self, progress: Progress) -> None:
        self.training_progressed.emit(progress)
        if isinstance(progress.milestone, StageDone | Resumed):
            self._stages_done.start()

    def _take_overview(self, overview: Overview) -> None:
        if overview != self.overview:
            self.overview = overview
            self.changed.emit()
            if problem := missing_font(*overview.languages):
                self.report(problem)
