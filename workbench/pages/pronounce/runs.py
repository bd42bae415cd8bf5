"""The models of this sitting: training them, opening and saving them."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.core.jobs import Progress
from engine.pronounce.file import ENDING, require_savable, save_pronouncer
from engine.pronounce.lexicon import Lexicon
from engine.pronounce.model import Pronouncer
from engine.pronounce.registry import PRONOUNCERS
from engine.pronounce.training import train_pronouncer
from workbench.pages.pronounce.data import Data
from workbench.widgets.files import ask_to_open, ask_to_save
from workbench.widgets.questions import Then, ask_before_losing
from workbench.window.jobs import Task
from workbench.window.state import State

KIND = "Pronunciation model"


@dataclass(eq=False)
class Run:
    name: str
    kind: str
    colour: int
    seed: int = 1
    epochs: int | None = None
    data: Data | None = None  # a model from a file does not bring its words
    model: Pronouncer | None = None  # the best so far
    saved: Pronouncer | None = None

    @property
    def unsaved(self) -> bool:
        return self.model is not self.saved

    @property
    def learnt(self) -> Lexicon | None:
        return self.data.used["train"].lexicon if self.data else None


class Runs(QObject):
    changed = Signal()  # which runs there are, which is chosen, or whether one is training
    advanced = Signal()  # by an epoch

    def __init__(self, state: State, page: QWidget) -> None:
        super().__init__(page)
        self._state, self._page = state, page
        self.all: list[Run] = []
        self.chosen: Run | None = None
        self.learning: Run | None = None
        state.files.guard(lambda then: self._once_saved(self.all, then), outlives_project=True)

    @property
    def task(self) -> Task | None:
        return self._state.jobs.find(self)

    def choose(self, run: Run | None) -> None:
        self.chosen = run
        ranked = [run, *reversed(self.all)] if run else []
        settled = (each for each in dict.fromkeys(ranked) if each is not self.learning)
        self._state.voice.offer(*(each.model for each in settled if each.model))
        self.changed.emit()

    def start(self, kind: str, data: Data, seed: int, epochs: int | None) -> None:
        run = self._add(PRONOUNCERS[kind].title, kind)
        run.seed, run.epochs = seed, epochs
        self.resume(run, data)

    def resume(self, run: Run, data: Data) -> None:
        """Train a run from where it stands, on its own words if it has any."""
        data = run.data or data
        words = data.used["train"].lexicon, data.used["dev"].lexicon
        train = partial(
            train_pronouncer, *words, run.kind, seed=run.seed, epochs=run.epochs, resume=run.model
        )

        def take(model: object) -> None:
            if isinstance(model, Pronouncer):
                run.model, run.data = model, data
                self.advanced.emit()

        def follow(progress: Progress) -> None:
            take(progress.milestone)

        apart = partial(self._state.voice.process.run_apart, train)
        work = apart if PRONOUNCERS[run.kind].neural else train
        task = self._state.jobs.start(self, work, take, title="Training", progressed=follow)
        task.changed.connect(self.changed)
        for ending in task.finished, task.cancelled, task.failed:
            ending.connect(self._end)
        self.learning = run
        self.choose(run)

    def ask_to_open(self) -> None:
        for path in ask_to_open(self._page, "Open a model", f"{KIND} (*.{ENDING});;All files (*)"):
            self.open(path)

    def open(self, path: Path) -> None:
        def show(model: Pronouncer) -> None:
            run = self._add(path.stem, model.kind)
            run.model = run.saved = model
            self._state.voice.remember(path)
            self.choose(run)

        load = partial(self._state.voice.load, path)
        self._state.jobs.start((self, path), load, show, title=f"Opening {path.name}")

    def save(self, run: Run, then: Then | None = None) -> None:
        name = f"{run.name}.{ENDING}"
        path = ask_to_save(self._page, f"Save “{run.name}”", name, {ENDING: KIND})
        if not path or not (model := run.model):
            return

        def write() -> None:
            require_savable(path)
            save_pronouncer(model, path)

        def written(_: None) -> None:
            run.saved = model
            self._state.voice.remember(path)
            self._state.notify(f"Saved {path}")
            self.changed.emit()
            if then:
                then()

        self._state.jobs.start((run, path), write, written, title="Saving the model")

    def remove(self, run: Run) -> None:
        def drop() -> None:
            if run is self.learning:
                self._state.jobs.cancel(self)
            self._forget(run)

        self._once_saved([run], drop)

    def _once_saved(self, runs: list[Run], then: Then) -> None:
        """Go on with something that drops these runs, unless the user would rather not."""
        unsaved = [run for run in runs if run.unsaved]
        if not unsaved:
            then()
            return
        one = len(unsaved) == 1
        what = f"the model “{unsaved[0].name}”" if one else f"{len(unsaved)} pronunciation models"
        ask_before_losing(self._page, what, partial(self._save_each, unsaved, then), then)

    def _save_each(self, runs: list[Run], then: Then) -> None:
        if runs:
            self.save(runs[0], partial(self._save_each, runs[1:], then))
        else:
            then()

    def _add(self, title: str, kind: str) -> Run:
        names = (title if number == 1 else f"{title} {number}" for number in count(1))
        name = next(name for name in names if all(run.name != name for run in self.all))
        colour = next(free for free in count() if all(run.colour != free for run in self.all))
        self.all.append(Run(name, kind, colour))
        return self.all[-1]

    def _forget(self, run: Run) -> None:
        self.all = [other for other in self.all if other is not run]
        self.choose(self.chosen if self.chosen in self.all else next(reversed(self.all), None))

    def _end(self) -> None:
        run, self.learning = self.learning, None
        if run and not run.model:
            self._forget(run)
        else:
            self.choose(self.chosen)
