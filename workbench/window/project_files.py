"""Opening, saving and exporting, and the questions before work is lost."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from engine.core.errors import MotamotError
from engine.corpus.starter import SAMPLE_TEXT, starter_corpus, starter_test_set
from engine.project.project import Project
from workbench.widgets.files import ask_for_folder, ask_to_open, ask_to_save
from workbench.widgets.questions import Then, ask_before_losing
from workbench.window.requests import Files, Text
lazy from workbench.window.state import State

ENDING = "motamot"
KIND = "Motamot project"
RECENT_COUNT = 8

type Question = Callable[[Then], None]  # asks if need be, and goes on unless the user says no


def recent_projects() -> list[Path]:
    paths = QSettings().value("recent", [], list)
    assert isinstance(paths, list)
    return [Path(path) for path in paths]


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_projects()])
    QSettings().setValue("recent", list(map(str, paths))[:RECENT_COUNT])


class ProjectFiles:
    def __init__(self, state: State, parent: QWidget) -> None:
        self._state = state
        self._parent = parent
        self._questions: list[tuple[Question, bool]] = []

    @property
    def name(self) -> str:
        project = self._state.project
        return project.path.stem if project and project.path else "Untitled"

    def ask_to_open(self) -> None:
        for path in ask_to_open(self._parent, "Open a project", f"{KIND} (*.{ENDING})"):
            self.open(path)

    def open(self, path: Path) -> None:
        state = self._state

        def show(project: Project) -> None:
            _remember(path.absolute())
            state.set_project(project)
            state.opened.emit()
            state.go("Translate" if project.decoders else "Train")

        title = f"Opening {path.name}"
        self.once_safe(
            lambda: state.jobs.start("open", lambda: Project.open(path), show, title=title)
        )

    def try_starter_corpus(self) -> None:
        """One click from nothing to a trained model and a translation."""
        state = self._state

        def make() -> Project:
            return Project.create(starter_corpus(), test=starter_test_set())

        def show(project: Project) -> None:
            state.set_project(project)
            state.opened.emit()
            state.train()
            state.go("Translate", Text(SAMPLE_TEXT))

        self.once_safe(lambda: state.jobs.start("open", make, show))

    def ask_for_corpus(self) -> None:
        if paths := ask_to_open(self._parent, "Open a corpus: one file, or two parallel files"):
            self.open_corpus(paths)

    def ask_for_corpus_folder(self) -> None:
        if paths := ask_for_folder(self._parent, "Open a folder of corpus files"):
            self.open_corpus(paths)

    def open_corpus(self, paths: Sequence[Path]) -> None:
        self._state.go("Corpus", Files(paths))

    def save(self, then: Then | None = None) -> None:
        project = self._state.project
        if project and project.path:
            self._save(project, project.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        name = f"{self.name}.{ENDING}"
        path = ask_to_save(self._parent, "Save the project", name, {ENDING: KIND})
        if path and self._state.project:
            self._save(self._state.project, path, then)

    def export(
        self, title: str, name: str, kinds: Mapping[str, str], write: Callable[[Path], object]
    ) -> None:
        """Ask for a file, have a worker `write` it, and say so."""
        state, project = self._state, self._state.project

        def work(path: Path) -> object:
            with suppress(OSError):  # as when either file is not there
                if project and project.path and path.samefile(project.path):
                    raise MotamotError(f"{path} is the project itself.", "Choose another name.")
            return write(path)

        if path := ask_to_save(self._parent, title, name, kinds):
            task = state.jobs.start(path, partial(work, path), title=f"Writing {path.name}")
            task.finished.connect(lambda: state.notify(f"Saved {path}"))

    def guard(self, question: Question, *, outlives_project: bool = False) -> None:
        """For work that only a page holds, so that saving the project would not keep it."""
        self._questions.append((question, outlives_project))

    def once_safe(self, then: Then, *, closing: bool = False) -> None:
        """Go on to drop the project, or to close the window, unless the user would rather not."""
        go_on: Then = partial(self._once_saved, then)
        for question, outlives_project in self._questions:
            if closing or not outlives_project:
                go_on = partial(question, go_on)
        go_on()

    def _once_saved(self, then: Then) -> None:
        project = self._state.project
        if saving := self._state.jobs.find("save"):
            saving.finished.connect(lambda: self._once_saved(then))
            return
        self._state.settling.emit()
        if not project or not project.unsaved:
            then()
            return
        ask_before_losing(self._parent, f"the project “{self.name}”", lambda: self.save(then), then)

    def _save(self, project: Project, path: Path, then: Then | None) -> None:
        def saved(_: None) -> None:
            _remember(path.absolute())
            self._state.changed.emit()
            self._state.notify(f"Saved {path}")
            if then:
                then()

        self._state.settling.emit()
        self._state.forget_fallback()  # its models may lie in the file that is now rewritten
        self._state.jobs.start("save", lambda: project.save(path), saved, title="Saving")
