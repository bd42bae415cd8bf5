"""Which models the page shows, and in which direction."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from engine.align.aligning import Aligned, align_pairs
from engine.align.model import AlignmentModel, Direction
from engine.align.registry import ALIGNERS
from engine.core.jobs import Job
from engine.corpus.sentences import ParallelCorpus
from engine.project.project import Project
from workbench.pages.alignments import MODEL_STAGES
from workbench.widgets.controls import literal, tooltip
from workbench.widgets.menu_button import MenuButton, add_item
from workbench.window.requests import SOURCE, TARGET
from workbench.window.state import State

MODEL1 = "ibm1"


class Shown:
    """A model as the page reads it. Call its methods on a worker."""

    def __init__(
        self, name: str, model: AlignmentModel, direction: Direction, symmetrization: str | None
    ) -> None:
        self.title = ALIGNERS[name].title
        self.model = model
        self.direction = direction
        self._symmetrization = symmetrization if direction == "both" else None
        self._whole: Aligned | None = None

    def align(self, pairs: ParallelCorpus) -> Job[Aligned]:
        return align_pairs(self.model, pairs, self.direction, self._symmetrization)

    def align_corpus(self, project: Project) -> Job[Aligned]:
        if self._whole is None:
            self._whole = yield from self.align(project["corpus"].pairs)
        return self._whole


class Choice(NamedTuple):
    project: Project
    models: tuple[Shown, ...]  # one, or two side by side
    direction: Direction


def own_stage(project: Project, name: str) -> str | None:
    """The stage in which the project has trained this aligner."""
    if name == project.settings.aligner and project.has("alignment"):
        return "alignment"
    return "model1" if name == MODEL1 and project.has("model1") else None


def choose(
    project: Project, names: tuple[str, ...], direction: Direction, shelf: dict[str, AlignmentModel]
) -> Job[Choice]:
    """An aligner that the project lacks is trained for the `shelf`. The project stays as it is."""
    models = []
    for name in names:
        stage = own_stage(project, name)
        if stage == "alignment":
            shown = Shown(name, project[stage].model, direction, project.settings.symmetrization)
        else:
            if not stage and name not in shelf:
                trained = yield from ALIGNERS[name].train(project["training"], "both", None)
                shelf[name] = yield from trained.compacting()
            shown = Shown(name, project[stage] if stage else shelf[name], direction, None)
        models.append(shown)
    return Choice(project, tuple(models), direction)


class Chooser(QObject):
    """Until the user picks, it follows the best model that the project has."""

    changed = Signal()

    def __init__(self, state: State, parent: QObject) -> None:
        super().__init__(parent)
        self.choice: Choice | None = None
        self.model_button = MenuButton("Model", self._list_models)
        self.direction_button = MenuButton("Direction", self._list_directions)
        self._state = state
        self._picked: tuple[str, ...] = ()
        self._picked_direction: Direction | None = None
        self._shelf: dict[str, AlignmentModel] = {}
        self._training = ""  # the fingerprint of the pairs that the shelf was trained on
        self._wanted: object = None

    def refresh(self) -> None:
        project = self._state.project
        assert project
        if project.fingerprint("training") != self._training:
            self._training, self._shelf = project.fingerprint("training"), {}
            self._picked, self._picked_direction, self.choice = (), None, None
            self._wanted = None
        elif not self._state.jobs.find(self) and not all(map(self._is_ready, self._picked)):
            self._picked = ()
        self._load()

    def pick(self, *names: str) -> None:
        earlier, self._picked = self._picked, tuple(dict.fromkeys(names))
        self._load(earlier if all(map(self._is_ready, earlier)) else ())

    def _now(self) -> tuple[Project, tuple[str, ...], Direction]:
        project = self._state.project
        assert project
        aligned = project.has("alignment")
        names = self._picked or (project.settings.aligner if aligned else MODEL1,)
        return project, names, self._picked_direction or ("both" if aligned else "forward")

    def _is_ready(self, name: str) -> bool:
        project = self._state.project
        return name in self._shelf or bool(project and own_stage(project, name))

    def _load(self, fallback: tuple[str, ...] = ()) -> None:
        project, names, direction = self._now()
        self.model_button.setText(" and ".join(ALIGNERS[name].title for name in names))
        self.direction_button.setText(literal(self._directions()[direction]))
        stages = [own_stage(project, name) or "training" for name in names]
        wanted = names, direction, [*map(project.fingerprint, stages)]
        if wanted == self._wanted:
            return
        self._wanted, shelf = wanted, self._shelf
        untrained = [ALIGNERS[name].title for name in names if not self._is_ready(name)]

        def give_up() -> None:
            if self._wanted is wanted:  # else another choice has replaced this one
                self._picked, self._wanted = fallback, None
                if any(map(self._state.has, MODEL_STAGES)):
                    self.refresh()

        work = partial(choose, project, names, direction, shelf)
        title = f"Training {untrained[0]}" if untrained else None
        task = self._state.jobs.start(self, work, self._take, title=title)
        if untrained:
            task.cancelled.connect(give_up)
            task.failed.connect(give_up)

    def _take(self, choice: Choice) -> None:
        self.choice = choice
        self.changed.emit()

    def _list_models(self, menu: QMenu) -> None:
        project, names, _ = self._now()

        def offer(menu: QMenu, name: str, place: int, *picked: str) -> None:
            ready = self._is_ready(name)
            add_item(
                menu,
                ALIGNERS[name].title + ("" if ready else " (train now)"),
                partial(self.pick, *picked),
                enabled=ready or project.has("bitext"),
                chosen=names[place : place + 1] == (name,),
            ).setToolTip(tooltip(ALIGNERS[name].summary))

        for name in ALIGNERS:
            offer(menu, name, 0, name, *names[1:])
        menu.addSeparator()
        beside = menu.addMenu("Side by side with")
        beside.setToolTipsVisible(True)
        add_item(beside, "No other", partial(self.pick, names[0]), chosen=len(names) == 1)
        for name in ALIGNERS:
            if name != names[0]:
                offer(beside, name, 1, names[0], name)

    def _directions(self) -> dict[Direction, str]:
        table = self._state.overview.probability
        return {"both": "Both directions", "forward": table(SOURCE), "reverse": table(TARGET)}

    def _list_directions(self, menu: QMenu) -> None:
        project, _, now = self._now()
        for direction, title in self._directions().items():
            trained = direction == "forward" or project.has("bitext")  # not in an imported table
            turn = partial(self._turn, direction)
            add_item(menu, title, turn, enabled=trained, chosen=direction == now)

    def _turn(self, direction: Direction) -> None:
        self._picked_direction = direction
        self._load()
